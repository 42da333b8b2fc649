import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { test } from "node:test";
import { createDesk } from "./support/desks.mjs";
import { createMatch, read, roundsOf, untilMatch } from "./support/matches.mjs";
import {
  accepts,
  issueToken,
  KEY,
  newGuest,
  refresh,
  startThree,
  tablesHolding,
  untilRevoked,
} from "./support/players.mjs";
import { startWithReceiver } from "./support/receiver.mjs";
import { END, kill, numbered, START, startReport } from "./support/reports.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";
import { createSession, PATIENT, untilOver } from "./support/sessions.mjs";
import { groove, uploadSong, wav } from "./support/songs.mjs";

const ID = "studio-quokka-4711";
const NAME = "Zephyrine";
const PATH = `/v1/players/${ID}`;
const RATED = { rating_pool: "default" };
const keyed = (key) => ({ headers: { "idempotency-key": key } });

/** In a team, as a latecomer, and alone under a team of their own name. Gives the three reports. */
async function playMatches(match) {
  const teams = [
    { name: "Red", players: [{ id: ID, name: NAME }, "p3"] },
    { name: "Blue", players: ["p2", "p4"] },
  ];
  const rounds = ["team_deathmatch", "free_for_all", "glitter_pig"];
  const team = await startReport(match, rounds, { ...RATED, teams });
  await team.send(START, kill(1, ID, "p2"), kill(2, "p4", ID), kill(3, "p3", "p4"), END);
  // A batch that repeats the last event, as some editors save it.
  const again = numbered([END, START, kill(1, ID, "p3"), END], 5);
  await team.post(Buffer.from(`\ufeff${JSON.stringify({ events: again })}`, "utf16le"), {
    status: 200,
  });
  team.seq = 8;
  await team.send(START, { at: 1, type: "pickup", player: ID }, END);

  const late = await startReport(match, ["team_deathmatch"], RATED);
  await late.send(START, { at: 1, type: "join", player: ID, name: NAME, team: "Red" }, END);

  const alone = [
    { name: NAME, players: [{ id: ID, name: NAME }] },
    { name: "Rival", players: ["p2"] },
  ];
  const request = { source: "reported", teams: alone, rounds: ["team_deathmatch"] };
  const { location } = (await match.post("/v1/matches", request, keyed("duel"))).headers;
  await match.post(`${location}/events`, { events: numbered([START, END]) }, { status: 200 });
  return [team.path, late.path, location];
}

