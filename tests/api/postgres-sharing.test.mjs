// Two processes of one service on one database.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createBoard, readAll, rowsOf } from "./support/boards.mjs";
import { startCommitTrap } from "./support/commit-trap.mjs";
import { createMatch, ENDLESS, playMatch, read, roundsOf } from "./support/matches.mjs";
import { query, sharedPostgres } from "./support/postgres.mjs";
import { startWithReceiver } from "./support/receiver.mjs";
import { startAll, startService, temporaryFolder, until } from "./support/service.mjs";
import { act, createSession, PATIENT, trainerWithGuests, untilOver } from "./support/sessions.mjs";
import { groove, uploadSong, wav } from "./support/songs.mjs";

const BOT = "bot:arena:10";
const RATED = { teams: [{ skill: 10 }, { skill: 1 }], ...roundsOf(2) };

/** Calls `act` that many times at once, on each of the services in turn. */
const together = (services, count, act) =>
  Promise.all(Array.from({ length: count }, (_, i) => act(services[i % services.length], i)));

describe("processes that share PostgreSQL", () => {
  const postgres = sharedPostgres();

  async function startSeveral(t, name, count = 2) {
    const options = { database: await postgres.createDatabase(), data: temporaryFolder() };
    return together([name], count, () => startService(t, name, options));
  }

  test("migrate once when they start together", async (t) => {
    const [{ database }] = await startSeveral(t, "match", 4);
    const transactions = "SELECT COUNT(DISTINCT xmin::text) FROM fracas_match.migrations";
    assert.deepEqual(await query(database, transactions), [["1"]]);
  });

  test("lose no score, and rank by true counts", async (t) => {
    const pair = await startSeveral(t, "match");
    const { path } = await createBoard(pair[0], "sums", { keep: "sum" });
    await together(pair, 210, (service, i) => {
      const score = { player: `p${i % 7}`, score: 1 + (i % 7) };
      return service.post(`${path}/scores`, score);
    });
    for (const [index, player] of [6, 5, 4, 3, 2, 1, 0].entries()) {
      const entry = await read(pair[index % 2], `${path}/scores/p${player}`);
      assert.deepEqual([entry.rank, entry.score], [index + 1, 30 * (player + 1)]);
    }
  });

  test("act once on an Idempotency-Key that both are sent", async (t) => {
    const pair = await startSeveral(t, "match");
    const board = await createBoard(pair[0], "sums", { keep: "sum" });
    await together(pair, 40, (service, i) => {
      const options = { headers: { "Idempotency-Key": `key ${i >> 1}` } };
      return service.post(`${board.path}/scores`, { player: "p", score: 1 }, options);
    });
    assert.deepEqual(await board.rows(), [[1, "p", 20]]);
  });

  test("rate matches one after another, and turn each season once", async (t) => {
    const pair = await startSeveral(t, "match");
    await together(pair, 12, (service, seed) => playMatch(service, { ...RATED, seed }));
    const history = await readAll(pair[1], `/v1/players/${BOT}/rating-history?limit=5`);
    assert.equal(history.length, 12);
    for (const [index, { after }] of history.slice(1).entries()) {
      assert.deepEqual(history[index].before, after);
    }
    const pool = "/v1/leaderboards/ratings/pools/default";
    const turns = await together(pair, 6, (one) => one.post(`${pool}/reset`, {}, { status: 200 }));
    assert.deepEqual(turns.map(({ body }) => Number(body.season)).sort(), [2, 3, 4, 5, 6, 7]);
  });

  test("send each webhook once, and in order", async (t) => {
    const database = await postgres.createDatabase();
    const { receiver, env, service } = await startWithReceiver(t);
    await service.restart({ database });
    const pair = [service, await startService(t, "match", { database, env })];
    await receiver.open();
    const matches = await together(pair, 10, (one) => playMatch(one, roundsOf(1, 1)));
    await receiver.drain(service);
    for (const { id } of matches) {
      const types = receiver.attempts.filter(({ match }) => match === id).map(({ type }) => type);
      assert.deepEqual(types, ["round.finished", "round.finished", "match.finished"]);
    }
  });

  test("go on when one freezes in its turn to write, which is then undone", async (t) => {
    const database = await postgres.createDatabase();
    const trap = await startCommitTrap(t, database);
    const frozen = await startService(t, "match", { database: trap.url });
    const other = await startService(t, "match", { database, args: ["--database-seconds", 2] });
    const board = await createBoard(other, "sums");
    const stalled = trap.spring("frozen", "stall");
    const reply = frozen.post(`${board.path}/scores`, { player: "frozen", score: 1 });
    await stalled;
    await board.post("other", 2, {}, { status: 201 });
    assert.equal((await reply).status, 503);
    assert.deepEqual(await board.rows(), [[1, "other", 2]]);
  });

  test("without NATS, take up live matches only once they are alone", async (t) => {
    const database = await postgres.createDatabase();
    const first = await startService(t, "match", { database });
    const match = await createMatch(first, ENDLESS);
    const second = await startService(t, "match", { database });
    const own = await createMatch(second, ENDLESS);
    const restored = () =>
      second.program.logs.filter(({ message }) => message === "match restored");
    await second.program.waitForLog(({ message }) => /without --nats/.test(message));
    assert.deepEqual(restored(), []);
    await first.stop();
    await until("the match to be taken up", () => restored().length > 0);
    assert.deepEqual(
      restored().map((line) => line.match),
      [match.id],
    );
    for (const { path } of [match, own]) {
      await second.post(`${path}/pause`, {}, { status: 200 });
    }
  });

  test("plan against a domain as the other last stored it", async (t) => {
    const [writer, planner] = await startSeveral(t, "ai");
    const plan = (status) =>
      planner.post("/v1/plans", { domain: "baker", goal: { warm: true } }, { status });
    for (const cost of [1, 2, 3]) {
      const actions = [{ name: "bake", cost, effects: { warm: true } }];
      await writer.put("/v1/domains/baker", { actions });
      assert.deepEqual([(await plan(200)).body.cost, (await plan(200)).body.cost], [cost, cost]);
    }
    await writer.delete("/v1/domains/baker", { status: 204 });
    await plan(422);
  });

  test("share songs, and a player's quota", async (t) => {
    const options = { database: await postgres.createDatabase(), args: ["--max-player-modes", 3] };
    const { trainer, guests } = await trainerWithGuests(t, 1, options);
    const other = await startService(t, "trainer", { ...trainer.options, port: 0 });
    const file = wav(4, groove);
    const { id } = await uploadSong(trainer, file);
    assert.ok((await other.get(`/v1/songs/${id}/audio`, { status: 200 })).bytes.equals(file));

    const pair = [guests[0], other.as(guests[0].token)];
    const replies = await together(pair, 12, (guest, i) => guest.put(`/v1/modes/m${i}`, PATIENT));
    assert.equal(replies.filter(({ status }) => status === 201).length, 3);
  });

  test("leave each other's sessions alone, until one of them dies", async (t) => {
    const database = await postgres.createDatabase();
    const first = await startService(t, "trainer", { database });
    const [ended, orphan] = [await createSession(first), await createSession(first)];
    const second = await startService(t, "trainer", { database });
    const live = await read(second, "/v1/sessions");
    assert.deepEqual(
      live.items.map((session) => session.ended_at),
      [null, null],
    );
    await act(first, ended, "end");
    await first.kill();
    assert.equal((await untilOver(second, orphan)).abort_reason, "crash");
    assert.notEqual((await read(second, ended.path)).abort_reason, "crash");
  });

  test("keep the result of a session whose process was only cut off", async (t) => {
    const database = await postgres.createDatabase();
    const trap = await startCommitTrap(t, database);
    const cutOff = await startService(t, "trainer", { database: trap.url });
    const other = await startService(t, "trainer", { database });
    const session = await createSession(cutOff);
    await trap.spring("BEGIN", "lose_commit");
    assert.equal((await untilOver(other, session)).abort_reason, "crash");
    trap.isOpen = true;
    await cutOff.program.waitForLog(({ message }) => message === "the database is back");
    const { abort_reason } = await act(cutOff, session, "end");
    assert.notEqual(abort_reason, "crash");
    assert.equal((await read(other, session.path)).abort_reason, abort_reason);
  });

  test("all three services use one database under fracas up", async (t) => {
    const database = await postgres.createDatabase();
    const all = await startAll(t, { args: ["--database", database] });
    const board = await createBoard(all.match, "times");
    await board.post("p", 1, {}, { status: 201 });
    assert.deepEqual(rowsOf(await readAll(all.match, `${board.path}/entries?`)), [[1, "p", 1]]);
    const schemas = "SELECT nspname FROM pg_namespace WHERE nspname ~ '^fracas' ORDER BY 1";
    assert.equal((await query(database, schemas)).join(), "fracas_ai,fracas_match,fracas_trainer");
    assert.ok(!(all.program.stdout + all.program.stderr).includes(postgres.password));
  });
});
