// Reported matches for tests.

import { createMatch, read } from "./matches.mjs";

export const TEAMS = [
  { name: "Red", players: ["p1", "p3"] },
  { name: "Blue", players: ["p2", "p4"] },
];

export const START = { at: 0, type: "round_start" };
export const END = { type: "round_end" };
export const clock = (at) => ({ at, type: "clock" });
export const kill = (at, player, victim) => ({ at, type: "kill", player, victim });
export const numbered = (events, first = 1) =>
  events.map((event, index) => ({ seq: first + index, ...event }));

/** A match, and its game server's side of the conversation. */
class Report {
  seq = 0;

  constructor(service, created) {
    const { id, path, reporter_token: token } = created;
    Object.assign(this, { service, created, id, path, token });
  }

  /** Posts a body as it is. */
  post(body, options) {
    return this.service.post(`${this.path}/events`, body, { token: this.token, ...options });
  }

  /** Posts the next events, and gives the reply, whatever it is. */
  async attempt(...events) {
    const reply = await this.post({ events: numbered(events, this.seq + 1) });
    this.seq += reply.status === 200 ? events.length : 0;
    return reply;
  }

  /** Posts the next events, which must be taken, and gives the receipt. */
  async send(...events) {
    const { body } = await this.post({ events: numbered(events, this.seq + 1) }, { status: 200 });
    this.seq += events.length;
    return body;
  }

  read() {
    return read(this.service, this.path);
  }

  async directives() {
    const all = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await read(this.service, `${this.path}/directives?cursor=${cursor}`);
      all.push(...page.items);
      cursor = page.next;
    }
    return all;
  }
}

export async function startReport(service, rounds, request = {}) {
  const body = { source: "reported", seed: 7, teams: TEAMS, rounds, ...request };
  return new Report(service, await createMatch(service, body));
}

/** What a match's events decide, without its id and dates. */
export function outcomeOf({ id: _id, created_at: _created, ended_at: _ended, ...rest }) {
  return rest;
}

export const typesOf = (items) => items.map(({ type }) => type);

/** As "Red 1, Blue 2", of a round or a match. */
export const ranksOf = ({ standings }) =>
  standings.map(({ name, rank }) => `${name} ${rank}`).join(", ");