test("the match service exports a player, and then keeps no trace of them", async (t) => {
  // Its receiver never opens, so the webhooks stay in the outbox.
  const { service: match } = await startWithReceiver(t, { key: KEY });
  const player = await issueToken(match, ID, { name: NAME, refresh: true });
  const paths = await playMatches(match);
  await match.put("/v1/leaderboards/arcade", { best: "high", reset: "weekly" });
  const score = (id, value) =>
    match.post("/v1/leaderboards/arcade/scores", { player: id, score: value }, keyed(id));
  await score(ID, 120);
  await score("p2", 80);
  await match.put(`${PATH}/ban`, { reason: `${NAME} was rude.` }, { status: 200 });

  const all = await read(match, `${PATH}/export`);
  assert.deepEqual([all.profiles[0].name, all.profiles[0].ban.reason], [NAME, `${NAME} was rude.`]);
  assert.equal(all.ratings[0].mu, (await read(match, PATH)).ratings[0].mu);
  assert.equal(all.rating_changes.length, all.ratings[0].matches);
  assert.deepEqual([all.scores[0].leaderboard, all.scores[0].score], ["arcade", 120]);
  assert.deepEqual(
    all.matches.map(({ document }) => document),
    await Promise.all(paths.map((path) => read(match, path))),
  );
  assert.deepEqual(
    all.matches.map(({ events }) => events.map(({ seq }) => seq)),
    [[2, 3, 7, 10], [2], []],
  );
  assert.ok(all.matches[0].directives.length > 0);

  assert.deepEqual(await tablesHolding(match, ID, NAME), [
    ...["directives", "event_batches", "idempotency_keys", "ladder_entries", "match_facets"],
    ...["match_setups", "matches", "outbox", "player_notices", "players", "rating_changes"],
    ...["ratings", "reported_matches"],
  ]);
  const rival = await read(match, "/v1/players/p2/rating-history");
  await match.delete(PATH, { status: 204 });
  assert.deepEqual(await tablesHolding(match, ID, NAME), []);
  assertProblem(await match.get(PATH), 404);
  assertProblem(await refresh(match, player), 401);

  // All else is as it was.
  for (const { id, document } of all.matches) {
    const text = (await match.get(`/v1/matches/${id}`)).text.replace(/erased-\w+/g, ID);
    assert.deepEqual(JSON.parse(text.replaceAll("Erased player", NAME)), document);
  }
  assert.deepEqual(await read(match, "/v1/players/p2/rating-history"), rival);
  await match.post(`${paths[0]}/void`, {}, { status: 200 });
  assert.equal((await score(ID, 120)).headers["idempotent-replayed"], "true");
  const { items } = await read(match, "/v1/leaderboards/arcade/entries");
  assert.deepEqual(
    items.map(({ player: id, rank }) => [id, rank]),
    [["p2", 1]],
  );
  assert.deepEqual(await tablesHolding(match, ID, NAME), []);

  // The id is free to start afresh, and its old tokens stay revoked.
  assert.equal(await accepts(match, (await issueToken(match, ID)).token), true);
  assert.equal(await accepts(match, player.token), false);
});

test("nothing is kept of a player who joined a match just after its end", async (t) => {
  const match = await startService(t, "match");
  await issueToken(match, ID);
  const report = await startReport(match, [{ type: "team_deathmatch", seconds: 10 }]);
  const join = { at: 11, type: "join", player: ID, name: NAME, team: "Red" };
  const events = [START, kill(1, "p1", "p2"), join, kill(12, ID, "p2"), kill(13, "p2", ID)];
  assert.equal((await report.send(...events)).ignored.length, 3);
  await match.delete(PATH, { status: 204 });
  assert.deepEqual(await tablesHolding(match, ID, NAME), []);
  const { matches } = await read(match, "/v1/players/p2/export");
  assert.deepEqual(
    matches[0].events.map(({ seq }) => seq),
    [2, 4, 5],
  );
});

test("erasing spares those who have the same name, and waits for a live match", async (t) => {
  const match = await startService(t, "match");
  const teams = [
    { name: "Red", players: [{ id: ID, name: "Red" }, "p3"] },
    { name: "Blue", players: [{ id: "p2", name: "Red" }] },
  ];
  // More matches than one transaction takes.
  const reports = [];
  while (reports.length < 10) {
    reports.push(await startReport(match, ["free_for_all", "team_deathmatch"], { teams }));
  }
  const { token } = await issueToken(match, ID);
  for (const report of reports) {
    assertProblem(await match.delete(PATH), 409, { detail: /live match/ });
    await report.send(START, kill(1, ID, "p2"), kill(2, "p2", "p3"), kill(3, ID, "p3"), END);
    await report.send(START, kill(1, ID, "p2"), END);
  }
  assert.equal(await accepts(match, token), true);
  assert.equal((await read(match, `${PATH}/export`)).matches.length, 10);
  await match.delete(PATH, { status: 204 });
  assert.deepEqual(await tablesHolding(match, ID), []);

  const names = (list) => list.map(({ name }) => name);
  const { players, rounds, teams: after, standings } = await reports[9].read();
  assert.deepEqual(names(players), ["Erased player", "p3", "Red"]);
  assert.deepEqual(names(rounds[0].standings), ["Erased player", "Red", "p3"]);
  for (const list of [rounds[1].standings, after, standings]) {
    assert.deepEqual(names(list).sort(), ["Blue", "Red"]);
  }
  assert.deepEqual(names((await read(match, `${reports[9].path}/setup`)).players), names(players));
});

