// The planner in process, by bench_planner, and then through the real service. The first argument
// is the path of the built bench_planner. The second, or PLAN_CASES, may name a folder with
//
//   plans/*.json         each { request, optimal_cost, fast_downward_seconds }
//   plan-pitfalls.json   [{ name, request, status, cost }]
//
// Every answer is checked, and a wrong one fails the run.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  checkPlan,
  couriers,
  fort,
  hamlet,
  patrol,
  porter,
  tiles,
  towers,
} from "../api/support/problems.mjs";
import { cpuSeconds } from "./support/machine.mjs";

const [program, folder = process.env.PLAN_CASES] = process.argv.slice(2);
process.env.FRACAS_TEST_BIN ??= join(dirname(program), "../../bin");
const { startService } = await import("../api/support/service.mjs");

const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const column = (seconds) => `${(seconds * 1000).toFixed(1)} ms`.padStart(13);

execFileSync(program, { stdio: "inherit" });

const ai = await startService({ after() {} }, "ai");

const serviceSeconds = () => cpuSeconds(ai.program.child.pid);

async function post(path, body) {
  const before = serviceSeconds();
  const reply = await ai.post(path, body, { status: 200, unchecked: true });
  return { plan: reply.body, seconds: serviceSeconds() - before };
}

/** Prints and gives the service's CPU time, from the request's first byte to the reply's last. */
async function solve(name, { request, cost }, beside = "") {
  const { plan, seconds } = await post("/v1/plans", { budget: { seconds: 30 }, ...request });
  assert.deepEqual(
    [plan.status, plan.optimal, plan.cost],
    ["found", true, cost ?? plan.cost],
    name,
  );
  checkPlan(request, plan);
  console.log(`  ${name.padEnd(40)}${column(seconds)}${beside}`);
  return seconds;
}

async function measureSmallPlans() {
  const count = 4000;
  await ai.put("/v1/domains/small", (await ai.get("/v1/domains/camp")).body, { status: 201 });
  for (const explain of [true, false]) {
    const body = { domain: "small", state: { hunger: 7, logs: 0 }, explain };
    const before = serviceSeconds();
    const client = async () => {
      for (let i = 0; i < count / 8; i++) {
        await ai.post("/v1/plans", body, { status: 200, unchecked: true });
      }
    };
    await Promise.all(Array.from({ length: 8 }, client));
    const each = ((serviceSeconds() - before) * 1e6) / count;
    console.log(
      `By REST, a stored domain, explain ${explain}: ${each.toFixed(0)} us of CPU a plan`,
    );
  }
  const agents = Array.from({ length: 10000 }, (_, n) => ({ state: { hunger: n % 11 } }));
  const { seconds } = await post("/v1/plans/batch", { domain: "small", agents });
  console.log(`In a batch: ${((seconds * 1e6) / agents.length).toFixed(1)} us of CPU an agent`);
}

async function measureBuiltIn() {
  console.log("Built-in problems, in the service's CPU time:");
  await solve("a porter with 10 crates", porter(10));
  await solve("towers of 10 discs", towers(10));
  await solve("a patrol of 25 cells", patrol(5));
  await solve("8 sliding tiles", tiles(3, 999));
  await solve("couriers with 7 parcels", couriers(5, 7));
  await solve("a fort of 9,000 goods", fort(3000));
  await solve("a hamlet of 50 houses", hamlet(50));
}

async function measureOutside() {
  const pitfalls = readJson(folder, "plan-pitfalls.json");
  for (const { name, request, status, cost } of pitfalls) {
    const { plan } = await post("/v1/plans", request);
    assert.deepEqual([plan.status, plan.cost], [status, cost], name);
    if (status !== "unreachable") {
      checkPlan(request, plan);
    }
  }
  console.log(`All ${pitfalls.length} pitfalls are right.`);
  console.log("Outside problems, in the service's CPU time, beside Fast Downward's as recorded:");
  const files = readdirSync(join(folder, "plans")).filter((file) => file.endsWith(".json"));
  assert.ok(files.length > 0, "The folder has no problems.");
  let [ours, theirs] = [0, 0];
  for (const file of files.sort()) {
    const { request, optimal_cost, fast_downward_seconds } = readJson(folder, "plans", file);
    const problem = { request, cost: optimal_cost };
    ours += await solve(basename(file, ".json"), problem, column(fast_downward_seconds));
    theirs += fast_downward_seconds;
  }
  console.log(
    `  ${`all ${files.length}, each optimal`.padEnd(40)}${column(ours)}${column(theirs)}`,
  );
  console.log(`That is ${(ours / theirs).toFixed(3)} of its time; the target is 0.5 or less.`);
}

try {
  await measureSmallPlans();
  await measureBuiltIn();
  if (folder) {
    await measureOutside();
  } else {
    console.log("Only the built-in problems were measured, with no rival. See docs/planner.md.");
  }
} finally {
  await ai.stop();
}
