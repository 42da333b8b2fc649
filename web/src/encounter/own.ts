/** This tab's own encounter. It keeps one at a time, which spares a guest's quota. */

import { api, asPlayer } from "../api/client";
import { isNotFound } from "../api/http";
import type { Encounter, Rules } from "./model";

const ID_ITEM = "fracas.encounter";

/** Rules that are refused leave the old encounter as it was. */
export async function replaceEncounter(rules: Rules): Promise<Encounter> {
  const encounter = await asPlayer(() => api.ai.post("/v1/encounters", { body: rules }));
  const id = sessionStorage.getItem(ID_ITEM);
  sessionStorage.setItem(ID_ITEM, encounter.id);
  if (id) {
    // One that cannot be deleted is gone already, or soon expires.
    api.ai.delete("/v1/encounters/{id}", { params: { id } }).catch(() => {});
  }
  return encounter;
}

/** False for one that this tab has replaced, and while the service does not answer. */
export async function isGone(id: string): Promise<boolean> {
  const isOwn = () => sessionStorage.getItem(ID_ITEM) === id;
  const ask = () => api.ai.get("/v1/encounters/{id}", { params: { id } });
  return isOwn() && (await ask().then(() => false, isNotFound)) && isOwn();
}
