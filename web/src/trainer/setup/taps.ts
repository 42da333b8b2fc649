/** How late a player hears sound, from their taps along to steady clicks. */

export const CLICK_PERIOD = 0.6;
export const TAPS = 14;
/** The first few only find the rhythm. */
const WARM_UP_TAPS = 4;
const STEADY_SECONDS = 0.04;

function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function fromNearestClick(seconds: number): number {
  return seconds - CLICK_PERIOD * Math.round(seconds / CLICK_PERIOD);
}

/** Taps are seconds since the first click. Gives milliseconds, or nothing when they are uneven. */
export function offsetOfTaps(taps: number[]): number | undefined {
  const errors = taps.slice(WARM_UP_TAPS).map(fromNearestClick);
  const middle = median(errors);
  const spread = median(errors.map((error) => Math.abs(error - middle)));
  return spread <= STEADY_SECONDS ? Math.round(middle * 1000) : undefined;
}
