/** What the pages say about a board, its seasons and its scores. */

import type { MatchSchema } from "../api/types";
import { formatRating } from "../format";

export type Board = MatchSchema<"Board">;
export type Entry = MatchSchema<"BoardEntry">;

export const RATINGS = "ratings";
export const DEFAULT_POOL = "default";

/** Which ranking of a board is shown. The address and the API use the same names. */
export interface Scope {
  season?: string;
  pool?: string;
  bots?: boolean;
}

const MOST_DECIMALS = 6;
const KEPT = { best: "best score", latest: "latest score", sum: "sum of scores" };

export function boardAddress(name: string, query: Record<string, string> = {}): string {
  const search = String(new URLSearchParams(query));
  return `/leaderboards/${encodeURIComponent(name)}${search && `?${search}`}`;
}

export function boardTitle({ name }: Board): string {
  return name === RATINGS ? "Ratings" : name;
}

export function describeRules({ name, best, keep }: Board): string {
  if (name === RATINGS) {
    return "Skill, as shown in rated matches.";
  }
  return `Each player's ${KEPT[keep]}, ${best}est first.`;
}

/** Past 15 digits there is only the noise that sums pick up. */
function decimalsOf(score: number): number {
  const text = score.toLocaleString("en", { maximumSignificantDigits: 15 });
  return Math.min(text.split(".").at(1)?.length ?? 0, MOST_DECIMALS);
}

/** It gets as many decimals as any of `among` needs, so that a column of them lines up. */
export function formatScore({ name }: Board, score: number, among: readonly Entry[] = []): string {
  if (name === RATINGS) {
    return formatRating(score);
  }
  const size = Math.abs(score);
  if (size > Number.MAX_SAFE_INTEGER || (size > 0 && size < 10 ** -MOST_DECIMALS)) {
    return score.toExponential();
  }
  const decimals = Math.max(decimalsOf(score), ...among.map((entry) => decimalsOf(entry.score)));
  return score.toLocaleString("en", {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
}

/** The id of a season is its first day in UTC, or its number in a rating pool. */
export function seasonTitle({ reset }: Board, id: string): string {
  if (reset === "never") {
    return `Season ${id}`;
  }
  const day = reset === "monthly" ? undefined : "numeric";
  const month = reset === "monthly" ? "long" : "short";
  const date = new Date(id).toLocaleDateString("en", {
    day,
    month,
    year: "numeric",
    timeZone: "UTC",
  });
  return reset === "weekly" ? `Week of ${date}` : date;
}
