import { humanize } from "../format";
import type { MatchSummary } from "./summary";

/** A bar with one part for each round, lit as far as the match has come. */
export function RoundTrack({ rounds }: Pick<MatchSummary, "rounds">) {
  return (
    <div class="round-track" aria-hidden="true">
      {rounds.map(({ type, level, state }, index) => (
        <i key={index} class={`round-${state}`} title={`${humanize(type)} on ${humanize(level)}`} />
      ))}
    </div>
  );
}
