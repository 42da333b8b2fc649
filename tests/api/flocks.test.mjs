import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { Contract } from "./support/contract.mjs";
import { BINARY, read } from "./support/matches.mjs";
import { assertProblem, sharedService, startAll, startService, until } from "./support/service.mjs";

const streams = new Contract(JSON.parse(readFileSync("api/streams.json")));
const key = "the-operator-key-for-these-tests";
const PROBLEM_TAG = 4;

/** Nobody notices the player, so nobody shoves it. */
const CALM = { notice: 0, friendship: { start: [5, 5] } };

async function createFlock(client, request = {}) {
  const { body, headers } = await client.post("/v1/flocks", request, { status: 201 });
  return { ...body, path: headers.location };
}

function untilRead(client, path, check) {
  return until(`${path} to have ${check}`, async () => {
    const document = await read(client, path);
    return check(document) && document;
  });
}

function defaultsOf({ properties, default: value }) {
  const members = Object.entries(properties ?? {}).map(([name, part]) => [name, defaultsOf(part)]);
  return properties ? Object.fromEntries(members) : value;
}

describe("flocks", () => {
  const service = sharedService("ai");

  test("an empty request gets the defaults that the API describes", async () => {
    const { creatures, size, tuning, tick } = await createFlock(service);
    assert.deepEqual([creatures, size, tick], [60, [44, 27], 0]);
    const described = defaultsOf(service.contract.document.components.schemas.FlockTuning);
    assert.deepEqual({ ...tuning, foods: null }, { ...described, foods: null });
  });

  test("a flock's own definition makes it again, and another seed does not", async () => {
    const first = await createFlock(service, { tuning: { foods: { apple: { tastiness: 1 } } } });
    assert.deepEqual(first.tuning.foods.apple, { tastiness: 1, healthiness: 0.7, hunger: -4 });
    const { seed, creatures, size, tuning } = first;
    assert.equal((await createFlock(service, { seed, creatures, size, tuning })).hash, first.hash);
    assert.notEqual((await createFlock(service, { seed: seed + 1, tuning })).hash, first.hash);
  });

  test("a bad request is refused at its field", async () => {
    const cases = [
      [{ creatures: 0 }, "/creatures"],
      [{ creatures: 50001 }, "/creatures"],
      [{ size: [5, 20] }, "/size/0"],
      [{ tuning: { foods: { aple: {} } } }, "/tuning/foods/aple", /apple/],
      [{ tuning: { friendship: { start: [8, 2] } } }, "/tuning/friendship/start"],
      [{ tuning: { friendship: { foe_below: 7 } } }, "/tuning/friendship", /friend_from/],
      [{ tuning: { free_roam: { sight: 1 } } }, "/tuning/free_roam", /personal_space/],
    ];
    for (const [request, pointer, detail = /./] of cases) {
      assertProblem(await service.post("/v1/flocks", request), 422, { pointer, detail });
    }
  });

  test("the list is paged, newest first, and a deleted flock is gone", async () => {
    const older = await createFlock(service);
    const newer = await createFlock(service);
    const page = await read(service, "/v1/flocks?limit=1");
    assert.equal(page.items[0].id, newer.id);
    await service.delete(newer.path, { status: 204 });
    await service.get(newer.path, { status: 404 });
    const rest = await read(service, `/v1/flocks?limit=1&cursor=${page.next}`);
    assert.equal(rest.items[0].id, older.id);
  });

  for (const creatures of [3, 1500]) {
    test(`a creature of ${creatures} shows its state, goal and plan`, async () => {
      const tuning = { notice: 999, friendship: { start: [0, 1] } };
      const { path } = await createFlock(service, { creatures, tuning });
      const last = await untilRead(service, `${path}/creatures/${creatures - 1}`, (c) => c.goal);
      assert.deepEqual([last.goal, last.plan], ["attack", ["circle_attack", "army"]]);
      assert.equal(last.senses.is_foe, true);
      for (const name of [creatures, "-1", "1x", "99999999999999999999"]) {
        assertProblem(await service.get(`${path}/creatures/${name}`), 404, { detail: /0 to/ });
      }
      await service.delete(path, { status: 204 });
    });

    test(`a seed repeats exactly in the stream of ${creatures}`, async () => {
      const flocks = [];
      for (const _ of [1, 2]) {
        const { path } = await createFlock(service, { seed: 9, creatures });
        flocks.push({ path, stream: await service.stream(`${path}/stream`) });
      }
      // Either stream may have joined late, or have been sent a keyframe in a delta's place.
      const deltasOf = ({ stream }) =>
        stream.messages.filter(({ type, tick }) => type === "delta" && tick >= 20);
      const pair = await until("a tick that both have seen", () => {
        const [first, second] = flocks.map(deltasOf);
        return first
          .map((delta) => [delta, second.find(({ tick }) => tick === delta.tick)])
          .find(([, twin]) => twin);
      });
      assert.deepEqual(...pair);
      await Promise.all(flocks.map(({ path }) => service.delete(path, { status: 204 })));
    });
  }

  test("input by REST moves the player, and an action happens once", async () => {
    const tuning = { ...CALM, player: { smile_reach: 999 } };
    const { path } = await createFlock(service, { tuning });
    await service.post(`${path}/input`, { move: [1e30, 0] }, { status: 204 });
    await service.post(`${path}/input`, { action: "smile" }, { status: 204 });
    const { player, tick, census } = await untilRead(
      service,
      path,
      (flock) => flock.census.friendship > 5 && flock.player.state === "moving",
    );
    assert.ok(player.position[0] > 0 && player.position[0] <= tick * 0.2001);
    assert.equal(census.friendship, 5.75);
    assertProblem(await service.post(`${path}/input`, { action: "smil" }), 422, {
      pointer: "/action",
      detail: /smile/,
    });
  });

  test("a stream takes input, refuses bad input without ending, and ends on deletion", async () => {
    const { path } = await createFlock(service, { tuning: CALM });
    const stream = await service.stream(`${path}/stream`);
    assert.equal((await stream.next()).tables.creatures.length, 60);
    const isProblem = ({ type }) => type === "problem";
    stream.send("{");
    const { status, pointer } = await stream.next(isProblem);
    assert.deepEqual([status, pointer], [400, ""]);
    stream.send({ move: [1, 0], food: "kale" });
    assert.equal((await stream.next(isProblem)).pointer, "/food");
    stream.send({ type: "input", action: "feed", food: "Banana" });
    const [food] = (await stream.next(({ set }) => set?.foods)).set.foods;
    assert.deepEqual([food.kind, food.state, food.x, food.y], ["banana", "full", 3, 0]);

    await service.delete(path, { status: 204 });
    assert.equal((await stream.ended()).reason, "deleted");
    for (const message of stream.messages) {
      streams.checkValue(`Flock${message.type.replace(/./, (c) => c.toUpperCase())}`, message);
    }
  });

  test("the binary form takes input too, and a player whose stream drops stands still", async () => {
    const { path } = await createFlock(service, { tuning: CALM });
    const stream = await service.stream(`${path}/stream`, BINARY);
    assert.equal((await stream.next())[0], 1);
    stream.send({ move: 1 });
    const problem = await stream.next((message) => message[0] === PROBLEM_TAG);
    assert.equal(JSON.parse(problem.subarray(1)).pointer, "/move");
    stream.send({ move: [0, 1] });
    await untilRead(service, path, ({ player }) => player.state === "moving");
    stream.terminate();
    await untilRead(service, path, ({ player }) => player.state === "idle");
  });
});

