import assert from "node:assert/strict";
import { test } from "node:test";
import { createMatch, ENDLESS, playMatch, roundsOf } from "./support/matches.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";

const CROWDED = { ...ENDLESS, teams: ["Red", "Blue"].map((name) => ({ name, bots: 32 })) };
const FULL = { limit: "max-tick-percent", detail: /The limit is 1 \(--max-tick-percent\)/ };

test("a service whose ticks are full refuses new matches and spectators, until it has time again", async (t) => {
  const service = await startService(t, "match", { args: ["--max-tick-percent", 1] });
  const first = await createMatch(service, CROWDED);
  const live = [first.id];

  // The load wavers, so each refusal is waited for while more matches are let in.
  async function create() {
    const reply = await service.post("/v1/matches", CROWDED);
    if (reply.status === 201) {
      live.push(reply.body.id);
    }
    return reply;
  }
  const refusal = await until("a match to be refused", async () => {
    const reply = await create();
    return reply.status !== 201 && reply;
  });
  assertProblem(refusal, 503, FULL);
  assert.ok(refusal.headers["retry-after"]);

  const spectatorRefusal = await until("a spectator to be refused", async () => {
    await create();
    return service.refusedStream(`${first.path}/stream`).catch(() => null);
  });
  assertProblem(spectatorRefusal, 503, FULL);
  assert.ok((await service.metric("fracas_tick_load")) > 0);

  const { token } = (await service.post("/v1/players", { name: "Ada" }, { status: 201 })).body;
  const stream = await service.as(token).stream(`${first.path}/stream`);
  assert.equal((await stream.next()).type, "keyframe");
  assert.equal((await stream.next()).type, "delta");
  assert.equal((await playMatch(service, roundsOf(1))).state, "finished");

  for (const id of live) {
    await service.delete(`/v1/matches/${id}`);
  }
  await until("a match to be let in", async () => (await create()).status === 201);
});
