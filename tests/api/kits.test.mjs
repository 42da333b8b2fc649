import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { runGuide } from "./support/guide.mjs";
import { withKeysReversed } from "./support/key-order.mjs";
import {
  createMatch,
  ENDLESS,
  namesIn,
  playMatch,
  read,
  replayOf,
  roundsOf,
  verify,
} from "./support/matches.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

function sniper(amount = 40) {
  return {
    description: "One slow shot.",
    attributes: { health: 100, max_health: 100, speed: 6, size: 0.5 },
    slots: ["bolt"],
    abilities: {
      bolt: {
        cooldown: 1,
        actions: [{ type: "projectile", effects: ["hit"] }],
        bot: { use: "attack", range: [0, 18] },
      },
    },
    effects: { hit: { executors: [{ type: "damage", amount }] } },
  };
}

test("kits are stored, listed, replaced and deleted, and outlive a crash", async (t) => {
  const service = await startService(t, "match");
  const created = await service.post("/v1/kits", { name: "sniper", ...sniper() }, { status: 201 });
  assert.equal(created.headers.location, "/v1/kits/sniper");
  assert.deepEqual(created.body, { id: "sniper", name: "sniper", builtin: false, ...sniper() });
  assertProblem(await service.post("/v1/kits", created.body), 409, { detail: /PUT/ });
  await service.put("/v1/kits/sniper", sniper(50), { status: 200 });
  await service.put("/v1/kits/archer", await read(service, "/v1/kits/brawler"), { status: 201 });

  await service.kill();
  await service.start();
  assert.deepEqual(await namesIn(service, "/v1/kits"), ["brawler", "default", "archer", "sniper"]);
  assert.deepEqual((await read(service, "/v1/kits/sniper")).effects, sniper(50).effects);
  assert.equal((await read(service, "/v1/kits/archer")).builtin, false);
  assertProblem(await service.get("/v1/kits/snipr"), 404, { detail: /"sniper"/ });
  await service.delete("/v1/kits/sniper", { status: 204 });
  await service.delete("/v1/kits/sniper", { status: 404 });
  await service.get("/v1/kits/sniper", { status: 404 });
});

