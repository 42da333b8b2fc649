import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BINARY, read } from "./support/matches.mjs";
import { framesOf, sectionsOf } from "./support/replay.mjs";
import {
  assertProblem,
  limitFiles,
  sharedService,
  startService,
  until,
} from "./support/service.mjs";
import {
  act,
  aimAt,
  createSession,
  hitTargets,
  PATIENT,
  trainerWithGuests,
  untilOver,
  untilTarget,
  viewOf,
} from "./support/sessions.mjs";

const STILL = { yaw: 0, pitch: 0 };
const ofType = (wanted) => (message) => message.type === wanted;

describe("a trainer with no key", () => {
  const trainer = sharedService("trainer");

  test("an empty request starts a session for the local trainee", async () => {
    const session = await createSession(trainer, {});
    const { state, mode, trainee, seed, ranked } = session;
    assert.deepEqual(
      [state, mode, trainee, seed, ranked],
      ["running", "multi", "@local", null, true],
    );
    await untilTarget(await trainer.stream(`${session.path}/stream`));
    await act(trainer, session, "end");
  });

  test("a difficulty picks among the built-in modes", async () => {
    for (const { name, builtin } of (await read(trainer, "/v1/modes")).items) {
      for (const difficulty of builtin ? ["easy", "normal", "hard"] : []) {
        const session = await createSession(trainer, { mode: name, difficulty, paused: true });
        const family = name.replace(/_(easy|hard)$/, "");
        assert.equal(session.mode, difficulty === "normal" ? family : `${family}_${difficulty}`);
        await act(trainer, session, "end");
      }
    }
  });

  test("a bad request points at its cause", async () => {
    for (const [request, pointer, detail] of [
      [{ mode: "singel" }, "/mode", /single/],
      [{ mode: PATIENT, difficulty: "hard" }, "/difficulty", /built-in/],
      [{ song: "none" }, "/song", /no song/],
      [{ song: "none", tempo: 90 }, "/tempo", /tempo or a song/],
      [{ onsets: {} }, "/onsets", /song/],
      [{ seconds: 3601 }, "/seconds", /3600/],
    ]) {
      assertProblem(await trainer.post("/v1/sessions", request), 422, { pointer, detail });
    }
  });

  test("a retried creation gives one session", async () => {
    const options = { status: 201, headers: { "idempotency-key": "once" } };
    const create = () => trainer.post("/v1/sessions", { mode: "grid_hard" }, options);
    const [first, second] = await Promise.all([create(), create()]);
    assert.equal(first.body.id, second.body.id);
    assert.equal(
      (await read(trainer, "/v1/sessions?mode=grid_hard&state=running")).items.length,
      1,
    );
    await act(trainer, { path: first.headers.location }, "end");
    await until(
      "no room to be left",
      async () => !(await trainer.metric('fracas_rooms{kind="session"}')),
    );
  });

  test("a shot on the stream is judged once, and spectators see it", async () => {
    const session = await createSession(trainer);
    const player = await trainer.stream(`${session.path}/stream`);
    const spectator = await trainer.stream(`${session.path}/stream`);
    const target = await untilTarget(player);
    const batch = {
      type: "input",
      seq: 1,
      samples: [{ ...aimAt(session.setup, target), shot: true }],
    };
    player.send(batch);
    player.send(batch);
    const [ack, again] = [await player.next(ofType("ack")), await player.next(ofType("ack"))];
    assert.ok(ack.accepted === 1 && ack.score >= 200);
    assert.deepEqual([again.repeated, again.accepted, again.score], [true, 0, ack.score]);

    const result = await act(trainer, session, "end");
    assert.deepEqual([result.stats.score, result.stats.shots, result.seq], [ack.score, 1, 1]);
    assert.equal(result.unranked.reason, "ended_early");
    assert.equal((await spectator.ended()).reason, "aborted");
    const view = viewOf(spectator);
    assert.deepEqual([view.session.state, view.session.score], ["aborted", ack.score]);
    const shot = view.events.find(({ name }) => name === "shot");
    assert.deepEqual([shot.target, shot.points, shot.x], [target.id, ack.score, target.x]);

    const latecomer = await trainer.stream(`${session.path}/stream`);
    await latecomer.ended();
    assert.deepEqual(viewOf(latecomer).session, view.session);
  });

  test("the course in the frames is the one that is judged", async () => {
    const activation = { renew: false, min_speed: 3000, max_speed: 3000 };
    const mode = { base: "track", activation, target: { radius: 10, health: 100000 } };
    const session = await createSession(trainer, { mode });
    const stream = await trainer.stream(`${session.path}/stream`);
    const target = await untilTarget(stream);
    await until("a few bounces", () => viewOf(stream).session.time > 1.5);
    let seq = 0;
    const { stats } = await until("a batch to arrive in time", async () => {
      const { time } = await read(trainer, session.path);
      const samples = Array.from({ length: 51 }, (_, i) => {
        const at = time - 0.1 + i * 0.002;
        return { at, ...aimAt(session.setup, target, at), beam: i < 50 };
      });
      const ack = await act(trainer, session, "inputs", { seq: ++seq, samples });
      return ack.accepted > 1 && act(trainer, session, "end");
    });
    assert.equal(stats.tracking_accuracy, 1);
  });

  test("bad input is refused alike on the stream and by REST, and changes nothing", async () => {
    const session = await createSession(trainer, { mode: PATIENT, paused: true });
    const stream = await trainer.stream(`${session.path}/stream`);
    for (const [batch, status, pointer] of [
      ["{", 400, ""],
      [{ samples: [] }, 422, "/seq"],
      [{ seq: 1, samples: [{ yaw: 0, pitch: 91 }] }, 422, "/samples/0/pitch"],
      [
        {
          seq: 1,
          samples: [
            { ...STILL, at: 2 },
            { ...STILL, at: 1 },
          ],
        },
        422,
        "/samples/1/at",
      ],
      [{ seq: 1, samples: Array(201).fill(STILL) }, 422, "/samples"],
    ]) {
      stream.send(batch);
      const refusal = await stream.next(ofType("problem"));
      assert.deepEqual([refusal.status, refusal.pointer], [status, pointer]);
      assertProblem(await trainer.post(`${session.path}/inputs`, batch), status);
    }
    const full = (seq) => ({ seq, samples: Array(200).fill(STILL) });
    for (let seq = 1; seq <= 5; seq++) {
      assert.equal((await act(trainer, session, "inputs", full(seq))).repeated, false);
    }
    assertProblem(await trainer.post(`${session.path}/inputs`, full(6)), 429);
    await act(trainer, session, "end");
    assertProblem(await trainer.post(`${session.path}/inputs`, full(7)), 409);
    assert.equal(viewOf(stream).session.shots, 0);
  });

  test("a pause stops the clock", async () => {
    const session = await createSession(trainer, { mode: "cluster", countdown: 3, paused: true });
    assert.deepEqual([session.state, session.time], ["paused", -3]);
    const stream = await trainer.stream(`${session.path}/stream`);
    assert.deepEqual((await act(trainer, session, "resume")).state, "running");
    await until("the clock to run", () => viewOf(stream).session?.time > -3);
    const { time } = await act(trainer, session, "pause");
    await until("a paused frame", () => viewOf(stream).session.state === "paused");
    const seen = stream.messages.length;
    await until("more frames", () => stream.messages.length > seen + 3);
    assert.equal(viewOf(stream).session.time, time);
    const { items } = await read(trainer, "/v1/sessions?state=paused&mode=cluster");
    assert.deepEqual(
      items.map((item) => [item.id, item.time]),
      [[session.id, time]],
    );
    assert.equal((await act(trainer, session, "end")).time, time);
    assertProblem(await trainer.post(`${session.path}/resume`), 409);
  });

  test("the areas are shown as text, and to a debugger in either form", async () => {
    const session = await createSession(trainer);
    const plain = await trainer.stream(`${session.path}/stream`);
    await untilTarget(plain);
    const { rows, columns } = session.setup.layout;
    const { text } = await trainer.get(`${session.path}/areas`, { status: 200 });
    const cells = text.trim().split(/\s+/);
    assert.equal(cells.length, rows * columns);

    const json = await trainer.stream(`${session.path}/stream?debug=true`);
    const debug = await json.next(ofType("debug"));
    assert.equal(debug.areas.join("").indexOf("A"), cells.indexOf("A"));
    assert.equal(debug.values.length, 25);
    assert.equal(viewOf(json).targets.length, 1);
    const binary = await trainer.stream(`${session.path}/stream?debug=true`, BINARY);
    const tagged = await binary.next((message) => message[0] === 4);
    assert.deepEqual(JSON.parse(tagged.subarray(1)).areas, debug.areas);
    assert.ok(!plain.messages.some(ofType("debug")));
    await act(trainer, session, "end");
    assertProblem(await trainer.get(`${session.path}/areas`), 409);
  });

  test("a replay has frames, and gives the same score", async () => {
    const session = await createSession(trainer, { mode: PATIENT, seed: 9, learning: true });
    assert.equal(session.unranked.reason, "chosen_seed");
    await hitTargets(trainer, session, 3);
    assertProblem(await trainer.get(`${session.path}/replay`), 409);
    const { stats, seed } = await act(trainer, session, "end");
    const verdict = await act(trainer, session, "verify");
    assert.deepEqual(
      [verdict.verified, verdict.score, stats.hits, seed],
      [true, stats.score, 3, 9],
    );
    const { bytes } = await trainer.get(`${session.path}/replay`, { status: 200 });
    assert.equal(bytes.toString("ascii", 0, 8), "FRACASTR");
    assert.equal(JSON.parse(sectionsOf(bytes).SETP).seed, 9);
    assert.ok(framesOf(bytes).length > 3);
  });

  test("a session that nobody plays finishes unranked", async () => {
    const session = await createSession(trainer, { seconds: 1 });
    const stream = await trainer.stream(`${session.path}/stream`);
    assert.equal((await stream.ended()).reason, "finished");
    const { state, abort_reason, time, unranked } = await read(trainer, session.path);
    assert.deepEqual(
      [state, abort_reason, time, unranked.reason],
      ["finished", null, 1, "not_played"],
    );
  });

  test("a slowed clock shows in the frames and the result", async () => {
    const session = await createSession(trainer);
    const stream = await trainer.stream(`${session.path}/stream`);
    let seq = 0;
    await until("the clock to be noticed", async () => {
      const { time, unranked } = await read(trainer, session.path);
      stream.send({ seq: ++seq, samples: [{ ...STILL, at: time / 2 }] });
      await stream.next(ofType("ack"));
      return unranked;
    });
    assert.match((await act(trainer, session, "end")).unranked.detail, /slower/);
    await stream.ended();
    assert.equal(viewOf(stream).session.unranked, "slow_clock");
  });
});

