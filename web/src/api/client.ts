/**
 * Typed calls to the three services. A path is written as in api/, which types the rest:
 *
 *     const match = await api.match.get("/v1/matches/{id}", { params: { id }, signal });
 */

import { ApiError, exchange } from "./http";
import { guestToken, operatorKey, serviceUrl, session, setGuestToken, signOut } from "./session";
import type { ServiceName, ServicePaths } from "./types";

type Method = "get" | "post" | "put" | "delete";

type PathsWith<Paths, M extends Method> = {
  [Path in keyof Paths & string]: Paths[Path] extends Record<M, object> ? Path : never;
}[keyof Paths & string];

type OperationOf<Item, M extends Method> =
  Item extends Record<M, infer Operation> ? Operation : never;

type Content<Message, Bytes> = Message extends { content: infer Types }
  ? Types extends { "application/octet-stream": unknown }
    ? Bytes
    : Types[keyof Types]
  : undefined;

type Reply<Operation> = Operation extends { responses: infer Responses }
  ? Content<Responses[keyof Responses & (200 | 201)], ArrayBuffer>
  : never;

type Options<Operation> = Operation extends {
  parameters: { path?: infer Params; query?: infer Query };
  requestBody?: infer Body;
}
  ? { params?: Params; query?: Query; body?: Content<Body, Blob>; signal?: AbortSignal }
  : never;

type Call<Paths, M extends Method> = <Path extends PathsWith<Paths, M>>(
  path: Path,
  options?: Options<OperationOf<Paths[Path], M>>,
) => Promise<Reply<OperationOf<Paths[Path], M>>>;

type Client<Paths> = { [M in Method]: Call<Paths, M> };

interface AnyOptions {
  params?: Record<string, string | number>;
  query?: Record<string, unknown>;
  body?: unknown;
  signal?: AbortSignal;
}

function buildUrl(service: ServiceName, path: string, { params = {}, query = {} }: AnyOptions) {
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name]));
  const url = new URL(serviceUrl(service, filled));
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) {
      url.searchParams.set(name, String(value));
    }
  }
  return url.href;
}

async function call(
  service: ServiceName,
  method: string,
  path: string,
  options: AnyOptions = {},
): Promise<unknown> {
  const { body, signal } = options;
  const key = operatorKey() ?? guestToken();
  try {
    return await exchange(buildUrl(service, path, options), { method, key, body, signal });
  } catch (error) {
    // A key or a token that is no longer good would otherwise spoil the public requests too.
    if (!key || !isUnauthorized(error)) {
      throw error;
    }
    if (key === guestToken()) {
      setGuestToken(undefined);
      return call(service, method, path, options);
    }
    if (key === operatorKey()) {
      signOut();
    }
    throw error;
  }
}

function isUnauthorized(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

function createClient<Service extends ServiceName>(service: Service) {
  const using = (method: string) => (path: string, options?: AnyOptions) =>
    call(service, method, path, options);
  const client = {
    get: using("GET"),
    post: using("POST"),
    put: using("PUT"),
    delete: using("DELETE"),
  };
  return client as unknown as Client<ServicePaths[Service]>;
}

export const api = {
  match: createClient("match"),
  ai: createClient("ai"),
  trainer: createClient("trainer"),
};

async function becomeGuest(): Promise<void> {
  setGuestToken((await api.match.post("/v1/players")).token);
}

/** Makes a request that takes a player's role. The public becomes a guest for it, unasked. */
export async function asPlayer<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  if (session.value?.role === "public" && !guestToken()) {
    await becomeGuest();
    return request();
  }
  return request().catch(async (error) => {
    if (!isUnauthorized(error)) {
      throw error;
    }
    await becomeGuest();
    return request();
  });
}

/** Every item of a short list, whose pages `loadPage` fetches. */
export async function allPages<Item>(
  loadPage: (cursor: string | undefined) => Promise<{ items: Item[]; next: string | null }>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page = await loadPage(cursor);
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}

/** The WebSocket URL of a path on a service. */
export function streamUrl(service: ServiceName, path: string): string {
  return serviceUrl(service, path).replace(/^http/, "ws");
}

/** The same, with a fresh ticket that gives the stream this browser's role. */
export async function ticketedStreamUrl(service: ServiceName, path: string): Promise<string> {
  const { ticket } = (await call(service, "POST", "/stream-tickets")) as { ticket: string };
  return streamUrl(service, `${path}?${new URLSearchParams({ ticket })}`);
}
