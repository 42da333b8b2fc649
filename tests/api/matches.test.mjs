import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  createMatch,
  ENDLESS,
  NO_WAITING,
  playMatch,
  read,
  replayOf,
  roundsOf,
  untilMatch,
  verify,
} from "./support/matches.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const column = (rows, name) => rows.map((row) => row[name]);
const times = (count, value) => Array(count).fill(value);

describe("creating a match", () => {
  const service = sharedService("match");

  test("an empty request starts Red against Blue in three rounds", async () => {
    const match = await createMatch(service, {});
    assert.equal(match.state, "running");
    assert.equal(match.phase, "countdown");
    assert.deepEqual(column(match.teams, "name"), ["Red", "Blue"]);
    assert.deepEqual(column(match.players, "team"), [0, 0, 0, 0, 1, 1, 1, 1]);
    assert.deepEqual(
      match.rounds.map(({ type, level, state }) => [type, level, state]),
      [
        ["domination", "foundry", "running"],
        ["glitter_pig", "garden", "pending"],
        ["team_deathmatch", "glacier", "pending"],
      ],
    );
    assert.notEqual((await createMatch(service, "")).seed, match.seed);
  });

  test("an instant match is answered with results that add up", async () => {
    const match = await playMatch(service, {
      seed: 7,
      name: "Final",
      teams: times(3, { bots: 2 }),
    });
    assert.deepEqual([match.state, match.name, match.has_replay], ["finished", "Final", true]);
    assert.ok(match.ended_at >= match.created_at);
    const sides = match.rounds.flatMap((round) => round.standings);
    for (const player of match.players) {
      const own = sides.filter((side) => side.players.includes(player.id));
      assert.equal(own.length, 3);
      assert.equal(player.points, own[0].points + own[1].points + own[2].points);
      assert.equal(match.standings.find(({ team }) => team === player.team).points, player.points);
    }
    for (const { standings } of [match, ...match.rounds]) {
      for (const { rank, points } of standings) {
        assert.equal(rank, 1 + standings.filter((other) => other.points > points).length);
      }
      assert.deepEqual(column(standings, "rank"), column(standings, "rank").sort());
    }
    assert.ok(match.rounds.every((round) => round.played > 0 && round.ended_by));
    assert.ok(match.players.some((player) => player.kills > 0));
    assert.deepEqual(await read(service, match.path), match);
  });

  test("one seed gives one hash and one replay at either pace", async () => {
    const request = { seed: 11, ...roundsOf(1, 0.5) };
    const instant = await playMatch(service, { ...request, name: "Another title" });
    const live = await createMatch(service, request);
    const finished = await untilMatch(service, live, ({ state }) => state === "finished");
    assert.equal(finished.hash, instant.hash);
    assert.deepEqual(finished.rounds, instant.rounds);
    assert.ok((await replayOf(service, live)).equals(await replayOf(service, instant)));
    assert.notEqual((await playMatch(service, { ...request, seed: 12 })).hash, instant.hash);
  });

  test("the request in a setup plays the same match again", async () => {
    const match = await playMatch(service, {
      kit: "Brawler",
      timing: { outro: 0.11 },
      rounds: [{ type: "Domination", seconds: 20.02, settings: { capture_seconds: 1 / 3 } }],
    });
    const setup = await read(service, `${match.path}/setup`);
    assert.deepEqual(Object.keys(setup.kits), ["brawler"]);
    const { id, builtin, round_types, ...foundry } = await read(service, "/v1/levels/foundry");
    assert.deepEqual(setup.levels, { foundry });
    assert.equal(setup.match.rounds[0].settings.capture_seconds, 1 / 3);
    assert.equal((await playMatch(service, setup.match)).hash, match.hash);
  });

  test("64 players, 16 teams and 32 rounds play, and one more of each is refused", async () => {
    const teams = times(16, { bots: 4 });
    const most = { teams, ...roundsOf(...times(32, 0.5)) };
    const match = await playMatch(service, most);
    assert.equal(new Set(column(match.players, "name")).size, 64);
    assert.deepEqual(column(match.rounds, "state"), times(32, "finished"));
    assert.equal(match.standings.length, 16);
    assert.ok((await verify(service, await replayOf(service, match))).verified);

    const refuse = async (change, pointer, detail) =>
      assertProblem(await service.post("/v1/matches", { ...most, ...change }), 422, {
        pointer,
        detail,
      });
    await refuse({ teams: [...teams.slice(1), { bots: 5 }] }, "/teams", /65 players.* 64/);
    await refuse({ teams: times(17, { bots: 1 }) }, "/teams", /at most 16/);
    await refuse(roundsOf(...times(33, 1)), "/rounds", /at most 32/);
    await refuse(roundsOf(3600, 3600, 3600, 3600, 1), "/rounds", /14400/);
  });

  test("a bad request is refused with its place and its cause", async () => {
    const cases = [
      [{ rounds: [{ type: "dominaton" }] }, "/rounds/0/type", /"domination"/],
      [{ rounds: [{ type: "domination", seconds: 0 }] }, "/rounds/0/seconds", /0/],
      [{ rounds: [] }, "/rounds", /at least 1/],
      [{ pase: "instant" }, "/pase", /"pace"/],
      [{ seed: 1.5 }, "/seed", /whole/],
      [{ teams: [{ name: "A" }, { name: "A" }] }, "/teams/1/name", /Two teams/],
      [{ teams: [{}, { skill: 11 }] }, "/teams/1/skill", /10/],
      [{ teams: [{}, { kit: "brawlr" }] }, "/teams/1/kit", /"brawler"/],
      [{ level: "gardn" }, "/level", /"garden"/],
      [[], "", /object/],
    ];
    for (const [request, pointer, detail] of cases) {
      assertProblem(await service.post("/v1/matches", request), 422, { pointer, detail });
    }
  });

  test("every route of a match says when there is none", async () => {
    const path = "/v1/matches/nothing";
    const replies = [
      ...["", "/setup", "/replay", "/players/0"].map((part) => service.get(path + part)),
      ...["/pause", "/resume"].map((part) => service.post(path + part)),
      service.delete(path),
      service.refusedStream(`${path}/stream`),
    ];
    for (const reply of await Promise.all(replies)) {
      assertProblem(reply, 404, { detail: /no match with the id "nothing"/ });
    }
  });
});

