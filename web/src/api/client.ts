/**
 * Typed calls to the three services. A path is written as in api/, which types the rest:
 *
 *     const match = await api.match.get("/v1/matches/{id}", { params: { id }, signal });
 */

import { exchange, isUnauthorized } from "./http";
import { guestToken, playerToken, Refusal, renewedToken } from "./player";
import { operatorKey, serviceUrl, session, signOut } from "./session";
import type { ServiceName, ServicePaths } from "./types";

type Method = "get" | "post" | "put" | "patch" | "delete";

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

/** A private match can be read with the invitation that is in the page's own address. */
export function invitationQuery(): Record<string, string> {
  const invitation = new URLSearchParams(location.search).get("invitation");
  return invitation ? { invitation } : {};
}

type Send = (key: string | undefined) => Promise<unknown>;

/** Chooses the credential that a request goes with. */
type Sender = (send: Send) => Promise<unknown>;

/** Sends with `key`, and if that is refused, leaves it to `otherwise`. */
function trySending(send: Send, key: string | undefined, otherwise: (error: Error) => unknown) {
  return send(key).catch((error) =>
    key && isUnauthorized(error) ? otherwise(error) : Promise.reject(error),
  );
}

/** A key or a token that is no longer good must not spoil the public requests too. */
const asVisitor: Sender = (send) => {
  const key = operatorKey();
  if (key) {
    return trySending(send, key, (error) => {
      if (key === operatorKey()) {
        signOut();
      }
      throw error;
    });
  }
  const token = guestToken();
  return trySending(send, token, async () => {
    const renewed = await renewedToken(token).catch((error) =>
      error instanceof Refusal ? undefined : Promise.reject(error),
    );
    return trySending(send, renewed, () => send(undefined));
  });
};

const asOwnPlayer: Sender = async (send) => {
  const token = await playerToken();
  return trySending(send, token, async () => send(await playerToken(token)));
};

function createClient<Service extends ServiceName>(service: Service, sender = asVisitor) {
  const using =
    (method: string) =>
    (path: string, options: AnyOptions = {}) => {
      const { body, signal } = options;
      const readsMatch = method === "GET" && path.startsWith("/v1/matches/{id}");
      const query = { ...options.query, ...(readsMatch && invitationQuery()) };
      const url = buildUrl(service, path, { ...options, query });
      return sender((key) => exchange(url, { method, key, body, signal }));
    };
  const client = {
    get: using("GET"),
    post: using("POST"),
    put: using("PUT"),
    patch: using("PATCH"),
    delete: using("DELETE"),
  };
  return client as unknown as Client<ServicePaths[Service]>;
}

export const api = {
  match: createClient("match"),
  ai: createClient("ai"),
  trainer: createClient("trainer"),
};

/** The match service, for a person in a seat or a queue. The operator plays as a guest too. */
export const playerApi = createClient("match", asOwnPlayer);

/** Makes a request that takes a player's role. The public becomes a guest for it, unasked. */
export async function asPlayer<Reply>(request: () => Promise<Reply>): Promise<Reply> {
  if (session.value?.role === "public") {
    await playerToken();
  }
  return request().catch(async (error) => {
    if (!isUnauthorized(error)) {
      throw error;
    }
    await playerToken();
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

async function withTicket(sender: Sender, service: ServiceName, path: string): Promise<string> {
  const url = serviceUrl(service, "/stream-tickets");
  const { ticket } = (await sender((key) => exchange(url, { method: "POST", key }))) as {
    ticket: string;
  };
  return streamUrl(service, `${path}?${new URLSearchParams({ ticket })}`);
}

/** The same, with a fresh ticket that gives the stream this browser's role. */
export function ticketedStreamUrl(service: ServiceName, path: string): Promise<string> {
  return withTicket(asVisitor, service, path);
}

/** The same for a stream of the match service, as `playerApi` would ask for it. */
export function playerStreamUrl(path: string): Promise<string> {
  return withTicket(asOwnPlayer, "match", path);
}
