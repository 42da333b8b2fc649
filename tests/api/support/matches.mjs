// Matches for tests: short requests, and streams that are checked against api/streams.json.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Contract } from "./contract.mjs";
import { until } from "./until.mjs";

const streams = new Contract(JSON.parse(readFileSync("api/streams.json")));
const SCHEMAS = { keyframe: "Keyframe", delta: "Delta", end: "End", seats: "SeatsMessage" };

export const BINARY = { protocol: "fracas.binary.v1" };
export const NO_WAITING = { countdown: 0, outro: 0, intermission: 0 };

/** A request for rounds of deathmatch of these lengths, with no time between them. */
export function roundsOf(...lengths) {
  const round = (seconds) => ({ type: "team_deathmatch", seconds, settings: { target_kills: 0 } });
  return { timing: NO_WAITING, rounds: lengths.map(round) };
}

/** It outlasts any test. */
export const ENDLESS = roundsOf(3600);

/** Gives the first document of the match, and its `path`. */
export async function createMatch(service, request) {
  const { body, headers } = await service.post("/v1/matches", request, { status: 201 });
  assert.equal(headers.location, `/v1/matches/${body.id}`);
  return Object.defineProperty(body, "path", { value: headers.location });
}

export const playMatch = (service, request) =>
  createMatch(service, { ...request, pace: "instant" });

export const read = async (service, path) => (await service.get(path, { status: 200 })).body;

/** The names in a list, read one to a page. */
export async function namesIn(service, path) {
  const names = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await read(service, `${path}?limit=1&cursor=${cursor}`);
    names.push(...page.items.map(({ name }) => name));
    cursor = page.next;
  }
  return names;
}

export async function replayOf(service, match) {
  return (await service.get(`${match.path}/replay`, { status: 200 })).bytes;
}

export async function verify(service, file) {
  return (await service.post("/v1/replays/verify", file, { status: 200 })).body;
}

/** The first document of the match that passes the check. */
export function untilMatch(service, match, check) {
  return until(`a match where ${check}`, async () => {
    const document = await read(service, match.path);
    return check(document) && document;
  });
}

function applyDelta(tables, { set = {}, remove = {} }) {
  const apply = (name, rows) => {
    const isTransient = name === "bursts" || name === "events";
    const byId = new Map(isTransient ? [] : rows.map((row) => [row.id, row]));
    for (const id of remove[name] ?? []) {
      assert.ok(byId.delete(id), `${name} has no row ${id} to remove.`);
    }
    for (const row of set[name] ?? []) {
      byId.set(row.id, { ...byId.get(row.id), ...row });
    }
    return [name, [...byId.values()].sort((a, b) => a.id - b.id)];
  };
  return Object.fromEntries(Object.entries(tables).map(([name, rows]) => apply(name, rows)));
}

/** Waits for the end of a JSON stream. Gives its `reason`, and `frames` of `{ tick, tables }`. */
export async function follow(stream) {
  const { reason } = await stream.ended();
  assert.equal(stream.messages[0].type, "keyframe");
  const frames = [];
  for (const message of stream.messages) {
    streams.checkValue(SCHEMAS[message.type], message);
    if (message.type !== "end" && message.type !== "seats") {
      const tables = message.tables ?? applyDelta(frames.at(-1).tables, message);
      frames.push({ tick: message.tick, tables });
    }
  }
  return { reason, frames };
}
