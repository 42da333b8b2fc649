// One operation of api/, aimed at a new sample that a new player owns.

import assert from "node:assert/strict";
import { newGuest } from "./players.mjs";
import { makeSample } from "./samples.mjs";

const SECRET = /"(?:token|refresh_token|reporter_token|ticket|ticket_key|invitation)":"([^"]+)"/g;

export class Visit {
  /** What went wrong. They are gathered, so that one run shows them all. */
  faults = [];

  /** `stage` is that of samples.mjs. Every secret that is seen goes in its `secrets`. */
  constructor(service, operation, stage) {
    Object.assign(this, { service, operation, stage });
  }

  /** Makes the owner and the sample, at first and whenever a request has changed them. */
  async renew() {
    this.owner = await newGuest(this.stage.match);
    this.sample = await makeSample(this.operation, { ...this.stage, owner: this.owner });
    this.#keepSecrets(JSON.stringify({ ...this.owner, reporter_token: this.sample.reporter }));
    if (this.sample.hidden) {
      this.stage.hiddenIds.add(this.sample.id);
    }
  }

  /** The body of a good request. */
  get body() {
    return this.sample.body ?? this.operation.json?.example;
  }

  get parameters() {
    return [...this.operation.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  }

  /** The least of the roles that may make the request, on what it owns. */
  get token() {
    const tokens = { player: this.owner.token, reporter: this.sample.reporter };
    const role = ["player", "reporter"].find((each) => this.operation.roles.includes(each));
    return tokens[role] ?? this.service.token;
  }

  /**
   * Sends a good request, but for `changes` of its `token`, `body`, `path` or `query`. It is a
   * fault unless the reply has one of the statuses, and any problem in it passes the check.
   */
  async expect(what, changes, statuses, check = () => true) {
    const { status, headers, body, text } = await this.#send(changes);
    // Or a browser might take a name, or a file that a player stored, for a page.
    assert.ok(!headers || headers["x-content-type-options"] === "nosniff", what);
    this.#keepSecrets(text);
    if (![statuses].flat().includes(status) || (status >= 400 && !check(body))) {
      this.faults.push(`${what}: wanted ${statuses}, got ${status} ${text.slice(0, 300)}`);
    }
    return { status, text };
  }

  #send({ token = this.token, body = this.body, ...changes }) {
    const { method, isStream } = this.operation;
    const url = this.#url(changes);
    return isStream
      ? this.#openStream(url, token)
      : this.service.request(method, url, body, { token, headers: lengthOf(body) });
  }

  /** As a browser does, by a ticket where the token gets one. */
  async #openStream(url, token) {
    const { body, text } = await this.service.post("/stream-tickets", {}, { token });
    this.#keepSecrets(text);
    const { stream, refusal } = await (body.ticket
      ? this.service.upgrade(`${url}${url.includes("?") ? "&" : "?"}ticket=${body.ticket}`, {
          token: null,
        })
      : this.service.upgrade(url, { token }));
    if (refusal) {
      return refusal;
    }
    const first = await stream.next();
    stream.terminate();
    const isRefused = first.type === "end" && first.reason === this.sample.refusal;
    return { status: isRefused ? 403 : 101, text: JSON.stringify(first) };
  }

  #keepSecrets(text) {
    for (const [, secret] of text.matchAll(SECRET)) {
      this.stage.secrets.add(secret);
    }
  }

  #url({ path, query }) {
    const values = { ...this.sample, ...path };
    const filled = this.operation.path.replace(/\{(\w+)\}/g, (_, name) => {
      assert.ok(name in values, `support/samples.mjs has no {${name}} for ${this.operation.id}.`);
      return encodeURIComponent(values[name]);
    });
    const pairs = Object.entries({ ...this.sample.query, ...query });
    const search = pairs.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join("&");
    return search ? `${filled}?${search}` : filled;
  }
}

/** Node frames the body of a GET or a DELETE only when it is told the length. */
function lengthOf(body) {
  return typeof body === "string" ? { "content-length": Buffer.byteLength(body) } : {};
}
