// How `fracas load` reads a scenario, and the shipped ones against the real services.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a scenario's blanks look the same.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { runLoad, scenarioFile } from "./support/load.mjs";
import { runProgram, sharedAll } from "./support/service.mjs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const schema = readJson("api/load-scenario.json");
const fitsSchema = new Ajv({ strictTypes: false }).compile(schema);
const check = (scenario) =>
  runProgram("fracas", ["load", scenarioFile(scenario), "--check", "--url", "nowhere"]);

const withJobs = (...jobs) => ({ seconds: 1, jobs });
const withCall = (call) => withJobs({ type: "requests", rate: 1, calls: [call] });
const arena = { name: "arena", type: "matches", count: 1 };

test("the shipped scenarios and the manual's fit the schema and the program", async () => {
  const files = readdirSync("tests/load").filter((name) => name.endsWith(".json"));
  const [, example] = readFileSync("docs/load-tests.md", "utf8").match(/```json\n(.*?)```/s);
  assert.equal(files.length, 4);
  for (const scenario of [
    JSON.parse(example),
    ...files.map((name) => readJson(`tests/load/${name}`)),
  ]) {
    assert.ok(fitsSchema(scenario), JSON.stringify(fitsSchema.errors));
    const { code, stdout, stderr } = await check(scenario);
    assert.equal(code, 0, stderr);
    assert.ok(stdout.startsWith(scenario.name));
  }
});

const misshapen = [
  [{ jobs: [arena] }, /"seconds" is required/],
  [{ ...withJobs(arena), seconds: 1e6 }, /\/seconds: .*86400/],
  [{ ...withJobs(arena), version: 2, novelty: 1 }, /\/version: .*Upgrade/],
  [withJobs({ type: "spectator", count: 1 }), /\/jobs\/0\/type: .*spectators/],
  [withJobs({ ...arena, rate: 5 }), /\/jobs\/0\/rate: /],
  [withJobs({ ...arena, count: "many" }), /\/count: Expected a number or a list of stages/],
  [withJobs({ ...arena, count: [{ seconds: 1, to: -1 }] }), /\/jobs\/0\/count\/0\/to: /],
  [withJobs({ type: "players", count: 1 }), /\/jobs\/0: Give either "matches".* or .*"queue"/],
  [withJobs({ ...arena, thresholds: { eror: { at_most: 0 } } }), /\/eror: .*Did you mean "errors"/],
  [withJobs({ ...arena, thresholds: { errors: {} } }), /\/errors: Give "at_least", "at_most"/],
  [
    { ...withJobs(arena), service_thresholds: { ai: { room_left: { at_most: 0 } } } },
    /"rooms_left"/,
  ],
  [withCall({ path: "v1/matches" }), /\/calls\/0\/path: A path starts with \//],
  [withCall({ path: "/a b" }), /\/calls\/0\/path: .*%20/],
  [withCall({ path: "/", method: "FETCH" }), /\/calls\/0\/method: /],
];
const contradictory = [
  [withJobs(arena, arena), /\/jobs\/1: Two jobs are called "arena"/],
  [withJobs(arena, { type: "spectators", count: 1, matches: "arna" }), /Did you mean "arena"/],
  [withJobs({ ...arena, thresholds: { peak: { at_least: 2, at_most: 1 } } }), /never hold/],
  [
    withCall({ path: "/${cuont}" }),
    /\/path: Nothing fills \$\{cuont\} here\. Did you mean \$\{count\}/,
  ],
  [withCall({ path: "/", body: { a: "${count" } }), /\/body: The blank \$\{count lacks its \}/],
  [withCall({ path: "/${random:0}" }), /from 1 to/],
  [withCall({ path: "/", method: "GET", body: {} }), /A GET has no body/],
  [{ ...withJobs(arena), setup: [{ path: "/", save: { arena: "id" } }] }, /has a meaning already/],
];

test("a wrong scenario is refused with its place and cause, as the schema refuses its shape", async () => {
  for (const [scenario, message] of [
    ...misshapen,
    ...contradictory,
    ["missing.json", /No such file/],
  ]) {
    const { code, stderr } = await check(scenario);
    assert.match(stderr, message);
    assert.equal(code, 2);
  }
  assert.deepEqual(
    misshapen.filter(([scenario]) => fitsSchema(scenario)),
    [],
  );
});

describe("against the real services", () => {
  const key = "a-key-that-is-long-enough";
  const all = sharedAll({ key, env: { FRACAS_UDP: "true" } });
  const env = { FRACAS_KEY: key };

  test("the smoke scenario passes, and the services saw what it reports", async () => {
    const { code, stdout, stderr, report, html } = await runLoad(all.url, "tests/load/smoke.json", {
      env,
    });
    assert.equal(code, 0, stdout + stderr);
    assert.match(stderr, /of 6 s \| arena 2 \| api /);
    assert.match(html, /<svg[^>]*aria-label='Latency/);

    const { text } = await all.ai.get("/metrics");
    assert.match(
      text,
      /^fracas_requests_total\{method="POST",route="\/v1\/plans",status="200"\} 30$/m,
    );
    assert.deepEqual((await all.match.get("/v1/matches?state=running,lobby")).body.items, []);

    const thresholdNames = (definition) => new Set(definition.propertyNames.enum);
    for (const { type, figures } of Object.values(report.jobs)) {
      const job = schema.$defs[`${type[0].toUpperCase()}${type.slice(1)}Job`];
      const thresholds = job.properties.thresholds ?? schema.$defs.Arrivals.properties.thresholds;
      assert.deepEqual(new Set(Object.keys(figures)), thresholdNames(thresholds));
    }
    const { figures } = report.services.match;
    assert.deepEqual(new Set(Object.keys(figures)), thresholdNames(schema.$defs.ServiceThresholds));
    assert.equal(typeof figures.descriptors_left, "number");
  });

  test("players join over UDP, spectators take JSON, and a plan's outcome is checked", async () => {
    const thresholds = { errors: { at_most: 0 }, joins: { at_least: 1 } };
    const scenario = withJobs(
      { ...arena, body: { lobby_seconds: 0, teams: [{ open_seats: 1 }, { bots: 1 }] } },
      { type: "players", count: 1, matches: "arena", transport: "udp", thresholds },
      { type: "spectators", count: 1, matches: "arena", form: "json", thresholds },
      {
        type: "plans",
        rate: 2,
        plans: [{ name: "camp", body: { domain: "camp" }, outcome: "unreachable" }],
      },
    );
    const { code, stdout } = await runLoad(all.url, { ...scenario, timeout_seconds: 50 }, { env });
    assert.equal(code, 0, stdout);
    assert.match(stdout, /2 x camp: "found" in place of "unreachable"/);
  });

  test("a missing key, a wrong one or the wrong service stops it before any load", async () => {
    for (const [options, message] of [
      [{}, /needs its operator key\. Set FRACAS_KEY/],
      [{ env: { FRACAS_KEY: `not-${key}` } }, /does not take this operator key/],
      [{ env, args: ["--match-url", all.ai.url] }, /needs the match service.* is the ai service/],
      [{ env, args: ["--html", "/dev/null/report.html"] }, /report\.html cannot be written/],
    ]) {
      const { code, stderr } = await runLoad(all.url, withJobs(arena), options);
      assert.match(stderr, message);
      assert.equal(code, 2);
    }
  });
});