describe("steering a match", () => {
  const service = sharedService("match");
  const command = async (match, name, body) =>
    (await service.post(`${match.path}/${name}`, body, { status: 200 })).body;

  test("a pause stops the round's clock, and the replay of it all verifies", async () => {
    const match = await createMatch(service, roundsOf(0.1, 3600, 5));
    await untilMatch(service, match, ({ round }) => round === 1);
    const paused = await command(match, "pause");
    assert.deepEqual([paused.state, paused.pause_seconds_left], ["paused", 120]);
    const before = await untilMatch(service, match, (now) => now.elapsed > paused.elapsed + 0.2);
    const after = await untilMatch(service, match, (now) => now.elapsed > before.elapsed + 0.2);
    assert.equal(after.rounds[1].played, before.rounds[1].played);

    assert.equal((await command(match, "resume")).state, "running");
    await untilMatch(service, match, (now) => now.rounds[1].played > after.rounds[1].played);
    const { body: aborted } = await service.delete(match.path, { status: 200 });
    assert.deepEqual([aborted.state, aborted.abort_reason], ["aborted", "operator"]);
    assert.deepEqual(column(aborted.rounds, "state"), ["finished", "aborted", "skipped"]);
    assert.deepEqual(await read(service, match.path), aborted);
    assert.deepEqual(await verify(service, await replayOf(service, match)), {
      verified: true,
      hash: aborted.hash,
      recorded_hash: aborted.hash,
      problem: null,
    });
  });

  test("a pause ends by itself", async () => {
    const match = await createMatch(service, ENDLESS);
    assert.equal((await command(match, "pause", { seconds: 0.2 })).state, "paused");
    await untilMatch(service, match, ({ state }) => state === "running");
    assert.equal((await read(service, "/v1/matches?state=running")).items[0].id, match.id);
  });

  test("a command in the wrong state is a conflict that says why", async () => {
    const match = await createMatch(service, ENDLESS);
    const conflict = async (reply, detail) => assertProblem(await reply, 409, { detail });
    await conflict(service.post(`${match.path}/resume`), /not paused/);
    await conflict(service.get(`${match.path}/replay`), /still live/);
    assertProblem(await service.post(`${match.path}/pause`, { seconds: 601 }), 422);
    await command(match, "pause", { seconds: 600 });
    await conflict(service.post(`${match.path}/pause`), /already paused/);

    const aborts = await Promise.all(times(4, match.path).map((path) => service.delete(path)));
    assert.deepEqual(column(aborts, "status").sort(), [200, 409, 409, 409]);
    await conflict(service.post(`${match.path}/pause`), /already aborted/);
    await conflict(service.get(`${match.path}/players/0`), /already aborted/);
    await conflict(service.delete((await playMatch(service, roundsOf(1))).path), /finished/);
  });

  test("a live player can be inspected", async () => {
    const kit = await read(service, "/v1/kits/default");
    kit.effects.blessed = {
      endless: true,
      tags: ["status.blessed"],
      modifiers: [{ attribute: "speed", op: "multiply", value: 1.5 }],
    };
    kit.abilities.pray = { requires: ["status.cursed"], cooldown: 2 };
    await service.put("/v1/kits/holy", { ...kit, spawn_effects: ["blessed"] }, { status: 201 });
    const match = await createMatch(service, {
      timing: { countdown: 60 },
      teams: [{ bots: 1 }, { bots: 1, kit: "holy" }],
    });
    const player = await read(service, `${match.path}/players/1`);
    const named = (rows, wanted) => rows.find(({ name }) => name === wanted);
    assert.deepEqual([player.kit, player.alive, player.level], ["holy", true, 1]);
    assert.deepEqual(named(player.attributes, "speed"), {
      name: "speed",
      base: kit.attributes.speed.base,
      current: kit.attributes.speed.base * 1.5,
      scale: 1,
      modifiers: [{ effect: "blessed", op: "multiply", value: 1.5 }],
    });
    assert.equal(named(player.tags, "status.blessed").count, 1);
    assert.equal(named(player.effects, "blessed").seconds_left, null);
    const { slot, cooldown, cooldown_left, refusal } = named(player.abilities, "pray");
    assert.deepEqual([slot, cooldown, cooldown_left, refusal], [null, 2, 0, "missing_tag"]);
    assert.equal(named(player.abilities, kit.slots[0]).slot, 0);
    for (const seat of ["2", "-1", "one"]) {
      assertProblem(await service.get(`${match.path}/players/${seat}`), 404, { detail: /0 to 1/ });
    }
  });
});

