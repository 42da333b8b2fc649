import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  createMatch,
  ENDLESS,
  follow,
  read,
  replayOf,
  roundsOf,
  untilMatch,
  verify,
} from "./support/matches.mjs";
import { connect, duel, isHuman, PATIENT, sitDown } from "./support/play.mjs";
import { KEY } from "./support/players.mjs";
import { createLobby, guest, guests, sit } from "./support/seats.mjs";
import {
  assertProblem,
  limitFiles,
  sharedService,
  startService,
  until,
} from "./support/service.mjs";

const isOver = ({ ended_at }) => ended_at !== null;
const idsIn = async (client, query) =>
  (await read(client, `/v1/matches?${query}`)).items.map(({ id }) => id);
const seatsOf = async (player) => (await read(player, `/v1/players/${player.id}/seats`)).items;

describe("a seat", () => {
  const service = sharedService("match", { key: KEY });

  test("shows its player, is theirs to find again, and is free once they leave", async () => {
    const teams = [{ bots: 3, open_seats: 1 }, { bots: 4 }];
    const match = await createMatch(service, { teams });
    assert.deepEqual([match.state, match.free_seats, match.lobby_seconds_left], ["lobby", 1, 60]);
    assert.equal(match.rounds[0].state, "pending");
    assert.ok((await idsIn(service, "joinable=true")).includes(match.id));
    assert.ok(!(await idsIn(service, "joinable=false")).includes(match.id));

    const [nova, late] = [await guest(service, "Nova 🚀"), await guest(service)];
    const { headers, body } = await nova.post(`${match.path}/seats`, "", { status: 201 });
    assert.deepEqual(await read(nova, headers.location), body);
    assert.deepEqual((await nova.post(`${match.path}/seats`, {}, { status: 200 })).body, body);
    const { id, name, bot, open } = (await read(late, match.path)).players[3];
    assert.deepEqual([id, name, bot, open], [nova.id, "Nova 🚀", false, true]);
    assert.deepEqual(await seatsOf(nova), [
      { match_id: match.id, seat: 3, team: 0, state: "lobby" },
    ]);
    assertProblem(await late.post(`${match.path}/seats`), 409, { detail: /taken/ });
    assert.ok(!(await idsIn(service, "joinable=true")).includes(match.id));
    assert.ok((await idsIn(service, "joinable=false")).includes(match.id));

    await nova.delete(`${match.path}/seats/mine`, { status: 204 });
    assert.deepEqual(await seatsOf(nova), []);
    assert.deepEqual(await idsIn(service, `player=${nova.id}`), []);
    assert.equal((await sit(late, match)).seat, 3);
  });

  test("goes to exactly one of those who ask at once, and none stays free", async () => {
    const crowd = await guests(service, 24);
    for (const perTeam of [5, 12]) {
      const match = await createLobby(service, perTeam);
      const twice = [...crowd, ...crowd];
      const replies = await Promise.all(twice.map((one) => one.post(`${match.path}/seats`)));
      const count = (wanted) => replies.filter(({ status }) => status === wanted).length;
      assert.deepEqual([201, 200, 409].map(count), [2 * perTeam, 2 * perTeam, 48 - 4 * perTeam]);
      const taken = replies.filter(({ status }) => status === 201).map(({ body }) => body);
      assert.deepEqual(
        taken.sort((a, b) => a.seat - b.seat).map(({ player }) => player),
        (await read(service, match.path)).players.map(({ id }) => id),
      );
    }
  });

  test("stays its player's, whatever tokens others try", async () => {
    const match = await createLobby(service, 1);
    const [owner, other] = await guests(service, 2);
    const path = `${match.path}/seats/${(await sit(owner, match)).seat}`;
    const forged = `${owner.token.slice(0, -8)}AAAAAAAA`;
    for (const [token, status] of [
      [null, 401],
      [forged, 401],
      [other.token, 403],
    ]) {
      assertProblem(await service.delete(path, { token }), status);
      assertProblem(await service.patch(path, { ready: true }, { token }), status);
      assertProblem(
        await service.post(`${match.path}/seats`, { player: owner.id }, { token }),
        status,
      );
      assertProblem(await service.get(`/v1/players/${owner.id}/seats`, { token }), status);
      assertProblem(await service.post(`${match.path}/start`, {}, { token }), status);
    }
    assert.equal((await read(service, match.path)).free_seats, 1);
    assert.equal((await owner.patch(path, { ready: true }, { status: 200 })).body.ready, true);
  });

  test("is in the emptiest team unless one is asked for, which may change in the lobby", async () => {
    const match = await createLobby(service, 2);
    const [a, b, c] = await guests(service, 3);
    assert.deepEqual([(await sit(a, match)).team, (await sit(b, match)).team], [0, 1]);
    const mine = `${match.path}/seats/mine`;
    assert.equal((await b.patch(mine, { team: 0 }, { status: 200 })).body.seat, 1);
    assertProblem(await c.post(`${match.path}/seats`, { team: 0 }), 409, { detail: /another has/ });
    assertProblem(await c.post(`${match.path}/seats`, { team: 2 }), 422, { pointer: "/team" });
    assertProblem(await c.patch(mine, { ready: true }), 404);
    assert.equal((await sit(service, match, { player: c.id })).seat, 2);
    await service.post(`${match.path}/start`, {}, { status: 200 });
    assertProblem(await a.patch(mine, { team: 1 }), 409, { detail: /started/ });
  });

  test("is refused, with the reason, where there can be none", async () => {
    const player = await guest(service);
    const reported = { source: "reported", teams: [{ players: ["a"] }, { players: ["b"] }] };
    const cases = [
      [ENDLESS, /open_seats/],
      [reported, /reported/],
      [{ ...roundsOf(1), pace: "instant" }, /finished/],
    ];
    for (const [request, detail] of cases) {
      const { path } = await createMatch(service, request);
      assertProblem(await player.post(`${path}/seats`), 409, { detail });
    }
    assertProblem(await player.post("/v1/matches/nothing/seats"), 404);
    const { path } = await createLobby(service, 1);
    assertProblem(await service.post(`${path}/seats`), 422, { pointer: "/player" });
    for (const id of ["bot:arena:1", "bot-0", "me"]) {
      const reply = await service.post(`${path}/seats`, { player: id });
      assertProblem(reply, 422, { pointer: "/player", detail: /Fracas keeps/ });
    }
    await service.put(`/v1/players/${player.id}/ban`, {}, { status: 200 });
    const banned = await service.post(`${path}/seats`, { player: player.id });
    assertProblem(banned, 403, { detail: /banned/ });
  });

  test("is played by a bot in an instant match, as it is when nobody comes", async () => {
    const request = { seed: 7, ...roundsOf(0.5), lobby_seconds: 0.1 };
    const instant = await createLobby(service, 1, { ...request, pace: "instant" });
    const waited = await untilMatch(service, await createLobby(service, 1, request), isOver);
    assert.deepEqual([instant.state, instant.hash], ["finished", waited.hash]);
    assert.ok((await verify(service, await replayOf(service, instant))).verified);
  });

  test("is lost to a ban", async () => {
    const match = await createLobby(service, 1, { lobby_seconds: 0 });
    const player = await guest(service);
    await sit(player, match);
    await service.put(`/v1/players/${player.id}/ban`, {}, { status: 200 });
    await untilMatch(service, match, ({ free_seats }) => free_seats === 2);
  });

  test("stays with a player who leaves once the match is decided", async () => {
    const timing = { countdown: 0, outro: 60 };
    const match = await createLobby(service, 1, { ...roundsOf(0.1), timing });
    const player = await guest(service);
    await sit(player, match);
    await service.post(`${match.path}/start`, {}, { status: 200 });
    await untilMatch(service, match, ({ phase }) => phase === "outro");
    await player.delete(`${match.path}/seats/mine`, { status: 204 });
    assert.equal((await read(service, match.path)).players[0].id, player.id);
  });

  test("is rated as its player, a leaver as last, and named in no replay", async () => {
    const match = await createLobby(service, 2, roundsOf(4));
    const [stayer, leaver, rival] = await guests(service, 3);
    await sit(stayer, match, { team: 0 });
    await sit(leaver, match, { team: 0 });
    await sit(rival, match, { team: 1 });
    await service.post(`${match.path}/start`, {}, { status: 200 });
    await leaver.delete(`${match.path}/seats/mine`, { status: 204 });
    const { players, hash } = await untilMatch(service, match, isOver);
    assert.deepEqual(
      players.map(({ rated_as }) => rated_as),
      [stayer.id, leaver.id, rival.id, "bot:arena:6"],
    );
    const muOf = async ({ id }) => (await read(service, `/v1/players/${id}`)).ratings[0].mu;
    assert.ok((await muOf(leaver)) < Math.min(25, await muOf(stayer)));
    assert.deepEqual(await seatsOf(stayer), []);
    assert.deepEqual(await idsIn(service, `player=${leaver.id}`), [match.id]);

    const replay = await replayOf(service, match);
    const verdict = await verify(service, replay);
    assert.deepEqual([verdict.verified, verdict.hash], [true, hash]);
    assert.ok(!replay.includes(stayer.id) && !replay.includes("Guest 0"));
    assert.ok(replay.includes("Player 1"));
  });
});

