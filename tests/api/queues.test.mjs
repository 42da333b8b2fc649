import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { createMatch, ENDLESS, namesIn, read } from "./support/matches.mjs";
import { addQueue, formParty, newPlayers, untilMatched } from "./support/queues.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";

const readMatch = (service, id) => read(service, `/v1/matches/${id}`);
const teamOf = (match, player) => match.players.find(({ id }) => id === player.id).team;
const peopleIn = (match) => match.players.filter(({ bot }) => !bot).map(({ id }) => id);

async function rate(service, players, ratings) {
  for (const [index, mu] of ratings.entries()) {
    await service.put(`/v1/players/${players[index].id}/ratings/default`, { mu });
  }
}

describe("queues", { concurrency: true }, () => {
  const service = sharedService("match");

  test("on a fresh install, Play gives friends one team and bots the other seats", async () => {
    const players = await newPlayers(service, 2);
    await formParty(...players);
    const stream = await players[1].watch();
    assert.equal((await stream.until("idle")).party.leader, players[0].id);

    const entered = await players[0].enter("default");
    assert.equal(entered.state, "waiting");
    assert.ok(entered.bots_in_seconds > 0 && entered.bots_in_seconds <= 5);
    const { match: place } = await stream.until("matched");
    assert.deepEqual(place, { id: place.id, source: "hosted", address: null, ticket: null });

    const match = await readMatch(service, place.id);
    assert.equal(match.players.length, 8);
    assert.deepEqual(peopleIn(match), [players[0].id, players[1].id]);
    assert.equal(teamOf(match, players[0]), teamOf(match, players[1]));

    await service.delete(`/v1/matches/${place.id}`, { status: 200 });
    assert.equal((await stream.until("idle")).party.members.length, 2);
  });

  test("simultaneous entries land together, each once", async () => {
    const queue = await addQueue(service, "crowd");
    const players = await newPlayers(service, 24);
    await Promise.all([...players, ...players].map((player) => player.enter(queue)));
    const places = await untilMatched(players);
    assert.equal(new Set(places).size, 3);
    for (const id of new Set(places)) {
      const wanted = players.filter((_, index) => places[index] === id).map(({ id }) => id);
      assert.deepEqual(peopleIn(await readMatch(service, id)).sort(), wanted.sort());
    }
    for (const { id } of players) {
      assert.equal((await read(service, `/v1/matches?player=${id}`)).items.length, 1);
    }
  });

  test("those who enter within the fill time share a match with the bots", async () => {
    const rules = { bots: true, fill_seconds: 3600, match: ENDLESS };
    const queue = await addQueue(service, "filled", rules);
    const players = await newPlayers(service, 2);
    await Promise.all(players.map((player) => player.enter(queue)));
    await service.put(`/v1/queues/${queue}`, { ...rules, fill_seconds: 0 }, { status: 200 });
    const places = await untilMatched(players);
    assert.equal(places[0], places[1]);
    const match = await readMatch(service, places[0]);
    assert.notEqual(teamOf(match, players[0]), teamOf(match, players[1]));
  });

  test("ratings choose the opponents until the window has widened", async () => {
    const rules = { team_size: 1, bots: false, match: ENDLESS, window: { start: 2, growth: 0 } };
    const queue = await addQueue(service, "duel", rules);
    const players = await newPlayers(service, 4);
    await rate(service, players, [10, 40, 41, 25]);
    for (const player of players) {
      await player.enter(queue);
    }
    assert.equal(new Set(await untilMatched(players.slice(1, 3))).size, 1);
    assert.equal((await players[0].status()).state, "waiting");
    assert.equal((await read(service, `/v1/queues/${queue}`)).waiting, 2);
    await service.put(`/v1/queues/${queue}`, { ...rules, window: { growth: 30 } }, { status: 200 });
    assert.equal(new Set(await untilMatched([players[0], players[3]])).size, 1);
  });

  test("teams are balanced, and keep the names that the queue gives them", async () => {
    const queue = await addQueue(service, "pairs", {
      team_size: 2,
      window: { start: 100 },
      match: { ...ENDLESS, teams: [{ name: "North" }, { name: "South" }] },
    });
    const players = await newPlayers(service, 4);
    await rate(service, players, [40, 38, 12, 10]);
    await Promise.all(players.map((player) => player.enter(queue)));
    const match = await readMatch(service, (await untilMatched(players))[0]);
    const [a, b, c, d] = players.map((player) => teamOf(match, player));
    assert.ok(a === d && b === c && a !== b);
    assert.deepEqual(
      match.teams.map(({ name }) => name),
      ["North", "South"],
    );
  });

  test("bots are as skilled as suits the players", async () => {
    const queue = await addQueue(service, "solo", {
      team_size: 1,
      bots: true,
      fill_seconds: 0,
      window: { start: 0, growth: 0 },
    });
    const players = await newPlayers(service, 4);
    await rate(service, players, [25, 34, 19, 1000]);
    await Promise.all(players.map((player) => player.enter(queue)));
    const bots = [];
    for (const id of await untilMatched(players)) {
      bots.push((await readMatch(service, id)).players.find(({ bot }) => bot).rated_as);
    }
    assert.deepEqual(bots, ["bot:arena:4", "bot:arena:7", "bot:arena:2", "bot:arena:10"]);
  });

  test("entering again keeps the waiting time, another queue moves, and leaving ends it", async () => {
    const [first, second] = [await addQueue(service, "first"), await addQueue(service, "second")];
    const [player] = await newPlayers(service, 1);
    assert.equal((await player.enter(first)).bots_in_seconds, null);
    await player.until(({ waited_seconds }) => waited_seconds > 0.3);
    assert.ok((await player.enter(first)).waited_seconds > 0.3);
    assert.equal((await player.enter(second)).queue, second);
    assert.equal((await read(service, `/v1/queues/${first}`)).waiting, 0);
    for (let i = 0; i < 2; i++) {
      const { state, reason, queue } = await player.leave();
      assert.deepEqual([state, reason, queue], ["idle", "left", null]);
    }
  });

  test("one who has a seat is led back to it, and holds up their party", async () => {
    const queue = await addQueue(service, "busy");
    const [leader, friend] = await newPlayers(service, 2);
    const match = await createMatch(service, { ...ENDLESS, teams: [{ open_seats: 1 }, {}] });
    await friend.client.post(`${match.path}/seats`, {}, { status: 201 });
    assert.equal((await friend.enter(queue)).match.id, match.id);
    await formParty(leader, friend);
    assertProblem(await leader.tryToEnter(queue), 409, { detail: "P1 is still in a match." });
    assert.equal((await leader.status()).state, "idle");
    await friend.client.delete(`${match.path}/seats/mine`, { status: 204 });
    assert.equal((await leader.enter(queue)).state, "waiting");
  });

  test("one who takes a seat while waiting is not put in a second match", async () => {
    const queue = await addQueue(service, "strayed", { team_size: 1 });
    const [stray, ...others] = await newPlayers(service, 3);
    await stray.enter(queue);
    const match = await createMatch(service, { ...ENDLESS, teams: [{ open_seats: 1 }, {}] });
    await stray.client.post(`${match.path}/seats`, {}, { status: 201 });
    await Promise.all(others.map((player) => player.enter(queue)));
    assert.equal(new Set(await untilMatched(others)).size, 1);
    assert.deepEqual(await untilMatched([stray]), [match.id]);
  });

  test("one who takes a seat while waiting leaves with their party, ungrouped", async () => {
    const queue = await addQueue(service, "deserted");
    const [leader, stray] = await newPlayers(service, 2);
    await formParty(leader, stray);
    await leader.enter(queue);
    const stream = await stray.watch();
    const lobby = await stray.client.post("/v1/lobbies", {}, { status: 201 });
    assert.equal((await stream.until("matched")).match.id, lobby.body.match_id);
    assert.equal((await leader.until("idle")).reason, "left");
    assert.equal((await read(service, `/v1/queues/${queue}`)).waiting, 0);
  });

  test("a ban takes a player out of the queue and their party", async () => {
    const queue = await addQueue(service, "fair");
    const [leader, friend] = await newPlayers(service, 2);
    await formParty(leader, friend);
    await leader.enter(queue);
    await service.put(`/v1/players/${leader.id}/ban`, {}, { status: 200 });
    const { state, party } = await friend.status();
    assert.deepEqual([state, party.leader, party.members.length], ["idle", friend.id, 1]);
    assert.ok([401, 403].includes((await leader.tryToEnter(queue)).status));
    assert.equal((await read(service, `/v1/queues/${queue}`)).waiting, 0);
  });

  test("closing, deleting or shrinking a queue tells those whom it shuts out", async () => {
    const [a, b, leader, friend] = await newPlayers(service, 4);
    await formParty(leader, friend);
    await a.enter(await addQueue(service, "closed"));
    await b.enter(await addQueue(service, "deleted"));
    await leader.enter(await addQueue(service, "shrunk"));
    await service.put("/v1/queues/closed", { open: false }, { status: 200 });
    await service.delete("/v1/queues/deleted", { status: 204 });
    await service.put("/v1/queues/shrunk", { team_size: 1 }, { status: 200 });
    assert.equal((await a.until("idle")).reason, "queue_closed");
    assert.equal((await b.until("idle")).reason, "queue_closed");
    assert.equal((await friend.until("idle")).reason, "party_too_large");
    assertProblem(await a.tryToEnter("closed"), 409, { detail: /closed/ });
    assertProblem(await b.tryToEnter("defualt"), 404, { detail: /"default"/ });
    assertProblem(await leader.tryToEnter("shrunk"), 409, { detail: /room for 1/ });
  });

  test("a queue with a mistake is refused, and points at it", async () => {
    const mistakes = [
      [{ team_count: 9, team_size: 8 }, "/team_size", /72 players/],
      [{ fill_secs: 1 }, "/fill_secs", /fill_seconds/],
      [{ window: { start: -1 } }, "/window/start", /0/],
      [{ match: [] }, "/match", /object/],
      [{ match: { pace: "instant" } }, "/match/pace", /real time/],
      [{ match: { rating_pool: "x" } }, "/match/rating_pool", /queue itself/],
      [{ match: { teams: [{}] } }, "/match/teams", /2 teams/],
      [{ match: { teams: [{}, 3] } }, "/match/teams/1", /object/],
      [{ match: { teams: [{}, { bots: 1 }] } }, "/match/teams/1/bots", /team_size/],
      [{ match: { level: "gardn" } }, "/match/level", /garden/],
      [{ match: { rounds: [{ type: "rase" }] } }, "/match/rounds/0/type", /race/],
      [{ match: { source: "reported" } }, "/match/source", /--webhook-url/],
    ];
    for (const [body, pointer, detail] of mistakes) {
      assertProblem(await service.put("/v1/queues/faulty", body), 422, { pointer, detail });
    }
    assertProblem(await service.put("/v1/queues/me", {}), 422);
    assertProblem(await service.put("/v1/queues/a%20b", {}), 422);
    assertProblem(await service.get("/v1/queues/faulty"), 404);
  });
});

