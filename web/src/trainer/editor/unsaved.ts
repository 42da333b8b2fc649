/** Edits last as long as the tab, unless the mode that they were made to has changed since. */

import { type Draft, isSame } from "./fields";

const itemOf = (name: string) => `fracas.mode-edits.v1.${name}`;

export function keepEdits(name: string, original: Draft, draft: Draft): void {
  sessionStorage.setItem(itemOf(name), JSON.stringify({ original, draft }));
}

export function recallEdits(name: string, original: Draft): Draft {
  const kept = JSON.parse(sessionStorage.getItem(itemOf(name)) ?? "null");
  return kept && isSame(kept.original, original) ? kept.draft : original;
}

export function forgetEdits(name: string): void {
  sessionStorage.removeItem(itemOf(name));
}
