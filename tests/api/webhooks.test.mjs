import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createMatch, ENDLESS, playMatch, read, roundsOf, untilMatch } from "./support/matches.mjs";
import { isSignedBy, newSecret, startWithReceiver } from "./support/receiver.mjs";
import { END, kill, numbered, START, startReport, typesOf } from "./support/reports.mjs";
import {
  assertProblem,
  limitFiles,
  runProgram,
  startService,
  temporaryFolder,
  until,
} from "./support/service.mjs";

const never = () => new Promise(() => {});
const undelivered = async (service) => (await read(service, "/v1/webhooks")).items;

/** Checks that exactly the results of these matches were taken, each match's in order. */
async function assertAnnounced(service, taken, matches) {
  let count = 0;
  for (const { id, path } of matches) {
    const match = await read(service, path);
    const rounds = match.rounds.filter(({ state }) => state === "finished");
    const expected = rounds.map((round, index) => [
      "round.finished",
      { match_id: id, index, round },
    ]);
    expected.push([`match.${match.state}`, match]);
    const actual = taken.filter((message) => message.match === id);
    assert.deepEqual(
      actual.map(({ type, data }) => [type, data]),
      expected,
    );
    count += expected.length;
  }
  assert.equal(taken.length, count);
}

test("hosted, instant and reported results each arrive once, signed and in order", async (t) => {
  const { service, receiver } = await startWithReceiver(t);
  await receiver.open();
  const instant = await playMatch(service, { ...roundsOf(1, 1, 1), name: "Émile's 🐖" });
  const hosted = await createMatch(service, roundsOf(0.1, 0.1));
  const aborted = await createMatch(service, roundsOf(0.1, 3600));
  const reported = await startReport(service, ["team_deathmatch", "race"]);
  const silent = await startReport(service, ["race"], { silence_seconds: 0.1 });

  await until("a round's webhook while its match goes on", () =>
    receiver.attempts.some(({ match }) => match === aborted.id),
  );
  await service.post(`${aborted.path}/pause`, {}, { status: 200 });
  await service.delete(aborted.path, { status: 200 });
  const events = numbered([START, kill(1, "p1", "p2"), END, START, END]);
  assertProblem(await reported.post({ events: [...events.slice(0, 3), events[4]] }), 409);
  for (const length of [3, 3, 5, 5]) {
    await reported.post({ events: events.slice(0, length) }, { status: 200 });
  }
  await untilMatch(service, hosted, ({ state }) => state === "finished");
  await untilMatch(service, silent, ({ state }) => state === "aborted");

  const taken = await receiver.drain(service);
  await assertAnnounced(service, taken, [instant, hosted, aborted, reported, silent]);
  assert.equal(receiver.attempts.length, 13);
  assert.equal(await service.metric("fracas_webhooks_delivered_total"), 13);
  assert.equal(await service.metric("fracas_webhooks_pending"), 0);
  assert.equal(await service.metric("fracas_webhook_failures_total"), 0);
});

test("a receiver that is down gets every result later, across a stop and kill -9", async (t) => {
  const { service, receiver } = await startWithReceiver(t, {
    args: ["--webhook-timeout-seconds", 2],
  });
  const inSecondRound = async () => {
    const match = await createMatch(service, roundsOf(0.1, 3600));
    await untilMatch(service, match, ({ round }) => round === 1);
    return match;
  };
  const reported = await startReport(service, ["race", "race"]);
  await reported.send(START, END);
  const matches = [reported, await playMatch(service, roundsOf(1, 1)), await inSecondRound()];
  await until("a failure", async () => (await undelivered(service))[0].failures > 0);
  assert.match((await undelivered(service))[0].last_error, /connect/);
  assert.ok((await service.metric("fracas_webhook_failures_total")) > 0);

  await service.restart();
  matches.push(await inSecondRound());
  const ids = (await undelivered(service)).map(({ id }) => id);
  await service.kill();
  await service.start();
  await reported.send(START, END);
  for (const { path } of matches.slice(2)) {
    await service.delete(path, { status: 200 });
  }
  await until("the count", async () => (await service.metric("fracas_webhooks_pending")) === 10);

  await receiver.open();
  await service.post("/v1/webhooks/retry", {}, { status: 200 });
  const taken = await receiver.drain(service);
  await assertAnnounced(service, taken, matches);
  assert.ok(ids.every((id) => taken.some((message) => message.id === id)));
  const reasons = taken.map(({ data }) => data.abort_reason).filter(Boolean);
  assert.deepEqual(reasons.sort(), ["operator", "operator"]);
});