test("a huge flock has bounded frames, and can be read, deleted or stopped mid-step", async (t) => {
  const service = await startService(t, "ai");
  await createFlock(service, { creatures: 10000 });
  const { path } = await createFlock(service, { creatures: 20000 });
  const stream = await service.stream(`${path}/stream`);
  const { creatures, census } = (await stream.next()).tables;
  assert.equal(creatures.length, 1000);
  const { free_roam, spiral, eat, circle_attack, army } = census[0];
  assert.equal(free_roam + spiral + eat + circle_attack + army, 20000);
  await stream.next(({ tick }) => tick >= 10);

  const reads = Array.from({ length: 30 }, (_, id) => service.get(`${path}/creatures/${id}`));
  await service.delete(path, { status: 204 });
  for (const { status } of await Promise.all(reads)) {
    assert.ok(status === 200 || status === 404);
  }
  assert.equal((await stream.ended()).reason, "deleted");
});

test("with a key, a guest runs flocks within quotas, and only the owner steers", async (t) => {
  const env = {
    FRACAS_MAX_CREATURES: "250",
    FRACAS_MAX_PLAYER_CREATURES: "100",
    FRACAS_MAX_PLAYER_ROOMS: "2",
  };
  const { match, ai } = await startAll(t, { key, env });
  const guest = async () => ai.as((await match.post("/v1/players", {})).body.token);
  const [owner, other, anyone] = [await guest(), await guest(), ai.as(null)];

  assertProblem(await anyone.post("/v1/flocks", {}), 401);
  assertProblem(await owner.post("/v1/flocks", { creatures: 101 }), 422, {
    limit: "max-player-creatures",
  });
  const { path } = await createFlock(owner, { creatures: 100, tuning: CALM });
  await createFlock(owner, { creatures: 10 });
  assertProblem(await owner.post("/v1/flocks", {}), 429, { limit: "max-player-rooms" });
  assertProblem(await ai.post("/v1/flocks", { creatures: 141 }), 503, { limit: "max-creatures" });
  await createFlock(ai, { creatures: 140 });

  assert.equal((await read(owner, path)).yours, true);
  assert.equal((await read(anyone, path)).yours, false);
  assertProblem(await other.post(`${path}/input`, { move: [1, 0] }), 403);
  assertProblem(await other.delete(path), 403);
  const withTicket = async (client) => {
    const { ticket } = (await client.post("/stream-tickets")).body;
    return anyone.stream(`${path}/stream?ticket=${ticket}`);
  };
  for (const watcher of [await anyone.stream(`${path}/stream`), await withTicket(other)]) {
    watcher.send({ move: [1, 0] });
    assert.equal((await watcher.next(({ type }) => type === "problem")).status, 403);
  }
  (await withTicket(owner)).send({ move: [0, 1] });
  const { player } = await untilRead(anyone, path, (flock) => flock.player.position[1] > 0);
  assert.equal(player.position[0], 0);
  await owner.delete(path, { status: 204 });
});
