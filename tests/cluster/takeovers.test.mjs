// What becomes of rooms, requests and streams when a replica or a server goes.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { startCommitTrap } from "../api/support/commit-trap.mjs";
import { sharedPostgres } from "../api/support/postgres.mjs";
import { assertProblem, until } from "../api/support/service.mjs";
import { freeze, pidOf, startCluster, thaw, untilLogged, untilMetric } from "./support/cluster.mjs";
import { lossyWayTo } from "./support/nats.mjs";

async function create(owner, collection, body = {}) {
  const path = `/v1/${collection}`;
  return `${path}/${(await owner.post(path, body, { status: 201 })).body}`;
}

async function watch(replica, path) {
  const stream = await replica.stream(`${path}/stream`);
  await stream.next();
  return stream;
}

/** Waits for a keyframe from that replica and a delta after it, and checks that none is missing. */
async function assertResumes(stream, owner) {
  await stream.next((message) => message.process === pidOf(owner));
  await stream.next((message) => message.type === "delta");
  stream.messages.forEach(({ type, value }, index) => {
    assert.ok(type === "keyframe" || value === stream.messages[index - 1].value + 1);
  });
}

const ownerOf = async (replica, path) => (await replica.get(path, { status: 200 })).body.process;

describe("takeovers", () => {
  const postgres = sharedPostgres();

  test("a dead owner's rooms are adopted or lost, and each stream learns which", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { takesOver: true, count: 3 });
    const [owner, ...survivors] = cluster.replicas;
    const [tally, counter] = [await create(owner, "tallies"), await create(owner, "counters")];
    const watchers = await Promise.all(survivors.map((replica) => watch(replica, tally)));
    const mourner = await watch(survivors[0], counter);
    const talker = await survivors[0].stream(`${counter}/talk`);

    await owner.kill();
    const [heir, change] = await Promise.all([
      ownerOf(survivors[0], tally),
      survivors[0].post(`${counter}/frames`),
    ]);
    assertProblem(change, 503, { detail: /may or may not have carried it out/ });
    for (const watcher of watchers) {
      await assertResumes(
        watcher,
        survivors.find((replica) => pidOf(replica) === heir),
      );
    }
    assert.equal((await mourner.ended()).reason, "lost");
    assert.equal((await talker.ended()).reason, "moved");
    assert.equal(talker.closeCode, 1001);
    assertProblem(await survivors[1].get(counter), 404);
    assert.deepEqual(await cluster.query("SELECT kind FROM leases"), [["tally"]]);

    await survivors[1].delete(tally, { status: 204 });
    for (const watcher of watchers) {
      assert.equal((await watcher.ended()).reason, "finished");
    }
  });

  test("an owner that was frozen writes nothing, drops its rooms and joins again", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { takesOver: true });
    const [owner, heir] = cluster.replicas;
    const tally = await create(owner, "tallies");
    const [near, far] = [await watch(owner, tally), await watch(heir, tally)];

    freeze(owner);
    await assertResumes(far, heir);
    const stale = owner.get(tally);
    thaw(owner);
    assert.notEqual((await stale).body.process, pidOf(owner));
    assert.equal((await near.ended()).reason, "moved");
    await untilMetric(owner, "fracas_leases_lost_total", 1);
    await cluster.settled();
    assert.equal(await ownerOf(owner, tally), pidOf(heir));

    const takeover = `SELECT MIN(number) FROM marks WHERE process = ${pidOf(heir)}`;
    const late = `marks WHERE process = ${pidOf(owner)} AND number > (${takeover})`;
    assert.equal(await cluster.count(late), 0);
    assert.equal(await ownerOf(heir, await create(owner, "tallies")), pidOf(owner));
  });

  test("an owner that alone loses the database is told that its rooms have moved", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { takesOver: true, count: 1 });
    const [heir] = cluster.replicas;
    const trap = await startCommitTrap(t, cluster.database);
    const owner = await cluster.add({ database: trap.url });
    const tally = await create(owner, "tallies");
    const [near, far] = [await watch(owner, tally), await watch(heir, tally)];

    trap.cutOff();
    await assertResumes(far, heir);
    assert.equal((await near.ended()).reason, "moved");
    assertProblem(await owner.get(tally), 503, { detail: /taken for dead/ });

    trap.isOpen = true;
    await untilMetric(owner, "fracas_leases_lost_total", 1);
    await cluster.settled();
    assert.equal(await ownerOf(owner, tally), pidOf(heir));
  });

  test("a stop hands over at once, with the last of the state", async (t) => {
    const [owner, heir] = (await startCluster(t, postgres, "fixture")).replicas;
    const [tally, heirs] = [await create(owner, "tallies"), await create(heir, "tallies")];
    const [near, far] = [await watch(owner, tally), await watch(heir, tally)];
    const relayed = await watch(owner, heirs);
    await far.next();

    await owner.stop();
    for (const stream of [near, relayed]) {
      assert.equal((await stream.ended()).reason, "shutdown");
    }
    await assertResumes(far, heir);
    const resumed = far.messages.find((message) => message.process === pidOf(heir));
    assert.ok(resumed.value >= near.messages.at(-2).value);
    assert.doesNotMatch(owner.program.stderr, /"level":"(warning|error)"/);
  });

  test("the late words of a replica that has stopped draw no request to it", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { count: 1 });
    const [owner] = cluster.replicas;
    let late;
    const slow = await lossyWayTo(t, cluster.nats, (_, deliver) => late?.push(deliver));
    const other = await cluster.add({ args: ["--nats", slow] });
    const counter = await create(owner, "counters");
    await other.post(`${counter}/frames`, {}, { status: 204 });

    late = [];
    await owner.stop();
    await untilMetric(other, "fracas_replicas", 1);
    for (const deliver of late) {
      deliver();
    }
    await until("them to be heard", () => other.metric("fracas_relay_gaps_total"));
    assertProblem(await other.post(`${counter}/frames`, {}), 404);
  });

  test("no request fails, or is carried out twice, because its room's owner stops", async (t) => {
    const [owner, other] = (await startCluster(t, postgres, "fixture")).replicas;
    const tallies = await Promise.all(Array.from({ length: 60 }, () => create(owner, "tallies")));
    await Promise.all(tallies.map((tally) => ownerOf(other, tally)));
    const stopped = owner.stop();
    for (const tally of tallies) {
      await other.delete(tally, { status: 204 });
    }
    await stopped;
  });

  test("the last replica leaves its rooms to the next that starts", async (t) => {
    const [only] = (await startCluster(t, postgres, "fixture", { count: 1 })).replicas;
    const tally = await create(only, "tallies");
    await only.restart();
    assert.equal(await ownerOf(only, tally), pidOf(only));
  });

  test("a stop ends, and tells its clients, even when both servers are frozen", async (t) => {
    const env = { FRACAS_STOP_SECONDS: "1", FRACAS_DATABASE_SECONDS: "600" };
    const cluster = await startCluster(t, postgres, "fixture", { count: 1, env });
    const [only] = cluster.replicas;
    const stream = await watch(only, await create(only, "tallies"));
    t.after(() => postgres.thaw());
    postgres.freeze();
    cluster.nats.child.kill("SIGSTOP");
    await only.stop();
    assert.equal((await stream.ended()).reason, "shutdown");
  });

  test("an owner lets rooms finish that the others' rules could not carry on", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { count: 1 });
    const [old] = cluster.replicas;
    const bound = await create(old, "tallies", { needs_same_rules: true });
    const free = await create(old, "tallies");
    const young = await cluster.add({ env: { FIXTURE_RULES: "2" } });

    old.program.child.kill("SIGTERM");
    await untilLogged(old, "letting rooms finish, since the other replicas run other rules");
    assertProblem(await old.get("/readyz"), 503);
    assert.equal(await ownerOf(old, await create(old, "tallies")), pidOf(young));
    assert.equal(await ownerOf(young, bound), pidOf(old));

    await young.delete(bound, { status: 204 });
    assert.equal((await old.program.ended()).code, 0);
    assert.equal(await ownerOf(young, free), pidOf(young));
  });

  test("--drain-seconds bounds that wait, and a replica of the same rules ends it", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { count: 0 });
    const first = await cluster.add({ args: ["--drain-seconds", 1] });
    const young = await cluster.add({ env: { FIXTURE_RULES: "2" } });
    const second = await cluster.add();
    const tallies = [];
    for (let i = 0; i < 20; i++) {
      tallies.push(await create(second, "tallies", { needs_same_rules: true }));
    }
    const owners = async () => new Set(await Promise.all(tallies.map((p) => ownerOf(young, p))));

    await second.stop();
    assert.deepEqual(await owners(), new Set([pidOf(first)]));
    await first.stop();
    assert.match(first.program.stderr, /letting rooms finish/);
    assert.deepEqual(await owners(), new Set([pidOf(young)]));
  });

  test("when NATS restarts, spectators get a keyframe and nobody loses a room", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture");
    const [owner, other] = cluster.replicas;
    const impatient = await cluster.add({ args: ["--relay-seconds", 1] });
    const [tally, counter] = [await create(owner, "tallies"), await create(owner, "counters")];
    const [watcher, dropped] = [await watch(other, tally), await watch(impatient, tally)];
    const talker = await other.stream(`${counter}/talk`);

    await cluster.nats.kill();
    await untilMetric(other, "fracas_nats_connected", 0);
    assert.equal((await talker.ended()).reason, "moved");
    assert.equal((await dropped.ended()).reason, "moved");
    assertProblem(await impatient.get("/v1/tallies"), 503, { limit: "relay-seconds" });
    const change = other.post(`${counter}/frames`, { value: 5 }, { status: 204 });

    await cluster.nats.start();
    await assertResumes(watcher, owner);
    await change;
    const { value, leavers } = (await other.get(counter)).body;
    assert.deepEqual({ value, leavers }, { value: 5, leavers: 1 });
  });

  test("rooms carry on without the database, and owners get a grace period", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", {
      takesOver: true,
      env: { FRACAS_GRACE_SECONDS: "600" },
    });
    const [owner, other] = cluster.replicas;
    const [tally, doomed] = [await create(owner, "tallies"), await create(owner, "counters")];

    await postgres.stop();
    await untilLogged(other, "cannot renew its leases");
    assertProblem(await other.get("/readyz"), 503);
    const watcher = await watch(other, tally);
    await watcher.next((message) => message.type === "delta");
    assertProblem(await other.get("/v1/tallies/none"), 503, { detail: /database is away/ });
    const unleased = await create(owner, "counters");
    await other.delete(doomed, { status: 204 });

    freeze(owner);
    await postgres.start();
    const beats = async () => Number((await cluster.query("SELECT MAX(beats) FROM replicas"))[0]);
    await until("the database to be back", async () => (await other.get("/readyz")).status === 200);
    const [beatsInLease, first] = [6, await beats()];
    await until("two leases to pass", async () => (await beats()) > first + 2 * beatsInLease);
    thaw(owner);
    assert.equal(await ownerOf(other, tally), pidOf(owner));
    await until("the leases to be set right", async () => {
      const rooms = (await cluster.query("SELECT room FROM leases WHERE kind = 'counter'")).flat();
      return rooms.length === 1 && unleased.endsWith(rooms[0]);
    });
  });
});
