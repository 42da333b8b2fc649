// How events and directives travel: access, order, retries and streams.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { BINARY, createMatch, ENDLESS, follow, read } from "./support/matches.mjs";
import { SCRIPTS } from "./support/report-scripts.mjs";
import {
  clock,
  END,
  kill,
  numbered,
  outcomeOf,
  START,
  startReport,
  typesOf,
} from "./support/reports.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";

const DIRECTIVE_TAG = 4;
const FAST_LIGHTS = {
  type: "red_light_green_light",
  seconds: 3600,
  settings: { green_seconds: 0.5, red_seconds: 0.5, variation: 0 },
};

function directivesOf(stream) {
  const decode = (message) =>
    message[0] === DIRECTIVE_TAG ? JSON.parse(message.subarray(1)) : message;
  return stream.messages.map((message) => decode(message).directive).filter(Boolean);
}

function seededChance(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

describe("the events of a reported match", () => {
  const service = sharedService("match", { key: "a-key-for-this-test-only" });

  test("take its own token or the key, and the token is good for nothing else", async () => {
    const [match, other] = [
      await startReport(service, ["race"]),
      await startReport(service, ["race"]),
    ];
    const player = (await service.post("/v1/players", { name: "Nova" })).body.token;
    const batch = { events: numbered([START]) };
    assertProblem(await match.post(batch, { token: null }), 401);
    assertProblem(await match.post(batch, { token: `${match.token}x` }), 401);
    assertProblem(await match.post(batch, { token: other.token }), 403);
    assertProblem(await match.post(batch, { token: player }), 403);
    assertProblem(await service.as(match.token).delete(match.path), 403);
    assertProblem(await service.as(match.token).post("/v1/matches", {}), 403);
    assert.equal((await match.read()).seq, 0);
    await match.post(batch, { status: 200 });
    await other.post(batch, { token: service.token, status: 200 });
    for (const path of [match.path, `${match.path}/setup`, "/v1/matches"]) {
      assert.ok(!(await service.get(path)).text.includes(match.token));
    }
  });

  test("refuse a gap by naming the number that is expected", async () => {
    const match = await startReport(service, ["race"]);
    await match.send(START);
    assertProblem(await match.post({ events: numbered([clock(1)], 3) }), 409, {
      pointer: "/events/0/seq",
      detail: /Expected seq 2/,
      expected_seq: 2,
    });
    const inner = [...numbered([clock(1)], 2), ...numbered([clock(2)], 4)];
    assertProblem(await match.post({ events: inner }), 409, { expected_seq: 3 });
    assertProblem(await match.attempt(START), 409, { expected_seq: undefined });
    assert.equal((await match.read()).seq, 1);
  });

  test("change nothing when repeated, even with other contents or after the end", async () => {
    const match = await startReport(service, ["glitter_pig"]);
    const events = numbered([START, { at: 1, type: "pickup", player: "p1" }, clock(90)]);
    const first = await match.post({ events: events.slice(0, 2) });
    const before = await match.read();
    assert.equal((await match.post({ events: events.slice(0, 2) })).text, first.text);
    await match.post({ events: numbered([kill(5, "p2", "p1")], 2) }, { status: 200 });
    assert.deepEqual(await match.read(), before);

    const last = await match.post({ events: events.slice(1) }, { status: 200 });
    assert.equal((await match.post({ events: events.slice(1) })).text, last.text);
    assertProblem(await match.post({ events: numbered([END], 4) }), 409, { detail: /finished/ });
  });

  test("count as a whole batch or not at all", async () => {
    const match = await startReport(service, ["glitter_pig", "race"]);
    const stream = await service.stream(`${match.path}/stream?after=0`);
    const before = await match.read();
    const good = [START, { at: 2, type: "pickup", player: "p1" }, END, START, clock(5)];
    for (const [bad, member, detail] of [
      [kill(6, "p1", "p22"), "victim", /Did you mean "p2"/],
      [clock(4), "at", /backward/],
      [{ type: "checkpont", player: "p1" }, "type", /checkpoint/],
      [{ type: "checkpoint", player: "p1", marker: 8 }, "marker", /0 to 7/],
      [{ type: "join", player: "p9", team: "Rod" }, "team", /Red/],
      [{ type: "kill", victin: "p1" }, "victin", /victim/],
    ]) {
      const pointer = `/events/5/${member}`;
      assertProblem(await match.attempt(...good, bad), 422, { pointer, detail });
      assert.deepEqual([await match.read(), await match.directives()], [before, []]);
    }
    await match.send(...good, END);
    await stream.ended();
    assert.deepEqual(directivesOf(stream), await match.directives());
  });

  test("that are sent at once each count once", async () => {
    const match = await startReport(service, ["team_deathmatch"]);
    const events = numbered([START, ...Array(20).fill(kill(1, "p1", "p2"))]);
    const insist = (event) =>
      until("its turn", async () => (await match.post({ events: [event] })).status === 200);
    await Promise.all([...events, ...events].reverse().map(insist));
    const { seq, players } = await match.read();
    assert.deepEqual([seq, players[0].kills], [21, 20]);
  });

  test("that race an abort are either kept or refused", async () => {
    for (let turn = 0; turn < 8; turn++) {
      const match = await startReport(service, ["team_deathmatch"]);
      const events = numbered([START, ...Array(7).fill(kill(1, "p1", "p2")), END]);
      const calls = events.map(
        (_, index) => () => match.post({ events: events.slice(0, index + 1) }),
      );
      calls.splice(turn, 0, () => service.delete(match.path));
      const replies = await Promise.all(calls.map((call) => call()));
      const [abort] = replies.splice(turn, 1);
      const after = await match.read();
      assert.equal(after.state, abort.status === 200 ? "aborted" : "finished");
      for (const [index, { status }] of replies.entries()) {
        assert.equal(status, index < after.seq ? 200 : 409);
      }
      assert.equal(after.players[0].kills, Math.min(Math.max(after.seq - 1, 0), 7));
    }
  });

  for (const usesAfter of [true, false]) {
    test(`lose nothing to dropped replies, ${usesAfter ? "with" : "without"} "after"`, async () => {
      const rounds = Object.entries(SCRIPTS).map(([type, { round }]) => ({ type, ...round }));
      const calm = await startReport(service, rounds);
      const script = [];
      for (const { events } of Object.values(SCRIPTS)) {
        const rest = events((await calm.send(START)).directives);
        await calm.send(...rest);
        script.push(START, ...rest);
      }

      const chance = seededChance(usesAfter ? 12345 : 54321);
      const lossy = await startReport(service, rounds);
      const heard = [];
      for (let unanswered = numbered(script); unanswered.length > 0; ) {
        const events = unanswered.slice(0, 1 + Math.floor(chance() * 5));
        const after = usesAfter ? heard.length : undefined;
        const { body } = await lossy.post({ events, after }, { status: 200 });
        if (chance() < 0.5) {
          heard.push(...body.directives.filter(({ number }) => usesAfter || number > heard.length));
          unanswered = unanswered.filter(({ seq }) => seq > body.seq);
        }
      }
      assert.deepEqual(heard, await calm.directives());
      assert.equal(heard.at(-1).type, "match_end");
      assert.deepEqual(outcomeOf(await lossy.read()), outcomeOf(await calm.read()));
    });
  }

  for (const [form, options] of Object.entries({ JSON: {}, binary: BINARY })) {
    test(`give each directive once to a ${form} stream, whenever it resumes`, async () => {
      const match = await startReport(service, [{ ...FAST_LIGHTS, seconds: 20 }]);
      let receipt = await match.send(START);
      const streams = [];
      for (let at = 1; at <= 21; at++) {
        const after = Math.max(receipt.last_directive - (at % 4), 0);
        const opening = service.stream(`${match.path}/stream?after=${after}`, options);
        receipt = at <= 20 ? await match.send(clock(at)) : receipt;
        streams.push([after, await opening]);
      }
      const all = await match.directives();
      for (const [after, stream] of streams) {
        assert.equal((await stream.ended()).reason, "finished");
        assert.ok(stream.messages[0].type === "keyframe" || stream.messages[0][0] === 1);
        assert.deepEqual(directivesOf(stream), all.slice(after));
      }
    });
  }

  test("reach a spectator as frames, with no directives", async () => {
    const match = await startReport(service, ["team_deathmatch"]);
    const stream = await service.as(null).stream(`${match.path}/stream`);
    assert.equal((await stream.next()).tables.round[0].phase, "lobby");
    await match.send(START, kill(1, "p1", "p2"));
    await stream.next(({ set }) => set?.events);
    await match.send(END);
    const { frames } = await follow(stream);
    const stored = await follow(await service.stream(`${match.path}/stream`));
    const { tables } = frames.at(-1);
    assert.deepEqual([tables.round[0].phase, tables.records[0].kills], ["finished", 1]);
    assert.deepEqual(stored.frames[0].tables, { ...tables, events: [] });
  });

  test("tell a spectator's feed who joins and leaves, but not who changes teams", async () => {
    const match = await startReport(service, ["team_deathmatch"]);
    const stream = await service.as(null).stream(`${match.path}/stream`);
    await match.send(
      { type: "join", player: "p5", team: "Red" },
      { type: "join", player: "p5", team: "Blue" },
      { type: "leave", player: "p1" },
    );
    const { set } = await stream.next((message) => message.set?.events);
    assert.deepEqual(
      set.events.map(({ name, player }) => [name, player]),
      [
        ["joined", 4],
        ["left", 0],
      ],
    );
    await stream.close();
  });

  test("give 1,000 directives at a time, and say how to get the rest", async () => {
    const match = await startReport(service, [FAST_LIGHTS]);
    const receipt = await match.send(START, clock(500));
    assert.deepEqual([receipt.directives.length, receipt.last_directive], [1000, 1001]);
    const { body } = await match.post({ events: [], after: 1000 });
    assert.deepEqual(
      body.directives,
      (await read(service, `${match.path}/directives?after=1000`)).items,
    );
    assert.deepEqual(typesOf(body.directives), ["green_light"]);
    const path = `${match.path}/stream?after=`;
    assertProblem(await service.refusedStream(`${path}0`), 409, { detail: /1000 directives/ });
    assertProblem(await service.refusedStream(`${path}1002`), 409, { detail: /is 1001/ });
    const stream = await service.stream(`${path}1`);
    await service.delete(match.path, { status: 200 });
    assert.equal((await stream.ended()).reason, "aborted");
    assert.equal(directivesOf(stream).length, 1000);
  });

  test("never tell a stream that missed directives that the match has finished", async () => {
    const match = await startReport(service, Array(6).fill(FAST_LIGHTS));
    const stream = await service.stream(`${match.path}/stream?after=0`);
    stream.pause();
    const receipt = await match.send(
      ...Array(6)
        .fill([START, clock(3600)])
        .flat(),
    );
    await match.read();
    stream.resume();
    const { reason } = await stream.ended();
    const isWhole = directivesOf(stream).length === receipt.last_directive;
    assert.equal(reason, isWhole ? "finished" : "too_slow");
  });

  test("are not for a hosted match, nor its routes for a reported one", async () => {
    const hosted = await createMatch(service, ENDLESS);
    const refusal = { detail: /match is hosted/ };
    assertProblem(await service.post(`${hosted.path}/events`, { events: [] }), 409, refusal);
    assertProblem(await service.get(`${hosted.path}/directives`), 409, refusal);
    assertProblem(await service.refusedStream(`${hosted.path}/stream?after=0`), 409, refusal);
    await service.delete(hosted.path, { status: 200 });
    assertProblem(await service.post("/v1/matches/none/events", { events: [] }), 404);

    const { path } = await startReport(service, ["race"]);
    const needsHosted = { detail: /needs a hosted one/ };
    assertProblem(await service.post(`${path}/pause`), 409, needsHosted);
    assertProblem(await service.post(`${path}/resume`), 409, needsHosted);
    assertProblem(await service.get(`${path}/players/0`), 409, needsHosted);
    assertProblem(await service.get(`${path}/replay`), 404, { detail: /reported match has no/ });
  });
});

test("a batch and a match take exactly as many events as their limits", async (t) => {
  const service = await startService(t, "match", { args: ["--max-events", 10_001] });
  const match = await startReport(service, ["race"]);
  const clocks = (count) => Array(count).fill(clock(0));
  assertProblem(await match.attempt(...clocks(10_001)), 422, { pointer: "/events" });
  await match.send(...clocks(10_000));
  assertProblem(await match.attempt(START, END), 422, { limit: "max-events" });
  assert.equal((await match.send(START)).seq, 10_001);
});
