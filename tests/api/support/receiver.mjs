// A receiver of webhooks on loopback. It checks signatures by its own code, and bodies against api/.

import assert from "node:assert/strict";
import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { freePorts, startService, until } from "./service.mjs";

const SCHEMAS = {
  "round.finished": "RoundFinishedWebhook",
  "match.finished": "MatchFinishedWebhook",
  "match.aborted": "MatchAbortedWebhook",
  "queue.matched": "QueueMatchedWebhook",
};

export const newSecret = (bytes = 32) => `whsec_${randomBytes(bytes).toString("base64")}`;

export function isSignedBy(secret, { headers, text }) {
  const signature = createHmac("sha256", Buffer.from(secret.slice("whsec_".length), "base64"))
    .update(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${text}`)
    .digest("base64");
  return headers["webhook-signature"].split(" ").includes(`v1,${signature}`);
}

class Receiver {
  secret = newSecret();
  /** Each `{ id, match, type, data, headers, text, status }`, as they came. */
  attempts = [];
  /** Gives the status, or a promise of it, and may set headers on the response. */
  answer = () => 204;
  #server = createServer((request, response) => this.#receive(request, response));

  constructor(port) {
    this.port = port;
    this.url = `http://127.0.0.1:${port}/results?from=fracas`;
  }

  async open() {
    await once(this.#server.listen(this.port, "127.0.0.1"), "listening");
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Waits for an empty outbox. Gives what was taken, without repeats, after checking it all. */
  async drain(service) {
    await until("an empty outbox", async () => {
      const { body } = await service.get("/v1/webhooks", { status: 200 });
      return body.items.every(({ state }) => state === "given_up");
    });
    const texts = new Map();
    const taken = new Map();
    for (const attempt of this.attempts) {
      const { id, type, text, headers, status } = attempt;
      assert.ok(isSignedBy(this.secret, attempt), `${id} has no valid signature.`);
      assert.ok(Math.abs(headers["webhook-timestamp"] - attempt.cameAt / 1000) < 300);
      assert.equal(headers["content-type"], "application/json");
      assert.equal(text, texts.get(id) ?? text, `${id} changed between attempts.`);
      service.contract.checkValue(SCHEMAS[type], JSON.parse(text));
      texts.set(id, text);
      if (status < 300) {
        taken.set(id, attempt);
      }
    }
    return [...taken.values()];
  }

  async #receive(request, response) {
    const parts = [];
    request.on("data", (part) => parts.push(part));
    await new Promise((resolve) => request.on("end", resolve));
    const text = Buffer.concat(parts).toString();
    const { type, data } = JSON.parse(text);
    const { headers } = request;
    const match = data.match_id ?? data.id;
    const attempt = { id: headers["webhook-id"], match, type, data, headers, text };
    this.attempts.push(Object.assign(attempt, { cameAt: Date.now() }));
    const isExpected = request.method === "POST" && request.url === "/results?from=fracas";
    attempt.status = isExpected ? await this.answer(attempt, response) : 404;
    response.writeHead(attempt.status).end();
  }
}

/** A receiver that is not yet open, and the environment that sends to it with quick retries. */
export async function newReceiver(t) {
  const receiver = new Receiver(await freePorts(1));
  t.after(() => receiver.close());
  const env = {
    FRACAS_WEBHOOK_URL: receiver.url,
    FRACAS_WEBHOOK_SECRET: receiver.secret,
    FRACAS_WEBHOOK_RETRY_SECONDS: "0.02",
  };
  return { receiver, env };
}

/** The match service, and such a receiver. */
export async function startWithReceiver(t, { args = [], key } = {}) {
  const { receiver, env } = await newReceiver(t);
  return { receiver, env, service: await startService(t, "match", { args, env, key }) };
}
