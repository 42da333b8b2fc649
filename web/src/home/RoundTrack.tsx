import { humanize } from "../format";
import { type MatchSummary, roundTitle } from "../match/summary";

/** A bar with one part for each round, lit as far as the match has come. */
export function RoundTrack({ rounds }: Pick<MatchSummary, "rounds">) {
  return (
    <div class="round-track" aria-hidden="true">
      {rounds.map((round, index) => (
        <i
          key={index}
          class={`round-${round.state}`}
          title={roundTitle(round) + (round.level ? ` on ${humanize(round.level)}` : "")}
        />
      ))}
    </div>
  );
}
