/** The columns of a table of matches. */

import { formatCount, formatDuration, formatPoints, humanize } from "../format";
import {
  coloredStandings,
  type MatchSummary,
  matchAddress,
  matchTitle,
  roundTitle,
} from "../match/summary";
import { Age } from "../ui/Age";
import { Badge } from "../ui/Badge";
import { Icon } from "../ui/Icon";
import type { Column } from "../ui/Table";
import { TeamName } from "../ui/TeamName";

const POINTS_SHOWN = 3;

function Title({ match }: { match: MatchSummary }) {
  return (
    <>
      <a class="covering-link truncate" href={matchAddress(match.id)}>
        {matchTitle(match)}
      </a>
      <p class="hint truncate">
        <Age at={match.ended_at ?? match.created_at} />
        {match.pace === "instant" && " · instant"}
        {match.source === "reported" && " · reported"}
      </p>
    </>
  );
}

function Outcome({ match }: { match: MatchSummary }) {
  if (match.state === "aborted") {
    return <Badge tone="warning">Aborted</Badge>;
  }
  if (match.state === "lobby") {
    return <Badge tone="warning">Lobby</Badge>;
  }
  if (match.state !== "finished") {
    return <Badge tone="live">Live</Badge>;
  }
  const winners = coloredStandings(match).filter((standing) => standing.rank === 1);
  if (winners.length !== 1) {
    return <Badge>Draw</Badge>;
  }
  return (
    <span class="past-winner">
      <TeamName {...winners[0]} />
      <Icon name="trophy" />
    </span>
  );
}

function Points({ match }: { match: MatchSummary }) {
  const standings = coloredStandings(match);
  return (
    <span class="past-points">
      {standings.slice(0, POINTS_SHOWN).map(({ team, name, color, points }) => (
        <b key={team} style={{ borderColor: color }}>
          <span class="visually-hidden">{name} </span>
          {formatPoints(points)}
        </b>
      ))}
      {standings.length > POINTS_SHOWN && "…"}
    </span>
  );
}

function Rounds({ match: { rounds } }: { match: MatchSummary }) {
  const distinct = (names: string[]) => [...new Set(names)].join(", ");
  const levels = distinct(rounds.flatMap(({ level }) => (level ? humanize(level) : [])));
  return (
    <>
      <p class="truncate">{distinct(rounds.map(roundTitle))}</p>
      <p class="hint truncate">
        {formatCount(rounds.length, "round")}
        {levels && ` on ${levels}`}
      </p>
    </>
  );
}

export const MATCH_COLUMNS: Column<MatchSummary>[] = [
  { heading: "Match", cell: (match) => <Title match={match} /> },
  { heading: "Winner", cell: (match) => <Outcome match={match} /> },
  { heading: "Points", cell: (match) => <Points match={match} />, secondary: true },
  { heading: "Rounds", cell: (match) => <Rounds match={match} />, secondary: true },
  {
    heading: "Length",
    cell: (match) => formatDuration(match.elapsed),
    numeric: true,
    secondary: true,
  },
];
