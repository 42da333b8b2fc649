/** Modes, and the terms of a run, as people read them. */

import { api } from "../api/client";
import { useResource } from "../api/hooks";
import type { TrainerSchema } from "../api/types";
import { formatDuration, formatPoints, humanize } from "../format";

export type Mode = Required<TrainerSchema<"Mode">>;
export type Terms = Omit<TrainerSchema<"ScoreBoard">, "id" | "standard" | "players">;

/** What a mode is called that came in a session's request. */
export const INLINE = "@inline";

/** Built-in modes are listed first, and fit in one page of this size. */
const FIRST_PAGE = 50;

export function useBuiltInModes() {
  return useResource(async (signal) => {
    const { items } = await api.trainer.get("/v1/modes", { query: { limit: FIRST_PAGE }, signal });
    return (items as Mode[]).filter(({ builtin }) => builtin);
  }, []);
}

/** The name of a built-in mode at another difficulty. */
export function variantName(normal: string, difficulty: string): string {
  return difficulty === "normal" ? normal : `${normal}_${difficulty}`;
}

/** From the name alone, since a run outlives its mode: `grid_hard` becomes "Grid, hard". */
export function modeLabel(name: string): string {
  return name === INLINE ? "One-off mode" : humanize(name.replace(/_(easy|hard)$/, ", $1"));
}

/** What sets a board apart from the others of its mode. */
export function describeTerms({ seconds, tempo, onsets, learning }: Terms): string {
  const song = onsets ? "a song's onsets" : "a song";
  const beats = tempo === null ? song : `${formatPoints(tempo)} bpm`;
  return [formatDuration(seconds), beats, ...(learning ? ["steered"] : [])].join(" · ");
}