test("the operator keeps queues, the public reads them, and only players enter", async (t) => {
  const service = await startService(t, "match", { key: "a-key-that-is-long-enough" });
  const [player] = await newPlayers(service, 1);
  const builtin = await read(service.as(null), "/v1/queues/default");
  assertProblem(await player.client.put("/v1/queues/mine", {}), 403);
  assertProblem(await service.as(null).post("/v1/queues/default/entries"), 401);
  assertProblem(await service.post("/v1/queues/default/entries"), 403, { detail: /player/ });
  assertProblem(await service.refusedStream("/v1/queues/me/stream"), 403);

  const changed = { ...builtin, team_size: 2, match: { playlist: "party", rated: false } };
  const { body } = await service.put("/v1/queues/default", changed, { status: 200 });
  assert.deepEqual(body, { ...changed, builtin: false });
  await addQueue(service, "zed");
  await addQueue(service, "Abe");
  assert.deepEqual(await namesIn(service, "/v1/queues"), ["default", "Abe", "zed"]);
  await service.delete("/v1/queues/default", { status: 204 });
  assert.deepEqual(await read(service, "/v1/queues/default"), builtin);
  assertProblem(await service.delete("/v1/queues/default"), 409, { detail: /"open": false/ });
  assertProblem(await service.delete("/v1/queues/zde"), 404, { detail: /"zed"/ });
});

