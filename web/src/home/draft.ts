/** A match as it stands in the form. Each field holds its text, and an empty one is a default. */

import type { MatchSchema } from "../api/types";
import { USUAL_TEAM_NAMES } from "../theme/teams";
import { optionalNumber, optionalText } from "../ui/form";

export const MOST_TEAMS = 16;
export const MOST_ROUNDS = 32;

export interface TeamDraft {
  name: string;
  bots: string;
  open_seats: string;
  skill: string;
  kit: string;
}

export interface RoundDraft {
  type: string;
  level: string;
  seconds: string;
  respawn_seconds: string;
  settings: Record<string, string>;
}

export interface MatchDraft {
  name: string;
  seed: string;
  pace: string;
  rated: boolean;
  rating_pool: string;
  teams: TeamDraft[];
  /** Takes the place of `rounds`, and `level` is then for those of its rounds that name none. */
  playlist: string;
  level: string;
  rounds: RoundDraft[];
}

export function newTeam(others: readonly TeamDraft[]): TeamDraft {
  const name = USUAL_TEAM_NAMES.find((usual) => others.every((team) => team.name !== usual));
  return { name: name ?? "", bots: "4", open_seats: "", skill: "6", kit: "default" };
}

export function newRound(type: string): RoundDraft {
  return { type, level: "", seconds: "", respawn_seconds: "", settings: {} };
}

export function newMatch(): MatchDraft {
  const first = newTeam([]);
  return {
    name: "",
    seed: "",
    pace: "realtime",
    rated: true,
    rating_pool: "",
    teams: [first, newTeam([first])],
    playlist: "",
    level: "",
    rounds: ["domination", "glitter_pig", "team_deathmatch"].map(newRound),
  };
}

function roundRequest(round: RoundDraft): MatchSchema<"RoundRequest"> {
  const settings = Object.entries(round.settings).map(([name, text]) => [
    name,
    optionalNumber(text),
  ]);
  return {
    type: round.type,
    level: optionalText(round.level),
    seconds: optionalNumber(round.seconds),
    respawn_seconds: optionalNumber(round.respawn_seconds),
    settings: Object.fromEntries(settings),
  };
}

export function matchRequest(draft: MatchDraft): MatchSchema<"MatchRequest"> {
  return {
    name: optionalText(draft.name),
    seed: optionalNumber(draft.seed),
    pace: draft.pace as MatchSchema<"Pace">,
    rated: draft.rated,
    rating_pool: draft.rated ? optionalText(draft.rating_pool) : undefined,
    teams: draft.teams.map((team) => ({
      name: optionalText(team.name),
      bots: optionalNumber(team.bots),
      open_seats: optionalNumber(team.open_seats),
      skill: optionalNumber(team.skill),
      kit: team.kit,
    })),
    ...(draft.playlist
      ? { playlist: draft.playlist, level: optionalText(draft.level) }
      : { rounds: draft.rounds.map(roundRequest) }),
  };
}
