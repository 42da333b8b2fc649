import assert from "node:assert/strict";
import { test } from "node:test";
import { readAll } from "./support/boards.mjs";
import { createMatch, ENDLESS, playMatch, read, replayOf, roundsOf } from "./support/matches.mjs";
import { tablesHolding } from "./support/players.mjs";
import { startWithReceiver } from "./support/receiver.mjs";
import { END, START, startReport } from "./support/reports.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";
import { act, createSession, PATIENT, untilOver } from "./support/sessions.mjs";
import { runSql } from "./support/sql.mjs";

const DAY = 24 * 3600 * 1000;
const HOUR = DAY / 24;
const MONTH = ["--retention-days", 30];
const MOMENT = ["--retention-days", 1e-6];
const UNEVEN = { seed: 1, teams: [{ skill: 10 }, { skill: 1 }], ...roundsOf(30) };

const idsAt = async (service, path) => (await readAll(service, path)).map(({ id }) => id);
const untilGone = (service, { path }) =>
  until(`${path} to be deleted`, async () => (await service.get(path)).status === 404);
const sweepOf = (service) =>
  service.program.waitForLog(({ message }) => message.startsWith("deleted what is past"));

function makeOlder(service, table, items, milliseconds) {
  const ids = items.map(({ id }) => `'${id}'`);
  const sql = `UPDATE ${table} SET ended_at = ended_at - ${milliseconds} WHERE id IN (${ids})`;
  return runSql(service, sql);
}

test("matches past the retention go whole, and younger and live ones stay", async (t) => {
  const service = await startService(t, "match");
  const [reported, aborted] = [await startReport(service, ["race"]), await createMatch(service)];
  await reported.send(START, END);
  await service.delete(aborted.path, { status: 200 });
  const played = await Promise.all(
    Array.from({ length: 20 }, () => playMatch(service, roundsOf(1))),
  );
  const [young, live] = [played.pop(), await createMatch(service, ENDLESS)];
  const old = [reported, aborted, ...played];
  await makeOlder(service, "matches", [...old, live], 30 * DAY);
  await makeOlder(service, "matches", [young], 30 * DAY - HOUR);
  const replay = await replayOf(service, young);
  // More batches than one job deletes.
  await runSql(
    service,
    `WITH RECURSIVE more (n) AS (SELECT 10 UNION ALL SELECT n + 1 FROM more WHERE n < 2500)
     INSERT INTO event_batches SELECT match_id, n, body FROM more, event_batches`,
  );

  await service.restart();
  assert.equal((await idsAt(service, "/v1/matches?limit=100")).length, old.length + 2);

  await service.restart({ args: MONTH });
  assert.equal((await sweepOf(service)).matches, old.length);
  assert.deepEqual(await idsAt(service, "/v1/matches?limit=100"), [live.id, young.id]);
  assert.deepEqual(await replayOf(service, young), replay);
  for (const part of ["", "/setup", "/replay", "/ratings", "/directives"]) {
    assertProblem(await service.get(`${reported.path}${part}`), 404);
  }
  const rows = { replays: 1, match_setups: 2, event_batches: 0, directives: 0 };
  for (const [table, count] of Object.entries(rows)) {
    assert.equal(Number(await runSql(service, `SELECT COUNT(*) FROM ${table}`)), count, table);
  }
});

test("ratings outlast their matches, and a void one still counts for nothing", async (t) => {
  const service = await startService(t, "match");
  const board = "/v1/leaderboards/ratings/entries?bots=true&pool=";
  const history = "/v1/players/bot:arena:10/rating-history?pool=good";
  const play = (pool) => playMatch(service, { ...UNEVEN, rating_pool: pool });
  const [good, voided, recent] = [await play("good"), await play("void"), await play("void")];
  await service.post(`${voided.path}/void`, {}, { status: 200 });
  const ratings = () => Promise.all([readAll(service, `${board}good`), readAll(service, history)]);
  const before = await ratings();
  assert.deepEqual([before[0].length, before[1].length], [2, 1]);
  await makeOlder(service, "matches", [good, voided], 31 * DAY);

  await service.restart({ args: MONTH });
  await sweepOf(service);
  assertProblem(await service.post(`${good.path}/void`), 404);
  assert.deepEqual(await ratings(), before);
  await service.post(`${recent.path}/void`, {}, { status: 200 });
  assert.deepEqual(await readAll(service, `${board}void`), []);
});

test("nothing is left of a player who was known only by a match that has gone", async (t) => {
  const service = await startService(t, "match");
  const teams = [{ players: ["passer-by"] }, { players: ["other"] }];
  const options = { headers: { "Idempotency-Key": "once" }, status: 201 };
  const { body } = await service.post("/v1/matches", { source: "reported", teams }, options);
  await service.delete(`/v1/matches/${body.id}`, { status: 200 });
  await makeOlder(service, "matches", [body], 30 * DAY);
  await runSql(service, `UPDATE idempotency_keys SET expires_at = expires_at - ${30 * DAY}`);

  await service.restart({ args: MONTH });
  await sweepOf(service);
  assert.deepEqual(await tablesHolding(service, "passer-by"), []);
});

test("a match waits for a webhook that is still being tried", async (t) => {
  const { service, receiver } = await startWithReceiver(t, { args: MOMENT });
  let refused;
  receiver.answer = ({ match }) => {
    refused ??= match;
    return match === refused ? 500 : 204;
  };
  await receiver.open();
  const held = await playMatch(service, roundsOf(1));
  await until("a refusal", () => refused);
  await untilGone(service, await playMatch(service, roundsOf(1)));
  assert.equal((await read(service, held.path)).state, "finished");

  await service.restart({ args: [...MOMENT, "--webhook-attempts", 1] });
  await untilGone(service, held);
  assert.deepEqual(await readAll(service, "/v1/webhooks?limit=100"), []);
});

test("sessions past the retention go, but for personal bests, and totals stay", async (t) => {
  const trainer = await startService(t, "trainer");
  await trainer.post("/v1/modes", { ...PATIENT, name: "short", seconds: 3 }, { status: 201 });
  const best = await until("a ranked run", async () => {
    const session = await createSession(trainer, { mode: "short" });
    await until("play to begin", async () => (await read(trainer, session.path)).time > 0);
    await trainer.post(`${session.path}/inputs`, { seq: 1, samples: [{ yaw: 0, pitch: 0 }] });
    return (await untilOver(trainer, session)).personal_best && session;
  });
  const [old, young] = [await createSession(trainer), await createSession(trainer)];
  await act(trainer, old, "end");
  await act(trainer, young, "end");
  const trainee = `/v1/trainees/${best.trainee}`;
  const paths = [trainee, `${trainee}/bests`, `/v1/high-scores/${best.board}`];
  const summary = () => Promise.all(paths.map((path) => read(trainer, path)));
  const before = await summary();
  const sessions = await readAll(trainer, "/v1/sessions?limit=100");
  const older = sessions.filter(({ id }) => id !== young.id);
  await makeOlder(trainer, "sessions", older, 30 * DAY);

  await trainer.restart({ args: MONTH });
  assert.equal((await sweepOf(trainer)).sessions, older.length - 1);
  assert.deepEqual(await idsAt(trainer, "/v1/sessions?limit=100"), [young.id, best.id]);
  assertProblem(await trainer.get(`${old.path}/replay`), 404);
  assert.equal((await act(trainer, best, "verify")).verified, true);
  assert.deepEqual(await summary(), before);
});
