/**
 * The player is drawn ahead of the frames, so their shots would start behind them. Each is drawn
 * from where they seem to be instead, and joins its true path within a few metres.
 */

import type { Figure } from "../match/draw/scene";
import type { ShotRow } from "../match/model";
import type { Point } from "../math";
import { TICKS_PER_SECOND } from "../stream/moment";

const JOINING_METRES = 7;

export class OwnShots {
  private offsets = new Map<string, Point>();

  bend(shots: readonly ShotRow[], self: Figure | undefined, tick: number): ShotRow[] {
    const known = this.offsets;
    this.offsets = new Map();
    return shots.map((shot) => {
      const flown = (shot.speed * (tick - (shot.fired ?? 0))) / TICKS_PER_SECOND;
      const left = 1 - flown / Math.min(JOINING_METRES, shot.range);
      if (shot.player !== self?.row.id || flown < 0 || !(left > 0)) {
        return shot;
      }
      const key = `${shot.id} ${shot.fired}`;
      const offset = known.get(key) ?? { x: self.x - shot.x, y: self.y - shot.y };
      this.offsets.set(key, offset);
      return { ...shot, x: shot.x + offset.x * left, y: shot.y + offset.y * left };
    });
  }
}
