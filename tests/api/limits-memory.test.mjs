// What callers can make a service hold or do, while each of their requests is within the limits.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createConnection } from "node:net";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startCapped } from "./support/capped.mjs";
import { operationsOf } from "./support/operations.mjs";
import { KEY, newGuest, startThree } from "./support/players.mjs";
import { porter } from "./support/problems.mjs";
import { handshake, head } from "./support/raw.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";

const MIB = 2 ** 20;
const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const table = (count, make) => Object.fromEntries(list(count, (i) => [`n${i}`, make(i)]));
const buffered = (service) => service.metric("fracas_buffered_bytes");
const untilDrained = (service) =>
  until("the buffers to empty", async () => !(await buffered(service)));

/** A connection that sends this and never reads. */
function sendAndIgnore(t, service, text) {
  const socket = createConnection(service.port, "127.0.0.1").on("error", () => {});
  socket.pause().write(text);
  t.after(() => socket.destroy());
  return socket;
}

/** The size of the main thread's heap. A block that grows there is copied, on the loop. */
function heapBytes(service) {
  const maps = readFileSync(`/proc/${service.program.child.pid}/maps`, "utf8");
  const parts = [...maps.matchAll(/^(\w+)-(\w+) .*\[heap\]$/gm)];
  return parts.reduce((sum, [, from, to]) => sum + parseInt(to, 16) - parseInt(from, 16), 0);
}

/** Long names make it read as over 8 MB, which is more than a kernel takes for one socket. */
async function createLargeTown(ai) {
  const needs = Object.fromEntries(list(8, (i) => [`${i}`.repeat(64), {}]));
  const options = { status: 201, unchecked: true };
  const { headers, bytes } = await ai.post("/v1/towns", { needs, residents: 10000 }, options);
  return { path: headers.location, size: bytes.length };
}

describe("bodies", () => {
  test("of the most and tiniest values are read in turn", async (t) => {
    const match = await startCapped(t, "match", ["--idle-seconds", 600]);
    const body = Buffer.from(`[${"{},".repeat(Math.floor((4 * MIB - 4) / 3))}{}]`);
    for (const reply of await Promise.all(list(4, () => match.post("/v1/players", body)))) {
      assertProblem(reply, 422, { detail: /an array/ });
    }
    await untilDrained(match);
  });

  test("of nothing but brackets are the caller's fault, up to the largest", async (t) => {
    const match = await startService(t, "match");
    for (const mark of "[{") {
      assertProblem(await match.post("/v1/players", mark.repeat(4 * MIB)), 400);
      assertProblem(await match.post("/v1/players", { name: mark.repeat(4 * MIB - 16) }), 422);
    }
  });

  test("that are large grow outside the heap, also after another has been freed", async (t) => {
    const trainer = await startService(t, "trainer");
    const noise = "x".repeat(12 * MIB);
    assertProblem(await trainer.post("/v1/songs", noise), 422);
    await untilDrained(trainer);
    const before = heapBytes(trainer);
    const unfinished = head("POST", "/v1/songs", { "Content-Length": noise.length + 1 }) + noise;
    const socket = sendAndIgnore(t, trainer, unfinished);
    await until("the body to arrive", async () => (await buffered(trainer)) >= noise.length);
    const grown = heapBytes(trainer) - before;
    socket.destroy();
    assert.ok(grown < noise.length / 2, `The heap grew by ${grown} bytes.`);
  });

  test("whose values could never fit are refused unread", async (t) => {
    const match = await startService(t, "match", { args: ["--max-buffered-bytes", MIB] });
    const body = `[${"{},".repeat(10_000)}{}]`;
    await match.post("/v1/players", "{}".padEnd(body.length), { status: 201 });
    assertProblem(await match.post("/v1/players", body), 503, { limit: "max-buffered-bytes" });
  });

  test("wait for a long request's memory no longer than --idle-seconds", async (t) => {
    const roomy = ["--max-plan-seconds", 600, "--max-plan-bytes", 2000 * MIB];
    const args = ["--max-buffered-bytes", 5 * MIB, "--idle-seconds", 2, ...roomy];
    const ai = await startService(t, "ai", { args });
    const plan = (body) => ai.post("/v1/plans", JSON.stringify(body).padEnd(MIB));
    // No budget is enough to prove this one's best plan.
    const search = plan({ ...porter(24).request, budget: { seconds: 600 }, explain: false });
    await until("the search to hold memory", async () => (await buffered(ai)) > 3 * MIB);
    const reply = await plan({ domain: "camp" });
    assertProblem(reply, 503, { limit: "max-buffered-bytes", detail: /reading this JSON/ });
    await ai.stop();
    assertProblem(await search, 503, { detail: /stopping/ });
  });

  test("of players and the public have a lower limit", async (t) => {
    const match = await startService(t, "match", { key: KEY });
    const { token } = await newGuest(match);
    const body = (size) => "{}".padEnd(size);
    for (const caller of [match.as(null), match.as(token)]) {
      await caller.post("/v1/players", body(256 * 1024), { status: 201 });
      const reply = await caller.post("/v1/players", body(256 * 1024 + 1));
      assertProblem(reply, 413, { limit: "max-player-body-bytes" });
    }
    await match.post("/v1/players", body(4 * MIB), { status: 201 });
  });
});

