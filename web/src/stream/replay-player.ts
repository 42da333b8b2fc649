/** The clock of a recording: play, pause, speed and seek. */

import { clamp } from "../math";
import { type Moment, type Playback, type Timed, ticksIn } from "./moment";
import type { Recording } from "./recording";

/** A longer gap between two pictures means that the tab was hidden, and nothing should be missed. */
const LONGEST_STEP_MS = 500;

export class ReplayPlayer<Frame extends Timed> implements Playback<Frame> {
  speed = 1;
  isPlaying = true;
  tick: number;
  private advancedAt: number | undefined;

  constructor(readonly recording: Recording<Frame>) {
    this.tick = recording.firstTick;
  }

  get isAtEnd(): boolean {
    return this.tick >= this.recording.lastTick;
  }

  seek(tick: number): void {
    this.tick = clamp(tick, this.recording.firstTick, this.recording.lastTick);
  }

  /** Playing from the end starts over. */
  togglePlaying(): void {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.isAtEnd) {
      this.seek(0);
    }
  }

  advance(now: number): Moment<Frame> {
    const elapsed = clamp(now - (this.advancedAt ?? now), 0, LONGEST_STEP_MS);
    this.advancedAt = now;
    if (this.isPlaying) {
      this.seek(this.tick + ticksIn(elapsed) * this.speed);
      this.isPlaying = !this.isAtEnd;
    }
    return this.recording.at(this.tick);
  }
}
