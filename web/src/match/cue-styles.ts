/** How a kit wants a cue to look and sound, with the defaults of docs/kits.md filled in. */

import type { Kit } from "./model";

export interface CueStyle {
  look: string;
  /** Undefined for the colour of the owner's side. */
  color: string | undefined;
  size: number;
  seconds: number;
  text: string;
  sound: string;
}

/** A kit is kept as it was written, and the service takes `Ring` for `ring`. */
export function cueStyleOf(kit: Kit | undefined, name: string): CueStyle {
  const cue = kit?.cues?.[name] ?? {};
  return {
    look: cue.look?.toLowerCase() ?? "burst",
    color: cue.color?.startsWith("#") ? cue.color : undefined,
    size: cue.size ?? 1,
    seconds: cue.seconds ?? 0.4,
    text: cue.text ?? "",
    sound: cue.sound?.toLowerCase() ?? "none",
  };
}
