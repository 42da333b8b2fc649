import assert from "node:assert/strict";
import { test } from "node:test";
import { createMatch, ENDLESS, playMatch, roundsOf } from "./support/matches.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";

const CROWDED = { ...ENDLESS, teams: ["Red", "Blue"].map((name) => ({ name, bots: 32 })) };
const FULL = { limit: "max-tick-percent", detail: /The limit is 1 \(--max-tick-percent\)/ };

test("a service whose ticks are full refuses new matches and spectators, until it has time again", async (t) => {
  const service = await startService(t, "match");
  const live = await Promise.all(Array.from({ length: 24 }, () => createMatch(service, CROWDED)));
  // Matches that are restored are let in whatever the load.
  await service.restart({ args: ["--max-tick-percent", 1] });
  await until("the ticks to be full", async () => {
    const isRestored = (await service.metric('fracas_rooms{kind="match"}')) === live.length;
    return isRestored && (await service.metric("fracas_tick_load")) > 0.012;
  });

  const refusal = await service.post("/v1/matches", CROWDED);
  assertProblem(refusal, 503, FULL);
  assert.ok(refusal.headers["retry-after"]);
  assertProblem(await service.refusedStream(`${live[0].path}/stream`), 503, FULL);

  const { token } = (await service.post("/v1/players", { name: "Ada" }, { status: 201 })).body;
  const stream = await service.as(token).stream(`${live[0].path}/stream`);
  assert.equal((await stream.next()).type, "keyframe");
  assert.equal((await stream.next()).type, "delta");
  assert.equal((await playMatch(service, roundsOf(1))).state, "finished");

  for (const { path } of live) {
    await service.delete(path);
  }
  await until("a match to be let in", async () => {
    return (await service.post("/v1/matches", CROWDED)).status === 201;
  });
});
