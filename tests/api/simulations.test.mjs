import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem, sharedService, startAll, startService } from "./support/service.mjs";

const shareOf = (items, isWanted) => items.filter(isWanted).length / items.length;
const inColumn = (column) => (item) => item.region[1] === column;

describe("simulations", () => {
  const service = sharedService("trainer");
  const simulate = async (request) =>
    (await service.post("/v1/simulations", request, { status: 200 })).body;

  test("every built-in mode plays, and the same request gives the same reply", async () => {
    for (const { name, seconds } of (await service.get("/v1/modes")).body.items) {
      const request = { mode: name, seed: 4, events: true };
      const run = await simulate(request);
      assert.ok(run.spawns.length > 0 && run.stats.score > 0, name);
      assert.ok(
        run.spawns.every(({ at, until }) => at <= until && until <= seconds),
        name,
      );
      assert.equal(run.activations.filter(({ hit }) => hit).length, run.stats.hits, name);
      assert.equal(run.events.filter(({ type }) => type === "spawned").length, run.spawns.length);
      assert.deepEqual(await simulate(request), run);
      assert.notDeepEqual((await simulate({ mode: name, seed: 5 })).spawns, run.spawns);
    }
  });

  test("targets that stand still never overlap", async () => {
    for (const mode of ["multi", "grid", "cluster", "cluster_hard"]) {
      const { spawns } = await simulate({ mode, seconds: 600, learning: true });
      let live = [];
      for (const spawn of spawns) {
        live = live.filter(({ until }) => until >= spawn.at);
        for (const { position, radius } of live) {
          const gap = Math.hypot(...position.map((along, axis) => along - spawn.position[axis]));
          assert.ok(gap >= radius + spawn.radius, `${mode} ${spawn.id}`);
        }
        live.push(spawn);
      }
    }
  });

  test("regions count from the top left, in spawns, chances and the heat map", async () => {
    const hit_chance = Array.from({ length: 5 }, () => [1, 1, 1, 1, 1]);
    hit_chance[0][4] = 0;
    const { spawns, stats } = await simulate({ seconds: 600, player: { hit_chance } });
    for (const { position, region } of spawns) {
      const [x, y] = position;
      assert.deepEqual(region, [4 - Math.floor((y + 500) / 200), Math.floor((x + 1000) / 400)]);
    }
    const { targets, hits } = stats.heat_map;
    assert.deepEqual(
      hits.map((row, r) => row.map((count, c) => count / targets[r][c])),
      hit_chance,
    );
  });

  test("learning doubles a weak column's share", async () => {
    const player = { hit_chance: Array(5).fill([0.9, 0.9, 0.9, 0.4, 0.9]) };
    const plain = await simulate({ seconds: 1200, player });
    const steered = await simulate({ seconds: 1200, player, learning: true });
    assert.ok(shareOf(steered.spawns, inColumn(3)) > 2 * shareOf(plain.spawns, inColumn(3)));
    assert.ok(plain.q_values[12][13] > plain.q_values[12][11]);
  });

  test("learning finds a weakness that follows the previous target", async () => {
    const weaknesses = [{ from: { column: 0 }, to: { column: 4 }, hit_chance: 0.2 }];
    const player = { hit_chance: 0.9, weaknesses };
    const { spawns } = await simulate({ seconds: 1200, player, learning: true });
    const after = (column) => spawns.slice(1).filter((_, i) => inColumn(column)(spawns[i]));
    assert.ok(shareOf(after(0), inColumn(4)) > 2 * shareOf(after(2), inColumn(4)));
  });

  test("a mode may be stored or inline, and beats may be a tempo or a list", async () => {
    const mode = { base: "multi", target: { radius: 21 } };
    await service.put("/v1/modes/small", mode, { status: 201 });
    const inline = await simulate({ mode, seconds: 3.5, tempo: 60 });
    assert.equal(inline.spawns[0].radius, 21);
    assert.deepEqual(
      inline.activations.map(({ beat }) => beat),
      [1, 2, 3],
    );
    assert.deepEqual(await simulate({ mode: "small", seconds: 3.5, beats: [1, 2, 3] }), inline);
    await service.delete("/v1/modes/small", { status: 204 });
  });

  test("an hour is the most, and bad requests say where they are wrong", async () => {
    assert.equal((await simulate({ mode: "Charged-Track", seconds: 3600 })).seconds, 3600);
    const refusals = [
      [{ seconds: 3600.001 }, "/seconds"],
      [{ seconds: 0 }, "/seconds"],
      [{ mode: "mutli" }, "/mode"],
      [{ mode: 7 }, "/mode"],
      [{ mode: { damage: { types: [] } } }, "/mode/damage/types"],
      [{ beats: [2, 1] }, "/beats/1"],
      [{ beats: [1], tempo: 90 }, "/tempo"],
      [{ player: { hit_chance: 80 } }, "/player/hit_chance"],
      [{ player: { hit_chance: Array(5).fill([1, 1, 1, 1]) } }, "/player/hit_chance/0"],
      [{ player: { hit_chance: Array(5).fill([1, 1, 2, 1, 1]) } }, "/player/hit_chance/0/2"],
    ];
    for (const [request, pointer] of refusals) {
      assertProblem(await service.post("/v1/simulations", request), 422, { pointer });
    }
  });
});

test("a simulation may have as many spawns as the limit, and no more", async (t) => {
  const service = await startService(t, "trainer", { args: ["--max-simulation-items", "10"] });
  const play = (seconds) => service.post("/v1/simulations", { tempo: 60, seconds });
  assert.equal((await play(11)).body.spawns.length, 10);
  assertProblem(await play(12), 422, { limit: "max-simulation-items" });
});

test("players share a few places for simulations, and the operator needs none", async (t) => {
  for (const [places, status] of [
    [0, 429],
    [1, 200],
  ]) {
    const env = { FRACAS_MAX_TOTAL_PLAYER_SIMULATIONS: `${places}` };
    const { match, trainer } = await startAll(t, { env });
    const guest = trainer.as((await match.post("/v1/players", {})).body.token);
    await guest.post("/v1/simulations", {}, { status });
    await guest.post("/v1/simulations", {}, { status });
    await trainer.post("/v1/simulations", {}, { status: 200 });
  }
});
