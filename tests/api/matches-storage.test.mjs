import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createMatch,
  ENDLESS,
  follow,
  playMatch,
  read,
  replayOf,
  roundsOf,
  untilMatch,
  verify,
} from "./support/matches.mjs";
import { assertProblem, limitFiles, startService, until } from "./support/service.mjs";

test("matches that are over read the same, byte for byte, after kill -9", async (t) => {
  const service = await startService(t, "match");
  const instant = await playMatch(service, { seed: 5 });
  const aborted = await createMatch(service, ENDLESS);
  await service.delete(aborted.path, { status: 200 });
  const finished = await createMatch(service, roundsOf(0.3));
  await untilMatch(service, finished, ({ state }) => state === "finished");

  const paths = [instant, aborted, finished].flatMap(({ path }) => [
    path,
    `${path}/setup`,
    `${path}/replay`,
  ]);
  const readAll = async () => {
    const replies = ["/v1/matches", ...paths].map((path) => service.get(path, { status: 200 }));
    return (await Promise.all(replies)).map(({ bytes }) => bytes);
  };
  const before = await readAll();
  await service.kill();
  await service.start();
  assert.deepEqual(await readAll(), before);
});

test("nobody hears of an end until the disk takes it, and then nothing is lost", async (t) => {
  const service = await startService(t, "match");
  const match = await createMatch(service, ENDLESS);
  const early = await service.stream(`${match.path}/stream`);
  await early.next(({ type }) => type === "delta");
  limitFiles(service, 0);

  assertProblem(await service.delete(match.path), 503, { detail: /The match has ended/ });
  // A read that shares a transaction with the failing write fails with it, and is tried again.
  const ask = (method, path) =>
    until(`an answer from ${path}`, async () => {
      const reply = await service.request(method, path);
      return !/Nothing was stored/.test(reply.body.detail) && reply;
    });
  assertProblem(await ask("POST", `${match.path}/pause`), 503, { detail: /not yet taken/ });
  assert.equal((await ask("GET", match.path)).body.state, "running");
  assert.equal((await ask("GET", "/v1/matches")).body.items[0].state, "running");
  const late = await service.stream(`${match.path}/stream`);
  assert.equal((await late.next()).tables.round[0].phase, "play");
  assert.equal(early.closeCode, null);

  limitFiles(service, "unlimited");
  const [first, second] = [await follow(early), await follow(late)];
  assert.deepEqual([first.reason, second.reason], ["aborted", "aborted"]);
  assert.deepEqual(second.frames.at(-1), first.frames.at(-1));
  assert.equal((await read(service, match.path)).abort_reason, "operator");
  assert.ok((await verify(service, await replayOf(service, match))).verified);
});

test("a match that cannot be stored is refused, and its room is freed", async (t) => {
  const service = await startService(t, "match");
  await read(service, "/v1/matches");
  limitFiles(service, 0);
  assertProblem(await service.post("/v1/matches", ENDLESS), 503);
  assertProblem(await service.post("/v1/matches", { ...roundsOf(1), pace: "instant" }), 503);
  limitFiles(service, "unlimited");
  await until("no rooms", async () => (await service.metric('fracas_rooms{kind="match"}')) === 0);
  const { id } = await createMatch(service, ENDLESS);
  const { items } = await read(service, "/v1/matches");
  assert.deepEqual([items.length, items[0].id], [1, id]);
  assert.equal(await service.metric('fracas_rooms{kind="match"}'), 1);
});
