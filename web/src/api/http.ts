/** One HTTP exchange, in which every failure becomes an ApiError. */

import type { Problem } from "./types";

export class ApiError extends Error {
  constructor(
    message: string,
    /** The HTTP status, or 0 when nothing answered. */
    readonly status: number,
    /** The JSON pointer of the field that the service refused. */
    readonly pointer?: string,
    /** The line, from 1, at which the body stopped being JSON. */
    readonly line?: number,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get transient(): boolean {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export interface Exchange {
  method?: string;
  /** The operator key, or a guest's token. */
  key?: string;
  /** A Blob is sent as it is, and anything else as JSON. */
  body?: unknown;
  signal?: AbortSignal;
}

function describeRequest({ method, key, body, signal }: Exchange): RequestInit {
  const headers = new Headers(key ? { Authorization: `Bearer ${key}` } : {});
  if (body === undefined) {
    return { method, headers, signal };
  }
  const isFile = body instanceof Blob;
  headers.set("Content-Type", isFile ? "application/octet-stream" : "application/json");
  return { method, headers, signal, body: isFile ? body : JSON.stringify(body) };
}

function readBody(response: Response): Promise<unknown> {
  const type = response.headers.get("Content-Type") ?? "";
  if (type.includes("json")) {
    return response.json();
  }
  return type.startsWith("text/") ? response.text() : response.arrayBuffer();
}

/** Gives the reply's body: parsed JSON, text, or an ArrayBuffer, as its content type says. */
export async function exchange<Reply>(url: string, options: Exchange = {}): Promise<Reply> {
  const request = describeRequest(options);
  let response: Response;
  let body: unknown;
  try {
    response = await fetch(url, request);
    body = await readBody(response);
  } catch {
    throw new ApiError("The service did not answer.", 0);
  }
  if (!response.ok) {
    // A proxy in front of the service may answer with something that is not a problem.
    const problem = body as Partial<Problem> | null;
    const detail = problem?.detail ?? `The service answered with status ${response.status}.`;
    throw new ApiError(detail, response.status, problem?.pointer, problem?.line);
  }
  return body as Reply;
}

export function isUnauthorized(error: unknown): boolean {
  return error instanceof ApiError && error.status === 401;
}

export function isNotFound(error: unknown): boolean {
  return error instanceof ApiError && error.status === 404;
}
