/** Where the three services are, and who they take this browser to be. */

import { Store, useStore } from "../store";
import { ApiError, exchange } from "./http";
import type { ServiceInfo, ServiceName } from "./types";

export const SERVICES: readonly ServiceName[] = ["match", "ai", "trainer"];
export const SERVICE_TITLES: Record<ServiceName, string> = {
  match: "Match",
  ai: "AI",
  trainer: "Trainer",
};

const KEY_ITEM = "fracas.operator-key";
const RETRY_MS = 3000;
/** How long a service has to answer a question that costs it nothing. */
export const PATIENCE_MS = 10000;

/** What the service that served this page says. No page is shown until it is known. */
export const session = new Store<ServiceInfo | undefined>(undefined);

export function operatorKey(): string | undefined {
  return sessionStorage.getItem(KEY_ITEM) ?? undefined;
}

/** True for the operator, which everyone is when the services have no key. */
export function useIsOperator(): boolean {
  return useStore(session)?.role === "operator";
}

/** The absolute URL of a path on a service. */
export function serviceUrl(service: ServiceName, path: string): string {
  const info = session.value;
  const root = info && info.name !== service ? info.services[service] : "";
  return new URL(root + path, location.href).href;
}

function askWho(key: string | undefined): Promise<ServiceInfo> {
  return exchange("/service", { key, signal: AbortSignal.timeout(PATIENCE_MS) });
}

/** Keeps the key until the tab closes. Throws when the service does not take it. */
export async function signIn(key: string): Promise<void> {
  // A header cannot carry other characters, so no key has them.
  const info = /^[ -~]+$/.test(key) ? await askWho(key).catch(ignoreRefusal) : undefined;
  if (info?.role !== "operator") {
    throw new ApiError("That is not the operator key.", 401);
  }
  sessionStorage.setItem(KEY_ITEM, key);
  session.set(info);
}

export function signOut(): void {
  sessionStorage.removeItem(KEY_ITEM);
  if (session.value?.key_required) {
    session.set({ ...session.value, role: "public" });
  }
}

function ignoreRefusal(error: ApiError): undefined {
  if (error.status !== 401) {
    throw error;
  }
}

/** A restarted service may have gained, lost or changed its key, so each return asks again. */
export async function refreshSession(): Promise<void> {
  let info = await askWho(operatorKey()).catch(ignoreRefusal);
  if (!info) {
    signOut();
    info = await askWho(undefined);
  }
  session.set(info);
}

/** Why the first question to the service failed. It is asked again until it is answered. */
export const startError = new Store<ApiError | undefined>(undefined);

/** Settles once the session is known. */
export async function startSession(): Promise<void> {
  while (!session.value) {
    await refreshSession().catch((error) => {
      startError.set(error);
      return new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    });
  }
}
