// Time and memory at the usual size and at ten times that. Memory is what the service has gained
// since it started.

import assert from "node:assert/strict";
import { createMatch, playMatch, roundsOf } from "../api/support/matches.mjs";
import { fixed, mebibytes, microseconds, milliseconds, row } from "./support/figures.mjs";
import { cpuSeconds, residentBytes } from "./support/machine.mjs";
import { costOfCall, observe, pause, usualMatch, withService } from "./support/services.mjs";

const CALLS = { rate: 500, seconds: 0.4 };

/** `measure(service, size)` gives figures in the order of `labels`, each with its format. */
async function compare(title, name, usual, labels, measure) {
  const results = [];
  for (const size of [usual, 10 * usual]) {
    await withService(name, async (service) => {
      const empty = residentBytes(service.pid);
      results.push([...(await measure(service, size)), residentBytes(service.pid) - empty]);
    });
  }
  console.log(`${title}: ${fixed(usual)}, and then ${fixed(10 * usual)}`);
  Object.entries({ ...labels, Memory: mebibytes }).forEach(([label, format], index) => {
    const [small, large] = results.map((figures) => figures[index]);
    row(label, format(small), `then ${format(large)}`, `${fixed(large / small, 1)} times`);
  });
}

async function inParallel(clients, count, work) {
  let next = 0;
  async function client() {
    while (next < count) {
      await work(next++);
    }
  }
  await Promise.all(Array.from({ length: clients }, client));
}

async function cpuOfLiveMatches(service, count, bots) {
  const teams = ["Red", "Blue"].map((name) => ({ name, bots: bots / 2 }));
  await inParallel(8, count, (seed) => createMatch(service, { ...usualMatch(seed), seed, teams }));
  return [(await observe(service, () => pause(2))).cpu];
}

async function costsOfArchive(service, count) {
  const quick = { ...roundsOf(1), pace: "instant" };
  const first = await playMatch(service, { rounds: [{ type: "race", seconds: 1 }] });
  await inParallel(16, count - 1, () =>
    service.post("/v1/matches", quick, { status: 201, unchecked: true }),
  );
  const costs = [];
  for (const path of ["/v1/matches?limit=20", "/v1/matches?round_type=race", first.path]) {
    costs.push(await costOfCall(service, { path }, CALLS));
  }
  return costs;
}

/** Chains of ten steps, each ending in a product. The goal is one of the products. */
function workshop(actionCount) {
  const actions = Array.from({ length: actionCount }, (_, index) => {
    const [chain, step] = [`product ${Math.floor(index / 10)}`, index % 10];
    return {
      name: `${chain} step ${step}`,
      preconditions: { [chain]: step },
      effects: { [chain]: step + 1 },
    };
  });
  return { actions, goal: { "product 0": 10 } };
}

async function costsOfDomain(service, actionCount) {
  const domain = JSON.stringify(workshop(actionCount));
  const before = cpuSeconds(service.pid);
  await inParallel(1, 10, () => service.put("/v1/domains/workshop", domain));
  const storing = (cpuSeconds(service.pid) - before) / 10;
  const call = { service: "ai", path: "/v1/plans", body: { domain: "workshop" } };
  assert.equal((await service.post(call.path, call.body, { status: 200 })).body.cost, 10);
  return [storing, await costOfCall(service, call, CALLS)];
}

const LIVE = { "CPU for a second": milliseconds };
await compare("Players in each of 30 matches", "match", 6, LIVE, (service, bots) =>
  cpuOfLiveMatches(service, 30, bots),
);
await compare("Live matches", "match", 50, LIVE, (service, count) =>
  cpuOfLiveMatches(service, count, 8),
);
await compare(
  "Stored matches",
  "match",
  500,
  {
    "Listing the newest 20": microseconds,
    "Finding the oldest by a filter": microseconds,
    "Reading the oldest": microseconds,
  },
  costsOfArchive,
);
await compare(
  "Actions in a domain",
  "ai",
  400,
  { "Storing it": milliseconds, "A plan of 10 steps": microseconds },
  costsOfDomain,
);
