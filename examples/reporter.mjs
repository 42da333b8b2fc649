// Reports a match to Fracas from a game server, here a pretend one that plays for three seconds.
// It needs Node 18 and nothing else. See docs/guides/report-a-match.md.
//
//   node reporter.mjs MATCH_URL REPORTER_TOKEN

import { setTimeout as sleep } from "node:timers/promises";

const BATCH_MILLISECONDS = 100;
const KEEP_ALIVE_MILLISECONDS = 30_000;
const LONGEST_RETRY_MILLISECONDS = 5000;
const BATCH_EVENTS = 1000;

/** The game calls `report` and `tick`, which never wait. `run` sends in the background. */
class Reporter {
  state = "lobby";
  #unsent = [];
  #seq = 0;
  #lastDirective = 0;
  #clockDueAt = null;

  constructor(matchUrl, token, onDirective) {
    Object.assign(this, { matchUrl, token, onDirective });
  }

  get isOver() {
    return this.state === "finished" || this.state === "aborted";
  }

  report(event) {
    this.#unsent.push({ seq: ++this.#seq, ...event });
  }

  /** `now` is the round's time in seconds. Fracas learns of time only from events. */
  tick(now) {
    if (this.#clockDueAt !== null && now >= this.#clockDueAt) {
      this.#clockDueAt = null;
      this.report({ type: "clock", at: now });
    }
  }

  async run() {
    let sentAt = 0;
    let isBehind = false;
    while (!this.isOver || isBehind) {
      if (this.#unsent.length > 0 || isBehind || Date.now() - sentAt > KEEP_ALIVE_MILLISECONDS) {
        sentAt = Date.now();
        const receipt = await this.#send(this.isOver ? [] : this.#unsent.slice(0, BATCH_EVENTS));
        this.#take(receipt);
        isBehind = this.#lastDirective < receipt.last_directive;
      }
      await sleep(BATCH_MILLISECONDS);
    }
  }

  #take(receipt) {
    this.state = receipt.state;
    this.#unsent = this.#unsent.filter(({ seq }) => seq > receipt.seq);
    this.#clockDueAt = receipt.next_directive_at;
    for (const directive of receipt.directives) {
      this.#lastDirective = directive.number;
      this.onDirective(directive);
    }
  }

  /** Sending a batch twice does no harm, so it goes again until it has an answer. */
  async #send(events) {
    for (let wait = BATCH_MILLISECONDS; ; wait = Math.min(wait * 2, LONGEST_RETRY_MILLISECONDS)) {
      const reply = await this.#post(events).catch(() => null);
      if (reply?.status === 200) {
        return reply.body;
      }
      if (reply && reply.status < 500 && reply.status !== 429) {
        // A match that was aborted refuses new events, and still answers an empty batch.
        const receipt = reply.status === 409 && events.length > 0 && (await this.#send([]));
        if (receipt?.state === "aborted") {
          return receipt;
        }
        throw new Error(`Fracas refused the batch: ${reply.body.detail}`);
      }
      await sleep(wait * (0.5 + Math.random()));
    }
  }

  async #post(events) {
    const response = await fetch(`${this.matchUrl}/events`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.token}` },
      body: JSON.stringify({ events, after: this.#lastDirective }),
      signal: AbortSignal.timeout(10_000),
    });
    return { status: response.status, body: await response.json() };
  }
}

// ---- The pretend game: ten frames a second, in which Ana gets Bo once ----

function obey({ at, type, action, may_move: mayMove, may_shoot: mayShoot }) {
  const rules = action === "permit" ? `: move ${mayMove}, shoot ${mayShoot}` : "";
  console.log(`${at} s ${type}${rules}`);
}

async function play(reporter) {
  reporter.report({ type: "round_start", at: 0 });
  for (let frame = 1; !reporter.isOver; frame++) {
    await sleep(100);
    const now = frame / 10;
    if (frame === 15) {
      reporter.report({ type: "kill", at: now, player: "ana", victim: "bo" });
    }
    reporter.tick(now);
  }
}

const [matchUrl, token] = process.argv.slice(2);
if (!token) {
  console.error("Usage: node reporter.mjs MATCH_URL REPORTER_TOKEN");
  process.exit(2);
}
const reporter = new Reporter(matchUrl, token, obey);
await Promise.all([reporter.run(), play(reporter)]);
console.log(`The match is ${reporter.state}.`);
