/** Scores in words. */

import { humanize } from "../../format";
import type { Match } from "../model";

export type Round = Match["rounds"][number];
export type Standing = Round["standings"][number];

export function formatValue(value: number | boolean): string {
  if (typeof value === "boolean") {
    return value ? "yes" : "no";
  }
  const notation = Math.abs(value) >= 1e9 ? "compact" : "standard";
  return value.toLocaleString("en", { maximumFractionDigits: 3, notation });
}

/** A side's score fields, the foremost first. An object alone would put keys such as "1" first. */
export function scoreFields({ order }: Round, { score }: Standing): [string, number | boolean][] {
  return order ? order.map(({ key }) => [key, score[key]]) : Object.entries(score);
}

export function describeFields(fields: [string, number | boolean][]): string {
  return fields.map(([key, value]) => `${humanize(key)} ${formatValue(value)}`).join(" · ");
}