test("matches are listed newest first, in pages, through every filter", async (t) => {
  const service = await startService(t, "match");
  const pig = { timing: NO_WAITING, rounds: [{ type: "glitter_pig", seconds: 1 }] };
  await playMatch(service, { name: "pig", ...pig, level: "garden" });
  await playMatch(service, { name: "two", ...roundsOf(1, 1) });
  const aborted = await createMatch(service, { name: "aborted", ...ENDLESS });
  const paused = await createMatch(service, { name: "paused", ...ENDLESS, level: "glacier" });
  const running = await createMatch(service, { name: "running", ...ENDLESS });
  await service.delete(aborted.path, { status: 200 });
  await service.post(`${paused.path}/pause`, { seconds: 600 }, { status: 200 });

  const expected = {
    "": ["running", "paused", "aborted", "two", "pig"],
    "state=paused": ["paused"],
    "state=running,Paused": ["running", "paused"],
    "state=lobby": [],
    "pace=instant": ["two", "pig"],
    "round_type=glitter-pig": ["pig"],
    "level=garden": ["two", "pig"],
    "level=foundry&round_type=team_deathmatch&pace=realtime&state=aborted,finished": ["aborted"],
  };
  for (const [filter, names] of Object.entries(expected)) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const page = await read(service, `/v1/matches?${filter}&limit=2&cursor=${cursor}`);
      items.push(...page.items);
      cursor = page.next;
    }
    assert.deepEqual(column(items, "name"), names, filter);
  }

  const { elapsed } = await untilMatch(service, running, (now) => now.elapsed > 0);
  assert.ok((await read(service, "/v1/matches")).items[0].elapsed >= elapsed);
  for (const parameter of ["state", "pace", "round_type", "level"]) {
    const reply = await service.get(`/v1/matches?${parameter}=nope`);
    assertProblem(reply, 422, { parameter, detail: /Did you mean/ });
  }
});

test("past the limit of live matches, a new one is refused and leaves no trace", async (t) => {
  const service = await startService(t, "match", { args: ["--max-matches", 2] });
  const first = await createMatch(service, ENDLESS);
  await createMatch(service, ENDLESS);
  assertProblem(await service.post("/v1/matches", ENDLESS), 503, { limit: "max-matches" });
  assert.equal((await read(service, "/v1/matches")).items.length, 2);
  await playMatch(service, roundsOf(1));
  await service.delete(first.path, { status: 200 });
  await createMatch(service, ENDLESS);
});

test("anyone may read and become a guest, and only the operator may change things", async (t) => {
  const service = await startService(t, "match", { key: "a-key-that-is-long-enough-to-use" });
  const match = await createMatch(service, ENDLESS);
  const anyone = service.as(null);
  for (const part of ["", "/setup", "/players/0"]) {
    await read(anyone, match.path + part);
  }
  const { body: guest, headers } = await anyone.post("/v1/players", { name: "Nova" });
  const player = service.as(guest.token);
  const { role, subject } = await read(player, "/service");
  assert.deepEqual([role, subject], ["player", guest.id]);

  const changes = [
    ["POST", "/v1/matches"],
    ["POST", `${match.path}/pause`],
    ["POST", `${match.path}/resume`],
    ["DELETE", match.path],
    ["POST", "/v1/replays/verify"],
    ["POST", "/v1/kits"],
    ["PUT", "/v1/kits/mine"],
    ["DELETE", "/v1/kits/mine"],
    ["POST", "/v1/kit-previews"],
  ];
  for (const [method, path] of changes) {
    await anyone.request(method, path, undefined, { status: 401 });
    await player.request(method, path, undefined, { status: 403 });
  }

  await service.kill();
  await service.start();
  assert.equal((await read(anyone, headers.location)).name, "Nova");
  assert.equal((await read(player, "/service")).subject, guest.id);
  assertProblem(await anyone.get("/v1/players/nobody"), 404);
  assertProblem(await anyone.post("/v1/players", { name: " " }), 422, { pointer: "/name" });
});
