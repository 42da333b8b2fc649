// A terse HTTP client. A reply is `{ status, headers, body, text, bytes }`, where `body` is the
// parsed JSON, and has been checked against api/.
//
// Options: `status` (asserted), `token` (null for none), `headers`, and `unchecked`.

import assert from "node:assert/strict";
import { Agent, request } from "node:http";
import { openStream } from "./stream.mjs";

// It gives up a quiet connection long before a service would.
const agent = new Agent({ keepAlive: true, timeout: 500 });

async function readReply(response) {
  const parts = [];
  for await (const part of response) {
    parts.push(part);
  }
  const bytes = Buffer.concat(parts);
  const text = bytes.toString();
  const isJson = text !== "" && /json/.test(response.headers["content-type"]);
  const body = isJson ? JSON.parse(text) : undefined;
  return { status: response.statusCode, headers: response.headers, body, text, bytes };
}

export class Client {
  constructor({ url, token, contract }) {
    Object.assign(this, { url, token, contract });
  }

  get port() {
    return Number(new URL(this.url).port);
  }

  /** The same service with another token, or as the public with null. */
  as(token) {
    return new Client({ url: this.url, contract: this.contract, token });
  }

  get = (path, options) => this.request("GET", path, undefined, options);
  delete = (path, options) => this.request("DELETE", path, undefined, options);
  post = (path, body, options) => this.request("POST", path, body, options);
  put = (path, body, options) => this.request("PUT", path, body, options);
  patch = (path, body, options) => this.request("PATCH", path, body, options);

  /** A string or a Buffer is sent as it is, and any other body as JSON. */
  async request(method, path, body, options = {}) {
    const isRaw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
    const response = await new Promise((resolve, reject) => {
      request(this.url, { method, path, agent, headers: this.#headers(options) }, resolve)
        .on("error", reject)
        .end(isRaw ? body : JSON.stringify(body));
    });
    return this.#check(method, path, await readReply(response), options);
  }

  /** Opens a WebSocket; see stream.mjs. It also takes the options `protocol` and `autoPong`. */
  async stream(path, options = {}) {
    const { stream, refusal } = await this.upgrade(path, options);
    assert.ok(stream, `The stream ${path} was refused: ${refusal?.text}`);
    return stream;
  }

  /** The reply to a WebSocket handshake that must be refused. */
  async refusedStream(path, options = {}) {
    const { stream, refusal } = await this.upgrade(path, options);
    stream?.terminate();
    assert.ok(refusal, `The stream ${path} was accepted.`);
    return refusal;
  }

  /** The value of a series such as `fracas_rooms{kind="match"}`, or 0 when there is none. */
  async metric(series) {
    const { text } = await this.get("/metrics", { status: 200 });
    const line = text.split("\n").find((candidate) => candidate.startsWith(`${series} `));
    return line ? Number(line.slice(series.length)) : 0;
  }

  /** Gives the `stream`, or the `refusal` of its handshake. */
  async upgrade(path, options) {
    const url = `${this.url.replace("http", "ws")}${path}`;
    const { protocol, autoPong = true } = options;
    const headers = this.#headers(options);
    const { stream, response } = await openStream(url, protocol, { headers, autoPong });
    const refusal = response && this.#check("GET", path, await readReply(response), options);
    response?.socket?.destroy();
    return { stream, refusal };
  }

  #headers({ token = this.token, headers }) {
    return { ...(token ? { authorization: `Bearer ${token}` } : {}), ...headers };
  }

  #check(method, path, reply, { status, unchecked }) {
    if (status !== undefined) {
      assert.equal(reply.status, status, `${method} ${path} -> ${reply.status} ${reply.text}`);
    }
    if (!unchecked) {
      this.contract?.checkReply(method, path, reply);
    }
    return reply;
  }
}

/** Checks a problem's status, and each member given, against a value or a pattern. */
export function assertProblem(reply, status, members = {}) {
  assert.equal(reply.status, status, reply.text);
  for (const [name, wanted] of Object.entries(members)) {
    if (wanted instanceof RegExp) {
      assert.match(reply.body[name], wanted);
    } else {
      assert.equal(reply.body[name], wanted, reply.text);
    }
  }
}
