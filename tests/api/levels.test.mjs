import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { everySite, floor, wall } from "./support/levels.mjs";
import { namesIn, playMatch, read, replayOf, roundsOf, verify } from "./support/matches.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const YARD = floor([24, 16], wall([0, 3], [4, 1]));
const WITHOUT_SITES = [
  "boss_fight",
  "free_for_all",
  "last_team_standing",
  "red_light_green_light",
  "team_deathmatch",
];

test("levels are stored, listed, replaced and deleted, and outlive a crash", async (t) => {
  const service = await startService(t, "match");
  const created = await service.post("/v1/levels", { name: "yard", ...YARD }, { status: 201 });
  assert.equal(created.headers.location, "/v1/levels/yard");
  assertProblem(await service.post("/v1/levels", created.body), 409, { detail: /PUT/ });
  await service.put("/v1/levels/yard", { ...created.body, title: "The Yard" }, { status: 200 });
  const garden = await read(service, "/v1/levels/Garden");
  await service.put("/v1/levels/allotment", garden, { status: 201 });
  assertProblem(await service.put("/v1/levels/garden", YARD), 409, { detail: /built in/ });

  await service.kill();
  await service.start();
  const names = ["foundry", "garden", "glacier", "allotment", "yard"];
  assert.deepEqual(await namesIn(service, "/v1/levels"), names);
  assert.deepEqual(await read(service, "/v1/levels/yard"), { ...created.body, title: "The Yard" });
  const copy = { ...garden, id: "allotment", name: "allotment", builtin: false };
  assert.deepEqual(await read(service, "/v1/levels/allotment"), copy);
  assertProblem(await service.get("/v1/levels/yart"), 404, { detail: /"yard"/ });
  await service.get("/v1/kits/yard", { status: 404 });
  await service.delete("/v1/kits/yard", { status: 404 });
  await service.delete("/v1/levels/yard", { status: 204 });
  await service.get("/v1/levels/yard", { status: 404 });
});

