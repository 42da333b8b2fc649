import assert from "node:assert/strict";
import { test } from "node:test";
import {
  createMatch,
  ENDLESS,
  follow,
  playMatch,
  read,
  replayOf,
  roundsOf,
  untilMatch,
  verify,
} from "./support/matches.mjs";
import { connect, duel, isHuman, PATIENT, sitDown } from "./support/play.mjs";
import { END, kill, START, startReport } from "./support/reports.mjs";
import { createLobby, guest, guests, sit } from "./support/seats.mjs";
import { assertProblem, limitFiles, startService, until } from "./support/service.mjs";
import { runSql } from "./support/sql.mjs";

const savedTick = async (service, { id }) =>
  Number(await runSql(service, `SELECT tick FROM hosted_matches WHERE match_id = '${id}'`));

const untilSaved = (service, match, tick) =>
  until(`tick ${tick} to be saved`, async () => (await savedTick(service, match)) >= tick);

const untilRestored = (service, { id }) =>
  service.program.waitForLog((line) => line.match === id && /^match rest/.test(line.message));

async function crash(service, match, sql) {
  await service.kill();
  if (sql) {
    await runSql(service, sql);
  }
  await service.start();
  return untilRestored(service, match);
}

async function abortAndVerify(service, match) {
  const { body } = await service.delete(match.path, { status: 200 });
  const verdict = await verify(service, await replayOf(service, match));
  assert.deepEqual([verdict.verified, verdict.hash], [true, body.hash]);
}

test("a bot match that is killed three times ends as an undisturbed one does", async (t) => {
  const service = await startService(t, "match", { args: ["--save-seconds", 0.1] });
  const request = { seed: 11, ...roundsOf(1.5, 6.5) };
  const undisturbed = await playMatch(service, { ...request, rated: false });
  const match = await createMatch(service, request);
  for (const tick of [15, 45, 75]) {
    await untilSaved(service, match, tick);
    const restored = await crash(service, match);
    assert.equal(restored.message, "match restored");
    assert.ok(restored.tick >= tick);
  }
  const finished = await untilMatch(service, match, ({ state }) => state === "finished");
  assert.equal(finished.hash, undisturbed.hash);
  assert.deepEqual(await replayOf(service, match), await replayOf(service, undisturbed));
  const history = await read(service, "/v1/players/bot:arena:6/rating-history");
  assert.equal(history.items.length, 1);
  assert.equal(await runSql(service, "SELECT COUNT(*) FROM hosted_matches"), "0");
});

test("a player's input survives a crash, and they come back to their seat", async (t) => {
  const service = await startService(t, "match", { args: PATIENT });
  const match = await createMatch(service, duel());
  const person = await sitDown(service, match);
  const player = await connect(t, person);
  Object.assign(player.controls, { moveY: 127, buttons: 1 });
  const { own } = await player.until((update) => isHuman(update, person.seat));
  await untilSaved(service, match, own.tick + 5);

  // It would restart its round if running the journal gave another hash.
  assert.equal((await crash(service, match)).message, "match restored");
  await until("a second welcome", () => player.welcomes.length > 1);
  assert.equal(player.welcomes.at(-1).seat, person.seat);
  player.controls.aim = 1 << 14;
  await player.until(({ snapshot }) => snapshot.tables.players[person.seat].aim === 90);
  await abortAndVerify(service, match);
});

test("a stop saves a match at its very tick, and tells its spectators", async (t) => {
  const service = await startService(t, "match", { args: ["--save-seconds", 60] });
  const match = await createMatch(service, { ...ENDLESS, name: "Saved", rating_pool: "duels" });
  const stream = await service.stream(`${match.path}/stream`);
  await stream.next(({ tick }) => tick >= 9);
  await service.restart();
  const { reason, frames } = await follow(stream);
  assert.equal(reason, "shutdown");
  assert.ok((await untilRestored(service, match)).tick >= frames.at(-1).tick);
  const after = await read(service, match.path);
  for (const member of ["state", "name", "rating_pool", "seed", "created_at", "teams"]) {
    assert.deepEqual(after[member], match[member]);
  }
  await abortAndVerify(service, match);
});

test("a crash loses no seat, readiness, invitation or pause that was acknowledged", async (t) => {
  const service = await startService(t, "match", { args: ["--save-seconds", 60] });
  const [host, friend, leaver] = await guests(service, 3);
  const { body: seat } = await host.post("/v1/lobbies", ENDLESS, { status: 201 });
  const match = { id: seat.match_id, path: `/v1/matches/${seat.match_id}` };
  const { invitation } = seat;
  const friendSeat = await sit(friend, match, { invitation, ready: true });
  await crash(service, match);
  assert.deepEqual(await read(friend, `${match.path}/seats/mine`), friendSeat);
  assertProblem(await leaver.get(match.path), 403);

  await host.post(`${match.path}/start`, {}, { status: 200 });
  await sit(leaver, match, { invitation });
  await leaver.delete(`${match.path}/seats/mine`, { status: 204 });
  const { body: before } = await service.post(`${match.path}/pause`, {}, { status: 200 });
  await crash(service, match);
  const after = await read(host, match.path);
  const people = ({ players }) => players.map(({ id, name, rated_as }) => [id, name, rated_as]);
  assert.deepEqual([after.state, people(after)], ["paused", people(before)]);
  await abortAndVerify(service, match);
});

