import assert from "node:assert/strict";
import { test } from "node:test";
import { namesIn, read } from "./support/matches.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";
import {
  act,
  createSession,
  hitTargets,
  PATIENT,
  trainerWithGuests,
  untilOver,
} from "./support/sessions.mjs";

const storeMode = (client, name, changes) =>
  client.post("/v1/modes", { ...PATIENT, name, ...changes }, { status: 201 });
const isBlank = ({ values }) => values.flat().every((value) => value === 0);

/** Rows of cells, by RFC 4180. */
function parseCsv(text) {
  const rows = [[]];
  for (const [, quoted, plain, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r]*))(,|\r\n)/gy)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== ",") rows.push([]);
  }
  return rows.slice(0, -1);
}

test("comparable, ranked runs share a board", async (t) => {
  const { trainer, guests } = await trainerWithGuests(t, 2);
  const [ada, bob] = guests;
  await storeMode(trainer, "short", { seconds: 6 });
  const play = async (client, hits, request) => {
    const session = await createSession(client, { mode: "short", ...request });
    await act(client, session, "inputs", { seq: 1, samples: [{ yaw: 0, pitch: 0 }] });
    await hitTargets(client, session, hits);
    await until("the session to be heard from", async () => {
      const { seq, time } = await read(trainer, session.path);
      return (
        time > 0 &&
        act(client, session, "inputs", { seq: seq + 1, samples: [{ yaw: 0, pitch: 0 }] })
      );
    });
    return untilOver(trainer, session);
  };
  const [good, poor, seeded, faster, steered] = await Promise.all([
    play(ada, 1, { name: "Ada" }),
    play(bob, 0, { name: "Bob" }),
    play(bob, 2, { name: "Bob", seed: 1 }),
    play(bob, 0, { name: "Bob", tempo: 200 }),
    play(ada, 0, { name: "Ada", learning: true }),
  ]);
  const worse = await play(ada, 0, {});
  assert.deepEqual([good.rank, good.personal_best, seeded.rank], [1, true, null]);
  assert.deepEqual([worse.name, worse.rank, worse.personal_best], ["Ada", 1, false]);
  assert.equal(new Set([good, poor, seeded, worse].map(({ board }) => board)).size, 1);

  const anyone = trainer.as(null);
  const boardsOf = async (query) =>
    (await read(anyone, `/v1/high-scores?${query}`)).items.map(({ id, players }) => [id, players]);
  assert.deepEqual(await boardsOf("mode=short&standard=true&learning=false"), [[good.board, 2]]);
  assert.deepEqual(await boardsOf("standard=false"), [[faster.board, 1]]);
  assert.deepEqual(await boardsOf("learning=true"), [[steered.board, 1]]);
  assert.deepEqual(await boardsOf("difficulty=hard"), []);

  const { items } = await read(anyone, `/v1/high-scores/${good.board}?around=${bob.id}`);
  assert.deepEqual(
    items.map(({ player, score, rank, session }) => [player, score, rank, session]),
    [
      [ada.id, good.stats.score, 1, good.id],
      [bob.id, 0, 2, poor.id],
    ],
  );
  assert.deepEqual(await namesIn(anyone, `/v1/high-scores/${good.board}`), ["Ada", "Bob"]);
  const bests = (await read(ada, "/v1/trainees/me/bests")).items;
  assert.deepEqual(bests.map(({ session }) => session).sort(), [good.id, steered.id].sort());
  const history = await read(anyone, `/v1/trainees/${ada.id}/history?board=${good.board}`);
  assert.deepEqual(
    history.items.map(({ id }) => id),
    [worse.id, good.id],
  );
  assert.deepEqual((await read(anyone, "/v1/high-scores/short")).items, items);
  assert.deepEqual(await namesIn(anyone, "/v1/high-scores/single_hard"), []);
  assert.equal(
    (await read(anyone, "/v1/high-scores/short?learning=true")).items[0].session,
    steered.id,
  );
  assertProblem(await anyone.get("/v1/high-scores/shirt"), 404, { detail: /short/ });

  const easier = { ...PATIENT, seconds: 6, target: { lifespan: 0, radius: 100 } };
  await trainer.put("/v1/modes/short", easier, { status: 200 });
  assert.notEqual((await createSession(trainer, { mode: "short" })).board, good.board);
  assert.deepEqual(await namesIn(anyone, "/v1/high-scores/short"), []);
});

