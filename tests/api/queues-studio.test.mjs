import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { read } from "./support/matches.mjs";
import { addQueue, formParty, newPlayers } from "./support/queues.mjs";
import { startWithReceiver } from "./support/receiver.mjs";
import { END, kill, numbered, START } from "./support/reports.mjs";
import { assertProblem, until } from "./support/service.mjs";

const MATCH = { source: "reported", rounds: ["team_deathmatch"] };
const ADDRESS = "game7.example.com:7777";

async function startStudio(t, rules) {
  const { service, receiver } = await startWithReceiver(t, { key: "a-key-that-is-long-enough" });
  await receiver.open();
  const all = { team_size: 1, address_seconds: 600, match: MATCH, ...rules };
  await addQueue(service, "studio", all);

  /** Waits for the announcement of this number, and gives it with its reporter's calls. */
  async function announced(index) {
    const data = await until("an announcement", () => {
      const made = receiver.attempts.filter(({ type }) => type === "queue.matched");
      return [...new Map(made.map(({ id, data }) => [id, data])).values()][index];
    });
    const reporter = service.as(data.reporter_token);
    const path = `/v1/queues/${data.queue}/matches/${data.match_id}`;
    return {
      ...data,
      reporter,
      path,
      address: (address) => reporter.post(`${path}/address`, { address }),
      check: (ticket) => reporter.post(`${path}/ticket-checks`, { ticket }),
    };
  }
  const change = (more) => service.put("/v1/queues/studio", { ...all, ...more }, { status: 200 });
  return { service, receiver, announced, change };
}

test("players get the studio's address and a ticket that its server can check", async (t) => {
  const { service, receiver, announced } = await startStudio(t);
  const players = await newPlayers(service, 2);
  const stream = await players[0].watch();
  await Promise.all(players.map((player) => player.enter("studio")));
  const studio = await announced(0);
  const ids = players.map(({ id }) => id);
  assert.deepEqual(studio.players.map(({ id }) => id).sort(), [...ids].sort());
  assert.equal(studio.match.source, "reported");
  assert.equal((await stream.until("starting")).match, null);
  assert.equal((await players[1].enter("studio")).state, "starting");

  assertProblem(await players[0].client.post(`${studio.path}/address`, { address: "x" }), 403);
  assertProblem(await studio.address(""), 422, { pointer: "/address" });
  assert.equal((await studio.address(ADDRESS)).status, 204);
  const places = [(await stream.until("matched")).match, (await players[1].status()).match];
  for (const [index, place] of places.entries()) {
    const signature = createHmac("sha256", studio.ticket_key).update(ids[index]).digest("hex");
    const ticket = `q1.${signature}.${ids[index]}`;
    assert.deepEqual(place, { id: studio.match_id, source: "reported", address: ADDRESS, ticket });
    assert.deepEqual((await studio.check(ticket)).body, { player: ids[index] });
  }
  for (const wrong of ["", "q1.", places[0].ticket.replace(ids[0], ids[1])]) {
    assertProblem(await studio.check(wrong), 422, { pointer: "/ticket" });
  }
  assert.deepEqual((await players[0].enter("studio")).match, places[0]);
  await studio.address("elsewhere:1");
  await stream.until(({ match }) => match?.address === "elsewhere:1");

  const events = numbered([START, kill(1, ids[0], ids[1]), END]);
  await studio.reporter.post(`/v1/matches/${studio.match_id}/events`, { events }, { status: 200 });
  await stream.until("idle");
  assert.ok((await read(service, `/v1/players/${ids[0]}`)).ratings[0].mu > 25);
  assertProblem(await studio.check(places[0].ticket), 409);
  assert.deepEqual(
    (await receiver.drain(service)).map(({ type }) => type),
    ["queue.matched", "round.finished", "match.finished"],
  );
});

