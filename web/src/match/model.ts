/** The match's documents and rows, named from api/. A decoded row has every column. */

import type { MatchSchema, StreamSchema } from "../api/types";

export type Match = MatchSchema<"Match">;
export type Setup = MatchSchema<"MatchSetup">;
export type Level = MatchSchema<"Level">;
export type LevelEntity = MatchSchema<"LevelEntity">;
export type Kit = MatchSchema<"Kit">;
export type Inspection = MatchSchema<"PlayerInspection">;

export type RoundRow = Required<StreamSchema<"RoundRow">>;
export type TeamRow = Required<StreamSchema<"TeamRow">>;
export type SideRow = Required<StreamSchema<"SideRow">>;
export type RecordRow = Required<StreamSchema<"RecordRow">>;
export type MarkerRow = Required<StreamSchema<"MarkerRow">>;
export type PlayerRow = Required<StreamSchema<"PlayerRow">>;
export type ShotRow = Required<StreamSchema<"ShotRow">>;
export type PickupRow = Required<StreamSchema<"PickupRow">>;
export type EffectRow = Required<StreamSchema<"EffectRow">>;
export type CueRow = Required<StreamSchema<"CueRow">>;
export type EventRow = Required<StreamSchema<"EventRow">>;

export function isOver(match: Match): boolean {
  return match.state === "finished" || match.state === "aborted";
}
