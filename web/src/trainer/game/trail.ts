/** For a spectator: the player's aim, smooth between the frames that report it. */

import { clamp } from "../../math";
import { type Aim, type SessionRow, wrapDegrees } from "./model";

const KEPT_FRAMES = 30;

export class AimTrail {
  private marks: SessionRow[] = [];

  add(standing: SessionRow): void {
    const earlier = this.marks.filter(({ aimed_at }) => aimed_at < standing.aimed_at);
    this.marks = [...earlier.slice(-KEPT_FRAMES), standing];
  }

  at(time: number): Aim & { beam: boolean } {
    const from = this.marks.findLast(({ aimed_at }) => aimed_at <= time) ?? this.marks[0];
    const to = this.marks.find(({ aimed_at }) => aimed_at > time) ?? from;
    if (from === to) {
      return from ?? { yaw: 0, pitch: 0, beam: false };
    }
    const share = clamp((time - from.aimed_at) / (to.aimed_at - from.aimed_at), 0, 1);
    return {
      yaw: from.yaw + wrapDegrees(to.yaw - from.yaw) * share,
      pitch: from.pitch + (to.pitch - from.pitch) * share,
      beam: from.beam,
    };
  }
}
