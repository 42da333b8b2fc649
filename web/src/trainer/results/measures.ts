/** The figures of a run, and how each is written. A run with nothing to go by has null. */

import type { TrainerSchema } from "../../api/types";
import { formatPoints } from "../../format";

export type Stats = TrainerSchema<"RunStats">;

export interface Measure {
  key: Exclude<keyof Stats, "heat_map">;
  label: string;
  format(value: number): string;
}

const NONE = "–";

export function formatShare(share: number | null): string {
  return share === null
    ? NONE
    : share.toLocaleString("en", { style: "percent", maximumFractionDigits: 1 });
}

export function formatMilliseconds(seconds: number | null): string {
  return seconds === null
    ? NONE
    : `${formatPoints(Math.round(seconds * 1000) || 0)} ms`.replace("-", "−");
}

const formatWhole = (value: number) => formatPoints(Math.round(value));

export const MEASURES: Measure[] = [
  { key: "score", label: "Score", format: formatWhole },
  { key: "accuracy", label: "Accuracy", format: formatShare },
  { key: "completion", label: "Completion", format: formatShare },
  { key: "best_streak", label: "Streak", format: formatPoints },
  { key: "reaction_time", label: "Reaction", format: formatMilliseconds },
  { key: "timing_offset", label: "Timing", format: formatMilliseconds },
];