test("a silent player drops out, and one who holds the stream or polls stays", async (t) => {
  const service = await startService(t, "match", { args: ["--queue-vanish-seconds", 4] });
  const queue = await addQueue(service, "slow");
  const [silent, watcher, poller] = await newPlayers(service, 3);
  const stream = await watcher.watch();
  for (const player of [watcher, poller, silent]) {
    await player.enter(queue);
  }
  assert.equal((await stream.until("waiting")).queue, queue);
  await until("one to drop out", async () => {
    await poller.status();
    return (await service.metric("fracas_queue_dismissed_entries_total")) > 0;
  });
  assert.equal((await silent.status()).reason, "vanished");
  assert.equal((await poller.status()).state, "waiting");
  assert.equal((await read(service, `/v1/queues/${queue}`)).waiting, 2);
  assert.ok(stream.messages.length <= 2, "An unchanged status was sent again.");
  await service.stop();
  assert.equal((await stream.ended()).reason, "shutdown");
});

test("leaving while the match is being built undoes it, and the others wait on", async (t) => {
  const brain = readFileSync("lib/content/builtin/domains/arena.json");
  let gate = Promise.resolve();
  const brains = createServer((_, response) => gate.then(() => response.end(brain)));
  await once(brains.listen(0, "127.0.0.1"), "listening");
  t.after(() => brains.close());
  const args = ["--brains-url", `http://127.0.0.1:${brains.address().port}`];
  const service = await startService(t, "match", { args });
  const match = { ...ENDLESS, teams: [{ brain: "slow" }, {}] };
  const queue = await addQueue(service, "slow", { team_size: 1, match });
  const [leaver, stayer, next] = await newPlayers(service, 3);

  let open;
  gate = new Promise((resolve) => {
    open = resolve;
  });
  await Promise.all([leaver.enter(queue), stayer.enter(queue)]);
  await leaver.until("starting");
  await leaver.leave();
  open();
  await stayer.until("waiting");
  assert.deepEqual((await read(service, "/v1/matches")).items, []);
  await next.enter(queue);
  assert.equal(new Set(await untilMatched([stayer, next])).size, 1);
  assert.equal((await leaver.status()).state, "idle");
  assert.equal(await service.metric('fracas_rooms{kind="match"}'), 1);
});

