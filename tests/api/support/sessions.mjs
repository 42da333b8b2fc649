// Trainer sessions for tests, played as docs/trainer.md tells a client to.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Contract } from "./contract.mjs";
import { read } from "./matches.mjs";
import { startService, temporaryFolder, until } from "./service.mjs";

const streams = new Contract(JSON.parse(readFileSync("api/streams.json")));
const SCHEMAS = {
  keyframe: "SessionKeyframe",
  delta: "SessionDelta",
  end: "End",
  ack: "SessionAck",
  problem: "SessionRefusal",
  debug: "SessionDebug",
};
const DEGREES = 180 / Math.PI;

/** One target at a time, from time 0, which waits to be shot. So no test needs to be quick. */
export const PATIENT = {
  base: "multi",
  seconds: 600,
  beat: { tempo: 300, lead: 0, min_interval: 0.1 },
  spawning: { max_live: 1 },
  target: { lifespan: 0 },
  deactivation: { conditions: ["on_any_external_damage_taken"] },
};

/** Gives the first document of the session, and its `path`. */
export async function createSession(client, request = { mode: PATIENT }) {
  const { body, headers } = await client.post("/v1/sessions", request, { status: 201 });
  assert.equal(headers.location, `/v1/sessions/${body.id}`);
  return Object.defineProperty(body, "path", { value: headers.location });
}

/** Posts a `pause`, `resume`, `end`, `verify` or `inputs`, and gives the reply's body. */
export async function act(client, session, action, body) {
  return (await client.post(`${session.path}/${action}`, body, { status: 200 })).body;
}

export function untilOver(client, session) {
  return until("the session to be over", async () => {
    const document = await read(client, session.path);
    return document.ended_at && document;
  });
}

/** Checks all that a JSON stream has sent, and gives the tables as they stand, with every event. */
export function viewOf(stream) {
  let tables = { session: [], targets: [] };
  const events = [];
  for (const message of stream.messages) {
    streams.checkValue(SCHEMAS[message.type], message);
    events.push(...((message.tables ?? message.set)?.events ?? []));
    tables = message.tables ? structuredClone(message.tables) : tables;
    for (const name of ["session", "targets"]) {
      tables[name] = tables[name].filter(({ id }) => !message.remove?.[name]?.includes(id));
      for (const row of message.set?.[name] ?? []) {
        const old = tables[name].find(({ id }) => id === row.id);
        old ? Object.assign(old, row) : tables[name].push({ ...row });
      }
    }
  }
  return { session: tables.session[0], targets: tables.targets, events };
}

function along(start, speed, low, high, elapsed) {
  if (speed === 0) return start;
  const spans = (start - low + speed * elapsed) / (high - low);
  return low + (1 - Math.abs(spans - 2 * Math.floor(spans / 2) - 1)) * (high - low);
}

export function aimAt({ layout: { box, eye } }, target, at = target.since) {
  const [x, y, z] = ["x", "y", "z"].map(
    (axis, i) =>
      along(target[axis], target[`v${axis}`], box.low[i], box.high[i], at - target.since) - eye[i],
  );
  return { yaw: Math.atan2(x, -z) * DEGREES, pitch: Math.atan2(y, Math.hypot(x, z)) * DEGREES };
}

export const untilTarget = (stream, after = 0) =>
  until("a target", () => viewOf(stream).targets.find(({ id, active }) => active && id > after));

/** Shoots that many targets of a PATIENT session, by REST. */
export async function hitTargets(client, session, count) {
  const stream = await client.stream(`${session.path}/stream`);
  let { seq } = await read(client, session.path);
  for (let hits = 0, last = 0; hits < count; ) {
    const target = await untilTarget(stream, last);
    const samples = [{ ...aimAt(session.setup, target), shot: true }];
    if ((await act(client, session, "inputs", { seq: ++seq, samples })).shots_too_fast === 0) {
      last = target.id;
      hits++;
    }
  }
  await stream.close();
}

/** A trainer with a key, and a client for each of some guests. Their match service has stopped. */
export async function trainerWithGuests(t, count, options = {}) {
  const shared = { key: "the-operator-key-for-these-tests", data: temporaryFolder() };
  const match = await startService(t, "match", shared);
  const trainer = await startService(t, "trainer", { ...shared, ...options });
  const guests = [];
  while (guests.length < count) {
    const { id, token } = (await match.post("/v1/players", {}, { status: 201 })).body;
    guests.push(Object.assign(trainer.as(token), { id }));
  }
  await match.stop();
  return { trainer, guests };
}