describe("a lobby", () => {
  const service = sharedService("match", { key: KEY });

  test("starts when it is full and ready, and tells those who watch", async () => {
    const match = await createLobby(service, 1);
    const stream = await service.stream(`${match.path}/stream`);
    assert.equal((await stream.next()).tables.round[0].phase, "lobby");
    const { lobby_seconds_left: left } = await stream.next(({ type }) => type === "seats");
    await stream.next(({ lobby_seconds_left }) => lobby_seconds_left < left);
    const [first, second] = await guests(service, 2);
    await sit(first, match, { ready: true });
    await sit(second, match);
    const full = await stream.next(({ players }) => players?.every(({ bot }) => !bot));
    assert.deepEqual(
      [full.state, ...full.players.map(({ ready }) => ready)],
      ["lobby", true, false],
    );
    assertProblem(await service.post(`${match.path}/pause`), 409, { detail: /not started/ });

    await second.patch(`${match.path}/seats/mine`, { ready: true }, { status: 200 });
    await stream.next(({ state }) => state === "running");
    await stream.next(({ type }) => type === "delta");
    assertProblem(await service.post(`${match.path}/start`), 409, { detail: /already started/ });
    await service.delete(match.path, { status: 200 });
    assert.equal((await follow(stream)).reason, "aborted");
  });

  test("starts with bots when its time is up, and a seat can still be taken", async () => {
    const match = await createLobby(service, 1, { lobby_seconds: 0.1, frame_rate: 30 });
    const stream = await service.stream(`${match.path}/stream`);
    const { tick } = await stream.next(({ type }) => type === "delta");
    assert.equal((await stream.next(({ type }) => type === "delta")).tick, tick + 1);
    const { seat } = await sit(await guest(service), match);
    await stream.next(({ set }) =>
      set?.events?.some((e) => e.name === "joined" && e.player === seat),
    );
    await stream.close();
  });

  test("or a match that its players have abandoned is aborted and freed", async (t) => {
    const alone = await startService(t, "match");
    const player = await guest(alone);
    for (const lobby_seconds of [3600, 0]) {
      const match = await createLobby(alone, 1, { lobby_seconds, abandon_seconds: 0.2 });
      await sit(player, match);
      assert.equal((await untilMatch(alone, match, isOver)).abort_reason, "abandoned");
      assert.ok((await verify(alone, await replayOf(alone, match))).verified);
    }
    await until("no rooms", async () => (await alone.metric('fracas_rooms{kind="match"}')) === 0);
    assert.deepEqual(await seatsOf(player), []);
  });

  test("that is private is unlisted, and opens only to its invitation, also afterwards", async () => {
    const match = await createLobby(service, 1, { private: true });
    const [friend, stranger] = await guests(service, 2);
    const { invitation, invitation_path } = await read(service, `${match.path}/invitation`);
    assert.equal(invitation_path, `/matches/${match.id}/play?invitation=${invitation}`);
    for (const body of [{}, { invitation: "" }, { invitation: match.id }]) {
      assertProblem(await stranger.post(`${match.path}/seats`, body), 403, { detail: /private/ });
    }
    await sit(friend, match, { invitation });

    const assertPrivate = async (parts) => {
      for (const path of parts.map((part) => match.path + part)) {
        assertProblem(await stranger.get(path), 403, { detail: /private/ });
        await read(friend, path);
        await read(service.as(null), `${path}?invitation=${invitation}`);
      }
      assertProblem(await stranger.refusedStream(`${match.path}/stream`), 403);
      (await stranger.stream(`${match.path}/stream?invitation=${invitation}`)).terminate();
      assert.ok(!(await idsIn(stranger, "")).includes(match.id));
      assert.deepEqual(await idsIn(stranger, `player=${friend.id}`), []);
      assert.deepEqual(await idsIn(friend, `player=${friend.id}`), [match.id]);
      assert.ok((await idsIn(service, "")).includes(match.id));
    };
    await assertPrivate(["", "/setup", "/players/0"]);
    const resumed = `${match.path}/stream?invitation=${invitation}&after=0`;
    assertProblem(await stranger.refusedStream(resumed), 409, { detail: /hosted/ });
    for (const path of ["players/+0", "players/-0", "seats/+0", "seats/%200"]) {
      assertProblem(await service.get(`${match.path}/${path}`), 404);
    }
    await service.delete(match.path, { status: 200 });
    await assertPrivate(["", "/setup", "/replay"]);
  });

  test("of a player's own is theirs to run, passes on, and ends with its last player", async () => {
    const [host, friend, pest] = await guests(service, 3);
    const { body: seat } = await host.post("/v1/lobbies", { team_size: 2 }, { status: 201 });
    const match = { path: `/v1/matches/${seat.match_id}` };
    const shown = await read(host, match.path);
    assert.deepEqual(
      [shown.host, shown.private, shown.rating_pool, shown.free_seats],
      [host.id, true, null, 3],
    );
    await sit(friend, match, { invitation: seat.invitation });
    const unwanted = await sit(pest, match, { invitation: seat.invitation });
    assertProblem(await pest.post(`${match.path}/start`), 403);
    await host.delete(`${match.path}/seats/${unwanted.seat}`, { status: 204 });

    await host.delete(`${match.path}/seats/mine`, { status: 204 });
    const { body } = await friend.post(`${match.path}/start`, {}, { status: 200 });
    assert.deepEqual([body.state, body.host], ["running", friend.id]);
    await friend.delete(`${match.path}/seats/mine`, { status: 204 });
    assert.equal((await untilMatch(service, match, isOver)).abort_reason, "abandoned");
  });

  test("of a player's own is checked, and within a quota", async () => {
    const host = await guest(service);
    const cases = [
      [{ team_count: 5 }, "/team_size"],
      [{ level: "fondry" }, "/level"],
      [{ rounds: ["tag"] }, /^\/rounds\/0/],
      [{ rated: true }, "/rated"],
    ];
    for (const [body, pointer] of cases) {
      assertProblem(await host.post("/v1/lobbies", body), 422, { pointer });
    }
    assertProblem(await service.post("/v1/lobbies"), 403);
    const replies = await Promise.all([1, 2, 3, 4].map(() => host.post("/v1/lobbies")));
    assert.deepEqual(replies.map(({ status }) => status).sort(), [201, 201, 429, 429]);
    assert.equal((await seatsOf(host)).length, 2);
  });
});

