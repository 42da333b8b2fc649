import assert from "node:assert/strict";
import { test } from "node:test";
import { createBoard } from "./support/boards.mjs";
import { ENDLESS, read, roundsOf } from "./support/matches.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";

const keyed = (key) => ({ headers: { "idempotency-key": key } });
const isReplay = ({ headers }) => headers["idempotent-replayed"] === "true";
const essenceOf = ({ status, text, headers }) => [status, text, headers.location];

/** Sends a request eight times at once, and once more after a crash. All get one reply. */
async function repeat(service, send, beforeCrash) {
  const replies = await Promise.all(Array.from({ length: 8 }, send));
  await beforeCrash?.();
  await service.kill();
  await service.start();
  replies.push(await send());
  assert.equal(replies.filter((reply) => !isReplay(reply)).length, 1);
  for (const reply of replies) {
    assert.deepEqual(essenceOf(reply), essenceOf(replies[0]));
  }
}

test("a retried score counts once", async (t) => {
  const service = await startService(t, "match");
  const board = await createBoard(service, "coins", { keep: "sum" });
  await repeat(service, () => board.post("a", 5, {}, keyed("one")));
  const reordered = '{ "score": 5, "player": "a" }';
  assert.ok(isReplay(await service.post(`${board.path}/scores`, reordered, keyed("one"))));
  assertProblem(await board.post("a", 6, {}, keyed("one")), 422, { detail: /another body/ });
  assert.deepEqual(await board.rows(), [[1, "a", 5]]);
  assert.equal((await board.post("a", 5, {}, keyed("two"))).body.score, 10);
});

test("a retried instant match is stored and rated once", async (t) => {
  const service = await startService(t, "match");
  const request = { pace: "instant", ...roundsOf(5) };
  await repeat(service, () => service.post("/v1/matches", request, keyed("match")));
  assertProblem(await service.post("/v1/matches", {}, keyed("match")), 422);
  assert.equal((await read(service, "/v1/matches")).items.length, 1);
  assert.equal((await read(service, "/v1/players/bot:arena:6")).ratings[0].matches, 1);
});

test("a retried real-time match leaves one room, and is answered at the limit too", async (t) => {
  const service = await startService(t, "match");
  const send = (key) => service.post("/v1/matches", ENDLESS, keyed(key));
  const checkRooms = async () => {
    assert.equal(await service.metric('fracas_rooms{kind="match"}'), 1);
  };
  await repeat(service, () => send("first"), checkRooms);
  assert.equal((await read(service, "/v1/matches")).items.length, 1);

  await service.restart({ args: ["--max-matches", 2] });
  assert.deepEqual(essenceOf(await send("second")), essenceOf(await send("second")));
  assertProblem(await send("third"), 503);
});

test("a retried reset starts one season", async (t) => {
  const service = await startService(t, "match");
  const pool = "/v1/leaderboards/ratings/pools/default";
  await repeat(service, () => service.post(`${pool}/reset`, {}, keyed("spring")));
  assert.equal((await read(service, pool)).season, "2");
});

test("a key belongs to its path, and a refusal does not use it up", async (t) => {
  const service = await startService(t, "match");
  const score = { player: "a", score: 1 };
  assertProblem(await service.post("/v1/leaderboards/late/scores", score, keyed("k")), 404);
  for (const name of ["late", "other"]) {
    const board = await createBoard(service, name);
    await board.post("a", 1, {}, keyed("k"));
    assert.deepEqual(await board.rows(), [[1, "a", 1]]);
    await board.post("a", 1, {}, { ...keyed("k".repeat(255)), status: 200 });
    assertProblem(await board.post("a", 1, {}, keyed("k".repeat(256))), 400);
    assertProblem(await board.post("a", 1, {}, keyed("")), 400);
  }
});

test("a key expires", async (t) => {
  const service = await startService(t, "match", { args: ["--idempotency-seconds", 1] });
  const board = await createBoard(service, "coins", { keep: "sum" });
  await board.post("a", 1, {}, keyed("k"));
  await until("the key to expire", async () => !isReplay(await board.post("a", 1, {}, keyed("k"))));
  assert.deepEqual(await board.rows(), [[1, "a", 2]]);
});