test("a delivery that kill -9 breaks off is made again when its lease runs out", async (t) => {
  const { service, receiver } = await startWithReceiver(t, {
    args: ["--webhook-timeout-seconds", 2],
  });
  receiver.answer = never;
  await receiver.open();
  const match = await playMatch(service, roundsOf(1));
  await until("an attempt", () => receiver.attempts.length > 0);
  await service.kill();
  receiver.answer = () => 200;
  await service.start();
  const taken = await receiver.drain(service);
  await assertAnnounced(service, taken, [match]);
  assert.equal(taken[0].id, receiver.attempts[0].id);
});

test("a receiver that never answers holds up no tick, request or stop", async (t) => {
  const args = ["--webhook-timeout-seconds", 600, "--webhook-concurrency", 3, "--workers", 1];
  const { service, receiver } = await startWithReceiver(t, {
    args: [...args, "--stop-seconds", 600],
  });
  receiver.answer = never;
  await receiver.open();
  const matches = [];
  for (let i = 0; i < 5; i++) {
    matches.push(await playMatch(service, roundsOf(1)));
  }
  await until("full slots", () => receiver.attempts.length >= 3);
  matches.push(await createMatch(service, roundsOf(0.3)));
  await untilMatch(service, matches.at(-1), ({ state }) => state === "finished");
  await service.stop();
  assert.equal(new Set(receiver.attempts.map(({ match }) => match)).size, 3);
  assert.equal(receiver.attempts.length, 3);

  // The leases would outlast the test, had the stop not given them back.
  receiver.answer = () => 200;
  await service.start();
  await assertAnnounced(service, await receiver.drain(service), matches);
});

test("a late answer, an error and a redirect are each tried again, ever later", async (t) => {
  const { service, receiver } = await startWithReceiver(t, {
    args: ["--webhook-timeout-seconds", 1],
  });
  const answers = [never, () => 500, () => 429, () => 307, () => 410];
  receiver.answer = (_, response) => {
    response.setHeader("location", "/elsewhere");
    return answers.shift()?.() ?? 200;
  };
  await receiver.open();
  const match = await playMatch(service, roundsOf(1));
  await assertAnnounced(service, await receiver.drain(service), [match]);
  const attempts = receiver.attempts.slice(0, 6);
  assert.equal(new Set(attempts.map(({ id }) => id)).size, 1);
  assert.ok(attempts[5].headers["webhook-timestamp"] > attempts[0].headers["webhook-timestamp"]);
  assert.ok(attempts[5].cameAt - attempts[4].cameAt >= 20 * 2 ** 4 * 0.75 - 2);
});

test("Retry-After is kept to, until the operator asks for a retry or restarts", async (t) => {
  const { service, receiver } = await startWithReceiver(t);
  receiver.answer = (_, response) => {
    response.setHeader("retry-after", "600");
    return 503;
  };
  await receiver.open();
  const match = await playMatch(service, roundsOf(1));
  const failed = (times) =>
    until("a failure", async () => (await undelivered(service)).find((m) => m.failures === times));
  const first = await failed(1);
  assert.ok(Date.parse(first.due_at) - Date.parse(first.created_at) >= 600_000);
  await service.post("/v1/webhooks/retry", {}, { status: 200 });
  await failed(2);
  receiver.answer = () => 200;
  await service.restart();
  await assertAnnounced(service, await receiver.drain(service), [match]);
});

test("a message that is always refused holds up only its own match", async (t) => {
  const { service, receiver } = await startWithReceiver(t, { args: ["--webhook-concurrency", 1] });
  const refused = await playMatch(service, roundsOf(1));
  receiver.answer = ({ match, data }) => (match === refused.id && data.round ? 400 : 200);
  await receiver.open();
  const other = await playMatch(service, roundsOf(1, 1));
  await until("the other match", async () => (await undelivered(service)).length === 2);
  const [stuck, behind] = await undelivered(service);
  assert.deepEqual([stuck.subject, behind.subject, behind.failures], [refused.id, refused.id, 0]);

  await service.delete(`/v1/webhooks/${stuck.id}`, { status: 204 });
  assertProblem(await service.delete(`/v1/webhooks/${stuck.id}`), 404);
  const taken = await receiver.drain(service);
  await assertAnnounced(service, taken.slice(0, 3), [other]);
  assert.deepEqual([taken.length, taken[3].id], [4, behind.id]);
});

