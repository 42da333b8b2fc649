/** The scorecard of the whole match: before its first round, and after its last. */

import { formatDuration, formatPoints } from "../../format";
import { Age } from "../../ui/Age";
import { Icon } from "../../ui/Icon";
import { spareBadge } from "../badges";
import type { Cast } from "../cast";
import { abortNote } from "../hud/Standings";
import { isOver, type Match } from "../model";
import { type Contender, Scorecard } from "./Scorecard";

/** Sums of fractions that are equal on paper can differ in their last bits. */
const SAME_POINTS = 1e-9;

/** The teams, or the players when all are in one team. */
function contendersOf({ teams, standings, players }: Match, cast: Cast): Contender[] {
  const rankOf = (points: number) =>
    1 + players.filter((other) => other.points > points + SAME_POINTS).length;
  const ranked =
    teams.length > 1
      ? standings.map(({ team, ...rest }) => ({ ...rest, id: team, badge: cast.teamBadges[team] }))
      : players.map(({ seat, name, points }) => ({
          id: seat,
          name,
          points,
          rank: rankOf(points),
          badge: spareBadge(seat),
        }));
  const most = Math.max(...ranked.map(({ points }) => points));
  return ranked.map(({ points, ...rest }) => ({
    ...rest,
    score: formatPoints(points),
    share: ranked.length === 2 ? undefined : points / most,
    note: ranked.length === 2 ? (points === 1 ? "point" : "points") : undefined,
  }));
}

function Verdict({ match, contenders }: { match: Match; contenders: Contender[] }) {
  const winners = contenders.filter(({ rank }) => rank === 1);
  const isAborted = match.state === "aborted";
  const outcome =
    winners.length === 1 ? `${winners[0].name} wins the match` : "The match is a draw";
  return (
    <>
      {!isAborted && <Icon name="trophy" />}
      <h2>{isAborted ? "The match was aborted" : outcome}</h2>
      {isAborted && <p class="muted">{abortNote(match)}</p>}
      <p class="hint">
        {formatDuration(match.elapsed)} of play · <Age at={match.ended_at ?? match.created_at} />
      </p>
    </>
  );
}

function Lobby({ cast }: { cast: Cast }) {
  return (
    <>
      <p class="eyebrow">Lobby</p>
      <h2>Waiting for the first round</h2>
      <p class="hint">Up next: {cast.rounds[0].title}</p>
    </>
  );
}

export function MatchScore({ match, cast }: { match: Match; cast: Cast }) {
  const contenders = contendersOf(match, cast);
  const middle = isOver(match) ? (
    <Verdict match={match} contenders={contenders} />
  ) : (
    <Lobby cast={cast} />
  );
  return <Scorecard contenders={contenders} middle={middle} />;
}