describe("clients that do not read", () => {
  /** Two frames of a counter take all but a little of the budget, for two clients that stall. */
  async function fillWithFrames(t) {
    const service = await startService(t, "fixture", { args: ["--max-buffered-bytes", 5 * MIB] });
    const path = (await service.post("/v1/counters", { padding: 2 * MIB })).headers.location;
    await service.post(`${path}/frames`, {}, { status: 204 });
    const sockets = list(5, () => sendAndIgnore(t, service, handshake(`${path}/stream`)));
    await until("all to join", async () => (await service.metric("fracas_streams")) === 5);
    const reader = await service.stream(`${path}/stream`);
    assert.equal(await service.metric("fracas_frames_sent_total"), 2);
    const leave = () => sockets.map((socket) => socket.destroy());
    return { service, path, reader, leave };
  }

  test("share the budget for their replies, and shut out no small one", async (t) => {
    const budget = 20 * MIB;
    const args = ["--max-buffered-bytes", budget, "--idle-seconds", 600];
    const ai = await startService(t, "ai", { key: KEY, args });
    const { path, size } = await createLargeTown(ai);
    const count = Math.floor(budget / size);
    const sockets = list(count, () => sendAndIgnore(t, ai, head("GET", path)));
    await until("the replies to wait", async () => (await buffered(ai)) === count * size);
    assertProblem(await ai.as(null).get(path), 503, { limit: "max-buffered-bytes" });
    await ai.as(null).get(`${path}/residents/1`, { status: 200 });
    await ai.get(path, { status: 200, unchecked: true });
    for (const socket of sockets) {
      socket.destroy();
    }
    await untilDrained(ai);
    await ai.as(null).get(path, { status: 200, unchecked: true });
  });

  test("lose a large reply after the time that they have earned", async (t) => {
    const size = 16 * MIB;
    const args = ["--idle-seconds", 2, "--max-blob-bytes", size];
    const service = await startService(t, "fixture", { args });
    const request = head("PUT", "/v1/blobs/a", { "Content-Length": size }) + " ".repeat(size);
    sendAndIgnore(t, service, request);
    await until("the reply to wait", async () => (await buffered(service)) === size);
    await untilDrained(service);
  });

  test("share it for their frames, and one who does read gets a frame in the end", async (t) => {
    const { service, reader, leave } = await fillWithFrames(t);
    leave();
    assert.equal((await reader.next()).type, "keyframe");
    await untilDrained(service);
  });

  test("can cost another its last frame, which its end then says", async (t) => {
    const { service, path, reader, leave } = await fillWithFrames(t);
    await service.delete(path);
    const end = { type: "end", reason: "too_slow", limit: "max-buffered-bytes" };
    assert.deepEqual(await reader.ended(), end);
    leave();
  });
});

test("a replay is not read when it does not fit", async (t) => {
  const match = await startService(t, "match");
  const { headers } = await match.post("/v1/matches", {
    pace: "instant",
    rounds: ["race"],
    seed: 1,
  });
  const path = `${headers.location}/replay`;
  const { bytes } = await match.get(path, { status: 200 });
  await match.restart({ args: ["--max-buffered-bytes", bytes.length] });
  await match.get(path, { status: 200 });
  await match.restart({ args: ["--max-buffered-bytes", bytes.length - 1] });
  assertProblem(await match.get(path), 503, { limit: "max-buffered-bytes" });
});

describe("large rooms", () => {
  const start = (t) => startService(t, "ai", { args: ["--max-room-bytes", MIB] });

  test("leave no memory for another, until one goes", async (t) => {
    const ai = await start(t);
    const { headers } = await ai.post("/v1/maps", { size: [500, 500], cell_size: 1 });
    await until("it to be counted", () => ai.metric("fracas_room_bytes"));
    assertProblem(await ai.post("/v1/towns", {}), 503, { limit: "max-room-bytes" });
    await ai.delete(headers.location, { status: 204 });
    await ai.post("/v1/towns", {}, { status: 201 });
  });

  test("that are stored can be deleted with no memory to load them in", async (t) => {
    const { match, ai } = await startThree(t);
    const [owner, stranger] = [await newGuest(match), await newGuest(match)].map(({ token }) =>
      ai.as(token),
    );
    const create = async (client, path, body) =>
      (await client.post(path, body, { status: 201 })).headers.location;
    const town = await create(owner, "/v1/towns", {});
    const map = await create(owner, "/v1/maps", { size: [40, 20] });
    await ai.restart({ args: ["--max-room-bytes", MIB] });
    await create(ai, "/v1/maps", { size: [500, 500], cell_size: 1 });
    await until("it to be counted", () => ai.metric("fracas_room_bytes"));
    await owner.delete(town.replace("towns", "maps"), { status: 404 });
    for (const path of [town, map]) {
      await owner.get(path, { status: 503 });
      await stranger.delete(path, { status: 403 });
      await owner.delete(path, { status: 204 });
      await owner.delete(path, { status: 404 });
    }
  });

  test("grow no further once they have all of it", async (t) => {
    const ai = await start(t);
    const create = async () =>
      (await ai.post("/v1/encounters", { types: { grunt: {} } }, { status: 201 })).headers.location;
    const [first, second] = [await create(), await create()];
    const enemies = list(3000, (i) => ({ id: `e${i}`, type: "grunt", position: [i, 0] }));
    await ai.post(`${first}/step`, { enemies }, { status: 200, unchecked: true });
    assertProblem(await ai.post(`${second}/step`, { enemies }), 503, { detail: /max-room-bytes/ });
    await ai.delete(first, { status: 204 });
    await ai.post(`${second}/step`, {}, { status: 200 });
  });
});