test("a message that is given up on is logged, counted and kept for a retry", async (t) => {
  const { service, receiver } = await startWithReceiver(t, {
    args: ["--webhook-attempts", 3],
    key: "a-key-for-this-test-only",
  });
  receiver.answer = ({ type }) => (type === "round.finished" ? 422 : 200);
  await receiver.open();
  await playMatch(service, roundsOf(1));
  assert.deepEqual(typesOf(await receiver.drain(service)), ["match.finished"]);
  const [kept] = await undelivered(service);
  assert.deepEqual(
    [kept.state, kept.failures, kept.due_at, kept.last_error],
    ["given_up", 3, null, "The receiver answered 422."],
  );
  await service.program.waitForLog(
    ({ level, webhook }) => level === "error" && webhook === kept.id,
  );
  assert.equal(await service.metric("fracas_webhooks_given_up"), 1);
  assertProblem(await service.as(null).get("/v1/webhooks"), 401);
  assertProblem(await service.as(null).post("/v1/webhooks/retry"), 401);
  assertProblem(await service.as(null).delete(`/v1/webhooks/${kept.id}`), 401);

  receiver.answer = () => 200;
  assert.deepEqual((await service.post("/v1/webhooks/retry")).body, { revived: 1 });
  assert.equal((await receiver.drain(service)).at(-1).id, kept.id);
  assert.deepEqual(await undelivered(service), []);
});

test("a write that fails announces nothing, and a later one catches up", async (t) => {
  const { service, receiver } = await startWithReceiver(t);
  await receiver.open();
  const reported = await startReport(service, ["race"]);
  const hosted = await createMatch(service, roundsOf(2, 0.1, 3600));
  limitFiles(service, 0);
  assertProblem(await reported.attempt(START, END), 503);
  assertProblem(await service.post("/v1/matches", { ...roundsOf(1), pace: "instant" }), 503);
  await untilMatch(service, hosted, ({ round }) => round === 2);

  limitFiles(service, "unlimited");
  await service.delete(hosted.path, { status: 200 });
  await reported.send(START, END);
  await assertAnnounced(service, await receiver.drain(service), [hosted, reported]);
});

test("two secrets sign together, from variables or from a file", async (t) => {
  const { service, receiver, env } = await startWithReceiver(t);
  await receiver.open();
  const other = newSecret(64);
  const file = join(temporaryFolder(), "secrets");
  writeFileSync(file, `${other}\r\n\r\n${receiver.secret}\r\n`);
  for (const secrets of [
    { FRACAS_WEBHOOK_SECRET: other, FRACAS_WEBHOOK_OLD_SECRET: receiver.secret },
    { FRACAS_WEBHOOK_SECRET: "", FRACAS_WEBHOOK_SECRET_FILE: file },
  ]) {
    await service.restart({ env: { ...env, ...secrets } });
    const { id } = await playMatch(service, roundsOf(1));
    const last = (await receiver.drain(service)).at(-1);
    assert.equal(last.match, id);
    assert.ok(isSignedBy(other, last) && !isSignedBy(newSecret(), last));
    assert.ok(!service.program.stderr.includes(other.slice(6)));
  }
});

test("a bad URL or secret stops the start, with the remedy", async () => {
  const url = ["--webhook-url", "http://127.0.0.1:1/"];
  const good = { FRACAS_WEBHOOK_SECRET: newSecret() };
  for (const [args, env, code, detail] of [
    [url, {}, 1, /needs FRACAS_WEBHOOK_SECRET or --webhook-secret-file/],
    [url, { FRACAS_WEBHOOK_SECRET: "hunter2" }, 1, /must hold whsec_ and then 24 to 64 bytes/],
    [[...url, "--webhook-secret-file", join(temporaryFolder(), "none")], {}, 1, /Cannot read/],
    [[...url, "--webhook-secret", newSecret()], {}, 2, /FRACAS_WEBHOOK_SECRET/],
    [["--webhook-url", "127.0.0.1:1/results"], good, 1, /starts with http/],
    [["--webhook-url", "ftp://127.0.0.1:1/"], good, 1, /starts with http/],
  ]) {
    const all = ["--port", 0, "--data", temporaryFolder(), ...args];
    const result = await runProgram("fracas-match", all, env);
    assert.equal(result.code, code, result.stderr);
    assert.match(result.stderr, detail);
    assert.doesNotMatch(result.stderr, /hunter2/);
  }
});

test("without a URL nothing piles up, and the description still has the webhooks", async (t) => {
  const service = await startService(t, "match");
  await service.delete((await createMatch(service, ENDLESS)).path, { status: 200 });
  assert.deepEqual(await undelivered(service), []);
  const { webhooks } = await read(service, "/openapi.json");
  assert.deepEqual(Object.keys(webhooks), [
    "round.finished",
    "match.finished",
    "queue.matched",
    "match.aborted",
  ]);
  assert.ok(Object.values(webhooks).every(({ post }) => post.requestBody));
});
