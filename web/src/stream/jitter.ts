/**
 * Plays frames that arrive unevenly at an even pace. The clock runs a little behind the newest
 * frame, by about the longest recent wait for one, and drifts back to that distance rather than
 * stepping. It jumps only on a keyframe, or when it is far behind, as after a hidden tab.
 */

import { clamp } from "../math";
import { type Moment, momentAt, type Playback, type Timed, ticksIn } from "./moment";

const MAX_FRAMES = 64;
const USUAL_WAIT_MS = 100;
const LONGEST_WAIT_MS = 500;
const MARGIN_MS = 50;
const WAIT_DECAY = 0.99;
const JUMP_TICKS = 30;
const DRIFT_PER_TICK = 0.04;
const MAX_DRIFT = 0.25;

export class JitterBuffer<Frame extends Timed> implements Playback<Frame> {
  private frames: Frame[] = [];
  private arrivedAt = 0;
  private advancedAt = 0;
  private waitMs = USUAL_WAIT_MS;
  private clock = 0;

  /** `now` is in milliseconds, on the clock that `advance` is given. */
  push(frame: Frame, isKeyframe: boolean, now: number): void {
    if (isKeyframe) {
      this.frames = [];
      this.clock = frame.tick;
      this.advancedAt = now;
    } else {
      const wait = Math.max(now - this.arrivedAt, this.waitMs * WAIT_DECAY);
      this.waitMs = Math.min(wait, LONGEST_WAIT_MS);
    }
    this.arrivedAt = now;
    this.frames.push(frame);
    if (this.frames.length > MAX_FRAMES) {
      this.frames.shift();
    }
  }

  advance(now: number): Moment<Frame> | undefined {
    const oldest = this.frames[0];
    const newest = this.frames.at(-1);
    if (!oldest || !newest) {
      return undefined;
    }
    const ideal = newest.tick + ticksIn(now - this.arrivedAt - this.waitMs - MARGIN_MS);
    const elapsed = ticksIn(Math.max(now - this.advancedAt, 0));
    const lag = ideal - (this.clock + elapsed);
    const pace = 1 + clamp(lag * DRIFT_PER_TICK, -MAX_DRIFT, MAX_DRIFT);
    const jumps = lag > JUMP_TICKS || elapsed > JUMP_TICKS;
    const wanted = jumps ? Math.max(ideal, this.clock) : this.clock + elapsed * pace;
    this.clock = clamp(wanted, oldest.tick, newest.tick);
    this.advancedAt = now;

    while ((this.frames[1]?.tick ?? Infinity) <= this.clock) {
      this.frames.shift();
    }
    const [before = newest, after = before] = this.frames;
    return momentAt(this.clock, before, after);
  }
}
