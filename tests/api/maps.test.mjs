import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { command, createDesk } from "./support/desks.mjs";
import { assertProblem, sharedService } from "./support/service.mjs";

const MAP = {
  size: [40, 20],
  seed: 1,
  factions: ["wolves", "bandits"],
  zones_per_faction: 2,
  obstacles: [{ position: [0, 0], size: [2, 10] }],
};
const QUERY = {
  agent: [-4, 7],
  generator: { type: "grid", radius: 6 },
  factors: [{ type: "cover", points: [[10, 0]], weight: 3, min: 0.5 }, { type: "path_length" }],
};

describe("a map", () => {
  const ai = sharedService("ai");

  test("of a later version asks for an upgrade, whatever else it holds", async () => {
    const reply = await ai.post("/v1/maps", { rivers: [], ...MAP, version: 2 });
    assertProblem(reply, 422, { pointer: "/version", detail: /upgrade/i });
  });

  test("grows the same zones after a restart, and says which holds a point", async () => {
    const { body: map, headers } = await ai.post("/v1/maps", MAP, { status: 201 });
    await ai.restart();
    assert.deepEqual((await ai.get(headers.location)).body, map);
    assert.equal(
      map.grid.runs.reduce((sum, count, index) => sum + (index % 2) * count, 0),
      map.grid.columns * map.grid.rows,
    );

    const points = [...map.zones.map((zone) => zone.origin), [0, 0], [99, 0]];
    const { body } = await ai.post(`${headers.location}/locate`, { points }, { status: 200 });
    assert.deepEqual(
      body.places.map((place) => place.faction),
      ["wolves", "bandits", "wolves", "bandits", null, null],
    );
  });

  test("keeps paths and chases within the zones that are named", async () => {
    const { body: map, headers } = await ai.post("/v1/maps", MAP);
    const [from, to] = map.zones.map((zone) => zone.origin);
    const ask = async (what, zones) =>
      (await ai.post(`${headers.location}/${what}`, { from, to, zones }, { status: 200 })).body;
    assert.equal((await ask("paths")).status, "found");
    assert.equal((await ask("paths", [1])).status, "starts_outside");

    const { status, points } = await ask("paths", ["wolves"]);
    const { places } = (await ai.post(`${headers.location}/locate`, { points })).body;
    assert.equal(status, "cut_short");
    assert.deepEqual([...new Set(places.map((place) => place.faction))], ["wolves"]);
    assert.equal((await ask("chases", ["wolves"])).order, "to_border");
    assertProblem(await ai.post(`${headers.location}/paths`, { from, to, zones: ["wolfs"] }), 422, {
      pointer: "/zones/0",
      detail: /"wolves"/,
    });
  });

  test("keeps a point on its own side of a wall that is thinner than a cell", async () => {
    const fence = { position: [1, 0], size: [0.4, 1000] };
    const { body: map, headers } = await ai.post("/v1/maps", {
      size: [1000, 1000],
      factions: ["wolves"],
      obstacles: [fence],
    });
    const ask = async (what, body) =>
      (await ai.post(`${headers.location}/${what}`, body, { status: 200 })).body;
    const [near, east, west] = [1.8, 30, -30].map((x) => [x, 0]);
    assert.equal((await ask("paths", { from: near, to: west })).status, "cut_short");
    assert.equal((await ask("paths", { from: near, to: east })).status, "found");
    assert.equal((await ask("chases", { from: west, to: near })).order, "to_border");
    const { places } = await ask("locate", { points: [near, east, west] });
    assert.deepEqual(places[0], places[1]);
    assert.notDeepEqual(places[0], places[2]);

    const dropped = async (agent) => {
      const generator = { type: "given", points: [near] };
      const query = { map: map.id, agent, generator, factors: [{ type: "path_length" }] };
      return (await ai.post("/v1/position-queries", query, { status: 200 })).body.dropped[0];
    };
    assert.deepEqual([await dropped(east), await dropped(west)], [0, 1]);
  });

  test("keeps a chaser that has given up on its way home", async () => {
    const { body: map, headers } = await ai.post("/v1/maps", MAP);
    const [home, to] = map.zones.map((zone) => zone.origin);
    const chase = async (from, last_order) => {
      const question = { from, to, zones: [0], last_order };
      return (await ai.post(`${headers.location}/chases`, question, { status: 200 })).body;
    };
    const border = (await chase(home)).points.at(-1);
    const { order, points } = await chase(border, "to_border");
    assert.deepEqual([order, points.at(-1)], ["give_up", home]);
    for (const point of points) {
      assert.equal((await chase(point, order)).order, "give_up");
    }
  });

  test("answers a query alike when it is inline, stored or asked on its stream", async () => {
    const path = await createDesk(ai, "maps", MAP);
    const { body } = await ai.post("/v1/position-queries", { ...QUERY, map: MAP }, { status: 200 });
    assert.deepEqual(
      (await ai.post("/v1/position-queries", { ...QUERY, map: path.split("/").pop() })).body,
      body,
    );
    assert.deepEqual(
      (await command(await ai.stream(`${path}/stream`), { command: "query", body: QUERY })).body,
      body,
    );

    const [best] = body.points;
    assert.ok(best.position[0] < -1 && Math.abs(best.position[1]) < 6);
    assert.ok(Math.abs(best.factors[0].share + best.factors[1].share - best.score) < 1e-6);
    assert.ok(body.blocked > 0 && body.dropped[0] > 0);
  });

  test("lets no rounding rank or drop the points of a ring or a cone", async () => {
    const ask = async (query) =>
      (await ai.post("/v1/position-queries", query, { status: 200 })).body;
    for (const agent of [
      [0, 0],
      [3, 4],
      [-700.3, 12345.6],
    ]) {
      for (const radius of [0.7, 5, 8, 333]) {
        const ring = await ask({
          agent,
          generator: { type: "ring", radius, spokes: 360 },
          factors: [
            { type: "distance", min: radius, max: radius },
            { type: "distance", ideal: radius, weight: 2 },
            { type: "friend_proximity", points: [agent], radius: 2 * radius },
          ],
          show_all: true,
        });
        assert.deepEqual(
          [...new Set(ring.all.map(({ score }) => score))],
          [1],
          `${agent} ${radius}`,
        );
        const cone = await ask({
          agent,
          generator: { type: "cone", radius, rings: 4, direction: [3, -1] },
          factors: [{ type: "direction", direction: [3, -1], max: 45 }],
        });
        assert.deepEqual(cone.dropped, [0], `${agent} ${radius}`);
      }
    }
    const { dropped } = await ask({
      generator: { type: "ring" },
      factors: [{ type: "distance", max: 7.999 }],
    });
    assert.deepEqual(dropped, [16]);
  });

  test("lists factors with help, and refuses what cannot work", async () => {
    const { items } = (await ai.get("/v1/position-queries/factors")).body;
    assert.equal(items.filter((factor) => factor.help.length > 20).length, 8);
    const generator = { type: "ring" };
    const refusals = [
      [{ generator, factors: [{ type: "covr" }] }, "/factors/0/type", /"cover"/],
      [{ generator, factors: [{ type: "cover", points: [] }] }, "/factors/0/type", /"map"/],
      [{ generator, factors: [{ type: "distance", zones: [0] }] }, "/factors/0/zones", /takes no/],
      [
        { generator, map: MAP, factors: [{ type: "path_length", points: [[1, 1]] }] },
        "/factors/0/points",
        /the agent must walk/,
      ],
      [
        { generator, factors: [{ type: "distance", ideal: 1, prefer: "high" }] },
        "/factors/0/prefer",
        /not both/,
      ],
      [{ generator: { type: "ring", inner_radius: 3 } }, "/generator/inner_radius", /"rings"/],
      [{ generator: { type: "grid", size: [100, 99] } }, "/generator", /10100 points.*10000/],
      [
        { generator, map: { size: [9, 9], obstacles: [{ radius: 1, size: [1, 1] }] } },
        "/map/obstacles/0",
        /one of/,
      ],
      [{ generator, map: { size: [900, 900], cell_size: 1 } }, "/map/cell_size", /limit/],
    ];
    for (const [query, pointer, detail] of refusals) {
      assertProblem(await ai.post("/v1/position-queries", query), 422, { pointer, detail });
    }
    assertProblem(await ai.post("/v1/position-queries", { generator, map: "nowhere" }), 404);
    assert.equal(
      (await ai.post("/v1/position-queries", { generator: { type: "grid", size: [99, 99] } })).body
        .generated,
      10000,
    );
  });
});
