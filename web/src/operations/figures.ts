/** The page's numbers as people read them. */

export const NOTHING = "–";

export function formatNumber(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });
}

/** The top of a bucket, of which the last has none. */
export function formatBound(seconds: number | undefined): string {
  if (seconds === undefined) {
    return NOTHING;
  }
  if (seconds === Infinity) {
    return "over 10 s";
  }
  return seconds < 1 ? `${(seconds * 1000).toLocaleString("en")} ms` : `${seconds} s`;
}
