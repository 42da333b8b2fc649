// The real services on one core, under `fracas load`, and what they did in a stretch of time.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startLoad } from "../../api/support/load.mjs";
import { startService, until } from "../../api/support/service.mjs";
import { milliseconds, percent, verdict } from "./figures.mjs";
import { cpuSeconds, giveOneCore, residentBytes } from "./machine.mjs";

const JOINING_SECONDS = 15;
const LATENESS = "fracas_tick_lateness_seconds";

/** The rounds of the default match, each on its level. */
const USUAL_ROUNDS = [
  { type: "domination", level: "foundry" },
  { type: "glitter_pig", level: "garden" },
  { type: "team_deathmatch", level: "glacier" },
];

export const pause = (seconds) => sleep(seconds * 1000);

/** Tests turn this limit off, and so do benchmarks that a slow machine should still finish. */
export const SHEDDING = { FRACAS_MAX_TICK_PERCENT: "" };

/** Gives `use` a fresh service with its `pid`, and gives what that gives. */
export async function withService(name, use, env = {}) {
  const service = await startService({ after() {} }, name, { env });
  service.pid = service.program.child.pid;
  giveOneCore(service.pid);
  const result = await use(service);
  await service.stop();
  return result;
}

/** A match of 8 bots that plays from its first tick, and starts with another round for each index. */
export const usualMatch = (index) => ({
  timing: { countdown: 0 },
  rounds: USUAL_ROUNDS.map((_, round) => USUAL_ROUNDS[(index + round) % USUAL_ROUNDS.length]),
});

/** Jobs that keep this many matches live, and spread this many spectators evenly over them. */
function crowdJobs(matches, spectators) {
  const kinds = Math.min(matches, USUAL_ROUNDS.length);
  return Array.from({ length: kinds }, (_, index) => {
    const name = `matches${index}`;
    const count = Math.floor((matches + index) / kinds);
    return [
      { name, type: "matches", count, body: usualMatch(index) },
      {
        name: `spectators${index}`,
        type: "spectators",
        matches: name,
        count: (spectators / matches) * count,
      },
    ];
  })
    .flat()
    .filter((job) => job.count > 0);
}

function assertNoErrors(report) {
  for (const [name, { errors }] of Object.entries(report.jobs)) {
    assert.deepEqual(errors, [], `The job "${name}" had errors: ${JSON.stringify(errors)}`);
  }
}

/** Runs a scenario to its end, and gives its report. */
async function load(url, scenario) {
  const { code, report, stderr } = await startLoad(url, scenario, { args: ["--quiet"] }).finished();
  assert.equal(code, 0, stderr);
  return report;
}

/**
 * Calls `measure` once all are in place, or have had their time to join, and then ends the load.
 * Gives `[its result, report]`.
 */
export async function withCrowd(service, { matches, spectators }, measure) {
  const scenario = { seconds: 120, jobs: crowdJobs(matches, spectators) };
  const { program, finished } = startLoad(service.url, scenario, { args: ["--quiet"] });
  const deadline = performance.now() + 1000 * JOINING_SECONDS;
  await until(`${matches} matches and ${spectators} spectators`, async () => {
    program.assertRunning();
    const { metrics } = await read(service);
    await pause(0.2);
    const haveJoined = metrics.fracas_streams >= spectators || performance.now() > deadline;
    return haveJoined && metrics['fracas_rooms{kind="match"}'] >= matches;
  });
  const result = await measure();
  program.child.kill("SIGINT");
  const { report } = await finished();
  assertNoErrors(report);
  return [result, report];
}

async function read(service) {
  const { text } = await service.get("/metrics", { status: 200, unchecked: true });
  const samples = text.split("\n").filter((line) => line && !line.startsWith("#"));
  const pairs = samples.map((line) => line.split(" ")).map(([name, value]) => [name, +value]);
  return {
    time: performance.now() / 1000,
    cpu: cpuSeconds(service.pid),
    metrics: Object.fromEntries(pairs),
  };
}

/** What the service did while `activity` ran. `cpu` is a share of its core. */
export async function observe(service, activity) {
  const before = await read(service);
  const result = await activity();
  const after = await read(service);
  const grown = (name) => after.metrics[name] - before.metrics[name];
  const seconds = after.time - before.time;
  const dropped = grown("fracas_ticks_dropped_total");
  const ticks = grown(`${LATENESS}_count`) + dropped;
  const within = (bound) => grown(`${LATENESS}_bucket{le="${bound}"}`) / ticks;
  const bounds = Object.keys(after.metrics)
    .filter((name) => name.startsWith(`${LATENESS}_bucket`))
    .map((name) => name.split('"')[1]);
  return {
    result,
    seconds,
    cpu: (after.cpu - before.cpu) / seconds,
    memory: residentBytes(service.pid),
    frames: grown("fracas_frames_sent_total"),
    streams: Math.min(before.metrics.fracas_streams, after.metrics.fracas_streams),
    tickLoad: after.metrics.fracas_tick_load,
    onTime: within("0.01"),
    latest: Number(bounds.find((bound) => within(bound) === 1)),
    dropped,
  };
}

export function describeTicks({ onTime, latest, dropped }) {
  const worst = dropped > 0 ? `${dropped} dropped` : `none over ${milliseconds(latest, 1)}`;
  return `${percent(onTime, 2)} under 10 ms late (${verdict("99%", onTime >= 0.99)}), ${worst}`;
}

/** The server's CPU time for each of a steady stream of one call. */
export async function costOfCall(server, call, { rate, seconds }) {
  const before = cpuSeconds(server.pid);
  const jobs = [{ name: "calls", type: "requests", rate, calls: [call] }];
  const report = await load(server.url, { seconds, jobs });
  assertNoErrors(report);
  return (cpuSeconds(server.pid) - before) / report.jobs.calls.figures.requests;
}
