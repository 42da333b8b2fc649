import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Filling, lookAt } from "./support/filling.mjs";
import { floor } from "./support/levels.mjs";
import { ENDLESS, read, roundsOf } from "./support/matches.mjs";
import { BIN } from "./support/program.mjs";
import { END, kill, numbered, START, TEAMS } from "./support/reports.mjs";
import { startService, temporaryFolder } from "./support/service.mjs";
import { createSession, hitTargets, PATIENT } from "./support/sessions.mjs";
import { groove, wav } from "./support/songs.mjs";

const ids = ({ items }) => items.map(({ id }) => id);
const state = (document) => document.state;

/** Gives `step(method, path, body, more)`. Unless `more` has a look, it looks at the path. */
function stepsOf(service) {
  const filling = new Filling(service);
  let count = 0;
  return (method, path, body, { look = lookAt(service, path), stands, ...options } = {}) => {
    const write = () => service.request(method, path, body, options);
    return filling.step(`${++count}. ${method} ${path}`, { write, look, stands });
  };
}

test("wherever the disk fills, players and scores are as their replies said", async (t) => {
  const service = await startService(t, "match");
  const step = stepsOf(service);
  const { body: guest } = await step("POST", "/v1/players", { name: "Ada" });
  const player = `/v1/players/${guest.id}`;
  await step("PUT", "/v1/levels/yard", floor([16, 12]));
  await step("PUT", "/v1/leaderboards/laps", { keep: "sum" });
  const entries = lookAt(service, "/v1/leaderboards/laps/entries");
  const score = { player: guest.id, score: 3 };
  const headers = { "idempotency-key": "first-lap" };
  await step("POST", "/v1/leaderboards/laps/scores", score, { look: entries, headers });
  assert.equal((await entries()).items[0].score, 3);
  await step("PATCH", player, { name: "Grace" });
  await step("PUT", `${player}/ban`, {}, { look: lookAt(service, player) });
  await step("DELETE", "/v1/leaderboards/laps");
});

test("wherever the disk fills, matches and ratings are as their replies said", async (t) => {
  const service = await startService(t, "match");
  const step = stepsOf(service);
  const list = { look: lookAt(service, "/v1/matches", ids) };
  const create = async (request) => (await step("POST", "/v1/matches", request, list)).headers;
  await create({ ...roundsOf(1), pace: "instant" });

  const reported = await create({ source: "reported", teams: TEAMS, rounds: ["team_deathmatch"] });
  const parts = ["", "/directives", "/ratings"].map((part) => reported.location + part);
  const looks = [...parts, "/v1/leaderboards/ratings/entries"].map((path) => lookAt(service, path));
  const all = { look: () => Promise.all(looks.map((look) => look())) };
  const events = numbered([START, kill(1, "p1", "p2"), END]);
  await step("POST", `${reported.location}/events`, { events: events.slice(0, 2) }, all);
  await step("POST", `${reported.location}/events`, { events: events.slice(2) }, all);
  await step("POST", `${reported.location}/void`, {}, all);

  const teams = [{ open_seats: 1 }, { open_seats: 1 }];
  const patience = { lobby_seconds: 3600, abandon_seconds: 3600 };
  const { location: hosted } = await create({ ...ENDLESS, ...patience, teams });
  await service.post("/v1/players/p1/tokens", {}, { status: 200 });
  const seated = lookAt(service, hosted, ({ players }) => players.some(({ id }) => id === "p1"));
  await step("POST", `${hosted}/seats`, { player: "p1" }, { look: seated, stands: true });
  const look = lookAt(service, hosted, state);
  await step("POST", `${hosted}/start`, {}, { look, stands: "running" });
  await step("POST", `${hosted}/pause`, {}, { look, stands: "paused" });
  await step("DELETE", hosted, undefined, { look, stands: "aborted" });
});

test("wherever the disk fills, domains, towns and maps are as their replies said", async (t) => {
  const service = await startService(t, "ai");
  const step = stepsOf(service);
  const actions = [{ name: "bake", effects: { warm: true } }];
  await step("PUT", "/v1/domains/baker", { actions, goal: { warm: true } });
  await step("DELETE", "/v1/domains/baker");
  await step("POST", "/v1/maps", { size: [24, 16] });
  const town = (await step("POST", "/v1/towns", { seed: 1 })).headers.location;
  await step("POST", `${town}/advance`, { hours: 2 }, { look: lookAt(service, town) });
  await step("DELETE", town);
});

test("wherever the disk fills, modes, songs and sessions are as their replies said", async (t) => {
  const service = await startService(t, "trainer");
  const step = stepsOf(service);
  await step("PUT", "/v1/modes/patient", PATIENT);
  const song = (await step("POST", "/v1/songs", wav(2, groove, 8000))).headers.location;
  await step("DELETE", song);
  const list = { look: lookAt(service, "/v1/sessions", ids) };
  await step("POST", "/v1/sessions", { mode: "patient" }, list);

  const session = await createSession(service, { mode: "patient" });
  await hitTargets(service, session, 1);
  const look = lookAt(service, session.path, ({ abort_reason }) => abort_reason);
  await step("POST", `${session.path}/end`, undefined, { look, stands: "request" });
  assert.equal((await read(service, session.path)).stats.hits, 1);
});

/** Runs a line of shell, in which the programs go by their names. */
function runShell(line) {
  const env = { PATH: `${BIN}:${process.env.PATH}` };
  return spawnSync("sh", ["-c", line], { env, encoding: "utf8", timeout: 60_000 });
}

test("a first start that runs out of room says so, and leaves nothing in the way", async (t) => {
  const data = temporaryFolder();
  const startWith = (bytes) => {
    const line = `exec prlimit --fsize=${bytes} fracas-ai --port 0 --data '${data}'`;
    const { status, stderr } = runShell(line);
    assert.equal(status, 1, stderr);
    return stderr;
  };
  for (const bytes of [0, 40]) {
    assert.match(startWith(bytes), /Cannot keep the token secret in .*: File too large/);
    assert.deepEqual(readdirSync(data), []);
  }
  for (const bytes of [100, 5000, 40_000]) {
    assert.match(startWith(bytes), /There is no room to write .*ai\.db/);
  }
  const service = await startService(t, "ai", { data, database: "" });
  await service.post("/v1/towns", {}, { status: 201 });
});

test("a command whose output is lost says so, and fails", () => {
  const lines = ["fracas --version", "fracas --help", "fracas up --help", "fracas-ai --help"];
  lines.push("fracas load tests/load/smoke.json --check", "fracas load --help");
  for (const line of lines) {
    const { status, stderr } = runShell(`${line} >/dev/full`);
    assert.equal(status, 2, line);
    assert.match(stderr, /^fracas[^\n]*: the output cannot be written[^\n]*\n$/, line);
  }
});
