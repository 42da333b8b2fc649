import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, startService } from "./support/service.mjs";

const baker = (cost) => ({
  description: "Bakes.",
  state: { flour: 1.25 },
  ranges: { flour: [0, null] },
  actions: [
    {
      name: "bake",
      behavior: "work",
      cost,
      preconditions: { flour: { ">=": 0.5, "!=": 3 } },
      effects: { flour: { add: -0.5 }, loaves: { add: 1 }, warm: true },
    },
  ],
  goals: [{ name: "stock", priority: 2, when: { warm: false }, conditions: { loaves: 2 } }],
});

async function costOf(ai, request) {
  return (await ai.post("/v1/plans", { domain: "baker", ...request }, { status: 200 })).body.cost;
}

test("a stored domain is planned against by state alone, also after a crash", async (t) => {
  const ai = await startService(t, "ai");
  const created = await ai.post("/v1/domains", { name: "baker", ...baker(3) }, { status: 201 });
  assert.deepEqual([created.body.id, created.headers.location], ["baker", "/v1/domains/baker"]);
  await ai.kill();
  await ai.start();
  assert.equal(await costOf(ai, {}), 6);
  assert.equal(await costOf(ai, { state: { loaves: 1 } }), 3);
  assert.equal(await costOf(ai, { state: { flour: 0.75 } }), null);
  assert.equal(await costOf(ai, { goal: { warm: true } }), 3);
});

test("a replaced or deleted domain is not planned against again", async (t) => {
  const ai = await startService(t, "ai");
  await ai.put("/v1/domains/baker", baker(1), { status: 201 });
  for (let cost = 2; cost < 20; cost++) {
    await Promise.all([costOf(ai, {}), ai.put("/v1/domains/baker", baker(100)), costOf(ai, {})]);
    await Promise.all([costOf(ai, {}), ai.put("/v1/domains/baker", baker(cost), { status: 200 })]);
    assert.equal(await costOf(ai, {}), 2 * cost);
  }
  await ai.delete("/v1/domains/baker", { status: 204 });
  assertProblem(await ai.post("/v1/plans", { domain: "baker" }), 422, { pointer: "/domain" });
  await ai.get("/v1/domains/baker", { status: 404 });
  await ai.delete("/v1/domains/baker", { status: 404 });
});

test("what is read can be stored again, and sent as a plan request", async (t) => {
  const ai = await startService(t, "ai");
  await ai.put("/v1/domains/baker", baker(3));
  const { body } = await ai.get("/v1/domains/baker", { status: 200 });
  assert.deepEqual(body.state, { flour: 1.25, loaves: 0, warm: 0 });
  assert.deepEqual(body.ranges, { flour: [0, null] });
  assert.deepEqual(body.actions[0].preconditions, baker(3).actions[0].preconditions);
  for (const name of ["baker", "camp", "heist"]) {
    const original = (await ai.get(`/v1/domains/${name}`)).body;
    const copy = (await ai.put("/v1/domains/copy", original)).body;
    assert.deepEqual(copy, { ...original, id: "copy", name: "copy", builtin: false });
    const inline = (await ai.post("/v1/plans", original, { status: 200 })).body;
    assert.deepEqual(inline.steps, (await ai.post("/v1/plans", { domain: name })).body.steps);
  }
});

test("more domains than are cached are all listed, and all plan", async (t) => {
  const ai = await startService(t, "ai");
  const names = Array.from({ length: 270 }, (_, n) => `b${1000 + n}`);
  await Promise.all(names.map((name, n) => ai.put(`/v1/domains/${name}`, baker(n))));
  for (const name of [...names, names[0]]) {
    assert.equal(await costOf(ai, { domain: name }), 2 * names.indexOf(name));
  }
  const listed = [];
  for (let cursor = ""; cursor !== null; ) {
    const limit = listed.length < 5 ? 1 : 100;
    const { body } = await ai.get(`/v1/domains?limit=${limit}&cursor=${cursor}`);
    listed.push(...body.items);
    cursor = body.next;
  }
  const builtins = listed.filter((item) => item.builtin).map((item) => item.name);
  assert.ok(builtins.includes("camp"));
  assert.deepEqual(
    listed.map((item) => item.name),
    [...builtins, ...names],
  );
});

test("a taken name, a built-in name and a bad domain are refused", async (t) => {
  const ai = await startService(t, "ai");
  await ai.put("/v1/domains/baker", baker(1));
  await ai.post("/v1/domains", { name: "baker", ...baker(2) }, { status: 409 });
  await ai.put("/v1/domains/Camp", baker(1), { status: 409 });
  await ai.delete("/v1/domains/camp", { status: 409 });
  await ai.put("/v1/domains/a%20b", baker(1), { status: 422 });
  assertProblem(await ai.post("/v1/domains", baker(1)), 422, { pointer: "/name" });
  assertProblem(await ai.put("/v1/domains/baker", baker(-1)), 422, { pointer: "/actions/0/cost" });
  assertProblem(await ai.put("/v1/domains/baker", ""), 422, { pointer: "/actions" });
  assertProblem(await ai.get("/v1/domains/bakr"), 404, { detail: /"baker"/ });
  assert.equal(await costOf(ai, {}), 2);
});

test("the built-in examples do what their descriptions say", async (t) => {
  const ai = await startService(t, "ai");
  async function outcome(domain, state) {
    const { body } = await ai.post("/v1/plans", { domain, state });
    return `${body.goal}: ${body.steps.map((step) => step.action).join(" ")}`;
  }
  assert.match(await outcome("camp", {}), /^be_warm: .*light_fire$/);
  assert.match(await outcome("camp", { wolf_near: true }), /^be_safe: .*wave_torch$/);
  assert.match(await outcome("camp", { has_matches: false }), /^be_fed: pick_berries/);
  assert.match(await outcome("heist", {}), /^steal_jewel: bribe_clerk/);
  assert.match(await outcome("heist", { coins: 10 }), /^steal_jewel: .*drill_vault/);
  assert.match(await outcome("heist", { coins: 10, has_drill: false }), /^steal_cash/);
});

test("a bad name in the path is refused as that parameter", async (t) => {
  const service = await startService(t, "ai");
  const reply = await service.put("/v1/domains/two%20words", { actions: [{ name: "wait" }] });
  assertProblem(reply, 422, { parameter: "name" });
});
