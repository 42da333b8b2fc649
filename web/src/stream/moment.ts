/** What live and recorded playback have in common. Time is in ticks. */

import type { Snapshot } from "./decoder";

export const TICKS_PER_SECOND = 30;

export interface Timed {
  tick: number;
}

/**
 * Turns a snapshot into a page's own kind of frame. It may carry things over from the frame before,
 * such as recent events, but must keep that bounded and must not change `previous`.
 */
export type FrameBuilder<Frame> = (snapshot: Snapshot, previous: Frame | undefined) => Frame;

/** A point in time, and the frames on either side of it. They are one frame at either end. */
export interface Moment<Frame> {
  tick: number;
  before: Frame;
  after: Frame;
  /** How far `tick` is from `before` to `after`, from 0 to 1. */
  share: number;
}

export interface Playback<Frame> {
  /** Moves the clock on to `now`, in milliseconds. Gives nothing until there is a frame. */
  advance(now: number): Moment<Frame> | undefined;
}

export function momentAt<Frame extends Timed>(
  tick: number,
  before: Frame,
  after: Frame,
): Moment<Frame> {
  const span = after.tick - before.tick;
  return { tick, before, after, share: span > 0 ? (tick - before.tick) / span : 0 };
}

export function ticksIn(milliseconds: number): number {
  return (milliseconds / 1000) * TICKS_PER_SECOND;
}
