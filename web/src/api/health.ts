/** Which of the three services answer. */

import { Store } from "../store";
import { exchange } from "./http";
import { PATIENCE_MS, refreshSession, SERVICES, serviceUrl, session } from "./session";
import type { ServiceName } from "./types";

const CHECK_MS = 3000;

export type Health = "unknown" | "up" | "down";

export const health = new Store<Record<ServiceName, Health>>({
  match: "unknown",
  ai: "unknown",
  trainer: "unknown",
});

/** A page that is too busy to hear an answer times out as well, so one silence proves nothing. */
async function probe(service: ServiceName): Promise<void> {
  const url = serviceUrl(service, "/healthz");
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    await exchange(url, { signal });
  } catch (error) {
    if (!signal.aborted) {
      throw error;
    }
    await exchange(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  }
}

async function checkHealth(service: ServiceName): Promise<void> {
  let state: Health = "up";
  try {
    await probe(service);
    if (service === session.value?.name && health.value[service] === "down") {
      await refreshSession();
    }
  } catch {
    state = "down";
  }
  if (state !== health.value[service]) {
    health.set({ ...health.value, [service]: state });
  }
}

async function watchHealth(service: ServiceName): Promise<void> {
  if (!document.hidden || health.value[service] !== "up") {
    await checkHealth(service);
  }
  setTimeout(() => watchHealth(service), CHECK_MS);
}

/** The session must be known, since it says where they are. */
export function watchServices(): void {
  SERVICES.forEach(watchHealth);
}
