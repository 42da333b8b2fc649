// Playing over WebSocket.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { Contract } from "./support/contract.mjs";
import {
  BINARY,
  createMatch,
  ENDLESS,
  read,
  replayOf,
  roundsOf,
  untilMatch,
  verify,
} from "./support/matches.mjs";
import {
  connect,
  dropped,
  duel,
  IDLE,
  isHuman,
  openPlayStream,
  PATIENT,
  PlayClient,
  sitDown,
} from "./support/play.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";

const streams = new Contract(JSON.parse(readFileSync("api/streams.json")));
const seatsOf = (notices, wanted) =>
  notices.flatMap(({ type, seat }) => (type === wanted ? [seat] : [])).sort();

describe("playing over WebSocket", () => {
  const service = sharedService("match", { args: PATIENT });

  test("controls move the body, which the player is told of exactly", async (t) => {
    const match = await createMatch(service, duel({ input_rate: 30, frame_rate: 15 }));
    const person = await sitDown(service, match);
    const player = await connect(t, person);
    assert.deepEqual(player.welcomes, [
      { seat: person.seat, inputRate: 30, frameRate: 15, timeoutMs: 120_000 },
    ]);

    player.controls = { ...IDLE, moveY: -128, aim: 16384 };
    await player.untilHeard();
    const { own, snapshot } = await player.until(
      ({ own, snapshot }) => own.vy < -1 && own.tick === snapshot.tick,
    );
    const body = snapshot.tables.players[person.seat];
    assert.ok(Math.abs(body.x - own.x) < 0.03 && Math.abs(body.y - own.y) < 0.03);
    assert.equal(body.aim, 90);
    assert.ok(-own.vy <= own.speed);
    assert.ok(own.slots.length > 0);
    assert.ok(player.connection.roundTripMs >= 0);
  });

  test("a player sees what a spectator sees, to the end, and the replay verifies", async (t) => {
    const request = duel({ ...roundsOf(1.5), lobby_seconds: 600 });
    const match = await createMatch(service, request);
    const person = await sitDown(service, match);
    const spectator = await service.stream(`${match.path}/stream`);
    const player = await connect(t, person);
    assert.equal(player.latest.own, null);
    assert.equal(player.latest.snapshot.tables.round[0].phase, "lobby");
    player.controls = { ...IDLE, moveX: 90, buttons: 1 };
    await service.post(`${match.path}/start`, {}, { status: 200 });

    assert.equal(await player.ended(), "finished");
    await spectator.ended();
    const rowsSeen = (table) => spectator.messages.flatMap(({ set }) => set?.[table] ?? []);
    const withoutId = (rows) => rows.map(({ id, ...row }) => row);
    const bursts = player.updates.flatMap(({ snapshot }) => snapshot.tables.bursts);
    assert.ok(player.events.some(({ name }) => name === "round_end"));
    assert.deepEqual(withoutId(player.events), withoutId(rowsSeen("events")));
    assert.deepEqual(withoutId(bursts), withoutId(rowsSeen("bursts")));

    const { tables, tick } = await (await service.stream(`${match.path}/stream`)).next();
    assert.equal(player.latest.snapshot.tick, tick);
    const transient = { events: [], bursts: [] };
    assert.deepEqual(
      { ...player.latest.snapshot.tables, ...transient },
      { ...tables, ...transient },
    );
    assert.equal((await verify(service, await replayOf(service, match))).verified, true);
    assert.equal((await (await openPlayStream(person)).ended()).reason, "finished");
  });

  test("a late joiner hears the spawns and presences that still hold", async (t) => {
    const teams = [{ open_seats: 2 }, { open_seats: 1 }];
    const match = await createMatch(service, duel({ teams, timing: { countdown: 30 } }));
    const stayer = await sitDown(service, match);
    const leaver = await sitDown(service, match);
    const staying = await connect(t, stayer);
    const leaving = await connect(t, leaver);
    await until("two presences", () => seatsOf(staying.notices, "present").length === 2);
    leaving.close();
    await until("a withdrawal", () => seatsOf(staying.notices, "present").length === 1);

    const latecomer = await sitDown(service, match);
    const late = await connect(t, latecomer);
    assert.deepEqual(seatsOf(late.notices, "present"), [stayer.seat, latecomer.seat].sort());
    assert.deepEqual(seatsOf(late.notices, "spawn"), [0, 1, 2]);
    for (const notice of late.notices) {
      streams.checkValue("PlayNotice", notice);
    }
    const spawn = late.notices.find(({ type, seat }) => type === "spawn" && seat === stayer.seat);
    assert.ok(spawn.tick < late.latest.snapshot.tick);
    assert.ok(Math.abs(spawn.x - staying.latest.own.x) < 0.5);
  });

  test("a wrong token does not lock the rightful player out", async (t) => {
    const match = await createMatch(service, duel());
    const person = await sitDown(service, match);
    const stranger = (await service.post("/v1/players", {}, { status: 201 })).body;
    const path = `${match.path}/play`;
    async function intrude() {
      const spoiled = `${person.token.slice(0, -4)}AAAA`;
      assertProblem(await service.as(spoiled).refusedStream(path, BINARY), 401);
      assertProblem(await service.refusedStream(`${path}?ticket=${person.token}`, BINARY), 401);
      const stream = await service.as(stranger.token).stream(path, BINARY);
      assert.equal((await stream.ended()).reason, "no_seat");
    }
    await intrude();
    const player = await connect(t, person);
    await intrude();
    assert.ok(isHuman(await player.untilHeard(), person.seat));
    assert.equal(player.welcomes.length, 1);
  });

  test("a reconnect while the old socket is half open survives its clean-up", async (t) => {
    const match = await createMatch(service, duel());
    const person = await sitDown(service, match);
    const [halfOpen, displaced] = [await openPlayStream(person), await openPlayStream(person)];
    assert.equal((await halfOpen.ended()).reason, "replaced");
    displaced.pause();
    const player = await connect(t, person);
    await player.untilHeard();

    const streamCount = await service.metric("fracas_streams");
    displaced.terminate();
    await until("the clean-up", async () => (await service.metric("fracas_streams")) < streamCount);
    await player.untilHeard();
    assert.ok(isHuman(await player.untilHeard(), person.seat));
    assert.deepEqual(seatsOf(player.notices, "present"), [person.seat]);
    assert.equal(player.welcomes.length, 1);
  });

  test("a second connection ends the first for good", async (t) => {
    const person = await sitDown(service, await createMatch(service, duel()));
    const first = await connect(t, person);
    const second = await connect(t, person);
    assert.equal(await first.ended(), "replaced");
    await second.untilHeard();
  });

  test("a session follows its player to another team, and ends with the seat", async (t) => {
    const match = await createMatch(service, duel({ lobby_seconds: 600 }));
    const person = await sitDown(service, match, { team: 0 });
    const player = await connect(t, person);
    await person.client.patch(`${match.path}/seats/mine`, { team: 1 }, { status: 200 });
    await until("the new seat", () => player.welcomes.at(-1).seat === 1);
    await person.client.delete(`${match.path}/seats/mine`, { status: 204 });
    assert.equal(await player.ended(), "no_seat");
  });

  test("a refusal names its cause", async (t) => {
    const person = await sitDown(service, await createMatch(service, duel()));
    const path = `${person.match.path}/play`;
    const reasonOf = async (...request) =>
      (await (await person.client.stream(...request)).ended()).reason;
    assert.equal(await reasonOf(`${path}?version=2`, BINARY), "unsupported_version");
    assert.equal(await reasonOf(path), "needs_binary_form");
    const ofBots = await createMatch(service, ENDLESS);
    assert.equal(await reasonOf(`${ofBots.path}/play`, BINARY), "no_seat");
    const hidden = await createMatch(service, duel({ private: true }));
    await service.delete(hidden.path, { status: 200 });
    for (const match of [{ path: "/v1/matches/none" }, hidden]) {
      assert.equal((await connect(t, { ...person, match })).endReason, "no_seat");
    }
    assertProblem(await person.client.refusedStream(`${path}?version=x`, BINARY), 422);
  });

  test("a client that sends too much is no faster, and rubbish is counted", async () => {
    const match = await createMatch(service, duel());
    const stream = await openPlayStream(await sitDown(service, match));
    const client = new PlayClient(0);
    const damagedBefore = await dropped(service, "damaged");
    stream.send(Buffer.from([5, 1, 2, 3]));
    stream.send("text");
    for (let packet = 0; packet < 200; packet++) {
      for (let tick = 0; tick < 40; tick++) {
        client.push({ ...IDLE, moveX: 127, moveY: 127 });
      }
      stream.send(Buffer.from(client.write(0)));
    }

    const bodies = [];
    while (bodies.length < 3) {
      const update = client.receive(await stream.next(), 0);
      bodies.push(...(update?.applied > 0 ? [update.own] : []));
    }
    const [from, , to] = bodies;
    const reach = (to.speed * (to.tick - from.tick)) / 30;
    assert.ok(Math.hypot(to.x - from.x, to.y - from.y) <= reach + 0.001);
    assert.equal(await dropped(service, "damaged"), damagedBefore + 2);
    await until("a count of the flood", () => dropped(service, "too_fast"));
  });
});