test("a match lives while a player is connected, and a bot stands in once they go", async (t) => {
  const service = await startService(t, "match", { args: PATIENT });
  const match = await createMatch(service, duel({ abandon_seconds: 4 }));
  const stream = await service.stream(`${match.path}/stream`);
  const person = await sitDown(service, match);
  const player = await connect(t, person);
  const { own } = await player.until((update) => isHuman(update, person.seat));
  await player.until((update) => update.own.tick > own.tick + 4 * 30);
  assert.equal((await read(service, match.path)).players[person.seat].connected, true);

  player.close();
  const { frames } = await follow(stream);
  const steered = frames.map(({ tables }) => tables.records[person.seat].human);
  assert.deepEqual([steered[0], steered.includes(true), steered.at(-1)], [false, true, false]);
  assert.equal((await read(service, match.path)).abort_reason, "abandoned");
});

test("a change that cannot be stored is refused, and has no effect", async (t) => {
  const service = await startService(t, "match", { args: ["--save-seconds", 60] });
  const [lobby, running] = [await createLobby(service, 1), await createMatch(service, ENDLESS)];
  const [seated, late] = await guests(service, 2);
  await sit(seated, lobby);
  const before = await read(service, lobby.path);
  await untilMatch(service, lobby, (now) => now.lobby_seconds_left < before.lobby_seconds_left);
  limitFiles(service, 0);
  assertProblem(await late.post(`${lobby.path}/seats`), 503);
  assertProblem(await seated.patch(`${lobby.path}/seats/mine`, { ready: true }), 503);
  assertProblem(await seated.delete(`${lobby.path}/seats/mine`), 503);
  assertProblem(await service.post(`${lobby.path}/start`), 503);
  assertProblem(await service.post(`${running.path}/pause`), 503);
  const after = await read(service, lobby.path);
  assert.deepEqual([after.state, after.players], ["lobby", before.players]);
  assert.equal((await read(service, running.path)).state, "running");
  limitFiles(service, "unlimited");
  await sit(late, lobby);
});