test("totals and history cover the sessions that are over", async (t) => {
  const trainer = await startService(t, "trainer");
  assertProblem(await trainer.get("/v1/trainees/me"), 404);
  await storeMode(trainer, "calm");
  const results = [];
  for (const [mode, hits] of [
    ["calm", 2],
    [PATIENT, 1],
    ["calm", 1],
  ]) {
    const session = await createSession(trainer, { mode });
    await hitTargets(trainer, session, hits);
    results.unshift(await act(trainer, session, "end"));
  }
  await createSession(trainer);

  const { sessions, stats, modes } = await read(trainer, "/v1/trainees/@local");
  assert.deepEqual(
    [sessions, stats.hits, stats.best_streak, modes],
    [3, 4, 2, ["@inline", "calm"]],
  );
  assert.equal(
    stats.score,
    results.reduce((sum, result) => sum + result.stats.score, 0),
  );
  assert.equal(
    stats.heat_map.hits.flat().reduce((sum, hits) => sum + hits),
    4,
  );
  assert.equal((await read(trainer, "/v1/trainees/me?mode=calm")).stats.hits, 3);

  const first = await read(trainer, "/v1/trainees/me/history?limit=2");
  const rest = await read(trainer, `/v1/trainees/me/history?limit=2&cursor=${first.next}`);
  const summary = ({ id, stats }) => ({ id, stats });
  assert.deepEqual([...first.items, ...rest.items].map(summary), results.map(summary));
  assert.equal(rest.next, null);
  assert.deepEqual(await namesIn(trainer, "/v1/trainees"), ["Guest"]);
});

test("a name stays text in the CSV", async (t) => {
  const trainer = await startService(t, "trainer");
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "'quoted"];
  const plain = ['Ann "Ace", Jr.', "Zoë 🎯 玩家"];
  for (const name of [...formulas, ...plain]) {
    const { id } = await act(trainer, await createSession(trainer, { name }), "end");
    const { text } = await trainer.get("/v1/trainees/me/history.csv", { status: 200 });
    assert.equal(text[0], "\uFEFF");
    const [headings, ...rows] = parseCsv(text.slice(1));
    assert.ok(rows.every((row) => row.length === headings.length));
    const cell = (heading) => rows[0][headings.indexOf(heading)];
    assert.equal(cell("name"), formulas.includes(name) ? `'${name}` : name);
    assert.deepEqual(["session", "trainee", "score", "accuracy"].map(cell), [
      id,
      "'@local",
      "0",
      "",
    ]);
  }
});

test("a Q-table learns without steering, carries over, and is its owner's to reset", async (t) => {
  const { trainer, guests } = await trainerWithGuests(t, 2);
  const [owner, other] = guests;
  await storeMode(trainer, "fleeting", { target: { lifespan: 0.1 }, deactivation: {} });
  const path = `/v1/trainees/${owner.id}/learning/fleeting`;
  const missSome = async () => {
    const session = await createSession(owner, { mode: "fleeting" });
    await until("a miss", async () => (await read(trainer, session.path)).stats.targets > 0);
    await act(owner, session, "inputs", { seq: 1, samples: [{ yaw: 0, pitch: 0 }] });
    return session;
  };

  await act(owner, await missSome(), "end");
  const learnt = await read(owner, path);
  assert.ok(learnt.sessions === 1 && !isBlank(learnt));
  assert.ok(isBlank(await read(owner, "/v1/trainees/me/learning/Charged-Track")));
  assertProblem(await owner.get("/v1/trainees/me/learning/fleating"), 404, { detail: /fleeting/ });

  const next = await createSession(owner, { mode: "fleeting", paused: true });
  const stream = await owner.stream(`${next.path}/stream?debug=true`);
  const { region, values } = await stream.next(({ type }) => type === "debug");
  assert.ok(values.every((value, i) => Math.abs(value - learnt.values[region][i]) < 1e-4));
  await act(owner, next, "end");
  assertProblem(await other.delete(path), 403);
  assertProblem(await trainer.as(null).get("/v1/trainees/me"), 401);
  assert.deepEqual(await read(owner, path), learnt);

  const overtaken = await missSome();
  await owner.delete(path, { status: 204 });
  await act(owner, overtaken, "end");
  const reset = await read(owner, path);
  assert.ok(reset.sessions === 0 && isBlank(reset));
});
