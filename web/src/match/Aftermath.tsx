/** A match that is over and has no replay: only its results are left to show. */

import { EmptyState } from "../ui/states";
import { abortNote, StandingsTable } from "./hud/Standings";
import type { Match } from "./model";
import { matchTitle } from "./summary";

export function Aftermath({ match }: { match: Match }) {
  const teams = match.standings.map(({ team, rank, points }) => ({ id: team, rank, points }));
  const played = match.rounds.filter((round) => round.state === "finished").length;
  return (
    <div class="match-aftermath">
      <h1 class="eyebrow">{matchTitle(match)}</h1>
      <EmptyState icon="flag" title="This match has no replay">
        <p>
          {abortNote(match)} {played === 0 && "No round was completed."}
        </p>
        <a class="button" href="/">
          Go to the matches
        </a>
      </EmptyState>
      {played > 0 && (
        <div class="card">
          <StandingsTable match={match} teams={teams} roundCount={played} />
        </div>
      )}
    </div>
  );
}