test("what could not be saved while the disk was full is saved afterwards", async (t) => {
  const service = await startService(t, "match");
  const match = await createLobby(service, 1, { lobby_seconds: 2 });
  limitFiles(service, 0);
  await service.program.waitForLog(({ message }) => message === "cannot save the live matches");
  const { elapsed } = await untilMatch(service, match, (now) => now.elapsed > 0);
  limitFiles(service, "unlimited");
  await service.program.waitForLog(({ message }) => message === "the live matches are saved again");
  // The first save to succeed may have been on its way since before that tick.
  const tick = Math.round(elapsed * 30);
  await untilSaved(service, match, tick);
  assert.ok((await crash(service, match)).tick >= tick);
  assert.equal((await read(service, match.path)).state, "running");
  await abortAndVerify(service, match);
});

test("a pause and a resume whose saves overlap leave the stored state right", async (t) => {
  const service = await startService(t, "match", { args: ["--save-seconds", 0.05] });
  const match = await createMatch(service, ENDLESS);
  for (let turn = 0; turn < 10; turn++) {
    await Promise.all(["pause", "resume"].map((verb) => service.post(`${match.path}/${verb}`)));
    const { state } = await read(service, match.path);
    await until(
      `the list to have it as ${state}`,
      async () => (await read(service, `/v1/matches?state=${state}`)).items.length === 1,
    );
  }
});

for (const [cause, change] of [
  ["other rules", "rules = 'arena 0, objectives 0'"],
  ["a journal that leads elsewhere", "hash = 1"],
]) {
  test(`under ${cause}, a match restarts its round and keeps those before`, async (t) => {
    const service = await startService(t, "match");
    const match = await createLobby(service, 1, roundsOf(0.2, 3600));
    const player = await guest(service);
    await sit(player, match);
    await service.post(`${match.path}/start`, {}, { status: 200 });
    const before = await untilMatch(service, match, ({ round }) => round === 1);
    await untilSaved(service, match, 9);
    const restored = await crash(service, match, `UPDATE hosted_matches SET ${change}`);
    assert.deepEqual([restored.message, restored.tick], ["match restarts its round", 0]);
    const after = await read(service, match.path);
    assert.deepEqual([after.state, after.round, after.players[0].id], ["running", 1, player.id]);
    assert.deepEqual([after.rounds[0], after.standings], [before.rounds[0], before.standings]);

    await service.post(`${match.path}/pause`, {}, { status: 200 });
    assert.equal((await crash(service, match)).message, "match restored");
    await crash(service, match, `UPDATE hosted_matches SET ${change}`);
    assert.equal((await read(service, match.path)).state, "paused");
    await abortAndVerify(service, match);
  });
}

test("a match that cannot be restored is aborted, and keeps its finished rounds", async (t) => {
  const service = await startService(t, "match");
  const match = await createMatch(service, roundsOf(0.2, 3600, 1));
  const live = await untilMatch(service, match, ({ round }) => round === 1);
  await untilSaved(service, match, 6);
  await service.kill();
  await runSql(service, "UPDATE match_setups SET document = '{}'");
  await service.start();

  const after = await untilMatch(service, match, ({ state }) => state === "aborted");
  assert.deepEqual([after.abort_reason, after.has_replay], ["crash", false]);
  assert.deepEqual(after.rounds[0], live.rounds[0]);
  assert.deepEqual([after.rounds[1].state, after.rounds[2].state], ["aborted", "skipped"]);
  assert.equal((await follow(await service.stream(`${match.path}/stream`))).reason, "aborted");
  assertProblem(await service.get(`${match.path}/replay`), 404, { detail: /crash/ });
});

const TO_TWO_KILLS = { type: "team_deathmatch", settings: { target_kills: 2 } };
const inRequest = (old, now) =>
  `UPDATE reported_matches SET request = replace(request, '${old}', '${now}')`;
const UNKNOWN_TYPE = inRequest("team_deathmatch", "later");

async function reportIntoSecondRound(service, request) {
  const match = await startReport(service, ["team_deathmatch", TO_TWO_KILLS], request);
  await match.send(START, kill(1, "p1", "p2"), END, START, kill(1, "p2", "p1"));
  return match;
}

for (const [cause, change] of [
  ["has a round of a later version", UNKNOWN_TYPE],
  ["would end a round untold", inRequest('"target_kills":2', '"target_kills":1')],
  [
    "would rank a finished round anew",
    `UPDATE matches SET document = replace(document, '"rank":2', '"rank":1')`,
  ],
  ["would give a directive twice", "INSERT INTO directives SELECT id, 2, 5, '{}' FROM matches"],
]) {
  test(`a reported match that ${cause} is aborted after its silence`, async (t) => {
    const service = await startService(t, "match");
    const match = await reportIntoSecondRound(service, { silence_seconds: 3600 });
    await service.stop();
    await runSql(service, change);
    const before = JSON.parse(await runSql(service, "SELECT document FROM matches"));
    await runSql(service, inRequest('"silence_seconds":3600', '"silence_seconds":1'));
    await service.start();

    const after = await untilMatch(service, match, ({ state }) => state !== "running");
    assert.deepEqual([after.abort_reason, after.rounds[0]], ["crash", before.rounds[0]]);
    assertProblem(await match.attempt(END), 409, { detail: /already aborted/ });
  });
}

test("until then it waits for a version that can restore it", async (t) => {
  const service = await startService(t, "match");
  const match = await reportIntoSecondRound(service);
  await runSql(service, UNKNOWN_TYPE);
  await service.restart();
  assertProblem(await match.attempt(END), 503);
  await runSql(service, inRequest("later", "team_deathmatch"));
  await service.restart();
  assert.equal((await match.send(END)).state, "finished");
});
