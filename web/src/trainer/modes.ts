/** Modes, and the terms of a run, as people read them. */

import { allPages, api } from "../api/client";
import { useResource } from "../api/hooks";
import type { TrainerSchema } from "../api/types";
import { formatDuration, formatPoints, humanize } from "../format";

export type Mode = Required<TrainerSchema<"Mode">>;
export type Terms = Omit<TrainerSchema<"ScoreBoard">, "id" | "standard" | "players">;

/** What a mode is called that came in a session's request. */
export const INLINE = "@inline";

/** Built-in modes are listed first, and fit in one page of this size. */
const FIRST_PAGE = 50;
const LARGEST_PAGE = 1000;

export function useBuiltInModes() {
  return useResource(async (signal) => {
    const { items } = await api.trainer.get("/v1/modes", { query: { limit: FIRST_PAGE }, signal });
    return (items as Mode[]).filter(({ builtin }) => builtin);
  }, []);
}

export function useModes() {
  return useResource(async (signal) => {
    const modes = await allPages((cursor) =>
      api.trainer.get("/v1/modes", { query: { cursor, limit: LARGEST_PAGE }, signal }),
    );
    return modes as Mode[];
  }, []);
}

/** The name of a built-in mode at another difficulty. */
export function variantName(normal: string, difficulty: string): string {
  return difficulty === "normal" ? normal : `${normal}_${difficulty}`;
}

/**
 * A run outlives its mode, and a mode need have no title of its own. The name then stands in:
 * `grid_hard` becomes "Grid, hard".
 */
export function modeLabel(name: string, modes: readonly Mode[]): string {
  const title = modes.find((mode) => mode.name === name)?.title ?? name;
  if (title !== name) {
    return title;
  }
  return name === INLINE ? "One-off mode" : humanize(name.replace(/_(easy|hard)$/, ", $1"));
}

export type LabelOf = (mode: string) => string;

/** For a page that has only the names of modes. It does not wait for their titles. */
export function useModeLabels(): LabelOf {
  const modes = useModes().data ?? [];
  return (name) => modeLabel(name, modes);
}

/** What sets a board apart from the others of its mode. */
export function describeTerms({ seconds, tempo, onsets, learning }: Terms): string {
  const song = onsets ? "a song's onsets" : "a song";
  const beats = tempo === null ? song : `${formatPoints(tempo)} bpm`;
  return [formatDuration(seconds), beats, ...(learning ? ["steered"] : [])].join(" · ");
}
