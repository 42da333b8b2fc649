import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { formatDuration, formatPoints, humanize } from "../format";
import {
  coloredStandings,
  type MatchSummary,
  matchAddress,
  matchTitle,
  roundTitle,
} from "../match/summary";
import { Badge } from "../ui/Badge";
import { Pager, useCursor } from "../ui/paging";
import { Loaded } from "../ui/states";
import { TeamName } from "../ui/TeamName";
import { RoundTrack } from "./RoundTrack";

const PAGE_SIZE = 6;
const POLL_MS = 1000;
const TEAMS_SHOWN = 4;

function Standings({ match }: { match: MatchSummary }) {
  const standings = coloredStandings(match);
  const hidden = standings.length - TEAMS_SHOWN;
  return (
    <ol class="live-standings">
      {standings.slice(0, TEAMS_SHOWN).map(({ team, name, color, points }) => (
        <li key={team}>
          <TeamName name={name} color={color} />
          <b>{formatPoints(points)}</b>
        </li>
      ))}
      {hidden > 0 && <li class="hint">and {hidden} more</li>}
    </ol>
  );
}

function LiveCard({ match, stale }: { match: MatchSummary; stale: boolean }) {
  const round = match.rounds[match.round];
  const [first, second = first] = coloredStandings(match).sort((a, b) => a.team - b.team);
  return (
    <li class="card live-card" style={{ "--left": first?.color, "--right": second?.color }}>
      <div class="live-line">
        <h3 class="truncate">
          <a class="covering-link" href={matchAddress(match.id)}>
            {matchTitle(match)}
          </a>
        </h3>
        {match.source === "reported" && <Badge tone="info">Reported</Badge>}
        {stale && <Badge>Out of date</Badge>}
        {!stale && match.state === "running" && <Badge tone="live">Live</Badge>}
        {!stale && match.state !== "running" && (
          <Badge tone="warning">{humanize(match.state)}</Badge>
        )}
      </div>
      <Standings match={match} />
      <RoundTrack rounds={match.rounds} />
      <p class="live-line hint">
        <span class="truncate">
          Round {match.round + 1} of {match.rounds.length} · {roundTitle(round)}
          {round.level && ` · ${humanize(round.level)}`}
        </span>
        {formatDuration(match.elapsed)}
      </p>
    </li>
  );
}

/** `onChange` is told the ids that are shown, joined into one text. */
export function LiveMatches({ onChange }: { onChange(ids: string): void }) {
  const cursor = useCursor("live");
  const live = useResource(
    (signal) =>
      api.match.get("/v1/matches", {
        query: { state: ["lobby", "running", "paused"], limit: PAGE_SIZE, cursor },
        signal,
      }),
    [cursor],
    POLL_MS,
  );
  const ids = live.data?.items.map((match) => match.id).join() ?? "";
  useEffect(() => onChange(ids), [ids]);

  return (
    <section aria-label="Live matches">
      <header class="section-heading">
        <h2>Live now</h2>
      </header>
      <Loaded resource={live}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="live-empty">
              {cursor ? "The matches on this page have ended." : "Nothing is being played."} A new
              match shows up here as it starts.
            </p>
          ) : (
            <ul class="live-grid">
              {items.map((match) => (
                <LiveCard key={match.id} match={match} stale={live.error !== undefined} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <Pager label="Pages of live matches" parameter="live" next={live.data?.next ?? null} />
    </section>
  );
}