test("entries and parties outlive kill -9", async (t) => {
  const service = await startService(t, "match");
  const queue = await addQueue(service, "lasting", { team_count: 3, team_size: 1 });
  const players = await newPlayers(service, 3);
  const code = await formParty(players[0]);
  await players[0].enter(queue);
  await players[1].enter(queue);
  await service.kill();
  await service.start();
  assert.equal((await players[0].status()).party.code, code);
  await players[2].enter(queue);
  assert.equal(new Set(await untilMatched(players)).size, 1);
});

test("players wait on while there is no room for their match, up to a limit", async (t) => {
  const args = ["--max-matches", 1, "--max-waiting-players", 2];
  const service = await startService(t, "match", { args });
  const queue = await addQueue(service, "cramped", { team_count: 3, team_size: 1 });
  const obstacle = await createMatch(service, ENDLESS);
  const [extra, ...players] = await newPlayers(service, 3);
  await Promise.all(players.map((player) => player.enter(queue)));
  assertProblem(await extra.tryToEnter(queue), 503, { limit: "max-waiting-players" });
  await until("the gauge", async () => {
    return (await service.metric('fracas_queue_waiting_players{queue="cramped"}')) === 2;
  });

  await service.put(`/v1/queues/${queue}`, { fill_seconds: 0 }, { status: 200 });
  await players[0].until(({ state, reason }) => state === "waiting" && reason === "no_match");
  await service.delete(obstacle.path, { status: 200 });
  assert.equal(new Set(await untilMatched(players)).size, 1);
  assert.ok((await service.metric("fracas_queue_failures_total")) > 0);
  assert.ok((await service.metric("fracas_queue_waited_seconds_total")) > 0);
  const counts = { entered_players: 2, matches: 1, matched_players: 2, bots: 6 };
  for (const [name, count] of Object.entries(counts)) {
    assert.equal(await service.metric(`fracas_queue_${name}_total`), count, name);
  }
});
