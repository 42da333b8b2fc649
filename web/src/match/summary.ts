/** What the lists say about a match. */

import type { MatchSchema } from "../api/types";
import { humanize } from "../format";
import { teamColors } from "../theme/teams";

export type MatchSummary = MatchSchema<"MatchSummary">;

const MOST_TEAMS_IN_TITLE = 3;

export function matchTitle({ name, teams }: Pick<MatchSummary, "name" | "teams">): string {
  if (name) {
    return name;
  }
  if (teams.length > MOST_TEAMS_IN_TITLE) {
    return `${teams.length} teams`;
  }
  return teams.map((team) => team.name).join(" vs ");
}

export function roundTitle({ type, label }: MatchSummary["rounds"][number]): string {
  return label ?? humanize(type);
}

export function matchAddress(id: string): string {
  return `/matches/${encodeURIComponent(id)}`;
}

/** The lobby, and then the match as its players see it. */
export function seatAddress(id: string): string {
  return `${matchAddress(id)}/play`;
}

/** The teams, best first, each with its colour. */
export function coloredStandings({ teams, standings }: MatchSummary) {
  const colors = teamColors(teams.map((team) => team.name));
  return standings.map((standing) => ({ ...standing, color: colors[standing.team] }));
}