test("only its owner may change a session, within a quota", async (t) => {
  const args = ["--max-player-rooms", 1];
  const { trainer, guests } = await trainerWithGuests(t, 2, { args });
  const [owner, other] = guests;
  const anyone = trainer.as(null);
  assertProblem(await anyone.post("/v1/sessions", {}), 401);
  const session = await createSession(owner);
  assert.equal(session.trainee, owner.id);
  assertProblem(await owner.post("/v1/sessions", {}), 429, { limit: "max-player-rooms" });
  for (const action of ["pause", "resume", "end", "inputs", "verify"]) {
    assertProblem(await other.post(`${session.path}/${action}`, {}), 403);
    assertProblem(await anyone.post(`${session.path}/${action}`, {}), 401);
  }

  const answerTo = async (client) => {
    const ticket = client && (await client.post("/stream-tickets")).body.ticket;
    const stream = await anyone.stream(
      `${session.path}/stream${ticket ? `?ticket=${ticket}` : ""}`,
    );
    stream.send({ seq: 1, samples: [STILL] });
    return stream.next(({ type }) => type === "ack" || type === "problem");
  };
  assert.equal((await answerTo(null)).status, 403);
  assert.equal((await answerTo(other)).status, 403);
  assert.equal((await answerTo(owner)).accepted, 1);

  await act(owner, session, "end");
  assertProblem(await other.post(`${session.path}/end`), 403);
  await createSession(owner);
});

