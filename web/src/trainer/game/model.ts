/** What the trainer service says of a session. Times are seconds on its clock, angles degrees. */

import type { StreamSchema, TrainerSchema } from "../../api/types";

export type Session = TrainerSchema<"Session">;
export type Layout = TrainerSchema<"RunLayout">;
export type Sample = TrainerSchema<"InputSample">;
export type SessionRow = Required<StreamSchema<"SessionRow">>;
export type Course = Required<StreamSchema<"TargetRow">>;
export type SessionEvent = Required<StreamSchema<"SessionEventRow">>;
export type Debug = StreamSchema<"SessionDebug">;
export type Reply = StreamSchema<"SessionAck"> | StreamSchema<"SessionRefusal">;

export interface Frame {
  session: [SessionRow];
  targets: Course[];
  events: SessionEvent[];
}

export interface Aim {
  yaw: number;
  pitch: number;
}

export const RADIANS_A_DEGREE = Math.PI / 180;

/** The same direction, from -180 to 180 degrees. */
export function wrapDegrees(angle: number): number {
  return angle - 360 * Math.round(angle / 360);
}