test("a silent client times out, and a bot has the seat until it returns", async (t) => {
  const service = await startService(t, "match", { args: ["--play-timeout-seconds", "3"] });
  const match = await createMatch(service, duel());
  const person = await sitDown(service, match);
  const spectator = await service.stream(`${match.path}/stream`);
  const untilHuman = (wanted) =>
    spectator.next(({ set }) => set?.records?.some(({ human }) => human === wanted));

  const silent = await openPlayStream(person);
  const client = new PlayClient(0);
  client.push(IDLE);
  silent.send(Buffer.from(client.write(0)));
  await untilHuman(true);
  assert.equal((await silent.ended()).reason, "timeout");
  await untilHuman(false);
  assert.equal((await read(service, match.path)).players[person.seat].connected, false);

  await connect(t, person);
  await untilMatch(service, match, ({ players }) => players[person.seat].connected);
});

test("a player reconnects into their seat after a crash", async (t) => {
  const service = await startService(t, "match", { args: PATIENT });
  const person = await sitDown(service, await createMatch(service, duel()));
  const player = await connect(t, person);
  await player.untilHeard();
  await service.kill();
  await service.start();
  await until("a second welcome", () => player.welcomes.length === 2);
  assert.ok(isHuman(await player.untilHeard(), person.seat));
  assert.equal(await service.metric("fracas_play_sessions"), 1);
});
