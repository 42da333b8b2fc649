import assert from "node:assert/strict";
import { test } from "node:test";
import { checkPlan, porter } from "./support/problems.mjs";
import { assertProblem, startAll, startService, until } from "./support/service.mjs";

// No budget is enough to prove this one's best plan.
const hard = (seconds) => ({ ...porter(24).request, budget: { seconds }, explain: false });

function longJobs(ai, count) {
  return until(`${count} long jobs`, async () => {
    return (await ai.get("/metrics")).text.includes(`{queue="long"} ${count}\n`);
  });
}

test("a search that fills its memory says so, and gives what it has", async (t) => {
  const ai = await startService(t, "ai", { args: ["--max-plan-bytes", 8 << 20] });
  const { body } = await ai.post("/v1/plans", hard(30), { status: 200 });
  assert.deepEqual([body.status, body.limit, body.optimal], ["budget_exceeded", "memory", false]);
  checkPlan(hard(30), body);
});

test("long searches hold up no small plan, and a stop ends them", async (t) => {
  const ai = await startService(t, "ai", { args: ["--workers", 1] });
  const searches = [
    ai.post("/v1/plans", hard(30)),
    ai.post("/v1/plans/batch", { ...hard(30), agents: [{}] }),
  ];
  await longJobs(ai, 2);
  assert.equal((await ai.post("/v1/plans", { domain: "camp" })).body.status, "found");
  const medium = { ...porter(2).request, description: "x".repeat(1000), name: "x".repeat(4000) };
  assert.equal((await ai.post("/v1/plans", medium)).body.status, "found");
  await ai.stop();
  for (const reply of await Promise.all(searches)) {
    assertProblem(reply, 503, { detail: /stopping/ });
  }
});

test("with a key, a guest plans within quotas and stores nothing", async (t) => {
  const env = { FRACAS_MAX_PLAYER_PLAN_SECONDS: "20", FRACAS_MAX_TOTAL_PLAYER_SEARCHES: "2" };
  const all = await startAll(t, { key: "a key for the planner's tests", env });
  const { ai, match } = all;
  const guest = async () => ai.as((await match.post("/v1/players", {})).body.token);
  const [first, second, third] = [await guest(), await guest(), await guest()];

  await ai.as(null).post("/v1/plans", { domain: "camp" }, { status: 401 });
  await ai.as(null).get("/v1/domains/camp", { status: 200 });
  await first.put("/v1/domains/mine", {}, { status: 403 });
  await first.post("/v1/plans/batch", { domain: "camp", agents: [] }, { status: 403 });
  assertProblem(await first.post("/v1/plans", hard(21)), 422, { detail: /max-player-plan-sec/ });
  await first.post("/v1/plans", hard(0.05), { status: 200 });

  const searches = [first.post("/v1/plans", hard(20))];
  await longJobs(ai, 1);
  assertProblem(await first.post("/v1/plans", hard(20)), 429, { detail: /one long search/ });
  await first.post("/v1/plans", { domain: "camp" }, { status: 200 });
  searches.push(second.post("/v1/plans", hard(20)));
  await longJobs(ai, 2);
  assertProblem(await third.post("/v1/plans", hard(20)), 429, {
    limit: "max-total-player-searches",
  });
  await all.stop();
  await Promise.all(searches);
});