test("that holds too when the match was saved in the very same tick", async (t) => {
  const service = await startService(t, "match", { args: ["--save-seconds", 60] });
  const { path } = await createMatch(service, ENDLESS);
  for (let round = 0; round < 10; round++) {
    assertProblem(await service.post(`${path}/resume`), 409);
    limitFiles(service, 0);
    assertProblem(await service.post(`${path}/pause`), 503, { detail: /Nothing was stored/ });
    limitFiles(service, "unlimited");
  }
  assert.equal((await read(service, path)).state, "running");
});

test("with no key, what needs a player asks for their token", async (t) => {
  const service = await startService(t, "match");
  const { path } = await createLobby(service, 1);
  for (const route of [`${path}/seats`, "/v1/lobbies", "/v1/queues/default/entries"]) {
    assertProblem(await service.post(route), 401, { detail: /POST \/v1\/players/ });
  }
});

test("players' lobbies leave room for other matches", async (t) => {
  const service = await startService(t, "match", { args: ["--max-matches", 4] });
  const replies = await Promise.all(
    (await guests(service, 4)).map((one) => one.post("/v1/lobbies")),
  );
  const refused = replies.filter(({ status }) => status !== 201);
  assert.equal(refused.length, 2);
  assertProblem(refused[0], 503, { detail: /--lobby-percent/ });
  await createLobby(service, 1);
  await createLobby(service, 1);
});
