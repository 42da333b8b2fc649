/** Keeps a simulation in step with a draft. Its refusals are also what checks the draft. */

import { useRef } from "preact/hooks";
import { api, asPlayer } from "../../api/client";
import { useResource } from "../../api/hooks";
import { BASICS, type Draft, requestOf } from "./fields";
import { Timeline } from "./timeline";

export const PREVIEW_SECONDS = 30;
const SETTLE_MS = 250;

export interface Trial {
  seed: number;
  hitChance: number;
}

export interface Preview {
  /** Of the last draft that worked. */
  timeline?: Timeline;
  /** Its pointer, if it has one, starts with `/mode`. */
  error?: Error;
  busy: boolean;
}

export function usePreview(draft: Draft, { seed, hitChance }: Trial): Preview {
  const last = useRef<Timeline>();
  // Words change nothing in a run, so typing a title does not start it again.
  const words = BASICS.filter(({ schema }) => schema.type === "string");
  const blanks = Object.fromEntries(words.map(({ name }) => [name, ""]));
  const body = {
    mode: requestOf({ ...draft, ...blanks }),
    seed,
    seconds: PREVIEW_SECONDS,
    events: true,
    player: { hit_chance: hitChance },
  };
  const { data, error } = useResource(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, last.current ? SETTLE_MS : 0));
      signal.throwIfAborted();
      const simulate = () => api.trainer.post("/v1/simulations", { body, signal });
      return new Timeline(await asPlayer(simulate));
    },
    [JSON.stringify(body)],
  );
  last.current = data ?? last.current;
  return { timeline: last.current, error, busy: !data && !error };
}
