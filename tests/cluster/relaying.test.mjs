// Any replica answers for any room, while all is well.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { describe, test } from "node:test";
import { startCommitTrap } from "../api/support/commit-trap.mjs";
import { sharedPostgres } from "../api/support/postgres.mjs";
import {
  assertProblem,
  runProgram,
  startService,
  temporaryFolder,
  until,
} from "../api/support/service.mjs";
import { pidOf, SECRET, startCluster, untilLogged, untilMetric } from "./support/cluster.mjs";
import { lossyWayTo, Nats } from "./support/nats.mjs";

const BINARY = "fracas.binary.v1";
const LOCKS_HERE = `pg_locks JOIN pg_database ON database = oid
  WHERE locktype = 'advisory' AND datname = current_database()`;
const KEY = "the key of the operator";

async function createCounter(owner, body = {}) {
  return `/v1/counters/${(await owner.post("/v1/counters", body, { status: 201 })).body}`;
}

describe("replicas", () => {
  const postgres = sharedPostgres();

  test("a request reaches the room's owner with its caller, query and body", async (t) => {
    const [owner, other] = (await startCluster(t, postgres, "fixture", { key: KEY })).replicas;
    const tokenOf = async (subject) => (await other.post("/v1/tokens", { subject })).body;
    const [ann, bob] = [await tokenOf("ann"), await tokenOf("bob")];
    const path = await createCounter(owner.as(ann));

    await other.as(ann).post(`${path}/frames`, { value: 3 }, { status: 204 });
    assert.equal((await other.as(null).get(path)).body.value, 3);
    const headers = { "x-request-id": "traced" };
    const refusal = await other.as(bob).post(`${path}/frames`, {}, { headers });
    assertProblem(refusal, 403, { detail: /somebody else/, request_id: "traced" });
    assertProblem(await other.as(ann).post(`${path}/frames`, { value: "" }), 422, {
      pointer: "/value",
    });
    assertProblem(await other.refusedStream(`${path}/stream?valu=1`), 422, { parameter: "valu" });
    assert.equal(await other.metric('fracas_rooms{kind="counter"}'), 0);

    const waiting = other.get(`${path}/end`);
    await untilMetric(other, "fracas_relayed_requests_total", 6);
    await other.as(ann).delete(path, { status: 204 });
    assert.equal((await waiting).body, "finished");
    for (const missing of [path, "/v1/counters/none", `/v1/counters/${"long".repeat(9)}`]) {
      assertProblem(await other.get(missing), 404);
    }
  });

  test("a room can be found from the moment that its creation is answered", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture");
    const [owner, other] = cluster.replicas;
    for (let i = 0; i < 30; i++) {
      await other.delete(await createCounter(owner), { status: 204 });
    }
    await until("the leases to go", async () => (await cluster.count("leases")) === 0);
  });

  test("bodies and replies may be larger than NATS's messages, up to a limit", async (t) => {
    const limit = 2_000_000;
    const { replicas } = await startCluster(t, postgres, "fixture", {
      nats: { maxPayload: 4096 },
      args: ["--max-blob-bytes", 2 * limit, "--max-relayed-bytes", limit],
    });
    const [owner, other] = replicas;
    const path = `${await createCounter(owner)}/blobs/a%2Fb`;
    const blob = randomBytes(limit);
    const reply = await other.put(path, blob, { status: 200 });
    assert.ok(reply.bytes.equals(blob));
    assert.equal(reply.headers["content-type"], "application/octet-stream");
    assert.equal(reply.headers["content-disposition"], 'attachment; filename="a_b"');
    assertProblem(await other.put(path, Buffer.alloc(limit + 1)), 413, {
      limit: "max-relayed-bytes",
    });
  });

  test("a frame crosses once for each form, however many watch", async (t) => {
    const [owner, other] = (await startCluster(t, postgres, "fixture")).replicas;
    const path = await createCounter(owner);
    const open = (protocol) => other.stream(`${path}/stream`, { protocol });
    const texts = await Promise.all(Array.from({ length: 20 }, () => open()));
    const binaries = await Promise.all(Array.from({ length: 5 }, () => open(BINARY)));
    await Promise.all([...texts, ...binaries].map((stream) => stream.next()));

    const before = await owner.metric("fracas_relayed_frames_total");
    await owner.post(`${path}/frames`, { value: 10 }, { status: 204 });
    for (const stream of texts) {
      await stream.next((message) => message.value === 10);
      assert.deepEqual(stream.messages, [
        { type: "keyframe", value: 0 },
        ...Array.from({ length: 10 }, (_, index) => ({ type: "delta", value: index + 1 })),
      ]);
    }
    assert.equal((await owner.metric("fracas_relayed_frames_total")) - before, 2 * 10);

    await texts.pop().close();
    await until("the owner to notice", async () => (await owner.get(path)).body.leavers === 1);
    await owner.delete(path, { status: 204 });
    for (const stream of [...texts, ...binaries]) {
      assert.equal((await stream.ended()).reason, "finished");
      assert.equal(stream.closeCode, 1000);
    }
    assert.deepEqual(binaries[0].messages.at(-2), Buffer.from("\x0211"));
  });

  test("a spectator who falls behind gets a keyframe, and holds up nobody", async (t) => {
    const [owner, other] = (await startCluster(t, postgres, "fixture")).replicas;
    const path = await createCounter(owner, { padding: 50_000 });
    const [slow, quick] = [
      await other.stream(`${path}/stream`),
      await other.stream(`${path}/stream`),
    ];
    await slow.next();
    slow.pause();
    for (let value = 1; value <= 200; value++) {
      await owner.post(`${path}/frames`, {}, { status: 204 });
      await quick.next((message) => message.value === value);
    }
    slow.resume();
    await slow.next((message) => message.value === 200);
    assert.ok(slow.messages.length < 200);
    slow.messages.slice(1).forEach(({ type, value }, index) => {
      assert.equal(type, value === slow.messages[index].value + 1 ? "delta" : "keyframe");
    });
  });

  test("a frame that NATS loses leads to a keyframe, also when no other follows", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { count: 1 });
    const [owner] = cluster.replicas;
    const lossy = await lossyWayTo(t, cluster.nats, (bytes) =>
      bytes.includes('"delta","value":2}'),
    );
    const other = await cluster.add({ args: ["--nats", lossy] });
    const path = await createCounter(owner);
    const stream = await other.stream(`${path}/stream`);
    for (let value = 1; value <= 3; value++) {
      await stream.next();
      await owner.post(`${path}/frames`, {}, { status: 204 });
    }
    await stream.next();
    assert.deepEqual(
      stream.messages.map(({ type, value }) => `${type} ${value}`),
      ["keyframe 0", "delta 1", "keyframe 2", "delta 3"],
    );
    assert.equal(await other.metric("fracas_relay_gaps_total"), 1);
  });

  test("a stream that talks is heard and answered, in order", async (t) => {
    const [owner, other] = (await startCluster(t, postgres, "fixture", { key: KEY })).replicas;
    const ann = other.as((await owner.post("/v1/tokens", { subject: "ann" })).body);
    const path = await createCounter(owner, { frames_per_tick: 1 });
    const { ticket } = (await ann.post("/stream-tickets")).body;
    const talker = await other.stream(`${path}/talk?ticket=${ticket}`, { token: null });
    const resumer = await other.stream(`${path}/stream?value=7`);
    assert.deepEqual(await resumer.next(), { type: "keyframe", since: 7 });

    const sizes = Array.from({ length: 50 }, (_, index) => index + 6);
    for (const size of sizes) {
      talker.send("x".repeat(size));
    }
    talker.send("close");
    await talker.ended();
    assert.deepEqual(talker.messages, [
      ...sizes.map((bytes) => ({ type: "heard", bytes, from: "ann" })),
      { type: "end", reason: "asked" },
    ]);
  });

  test("a list has every replica's rooms, newest first, page by page", async (t) => {
    const { replicas } = await startCluster(t, postgres, "fixture", { count: 3 });
    const ids = [];
    for (const index of [0, 1, 1, 2, 0, 2, 2]) {
      const { body: id } = await replicas[index].post("/v1/tallies", {}, { status: 201 });
      assert.equal(
        (await replicas[0].get(`/v1/tallies/${id}`)).body.process,
        pidOf(replicas[index]),
      );
      ids.unshift(id);
    }
    const pages = [];
    for (let next = "", turn = 0; next !== null; turn++) {
      const { body } = await replicas[turn % 3].get(`/v1/tallies?limit=2&cursor=${next}`);
      pages.push(body.items);
      next = body.next;
    }
    assert.deepEqual(pages, [ids.slice(0, 2), ids.slice(2, 4), ids.slice(4, 6), ids.slice(6)]);
  });

  test("a replica under another secret is not listened to", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { count: 1 });
    const path = await createCounter(cluster.replicas[0]);
    const stranger = await cluster.add({
      env: {
        FRACAS_SECRET: `not ${SECRET}`,
        FRACAS_LEASE_SECONDS: "1",
        FRACAS_GRACE_SECONDS: "600",
      },
      args: ["--relay-seconds", 1],
    });
    assertProblem(await stranger.delete(path), 503);
    const complaint = "ignored a message from NATS; every replica needs the same FRACAS_SECRET";
    await untilLogged(cluster.replicas[0], complaint);
    await cluster.replicas[0].get(path, { status: 200 });
  });

  test("replicas and a process without NATS never use one database together", async (t) => {
    const cluster = await startCluster(t, postgres, "fixture", { count: 1 });
    const { database, nats, replicas } = cluster;
    const refuses = async (words, cause) => {
      const env = { FRACAS_DATABASE: database, FRACAS_SECRET: SECRET };
      const { code, stderr } = await runProgram("fracas-ai", ["--port", 0, ...words], env);
      assert.equal(code, 1);
      assert.match(stderr, cause);
    };
    const untilUnused = () =>
      until("its sessions to end", async () => (await cluster.count(LOCKS_HERE)) === 0);
    await refuses([], /A process with --nats is using fracas_ai.*cannot share it/);
    const source = await startService(t, "ai", { database: "" });
    await source.stop();
    const copy = await runProgram("fracas", [
      "copy",
      "--data",
      source.data,
      "--database",
      database,
    ]);
    assert.equal(copy.code, 1);
    assert.match(copy.stderr, /is using fracas_ai in this database\. Stop it first/);
    await replicas[0].stop();
    await untilUnused();

    const trap = await startCommitTrap(t, database);
    const single = await startService(t, "fixture", { database: trap.url });
    await refuses(["--nats", nats.url], /A process without --nats is using fracas_ai/);

    trap.cutOff();
    await untilUnused();
    const replica = await cluster.add();
    trap.isOpen = true;
    assertProblem(await single.get("/readyz"), 503);
    await single.program.waitForLog(({ cause }) => /with --nats/.test(cause));
    await replica.stop();
    await untilLogged(single, "the database is back");
  });

  test("requests that wait for an owner are bounded, and crowd out nothing else", async (t) => {
    const LIMIT = 200;
    const cluster = await startCluster(t, postgres, "fixture", { args: ["--max-relayed", LIMIT] });
    const [owner, other] = cluster.replicas;
    const own = await createCounter(other);
    const paths = await Promise.all(Array.from({ length: LIMIT + 1 }, () => createCounter(owner)));
    await cluster.nats.kill();
    await untilMetric(other, "fracas_replicas", 1);

    const replies = paths.map((path) => other.get(path));
    assertProblem(await Promise.race(replies), 503, { limit: "max-relayed" });
    await other.get(own, { status: 200 });
    const storeJobs = () => other.metric('fracas_jobs{queue="store"}');
    await until("the first searches to end", async () => (await storeJobs()) === 0);
    for (let i = 0; i < 200; i++) {
      assert.ok((await storeJobs()) < LIMIT / 4);
    }

    await cluster.nats.start();
    const answered = (await Promise.all(replies)).filter(({ status }) => status === 200);
    assert.equal(answered.length, LIMIT);
    await other.get(paths[0], { status: 200 });
  });

  test("a start that cannot work says why, and shows no password", async (t) => {
    const nats = await new Nats().start();
    t.after(() => nats.kill());
    const whole = { FRACAS_DATABASE: await postgres.createDatabase(), FRACAS_SECRET: SECRET };
    const refuses = async (url, env, cause) => {
      const words = ["--port", 0, "--data", temporaryFolder(), "--nats", url];
      const { code, stderr } = await runProgram("fracas-ai", words, env);
      assert.equal(code, 1);
      assert.match(stderr, cause);
      assert.ok(!stderr.includes(nats.password));
    };
    await refuses(nats.url, { FRACAS_SECRET: SECRET }, /--nats needs --database postgres:/);
    await refuses(nats.url, { ...whole, FRACAS_SECRET: "" }, /--nats needs FRACAS_SECRET/);
    await refuses(nats.url.replace("nats:", "http:"), whole, /--nats takes a URL such as/);
    await refuses(nats.url.replace("@", "x@"), whole, /Cannot connect to NATS: Auth/);
    await nats.kill();
    await refuses(nats.url, whole, /Cannot connect to NATS: No server available/);
  });
});