test("erasing covers hosted matches, lobbies and the queue", async (t) => {
  const { service: match } = await startWithReceiver(t, { key: KEY });
  const player = match.as((await issueToken(match, ID, { name: NAME })).token);
  const other = match.as((await newGuest(match, "Stays")).token);
  const sit = (client, path) => client.post(`${path}/seats`, { ready: true }, { status: 201 });
  const teams = [{ open_seats: 1 }, { bots: 1 }];
  const hosted = async (seconds) => {
    const { path } = await createMatch(match, { ...roundsOf(seconds), ...RATED, teams });
    await sit(player, path);
    return path;
  };
  const found = async () => {
    const { body } = await player.post("/v1/lobbies", { private: false }, { status: 201 });
    return `/v1/matches/${body.match_id}`;
  };

  const played = await hosted(0.2);
  await untilMatch(match, { path: played }, ({ state }) => state === "finished");
  const deserted = await hosted(3600);
  await untilMatch(match, { path: deserted }, ({ phase }) => phase === "play");
  await player.delete(`${deserted}/seats/mine`, { status: 204 });
  await match.delete(deserted);
  await match.delete(await found());
  const handedOn = await found();
  await sit(other, handedOn);
  assertProblem(await match.delete(PATH), 409);
  await player.delete(`${handedOn}/seats/mine`, { status: 204 });
  await player.post("/v1/queues/me/party", {}, { status: 200 });

  const all = await read(match, `${PATH}/export`);
  assert.deepEqual([all.matches.length, all.queueing.length], [3, 1]);
  const holding = await tablesHolding(match, ID, NAME);
  for (const table of ["hosted_matches", "matches", "outbox", "queue_players", "ratings"]) {
    assert.ok(holding.includes(table), table);
  }
  await match.delete(PATH, { status: 204 });
  assert.deepEqual(await tablesHolding(match, ID, NAME), []);
  assert.equal((await read(match, played)).players[0].name, "Erased player");
  const { bytes } = await match.get(`${played}/replay`, { status: 200 });
  assert.equal((await match.post("/v1/replays/verify", bytes)).body.verified, true);
  await match.delete(handedOn);
  assert.deepEqual(await tablesHolding(match, ID, NAME), []);
});

/** Leaves something in every table of the trainer and the AI service. Gives the rooms' paths. */
async function useEverything({ ai, trainer }, { token, name }) {
  const client = trainer.as(token);
  const song = await uploadSong(client, undefined, `?name=${name}`);
  await client.put(`/v1/modes/${name}`, { base: "grid", seconds: 1 }, { status: 201 });
  const runs = [{ mode: "grid" }, { mode: name }, { mode: "grid", song: song.id }];
  const isRanked = async (run) => {
    const request = { ...run, name, seconds: 1, learning: true };
    const options = { status: 201, ...keyed(randomUUID()) };
    const path = (await client.post("/v1/sessions", request, options)).headers.location;
    // A sample in the session's first millisecond does not count as play.
    await until("play to begin", async () => (await read(trainer, path)).time > 0);
    await client.post(`${path}/inputs`, { seq: 1, samples: [{ yaw: 0, pitch: 0 }] });
    return (await untilOver(trainer, { path })).personal_best;
  };
  await Promise.all(runs.map((run) => until("a ranked run", () => isRanked(run))));
  const { path: session } = await createSession(client, { mode: PATIENT });
  return { session, map: await createDesk(ai.as(token), "maps", { size: [10, 10] }) };
}

