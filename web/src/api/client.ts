/**
 * Typed calls to the three services. A path is written as in api/, which types the rest:
 *
 *     const match = await api.match.get("/v1/matches/{id}", { params: { id }, signal });
 */

import { ApiError, exchange } from "./http";
import { operatorKey, serviceUrl, signOut } from "./session";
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

async function call(service: ServiceName, method: string, path: string, options: AnyOptions = {}) {
  const { body, signal } = options;
  const key = operatorKey();
  try {
    return await exchange(buildUrl(service, path, options), { method, key, body, signal });
  } catch (error) {
    // A key that is no longer good would otherwise spoil the public requests too.
    if (key && error instanceof ApiError && error.status === 401) {
      signOut();
    }
    throw error;
  }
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