test("a session's replay stops growing when rooms have no memory left, and still verifies", async (t) => {
  const trainer = await startService(t, "trainer", { args: ["--max-room-bytes", 2048] });
  const { headers } = await trainer.post("/v1/sessions", { mode: "track", seconds: 3600 });
  const used = () => trainer.metric("fracas_room_bytes");
  await until("the memory to be spent", async () => (await used()) >= 2048);
  assertProblem(await trainer.post("/v1/sessions", {}), 503, { limit: "max-room-bytes" });
  const stream = await trainer.stream(`${headers.location}/stream`);
  const before = await used();
  await until("more frames", () => stream.messages.length > 5);
  assert.equal(await used(), before);
  await trainer.post(`${headers.location}/end`, {}, { status: 200 });
  assert.equal((await trainer.post(`${headers.location}/verify`)).body.verified, true);
  await trainer.post("/v1/sessions", {}, { status: 201 });
});

describe("a town whose thoughts take too much effort", () => {
  // No activity can meet the need, so every thought looks at every object for each of them.
  const TOWN = {
    needs: { food: { start: 0, drift: -1 } },
    objects: table(256, () => ({ kind: "seat", position: [0, 0] })),
    activities: table(64, () => ({ at: "seat", minutes: [1, 1] })),
    residents: 100,
  };
  const start = (t) => startService(t, "ai", { args: ["--max-town-effort", 1] });

  test("refuses the advance, and stays as it was", async (t) => {
    const ai = await start(t);
    const { headers, text } = await ai.post("/v1/towns", TOWN, { status: 201 });
    const reply = await ai.post(`${headers.location}/advance`, { hours: 5000 });
    assertProblem(reply, 422, { pointer: "/hours", detail: /max-town-effort/ });
    assert.equal((await ai.get(headers.location)).text, text);
    await ai.post(`${headers.location}/advance`, { hours: 0.02 }, { status: 200 });
  });

  test("skips the time that it cannot catch up with, and lives on", async (t) => {
    const ai = await start(t);
    const { headers, body } = await ai.post("/v1/towns", { ...TOWN, speed: 3600 });
    let { time } = body;
    for (let look = 0; look < 3; look++) {
      await sleep(300); // It is now at least 18 minutes behind.
      const now = (await ai.get(headers.location, { status: 200 })).body.time;
      assert.ok(now > time && now < time + 15 * 60, `It went from ${time} to ${now}.`);
      time = now;
    }
  });

  test("has less to spend when a player made it, in advancing and in catching up", async (t) => {
    const { match, ai } = await startThree(t, { env: { FRACAS_MAX_PLAYER_TOWN_EFFORT: "1" } });
    const player = ai.as((await newGuest(match)).token);
    const create = async (client, town) =>
      (await client.post("/v1/towns", town, { status: 201 })).headers.location;
    const advance = async (client) =>
      client.post(`${await create(client, TOWN)}/advance`, { hours: 0.5 });
    assertProblem(await advance(player), 422, {
      pointer: "/hours",
      detail: /max-player-town-effort/,
    });
    assert.equal((await advance(ai)).status, 200);

    const { headers, body } = await player.post("/v1/towns", { ...TOWN, speed: 3600 });
    await sleep(300);
    const { time } = (await ai.as(null).get(headers.location, { status: 200 })).body;
    assert.ok(
      time > body.time && time < body.time + 15 * 60,
      `It went from ${body.time} to ${time}.`,
    );
  });
});

test("every route and stream but the probes counts against the rate of requests", async (t) => {
  const services = await startThree(t, { args: ["--request-rate", 1, "--request-burst", 1] });
  const { token } = await newGuest(services.match);
  for (const service of Object.values(services)) {
    const operations = operationsOf(service.contract.document);
    for (const { method, path, isStream } of operations.filter(
      ({ path }) => !/^\/(healthz|readyz)$/.test(path),
    )) {
      const address = path.replace(/\{\w+\}/g, "x");
      for (const caller of [service.as(null), service.as(token)]) {
        // One request a second gets through.
        const refusal = await until(`a 429 for ${method} ${path}`, async () => {
          const { stream, refusal } = isStream
            ? await caller.upgrade(address, { unchecked: true })
            : { refusal: await caller.request(method, address, undefined, { unchecked: true }) };
          stream?.terminate();
          return refusal?.status === 429 && refusal;
        });
        assert.equal(refusal.body.limit, "request-rate");
      }
    }
  }
});
