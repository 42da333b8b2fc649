/** Each team's standing in the match, with its players' records. */

import { formatPoints } from "../../format";
import { PlayerLink } from "../../player/PlayerLink";
import { Badge } from "../../ui/Badge";
import type { Cast } from "../cast";
import { byId, type MatchFrame } from "../frames";
import { Name, tinted } from "../hud/parts";
import type { Match } from "../model";

type Player = Match["players"][number];

interface RosterProps {
  match: Match;
  cast: Cast;
  /** While the match is live, it is fresher than the document. */
  frame: MatchFrame | undefined;
}

function freshen(player: Player, frame: MatchFrame | undefined): Player {
  const record = frame && byId(frame.records, player.seat);
  if (!record) {
    return player;
  }
  const { kills, deaths, points, team } = record;
  return { ...player, kills, deaths, points, team: team ?? player.team, left: team === null };
}

function bestFirst(a: Player, b: Player): number {
  return (
    Number(a.left) - Number(b.left) ||
    b.points - a.points ||
    b.kills - a.kills ||
    a.deaths - b.deaths
  );
}

function PlayerRow({ player, pool }: { player: Player; pool: string | null }) {
  return (
    <tr data-left={player.left}>
      <th scope="row">
        <div>
          <PlayerLink id={player.rated_as} name={player.name} pool={pool} isBot={player.bot} />
          {player.left && <Badge tone="warning">Left</Badge>}
        </div>
      </th>
      <td>{player.kills}</td>
      <td>{player.deaths}</td>
      <td>{formatPoints(player.points)}</td>
    </tr>
  );
}

export function Roster({ match, cast, frame }: RosterProps) {
  const players = match.players.map((player) => freshen(player, frame)).sort(bestFirst);
  return (
    <section class="reported-roster" aria-label="Players">
      {match.teams.map(({ name }, team) => {
        const members = players.filter((player) => player.team === team);
        const points = match.standings.find((standing) => standing.team === team)?.points ?? 0;
        return (
          <div key={team} class="card" style={tinted(cast.teamBadges[team])}>
            <h2>
              <Name badge={cast.teamBadges[team]}>{name}</Name>
              <span class="hint">
                <b>{formatPoints(points)}</b> {points === 1 ? "point" : "points"}
              </span>
            </h2>
            <table aria-label={name}>
              <thead class="eyebrow">
                <tr>
                  <th scope="col">Player</th>
                  <th scope="col">
                    <abbr title="Kills in the match">K</abbr>
                  </th>
                  <th scope="col">
                    <abbr title="Deaths in the match">D</abbr>
                  </th>
                  <th scope="col">
                    <abbr title="Points in the match">Pts</abbr>
                  </th>
                </tr>
              </thead>
              <tbody>
                {members.map((player) => (
                  <PlayerRow key={player.seat} player={player} pool={match.rating_pool} />
                ))}
              </tbody>
            </table>
            {members.length === 0 && <p class="hint">Nobody is in this team.</p>}
          </div>
        );
      })}
    </section>
  );
}
