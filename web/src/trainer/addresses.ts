/** Where the trainer's pages are. */

import { INLINE } from "./modes";

function withQuery(path: string, query: Record<string, string | undefined>): string {
  const given = Object.entries(query).filter(([, value]) => value) as string[][];
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function playAddress(mode?: string): string {
  return withQuery("/trainer", { mode: mode === INLINE ? undefined : mode });
}

export function modeAddress(name: string): string {
  return `/trainer/modes/${encodeURIComponent(name)}`;
}

export function resultAddress(session: string): string {
  return `/trainer/results/${encodeURIComponent(session)}`;
}

export function progressAddress(trainee: string, mode?: string): string {
  return withQuery("/trainer/progress", { trainee, mode });
}

export function highScoresAddress(mode: string, board: string, around?: string): string {
  return withQuery("/trainer/high-scores", { mode, board, around });
}