for (const when of ["running", "down"]) {
  test(`an erasure reaches a trainer and an AI service that are ${when}`, async (t) => {
    const services = await startThree(t);
    const { match, ai, trainer } = services;
    const [guest, other] = [await newGuest(match, NAME), await newGuest(match, "Stays")];
    const [rooms] = await Promise.all([guest, other].map((who) => useEverything(services, who)));

    const all = await read(trainer, `/v1/trainees/${guest.id}/export`);
    const ended = (await read(trainer, `/v1/trainees/${guest.id}`)).sessions;
    const lists = Object.entries(all).filter(([, value]) => Array.isArray(value));
    assert.deepEqual(Object.fromEntries(lists.map(([key, list]) => [key, list.length])), {
      ...{ profiles: 1, sessions: ended + 1, replays: ended, bests: 3 },
      ...{ totals: 3, learning: 3, modes: 1, songs: 1 },
    });
    assert.deepEqual(all.sessions[0], await read(trainer, `/v1/sessions/${all.sessions[0].id}`));
    for (const { path } of [...all.replays, ...all.songs]) {
      await trainer.get(path, { status: 200 });
    }
    const { maps } = await read(ai, `/v1/owners/${guest.id}/export`);
    assert.equal(`/v1/maps/${maps[0].id}`, rooms.map);
    await trainer.get(`/v1/trainees/${guest.id}/export`, { token: other.token, status: 403 });
    await ai.get(`/v1/owners/${guest.id}/export`, { token: other.token, status: 403 });

    const traces = [guest.id, NAME, all.songs[0].document.id, ...all.sessions.map(({ id }) => id)];
    assert.deepEqual(await tablesHolding(ai, ...traces), ["desks"]);
    assert.deepEqual(await tablesHolding(trainer, ...traces), [
      ...["idempotency_keys", "ladder_entries", "modes", "score_boards", "session_replays"],
      ...["sessions", "song_parts", "songs", "trainee_bests", "trainee_learning"],
      ...["trainee_totals", "trainees"],
    ]);
    const kept = await read(trainer, `/v1/trainees/${other.id}/history`);

    if (when === "down") {
      await Promise.all([ai.stop(), trainer.stop()]);
      await match.delete(`/v1/players/${guest.id}`, { status: 204 });
      await match.stop();
      await Promise.all([ai.start(), trainer.start()]);
    } else {
      // A map that was loaded again is in a room with no owner.
      await ai.restart();
      const watchers = [
        await ai.stream(`${rooms.map}/stream`),
        await trainer.stream(`${rooms.session}/stream`),
      ];
      await match.delete(`/v1/players/${guest.id}`, { status: 204 });
      for (const watcher of watchers) {
        assert.equal((await watcher.ended()).reason, "erased");
      }
      await until("the erasure", async () => (await trainer.get(rooms.session)).status === 404);
    }
    for (const service of [match, ai, trainer]) {
      assert.deepEqual(await tablesHolding(service, ...traces), []);
    }
    await untilRevoked(trainer, guest.token);
    assertProblem(await ai.get(rooms.map), 404);
    const history = await read(trainer, `/v1/trainees/${other.id}/history`);
    assert.deepEqual(history.items.slice(-kept.items.length), kept.items);
    assert.equal((await read(ai, `/v1/owners/${other.id}/export`)).maps.length, 1);
  });
}

test("an upload that outlasts an erasure stores nothing", async (t) => {
  const { match, trainer } = await startThree(t);
  const guest = await newGuest(match);
  const file = wav(4, groove);
  const headers = { authorization: `Bearer ${guest.token}`, "content-length": file.length };
  const upload = httpRequest(`${trainer.url}/v1/songs`, { method: "POST", headers, agent: false });
  upload.write(file.subarray(0, 1000));
  await until("the upload to begin", () => trainer.metric("fracas_buffered_bytes"));
  await match.delete(`/v1/players/${guest.id}`, { status: 204 });
  await untilRevoked(trainer, guest.token);
  const [response] = await once(upload.end(file.subarray(1000)), "response");
  assert.equal(response.resume().statusCode, 401);
  assert.deepEqual(await tablesHolding(trainer, guest.id), []);
});
