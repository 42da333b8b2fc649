import assert from "node:assert/strict";
import { createServer } from "node:net";
import { describe, test } from "node:test";
import { runGuide } from "./support/guide.mjs";
import { assertProblem, freePorts, sharedAll, startService } from "./support/service.mjs";

const brainThat = (behavior) => ({
  actions: [{ name: "act", behavior, effects: { done: true } }],
  goals: [{ name: "goal", conditions: { done: true } }],
});

const matchWith = (brain) => ({
  pace: "instant",
  seed: 1,
  rounds: [{ type: "domination", seconds: 20 }],
  teams: [{}, { brain }],
});

describe("a team's brain", () => {
  const all = sharedAll();
  const create = async (brain) =>
    (await all.match.post("/v1/matches", matchWith(brain), { status: 201 })).body;

  test("can be compared with another as the manual shows", async () => {
    await runGuide("docs/brains.md", all);
    const { body } = await all.match.get("/v1/players/bot:berserker:6", { status: 200 });
    assert.equal(body.name, "Bot berserker, skill 6");
  });

  test("is copied into the match, whose replay verifies after the domain is gone", async () => {
    await all.ai.put("/v1/domains/statue", brainThat("wait"));
    const match = await create("statue");
    assert.equal(match.teams[1].brain, "statue");
    assert.equal(match.rounds[0].standings.find((side) => side.team === 1).score.captures, 0);

    await all.ai.delete("/v1/domains/statue");
    const replay = await all.match.get(`/v1/matches/${match.id}/replay`, { status: 200 });
    const { body } = await all.match.post("/v1/replays/verify", replay.bytes, { status: 200 });
    assert.deepEqual([body.verified, body.hash], [true, match.hash]);
  });

  test("plays as the built-in one does when it is a stored copy of that", async () => {
    const { body } = await all.ai.get("/v1/domains/arena", { status: 200 });
    const { state, ranges, actions, goals } = body;
    await all.ai.put("/v1/domains/twin", { state, ranges, actions, goals });
    assert.equal((await create("twin")).hash, (await create("arena")).hash);
  });

  test("is refused, with the nearest name, when it is unknown or unfit", async () => {
    await all.ai.put("/v1/domains/dancer", brainThat("fihgt"));
    const pointer = "/teams/1/brain";
    assertProblem(await all.match.post("/v1/matches", matchWith("dancer")), 422, {
      pointer,
      detail: /Did you mean "fight"/,
    });
    assertProblem(await all.match.post("/v1/matches", matchWith("camp")), 422, {
      pointer,
      detail: /^The domain "camp" is not a brain for the arena/,
    });
    assertProblem(await all.match.post("/v1/matches", matchWith("danser")), 422, {
      pointer,
      detail: /no domain "danser".*"dancer"/,
    });
  });
});

test("with the AI service down or stuck, only a match that names a stored brain fails", async (t) => {
  const port = await freePorts(1);
  const match = await startService(t, "match", {
    args: ["--brains-url", `http://127.0.0.1:${port}`],
  });
  const assertOnlyThatFails = async (detail) => {
    assertProblem(await match.post("/v1/matches", matchWith("statue")), 503, { detail });
    await match.post("/v1/matches", matchWith("arena"), { status: 201 });
  };
  await assertOnlyThatFails(/"statue".*AI service.*connect/);

  const stuck = createServer((socket) => socket.resume());
  t.after(() => stuck.close());
  await new Promise((resolve) => stuck.listen(port, "127.0.0.1", resolve));
  await assertOnlyThatFails(/Timeout/);
});