describe("kits", () => {
  const service = sharedService("match");

  test("a built-in kit cannot be changed, however it is spelt", async () => {
    const replies = [
      await service.put("/v1/kits/Default", sniper()),
      await service.post("/v1/kits", { name: "brawler", ...sniper() }),
      await service.delete("/v1/kits/default"),
    ];
    for (const reply of replies) {
      assertProblem(reply, 409, { detail: /built in/ });
    }
  });

  test("a bad kit is refused with a pointer, and the stored one stays", async () => {
    await service.put("/v1/kits/steady", sniper(), { status: 201 });
    const cases = [
      [{ slots: ["blot"] }, "/slots/0", /"bolt"/],
      [{ effects: { hit: { triggers: [{ effects: ["hit"] }] } } }, /^\/effects\/hit\//, /loop/],
      [{ attributes: { health: 1 } }, /^\/attributes/, /max_health/],
      [{ abilitys: {} }, "/abilitys", /"abilities"/],
    ];
    for (const [change, pointer, detail] of cases) {
      const reply = await service.put("/v1/kits/steady", { ...sniper(), ...change });
      assertProblem(reply, 422, { pointer, detail });
    }
    assertProblem(await service.put("/v1/kits/steady", "[]"), 422, { detail: /object/ });
    assertProblem(await service.put("/v1/kits/a%2Fb", sniper()), 422, { detail: /path/ });
    assertProblem(await service.post("/v1/kits", sniper()), 422, { pointer: "/name" });
    assert.deepEqual((await read(service, "/v1/kits/steady")).effects, sniper().effects);
  });

  test("a kit is kept with its choices in their usual spelling, and without nulls", async () => {
    const { schemas } = service.contract.document.components;
    const choiceKeys = new Set();
    JSON.stringify(
      Object.entries(schemas).filter(([name]) => /^Kit(?!Preview)/.test(name)),
      (key, schema) => {
        if (schema?.enum || schema?.const || schema?.$ref?.endsWith("/KitMoments")) {
          choiceKeys.add(key);
        }
        return schema;
      },
    );
    const shout = (text) => text.toUpperCase().replaceAll("_", " ");
    const scramble = (key, value) => {
      if (Array.isArray(value) && choiceKeys.has(key)) {
        return value.map(shout);
      }
      return typeof value === "string" && choiceKeys.has(key) ? shout(value) : value;
    };
    for (const name of ["default", "brawler"]) {
      const { description, ...kit } = await read(service, `/v1/kits/${name}`);
      const loud = JSON.stringify({ ...kit, description: null }, scramble);
      assert.match(loud, /"look":"RING"/);
      const { body } = await service.put("/v1/kits/loud", loud);
      assert.deepEqual(body, { ...kit, id: "loud", name: "loud", builtin: false });
    }
  });

  test("a match keeps its own copy of a kit that is replaced and then deleted", async () => {
    await service.put("/v1/kits/fickle", sniper(40), { status: 201 });
    const request = { seed: 2, teams: [{ kit: "fickle" }, {}] };
    const over = await playMatch(service, { ...request, ...roundsOf(30) });
    const live = await createMatch(service, { ...request, ...ENDLESS });
    await service.put("/v1/kits/fickle", sniper(90), { status: 200 });
    assert.notEqual((await playMatch(service, { ...request, ...roundsOf(30) })).hash, over.hash);
    await service.delete("/v1/kits/fickle", { status: 204 });
    assertProblem(await service.post("/v1/matches", request), 422, { pointer: "/teams/0/kit" });

    assert.equal((await read(service, `${live.path}/players/0`)).abilities[0].name, "bolt");
    await service.delete(live.path, { status: 200 });
    for (const match of [over, live]) {
      assert.deepEqual((await read(service, `${match.path}/setup`)).kits.fickle, sniper(40));
      assert.ok((await verify(service, await replayOf(service, match))).verified);
    }
  });

  test("the order of a kit's keys changes neither a match nor a preview", async () => {
    const kit = await read(service, "/v1/kits/brawler");
    await service.put("/v1/kits/reversed", withKeysReversed(kit), { status: 201 });
    const hashOf = async (name) =>
      (await playMatch(service, { seed: 3, kit: name, ...roundsOf(30) })).hash;
    assert.equal(await hashOf("reversed"), await hashOf("brawler"));

    const change = (op) => ({ modifiers: [{ attribute: "power", op, value: 2 }] });
    const cast = (effect) => ({ cast_seconds: 1, effects: [effect] });
    const request = {
      attributes: { power: 1 },
      effects: { doubled: change("multiply"), raised: change("add") },
      abilities: { double: cast("doubled"), raise: cast("raised") },
      script: ["raise", "double"].map((activate) => ({ at: 0, activate })),
      sample: [2],
    };
    for (const body of [request, withKeysReversed(request)]) {
      const reply = await service.post("/v1/kit-previews", body, { status: 200 });
      assert.equal(reply.body.samples[0].attributes.power, 1 * 2 + 2);
    }
  });

  test("a preview takes a kit's parts, or the name of one", async () => {
    const preview = async (request) =>
      (await service.post("/v1/kit-previews", request, { status: 200 })).body.samples;
    const modifiers = [{ attribute: "speed", op: "multiply", value: 1.5 }];
    const script = [{ at: 0, apply: "haste" }];
    const samples = await preview({
      attributes: { speed: 10 },
      effects: { haste: { seconds: 2, max_stacks: 2, modifiers } },
      script,
      sample: [1, 3],
    });
    assert.deepEqual([samples[0].attributes.speed, samples[1].attributes.speed], [15, 10]);
    assert.equal((await preview({ kit: "default", script, sample: [1] }))[0].effects.length, 1);

    await service.put("/v1/kits/marksman", sniper(35), { status: 201 });
    const shot = { script: [{ activate: "bolt" }], sample: [1] };
    assert.equal((await preview({ kit: "marksman", ...shot }))[0].other.attributes.health, 65);
    const reply = await service.post("/v1/kit-previews", { kit: "marksmen", ...shot });
    assertProblem(reply, 422, { pointer: "/kit", detail: /"marksman"/ });
  });

  test("the guide adds an ability that changes a match", async () => {
    await runGuide("docs/guides/add-an-ability.md", { match: service });
    const [{ id }] = (await read(service, "/v1/matches")).items;
    const frosty = await read(service, `/v1/matches/${id}`);
    const plain = await playMatch(service, { seed: frosty.seed });
    assert.equal(frosty.teams[0].kit, "frost");
    assert.notDeepEqual(frosty.players, plain.players);
  });
});
