/** Where a session's beats fall: on a tempo, or where its song has them. */

import type { Session } from "./model";

export function beatsOf({ setup, tempo, seconds }: Session): number[] {
  if (tempo === null) {
    return setup.beats ?? [];
  }
  const period = 60 / tempo;
  return Array.from({ length: Math.floor(seconds / period) + 1 }, (_, index) => index * period);
}

/** 1 on a beat, and fading to 0 soon after it. */
export function pulseAt(beats: readonly number[], time: number): number {
  const last = beats.findLast((beat) => beat <= time);
  return last === undefined ? 0 : Math.exp((last - time) * 7);
}
