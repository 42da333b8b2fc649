import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { command, createDesk, nextOf } from "./support/desks.mjs";
import { assertProblem, sharedAll, sharedService } from "./support/service.mjs";

const RULES = {
  seed: 1,
  types: {
    grunt: {
      attacks: [
        { name: "slash", range: [0, 2], cooldown: 1 },
        { name: "kick", weight: 2 },
      ],
    },
  },
};
const grunts = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `e${index}`,
    type: "grunt",
    position: [0, index / 10],
  }));
const STEP = { enemies: grunts(3), targets: [{ id: "t1", position: [1, 0, 0], tokens: 2 }] };

describe("an encounter", () => {
  const ai = sharedService("ai");
  const create = (rules = RULES) => createDesk(ai, "encounters", rules);

  test("repeats from its seed, by REST or in order on its stream, and shows a spectator each step", async () => {
    const [byRest, byStream] = [await create(), await create()];
    const spectator = await ai.stream(`${byRest}/stream`);
    assert.equal((await nextOf(spectator, "keyframe")).encounter.last_step, null);
    const driver = await ai.stream(`${byStream}/stream`);
    for (let id = 0; id < 30; id++) {
      driver.send({ id, command: "step", body: STEP });
    }
    for (let id = 0; id < 30; id++) {
      const { body } = await ai.post(`${byRest}/step`, STEP, { status: 200 });
      assert.deepEqual(await nextOf(driver, "result"), { type: "result", id, status: 200, body });
    }
    const { encounter } = await spectator.next((message) => message.encounter.steps === 30);
    assert.deepEqual(
      encounter.last_step.orders.map((order) => order.engaged),
      [true, true, false],
    );

    await ai.delete(byRest, { status: 204 });
    assert.equal((await spectator.ended()).reason, "deleted");
    assertProblem(await ai.post(`${byRest}/step`, STEP), 404);
  });

  test("refuses a bad step with its place, and forgets nobody by it", async () => {
    const path = await create();
    await ai.post(`${path}/step`, STEP, { status: 200 });
    const refusals = [
      [{ enemies: [{ id: "a", type: "grnt", position: [0, 0] }] }, "/enemies/0/type", /"grunt"/],
      [{ enemies: [...grunts(1), ...grunts(1)] }, "/enemies/1/id", /twice/],
      [{ enemies: [{ ...grunts(1)[0], sees: ["t9"] }] }, "/enemies/0/sees/0", /no target/],
      [{ targets: [{ id: "t", position: [1] }] }, "/targets/0/position", /2/],
      [{ dt: -1 }, "/dt", /0/],
    ];
    for (const [step, pointer, detail] of refusals) {
      assertProblem(await ai.post(`${path}/step`, step), 422, { pointer, detail });
    }
    const stream = await ai.stream(`${path}/stream`);
    assert.match((await command(stream, { command: "stpe" })).detail, /"step"/);
    assert.equal((await command(stream, "{")).status, 400);
    const { body } = await command(stream, { command: "step", body: STEP });
    assert.equal(body.time, 0.2);
    assert.equal(body.orders[0].why.target, "kept");
  });

  test("refuses an unknown action token, and lists those that are live", async () => {
    const types = { brute: { attacks: [{ name: "slam", action_token: "slma" }] } };
    const reply = await ai.post("/v1/encounters", {
      types,
      action_tokens: { slam: { seconds: 3 } },
    });
    assertProblem(reply, 422, { pointer: "/types/brute/attacks/0/action_token", detail: /"slam"/ });

    const [older, newer] = [await create(), await create()];
    const first = (await ai.get("/v1/encounters?limit=1")).body;
    const second = (await ai.get(`/v1/encounters?limit=1&cursor=${first.next}`)).body;
    assert.deepEqual(
      [first, second].map((page) => `/v1/encounters/${page.items[0].id}`),
      [newer, older],
    );
  });

  test("takes 10,000 enemies in a step, and no more", async () => {
    const path = await create();
    const { body } = await ai.post(
      `${path}/step`,
      { ...STEP, enemies: grunts(10000) },
      { status: 200, unchecked: true },
    );
    assert.equal(body.targets[0].heat, 10000);
    assertProblem(await ai.post(`${path}/step`, { enemies: grunts(10001) }), 422, {
      pointer: "/enemies",
    });
  });
});

describe("with a key set", () => {
  const all = sharedAll({
    key: "a-key-that-is-long-enough",
    env: { FRACAS_MAX_PLAYER_STORED: "2" },
  });
  const guest = async () => all.ai.as((await all.match.as(null).post("/v1/players")).body.token);

  test("only its owner changes an encounter or a town, also on the stream, and anyone may watch", async () => {
    const [owner, other, anyone] = [await guest(), await guest(), all.ai.as(null)];
    assertProblem(await anyone.post("/v1/encounters", RULES), 401);
    const cases = [
      ["encounters", RULES, "step", STEP],
      ["towns", {}, "advance", { hours: 1 }],
    ];
    for (const [collection, request, name, body] of cases) {
      const path = await createDesk(owner, collection, request);
      const [listed] = (await anyone.get(`/v1/${collection}`)).body.items;
      assert.match(listed.owner, /^\w+$/);
      assert.equal((await anyone.get(path, { status: 200 })).body.owner, listed.owner);
      assertProblem(await other.post(`${path}/${name}`, body), 403);
      assertProblem(await other.delete(path), 403);
      assert.equal(
        (await command(await anyone.stream(`${path}/stream`), { command: name, body })).status,
        403,
      );

      const { ticket } = (await owner.post("/stream-tickets")).body;
      assert.equal(
        (
          await command(await anyone.stream(`${path}/stream?ticket=${ticket}`), {
            command: name,
            body,
          })
        ).status,
        200,
      );
    }
  });

  test("a player keeps only so many towns and maps", async () => {
    const owner = await guest();
    await createDesk(owner, "towns", {});
    const map = await createDesk(owner, "maps", { size: [9, 9] });
    assertProblem(await owner.post("/v1/towns", {}), 429, { detail: /max-player-stored/ });
    await owner.delete(map, { status: 204 });
    await createDesk(owner, "towns", {});
  });
});
