/** This tab's own flock. It keeps one at a time, which leaves a guest's quota for other things. */

import { api, asPlayer } from "../api/client";
import { ApiError } from "../api/http";
import type { AiSchema } from "../api/types";
import { setQuery } from "../app/router";

const ID_ITEM = "fracas.flock";

function ignoreLoss(error: unknown): undefined {
  if (!(error instanceof ApiError && [401, 403, 404].includes(error.status))) {
    throw error;
  }
}

/** The user may have left the page while the service was answering. */
function show(id: string): void {
  if (location.pathname === "/flock") {
    setQuery({ id });
  }
}

/** Shows a new flock, and only then ends the old one, whose end would otherwise be announced. */
export async function startFlock(body: AiSchema<"FlockRequest">): Promise<void> {
  const flock = await asPlayer(() => api.ai.post("/v1/flocks", { body }));
  const id = sessionStorage.getItem(ID_ITEM);
  sessionStorage.setItem(ID_ITEM, flock.id);
  show(flock.id);
  if (id) {
    await api.ai.delete("/v1/flocks/{id}", { params: { id } }).catch(ignoreLoss);
  }
}

export async function resumeOrStartFlock(): Promise<void> {
  const id = sessionStorage.getItem(ID_ITEM);
  const kept = id
    ? await api.ai.get("/v1/flocks/{id}", { params: { id } }).catch(ignoreLoss)
    : undefined;
  return kept?.yours ? show(kept.id) : startFlock({});
}
