/** A town as the service shows it, and its facts in words. */

import type { AiSchema } from "../api/types";
import { humanize } from "../format";
import { TEAM_COLORS } from "../theme/teams";

export type Town = AiSchema<"Town">;
export type TownObject = AiSchema<"TownObject">;
export type Resident = AiSchema<"Resident">;
export type Inspection = AiSchema<"ResidentInspection">;

const CLOTHES = TEAM_COLORS.slice(0, 10);

export function colorOf({ id }: Resident): string {
  return CLOTHES[id % CLOTHES.length];
}

export function nameOf({ name, id }: Resident): string {
  return name || `Resident ${id}`;
}

/** A town's `time` as "07:05". */
export function formatClock(time: number): string {
  const parts = [Math.floor(time / 3600) % 24, Math.floor(time / 60) % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

export function describeDoing({ state, activity, object }: Resident): string {
  if (!activity) {
    return "Idle";
  }
  const verb = { walking: "Off to ", waiting: "Waiting to ", doing: "", idle: "" }[state];
  return humanize(verb + activity) + (object ? ` · ${object}` : "");
}