test("with no address the match is aborted, and the players wait on as before", async (t) => {
  const { service, receiver, announced, change } = await startStudio(t, { address_seconds: 0.5 });
  const players = await newPlayers(service, 2);
  const stream = await players[0].watch();
  await Promise.all(players.map((player) => player.enter("studio")));
  const first = await announced(0);
  await change({ team_count: 3 });
  const again = await stream.until(({ state, reason }) => state === "waiting" && reason);
  assert.equal(again.reason, "no_address");
  assert.ok(again.waited_seconds >= 0.5);
  assertProblem(await first.address(ADDRESS), 409, { detail: /too late/ });
  const { data } = await until("the abort", () =>
    receiver.attempts.find(
      ({ type, match }) => type === "match.aborted" && match === first.match_id,
    ),
  );
  assert.equal(data.abort_reason, "no_address");

  assert.ok((await service.metric("fracas_queue_unaddressed_matches_total")) > 0);

  await change({ address_seconds: 600 });
  let index = 1;
  const next = await until("a match that takes its address", async () => {
    const studio = await announced(index++);
    return (await studio.address(ADDRESS)).status === 204 && studio;
  });
  assert.equal((await players[1].until("matched")).match.id, next.match_id);
});

test("a match that is aborted before its address sends its players back at once", async (t) => {
  const { service, announced } = await startStudio(t);
  const players = await newPlayers(service, 2);
  await Promise.all(players.map((player) => player.enter("studio")));
  const first = await announced(0);
  await service.delete(`/v1/matches/${first.match_id}`, { status: 200 });
  const second = await announced(1);
  assertProblem(await first.reporter.post(`${second.path}/address`, { address: ADDRESS }), 403);
  const elsewhere = `${second.path.replace("studio", "default")}/address`;
  assertProblem(await second.reporter.post(elsewhere, { address: ADDRESS }), 404);
});

test("a party that changed while it awaited an address does not wait again", async (t) => {
  const { service, announced } = await startStudio(t, { team_count: 4, team_size: 2 });
  const [leader, removed, quitter, deserted, host, alone, newcomer, ...steady] = await newPlayers(
    service,
    9,
  );
  await formParty(leader, removed);
  await formParty(quitter, deserted);
  await formParty(...steady);
  const code = await formParty(host);
  await Promise.all([leader, quitter, steady[0], host, alone].map((one) => one.enter("studio")));
  const studio = await announced(0);
  await leader.client.delete(`/v1/queues/me/party/${removed.id}`, { status: 200 });
  await Promise.all([quitter.leaveParty(), deserted.leaveParty(), newcomer.join(code)]);
  assert.equal((await removed.status()).state, "starting");

  await service.delete(`/v1/matches/${studio.match_id}`, { status: 200 });
  const outcome = async (player) => {
    const { state, reason } = await player.until(({ state }) => state !== "starting");
    return `${state} ${reason}`;
  };
  for (const player of [leader, removed, quitter, deserted, host]) {
    assert.equal(await outcome(player), "idle party_changed");
  }
  for (const player of [alone, ...steady]) {
    assert.equal(await outcome(player), "waiting no_address");
  }
});

test("an awaited address outlives kill -9, and leaving or a ban voids a ticket", async (t) => {
  const { service, announced } = await startStudio(t, {
    team_size: 2,
    bots: true,
    fill_seconds: 0,
  });
  const players = await newPlayers(service, 2);
  await formParty(...players);
  await players[0].enter("studio");
  const studio = await announced(0);
  assert.deepEqual(
    studio.match.players.map(({ team, bot }) => `${team} ${bot}`),
    ["0 false", "0 false", "1 true", "1 true"],
  );
  assert.equal(studio.players[0].party, studio.players[1].party);
  await service.kill();
  await service.start();
  assert.equal((await studio.address(ADDRESS)).status, 204);

  const places = await Promise.all(players.map((player) => player.until("matched")));
  assert.equal((await players[0].leave()).state, "idle");
  assertProblem(await studio.check(places[0].match.ticket), 409);
  assert.equal((await studio.check(places[1].match.ticket)).status, 200);
  await service.put(`/v1/players/${players[1].id}/ban`, {}, { status: 200 });
  assertProblem(await studio.check(places[1].match.ticket), 409);
});
