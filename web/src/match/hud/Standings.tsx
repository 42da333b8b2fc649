/** The teams' points, round by round: between rounds, and at the end. */

import type { ComponentChildren } from "preact";
import { formatPoints } from "../../format";
import { Icon } from "../../ui/Icon";
import { NO_BADGE, teamBadges } from "../badges";
import { roundsClosed } from "../frames";
import type { Match, TeamRow } from "../model";
import { Name, type Shown, tinted } from "./parts";

const MAX_ROUND_COLUMNS = 6;

const ABORT_NOTES = new Map([
  ["operator", "The operator aborted it."],
  ["silence", "Its game server fell silent."],
  ["no_address", "Its game server never gave an address."],
  ["abandoned", "All of its players left."],
  ["crash", "The service stopped without warning, and could not restore it."],
]);

export function abortNote(match: Match): string {
  return ABORT_NOTES.get(match.abort_reason ?? "") ?? "";
}

/** The mean of what the team's players earned, since they need not have shared a side. */
function pointsInRound(match: Match, team: number, index: number): number | undefined {
  const { state, standings } = match.rounds[index];
  const players = match.players.filter((player) => player.team === team);
  const total = players
    .map(({ id }) => standings.find((side) => side.players.includes(id))?.points ?? 0)
    .reduce((sum, points) => sum + points, 0);
  return state === "finished" ? total / players.length : undefined;
}

interface TableProps {
  match: Match;
  teams: readonly TeamRow[];
  /** How many rounds to tell of. A replay must not give away the later ones. */
  roundCount: number;
}

export function StandingsTable({ match, teams, roundCount }: TableProps) {
  const badges = teamBadges(match.teams);
  const first = Math.max(roundCount - MAX_ROUND_COLUMNS, 0);
  const rounds = [...match.rounds.keys()].slice(first, first + MAX_ROUND_COLUMNS);
  const cell = (team: number, index: number) => {
    const points = index < roundCount ? pointsInRound(match, team, index) : undefined;
    return (
      <td key={index} data-scored={Boolean(points)}>
        {points === undefined ? "·" : formatPoints(points)}
      </td>
    );
  };
  return (
    <table class="match-table" aria-label="Standings">
      <thead class="eyebrow">
        <tr>
          <th scope="col">#</th>
          <th scope="col">Team</th>
          {rounds.map((index) => (
            <th key={index} scope="col">
              R{index + 1}
            </th>
          ))}
          <th scope="col">Points</th>
        </tr>
      </thead>
      <tbody>
        {[...teams]
          .sort((a, b) => a.rank - b.rank)
          .map(({ id, rank, points }) => (
            <tr key={id} style={tinted(badges[id])} data-leads={rank === 1}>
              <td>{rank}</td>
              <th scope="row">
                <Name badge={badges[id]}>{match.teams[id].name}</Name>
              </th>
              {rounds.map((index) => cell(id, index))}
              <td>{formatPoints(points)}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}

type Props = Shown & { match: Match; finale: ComponentChildren };

function Headline({ match, frame }: Props) {
  const leaders = frame.teams.filter((team) => team.rank === 1);
  const leader = leaders.length === 1 ? match.teams[leaders[0].id].name : undefined;
  switch (frame.round?.phase) {
    case "intermission":
      return (
        <header>
          <p class="eyebrow">
            After round {roundsClosed(frame)} of {match.rounds.length}
          </p>
          <h2>{leader ? `${leader} leads` : "The lead is shared"}</h2>
        </header>
      );
    case "finished":
      return (
        <header>
          <Icon name="trophy" />
          <h2>{leader ? `${leader} wins the match` : "The match is a draw"}</h2>
        </header>
      );
    default:
      return (
        <header>
          <h2>The match was aborted</h2>
          <p class="muted">{abortNote(match)}</p>
        </header>
      );
  }
}

function MostKills({ cast, frame }: Shown) {
  const [best] = [...frame.records].sort((a, b) => b.kills - a.kills || a.deaths - b.deaths);
  return best?.kills ? (
    <p class="muted match-sentence">
      Most kills:{" "}
      <Name badge={cast.teamBadges[best.team ?? -1] ?? NO_BADGE}>{cast.playerName(best.id)}</Name>{" "}
      with {best.kills}
    </p>
  ) : null;
}

export function Standings(props: Props) {
  const { match, cast, frame, finale } = props;
  const { round } = frame;
  if (!round || !["intermission", "finished", "aborted"].includes(round.phase ?? "")) {
    return null;
  }
  const leaders = frame.teams.filter((team) => team.rank === 1);
  const badge = leaders.length === 1 ? cast.teamBadges[leaders[0].id] : NO_BADGE;
  const roundCount = round.phase === "aborted" ? round.index + 1 : roundsClosed(frame);
  return (
    <div class="match-veil">
      <section class="match-standings" style={tinted(badge)}>
        <Headline {...props} />
        <div class="match-standings-body">
          <StandingsTable match={match} teams={frame.teams} roundCount={roundCount} />
        </div>
        <footer>
          <MostKills {...props} />
          {round.phase === "intermission" ? (
            <p>
              <b>{cast.rounds[round.index + 1]?.title}</b> in {Math.ceil(round.seconds_left)}
            </p>
          ) : (
            finale
          )}
        </footer>
      </section>
    </div>
  );
}