describe("levels", () => {
  const service = sharedService("match");

  test("a concave wall and a place out of reach are refused, and the stored level stays", async () => {
    const { body } = await service.put("/v1/levels/steady", YARD, { status: 201 });
    const points = [
      [-1, -1],
      [1, -1],
      [0, 0],
      [1, 1],
      [-1, 1],
    ];
    const pickup = { kind: "pickup", name: "heal", position: [0, 7] };
    const checkpoint = (order, x) => ({
      kind: "site",
      tags: ["race"],
      position: [3 * x, 0],
      radius: 1,
      order,
    });
    const raceWall = { ...wall([0, 0], [1, 16]), tags: ["race"] };
    const cases = [
      [[{ kind: "wall", position: [0, 0], points }], "/entities/2/points", /convex/],
      [[pickup, wall([0, 5], [24, 1])], "/entities/2/position", /cannot walk/],
      [[pickup, wall([0, 7], [2, 2])], "/entities/2/position", /cannot stand/],
      [[raceWall], "/entities/1/position", /cannot walk.*"race"/],
      [[0, 1, 1].map(checkpoint), "/entities/4/order", /order 1/],
      [[0, undefined, 2].map(checkpoint), "/entities/3/order", /order 0/],
      [Array(255).fill(pickup), "/entities", /256/],
    ];
    for (const [entities, pointer, detail] of cases) {
      const reply = await service.put("/v1/levels/steady", floor([24, 16], ...entities));
      assertProblem(reply, 422, { pointer, detail });
    }
    assertProblem(await service.put("/v1/levels/steady", "[]"), 422, { detail: /object/ });
    assertProblem(await service.post("/v1/levels", YARD), 422, { pointer: "/name" });
    assert.deepEqual(await read(service, "/v1/levels/steady"), body);
  });

  test("a level's entry names exactly the round types that a match accepts on it", async () => {
    const { body } = await service.put("/v1/levels/bare", YARD);
    assert.deepEqual([...body.round_types].sort(), WITHOUT_SITES);
    const { items } = await read(service, "/v1/levels");
    assert.deepEqual(items.find(({ name }) => name === "bare").round_types, body.round_types);
    const every = items.find(({ name }) => name === "foundry").round_types;
    assert.equal(every.length, 10);
    for (const type of every) {
      const request = { level: "bare", rounds: [{ type, seconds: 1 }] };
      if (body.round_types.includes(type)) {
        await playMatch(service, request);
      } else {
        const reply = await service.post("/v1/matches", request);
        assertProblem(reply, 422, { pointer: "/rounds/0/level", detail: /"bare" has 0/ });
      }
    }
  });

  test("a match refuses a pickup that none of its kits has, unless it is a usual one", async () => {
    const kit = await read(service, "/v1/kits/default");
    await service.put("/v1/kits/medic", { ...kit, pickups: { medkit: kit.pickups.heal } });
    const storeWith = (name) =>
      service.put("/v1/levels/clinic", floor([24, 16], { kind: "pickup", name, position: [0, 3] }));
    const match = { level: "clinic", rounds: [{ type: "team_deathmatch", seconds: 1 }] };
    await storeWith("Heal");
    assertProblem(await service.post("/v1/matches", match), 422, {
      pointer: "/rounds/0/level",
      detail: /pickup "Heal".*mean "heal"/,
    });
    await storeWith("medkit");
    await playMatch(service, { ...match, teams: [{}, { kit: "medic" }] });
    await storeWith("heal");
    await playMatch(service, { ...match, kit: "medic" });
  });

  test("bots cross a large level for the other side's button", async () => {
    const entities = [0, 1].flatMap((base) => {
      const x = base ? 58 : -58;
      return [
        { kind: "spawn", base, position: [x, 4] },
        { kind: "site", base, position: [x, 0], radius: 1, tags: ["push"] },
      ];
    });
    await service.put("/v1/levels/long", { size: [128, 32], entities }, { status: 201 });
    const request = {
      pace: "instant",
      seed: 1,
      level: "long",
      teams: [{ bots: 1 }, { bots: 1 }],
      rounds: [{ type: "push", seconds: 300 }],
    };
    const { body } = await service.post("/v1/matches", request, { status: 201 });
    assert.ok(body.rounds[0].standings[0].score.presses > 0);
  });

  test("a match keeps its own copy of a level, and is found by it once it is deleted", async () => {
    const { body } = await service.put("/v1/levels/fickle", YARD);
    const found = async () => (await read(service, "/v1/matches?level=fickle")).items;
    assert.deepEqual(await found(), []);
    const request = { seed: 2, level: "fickle", ...roundsOf(20) };
    const match = await playMatch(service, request);
    await service.put("/v1/levels/fickle", floor([30, 20]), { status: 200 });
    const later = await playMatch(service, request);
    assert.notEqual(later.hash, match.hash);
    await service.delete("/v1/levels/fickle", { status: 204 });

    assertProblem(await service.post("/v1/matches", request), 422, { pointer: "/level" });
    const { levels } = await read(service, `${match.path}/setup`);
    assert.deepEqual(levels.fickle.entities, body.entities);
    assert.ok((await verify(service, await replayOf(service, match))).verified);
    assert.deepEqual(
      (await found()).map(({ id }) => id),
      [later.id, match.id],
    );
  });

  const baffles = [-12, -6, 6, 12].map((x, i) => wall([x, i % 2 ? 1 : -1], [1, 14]));
  const pillars = Array.from({ length: 251 }, (_, i) =>
    wall([(i % 16) * 7 - 52.5, Math.floor(i / 16) * 7 - 52.5], [2, 2]),
  );
  const awkward = {
    tiny: floor([8, 8], ...everySite(8)),
    huge: floor([128, 128], ...everySite(128), ...pillars),
    narrow: floor([36, 16], ...everySite(36), ...baffles),
    corridor: floor([40, 8], ...everySite(40), wall([0, -2.5], [40, 3]), wall([0, 2.5], [40, 3])),
  };
  for (const [level, document] of Object.entries(awkward)) {
    test(`bots play every round type on a ${level} level with one spawn a base`, async () => {
      const { body } = await service.put(`/v1/levels/${level}`, document, { status: 201 });
      const rounds = body.round_types.map((type) => ({ type, seconds: 40 }));
      assert.equal(rounds.length, 10);
      for (const bots of [1, 32]) {
        const match = await playMatch(service, {
          seed: 1,
          level,
          rounds,
          teams: [{ bots }, { bots }],
        });
        assert.equal(match.state, "finished");
        const fight = match.rounds.find(({ type }) => type === "team_deathmatch");
        assert.ok(bots === 1 || fight.standings[0].score.kills > 0);
      }
    });
  }
});
