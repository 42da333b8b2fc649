import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { connect, head } from "./support/raw.mjs";
import { assertProblem, startService, until } from "./support/service.mjs";

const SMALL_QUEUES = { args: ["--workers", 1, "--max-queued-jobs", 2] };

function waitForJobs(service, queue, count) {
  const series = `fracas_jobs{queue="${queue}"}`;
  return until(`${count} jobs`, async () => (await service.metric(series)) === count);
}

const listNotes = async (service) => (await service.get("/v1/notes")).body.items;

describe("jobs", () => {
  test("what a chain of worker and store acknowledged outlives kill -9", async (t) => {
    const service = await startService(t, "fixture");
    const reply = await service.post("/v1/notes", { text: "kept" }, { status: 201 });
    assert.deepEqual([reply.headers.location, reply.body], ["/v1/notes/1", "KEPT"]);
    await service.kill();
    await service.start();
    assert.deepEqual(await listNotes(service), ["KEPT"]);
  });

  test("a problem ends the chain, undoes its write, and still cleans up", async (t) => {
    const service = await startService(t, "fixture");
    await service.post("/v1/notes", { text: "once" }, { status: 201 });
    assertProblem(await service.post("/v1/notes", { text: "" }), 422, { detail: /nothing/ });
    assertProblem(await service.post("/v1/notes", { text: "regret" }), 422, { detail: /mistake/ });
    assertProblem(await service.post("/v1/notes", { text: "once" }), 409);
    assert.deepEqual(await listNotes(service), ["ONCE"]);
    assert.equal(await service.metric("fracas_clean_ups_total"), 4);
  });

  test("a failed statement replaces the reply, and only the log has the cause", async (t) => {
    const service = await startService(t, "fixture");
    const { body, text } = await service.post("/v1/bad-statements", {}, { status: 503 });
    assert.doesNotMatch(text, /hidden_table/);
    const line = await service.program.waitForLog((entry) => /hidden_table/.test(entry.cause));
    assert.equal(line.request_id, body.request_id);
  });

  test("a chain runs to its end when the client has gone", async (t) => {
    const service = await startService(t, "fixture");
    const body = JSON.stringify({ text: "orphan", waits: true });
    const raw = await connect(service);
    raw.write(head("POST", "/v1/notes", { "Content-Length": body.length }) + body);
    await waitForJobs(service, "long", 1);
    raw.reset();
    await service.delete("/v1/gate");
    await until("its clean-up", () => service.metric("fracas_clean_ups_total"));
    assert.deepEqual(await listNotes(service), ["ORPHAN"]);
  });

  test("long jobs fill their own queue, and starve no short one", async (t) => {
    const service = await startService(t, "fixture", SMALL_QUEUES);
    const waiting = ["a", "b", "c"].map((text) => service.post("/v1/notes", { text, waits: true }));
    await waitForJobs(service, "long", 3);
    const refused = await service.post("/v1/notes", { text: "d" });
    assertProblem(refused, 503, { limit: "max-queued-jobs" });
    assert.equal(refused.headers["retry-after"], "1");
    await service.post("/v1/echo", { value: "x".repeat(100_000) }, { status: 200 });
    await service.delete("/v1/gate");
    await Promise.all(waiting);
    assert.equal(await service.metric("fracas_clean_ups_total"), 4);
  });

  test("a full store refuses a chain halfway, and is not ready", async (t) => {
    const service = await startService(t, "fixture", SMALL_QUEUES);
    const holds = [1, 2].map(() => service.post("/v1/store-holds", {}, { status: 204 }));
    await waitForJobs(service, "store", 2);
    assertProblem(await service.post("/v1/notes", { text: "a" }), 503, { detail: /database/ });
    await service.get("/readyz", { status: 503 });
    await service.delete("/v1/gate");
    await Promise.all(holds);
    await service.get("/readyz", { status: 200 });
  });
});