test("an abandoned session is freed, though it is watched", async (t) => {
  const trainer = await startService(t, "trainer", { args: ["--session-idle-seconds", 1] });
  const session = await createSession(trainer, { paused: true });
  await trainer.stream(`${session.path}/stream`);
  assert.equal((await untilOver(trainer, session)).abort_reason, "abandoned");
  assert.equal(await trainer.metric('fracas_rooms{kind="session"}'), 0);
});

test("a stop keeps what was played, and a crash leaves no session live", async (t) => {
  const trainer = await startService(t, "trainer");
  const stopped = await createSession(trainer);
  await hitTargets(trainer, stopped, 1);
  await trainer.restart();
  const kept = await read(trainer, stopped.path);
  assert.deepEqual([kept.state, kept.abort_reason, kept.stats.hits], ["aborted", "shutdown", 1]);
  assert.ok((await act(trainer, stopped, "verify")).verified);

  const crashed = await createSession(trainer);
  await trainer.kill();
  await trainer.start();
  assert.equal((await read(trainer, crashed.path)).abort_reason, "crash");
  assertProblem(await trainer.get(`${crashed.path}/replay`), 409, { detail: /crash/ });
  assertProblem(await trainer.refusedStream(`${crashed.path}/stream`), 409);
});

test("nobody hears of a result before it is stored, and it counts once", async (t) => {
  const trainer = await startService(t, "trainer");
  const session = await createSession(trainer);
  await hitTargets(trainer, session, 1);
  const stream = await trainer.stream(`${session.path}/stream`);
  await stream.next();
  limitFiles(trainer, 0);
  assertProblem(await trainer.post(`${session.path}/end`), 503);
  assertProblem(await trainer.post("/v1/sessions", {}), 503);
  assert.deepEqual([viewOf(stream).session.state, stream.closeCode], ["running", null]);

  limitFiles(trainer, "unlimited");
  await stream.ended();
  const [first, second] = await Promise.all([1, 2].map(() => act(trainer, session, "end")));
  assert.deepEqual(first, second);
  const totals = await read(trainer, "/v1/trainees/me");
  assert.deepEqual([totals.sessions, totals.stats], [1, first.stats]);
});
