// Players of the queues, for tests.

import { ENDLESS } from "./matches.mjs";
import { until } from "./until.mjs";

const ME = "/v1/queues/me";

class Player {
  constructor(service, { id, name, token }) {
    Object.assign(this, { id, name, token, client: service.as(token) });
  }

  /** The same player, at another replica. */
  at(service) {
    return new Player(service, this);
  }

  tryToEnter(queue) {
    return this.client.post(`/v1/queues/${queue}/entries`);
  }

  /** These give the status. */
  enter = (queue) => this.#ask("POST", `/v1/queues/${queue}/entries`);
  status = () => this.#ask("GET", ME);
  leave = () => this.#ask("DELETE", ME);
  join = (code) => this.#ask("POST", `${ME}/party`, { code });
  leaveParty = () => this.#ask("DELETE", `${ME}/party`);

  /** Polls until the status has this state, or passes this check. */
  until(wanted) {
    return until(`${this.name} to be ${wanted}`, async () => {
      const status = await this.status();
      return fits(status, wanted) && status;
    });
  }

  /** Opens the stream as a browser does. It gains an `until` like the one above. */
  async watch() {
    const { body } = await this.client.post("/stream-tickets");
    const stream = await this.client.stream(`${ME}/stream?ticket=${body.ticket}`, { token: null });
    stream.until = async (wanted) => {
      const message = await stream.next(({ status }) => status && fits(status, wanted));
      this.client.contract.checkValue("QueueStatusMessage", message);
      return message.status;
    };
    return stream;
  }

  async #ask(method, path, body) {
    return (await this.client.request(method, path, body, { status: 200 })).body;
  }
}

function fits(status, wanted) {
  return typeof wanted === "string" ? status.state === wanted : wanted(status);
}

export function newPlayers(service, count) {
  const create = async (_, index) => {
    const { body } = await service.post("/v1/players", { name: `P${index}` }, { status: 201 });
    return new Player(service, body);
  };
  return Promise.all(Array.from({ length: count }, create));
}

/** The first leads. Gives the code. */
export async function formParty(leader, ...friends) {
  const { code } = (await leader.join()).party;
  for (const friend of friends) {
    await friend.join(code);
  }
  return code;
}

/** A new queue with no bots, whose matches outlast the test. Gives its name. */
export async function addQueue(service, name, rules = {}) {
  await service.put(
    `/v1/queues/${name}`,
    { bots: false, match: ENDLESS, ...rules },
    { status: 201 },
  );
  return name;
}

/** Waits until all are matched, and gives each one's match id. */
export function untilMatched(players) {
  return Promise.all(players.map(async (player) => (await player.until("matched")).match.id));
}