describe("rooms", () => {
  const create = async (client) =>
    (await client.post("/v1/counters", {}, { status: 201 })).headers.location;
  const player = async (service, subject) =>
    service.as((await service.post("/v1/tokens", { subject })).body);

  test("rooms tick in every phase, and are listed newest first", async (t) => {
    const service = await startService(t, "fixture");
    const paths = [];
    for (let i = 0; i < 300; i++) {
      paths.unshift(await create(service));
    }
    const { body } = await service.get("/v1/counters");
    assert.deepEqual(
      body.map((id) => `/v1/counters/${id}`),
      paths,
    );
    for (const path of paths) {
      await until("ticks", async () => (await service.get(path)).body.ticks >= 3);
    }
    assert.equal(await service.metric('fracas_rooms{kind="counter"}'), 300);
    assert.ok((await service.metric("fracas_tick_lateness_seconds_count")) >= 900);
  });

  test("after a freeze a room catches up a little and drops the rest", async (t) => {
    const service = await startService(t, "fixture");
    await create(service);
    service.program.child.kill("SIGSTOP");
    const thaw = Date.now() + 1000;
    await until("a second to pass", () => Date.now() > thaw);
    service.program.child.kill("SIGCONT");
    await until("dropped ticks", () => service.metric("fracas_ticks_dropped_total"));
  });

  test("the cap holds exactly, and closing a room frees its place", async (t) => {
    const service = await startService(t, "fixture", { args: ["--max-rooms", 2] });
    const [first] = [await create(service), await create(service)];
    assertProblem(await service.post("/v1/counters"), 503, { limit: "max-rooms" });
    await service.delete(first, { status: 204 });
    assertProblem(await service.get(first), 404, { detail: /counter/ });
    await create(service);
  });

  test("a player has a quota, and may change only their own rooms", async (t) => {
    const service = await startService(t, "fixture", { args: ["--max-player-rooms", 1] });
    const [ann, bob] = [await player(service, "ann"), await player(service, "bob")];
    const [anns, bobs] = [await create(ann), await create(bob)];
    assertProblem(await ann.post("/v1/counters"), 429, { limit: "max-player-rooms" });
    assertProblem(await bob.delete(anns), 403);
    assertProblem(await bob.delete(await create(service)), 403);
    await ann.delete(anns, { status: 204 });
    await service.delete(bobs, { status: 204 });
    await create(ann);
  });

  test("a room expires unless it is watched, and wakes a request that waited", async (t) => {
    const service = await startService(t, "fixture", { args: ["--room-idle-seconds", 3] });
    const watched = await create(service);
    await service.stream(`${watched}/stream`);
    assert.equal((await service.get(`${await create(service)}/end`)).body, "expired");
    await service.get(watched, { status: 200 });
  });
});

describe("stopping", () => {
  test("work in progress is answered, and a second signal does no harm", async (t) => {
    const service = await startService(t, "fixture");
    const hold = service.post("/v1/worker-holds", {}, { status: 204 });
    await waitForJobs(service, "long", 1);
    service.program.child.kill("SIGINT");
    await Promise.all([hold, service.stop("SIGTERM")]);
    assert.equal(service.program.logs.at(-1).message, "stopped");
  });

  test("new work is refused meanwhile", async (t) => {
    const service = await startService(t, "fixture", { args: ["--stop-seconds", 600] });
    const hold = assert.rejects(service.post("/v1/store-holds"));
    await waitForJobs(service, "store", 1);
    service.program.child.kill("SIGTERM");
    await service.program.waitForLog((line) => line.message === "stopping");
    await service.get("/healthz", { status: 200 });
    assertProblem(await service.get("/readyz"), 503, { detail: /stopping/ });
    assertProblem(await service.post("/v1/echo"), 503, { detail: /stopping/ });
    await service.kill();
    await hold;
  });

  test("a job that never ends does not outlast the deadline", async (t) => {
    const service = await startService(t, "fixture", { args: ["--stop-seconds", 1] });
    const hold = assert.rejects(service.post("/v1/notes", { text: "a", waits: true }));
    await waitForJobs(service, "long", 1);
    await Promise.all([hold, service.stop()]);
    assert.match(service.program.logs.at(-1).message, /unfinished/);
  });
});
