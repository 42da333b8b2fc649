/** The run that the player has chosen, which is offered again on the next visit. */

import { api, asPlayer } from "../../api/client";
import type { TrainerSchema } from "../../api/types";
import { optionalNumber, optionalText } from "../../ui/form";
import { keptStore } from "./kept";

export const DIFFICULTIES = ["easy", "normal", "hard"];
export const SOURCES = ["tempo", "song"];
export const CUES = ["tracked_beats", "onsets"];
export const BANDS = ["bass", "low_mid", "mid", "high_mid", "treble"] as const;
export const THRESHOLDS = [0, 1] as const;

const COUNTDOWN = 3;

const DEFAULTS = {
  /** A stored mode, or the normal difficulty of a built-in one. */
  mode: "multi",
  difficulty: "normal",
  source: "tempo",
  tempo: "",
  song: "",
  cue: "tracked_beats",
  /** With commas between them. */
  bands: "bass,low_mid",
  threshold: 0.5,
  learning: false,
  name: "",
};
export type Plan = typeof DEFAULTS;

export const plan = keptStore("fracas.trainer-plan.v1", DEFAULTS, {
  difficulty: DIFFICULTIES,
  source: SOURCES,
  cue: CUES,
  threshold: THRESHOLDS,
});

export function onsetFilterOf({ bands, threshold }: Plan) {
  return { bands: BANDS.filter((band) => bands.split(",").includes(band)), threshold };
}

export function requestOf(chosen: Plan, mode: string): TrainerSchema<"SessionRequest"> {
  const { source, tempo, song, cue, learning, name } = chosen;
  const onsets = cue === "onsets" ? onsetFilterOf(chosen) : undefined;
  const beat = source === "song" ? { song, onsets } : { tempo: optionalNumber(tempo) };
  return { mode, ...beat, learning, name: optionalText(name) };
}

/** Gives the address of a new session, which waits for its player. */
export async function createSession(request: TrainerSchema<"SessionRequest">): Promise<string> {
  const body = { ...request, countdown: COUNTDOWN, paused: true };
  const { id } = await asPlayer(() => api.trainer.post("/v1/sessions", { body }));
  return `/trainer/sessions/${id}`;
}

/** The same, on the terms of an earlier session, and so on its board. */
export function repeatSession(session: TrainerSchema<"SessionSummary">): Promise<string> {
  const { mode, tempo, song, onsets, learning, seconds } = session;
  const beat = song ? { song, onsets: onsets ?? undefined } : { tempo: tempo ?? undefined };
  return createSession({ mode, learning, seconds, ...beat });
}
