import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import {
  assertProblem,
  sharedService,
  startService,
  temporaryFolder,
  until,
} from "./support/service.mjs";

const key = "the-operator-key-of-this-test";

const sign = async (service, order) =>
  (await service.post("/v1/tokens", order, { status: 200 })).body;
const roleOf = async (client) => (await client.get("/service", { status: 200 })).body.role;

describe("with a key", () => {
  const service = sharedService("fixture", { key });

  test("each role may use its own routes and no others", async () => {
    const routes = [
      ["GET", "/v1/things/1"],
      ["POST", "/stream-tickets"],
      ["GET", "/v1/things/mine"],
      ["POST", "/v1/things/m1/events"],
      ["POST", "/v1/things/m2/events"],
      ["GET", "/metrics"],
    ];
    const statuses = async (token) => {
      const requests = routes.map(([method, path]) => service.as(token).request(method, path));
      return (await Promise.all(requests)).map((reply) => reply.status);
    };
    const player = await sign(service, { subject: "m1" });
    const reporter = await sign(service, { subject: "m1", reporter: true });
    assert.deepEqual(await statuses(null), [200, 401, 401, 401, 401, 401]);
    assert.deepEqual(await statuses(player), [200, 200, 200, 403, 403, 403]);
    assert.deepEqual(await statuses(reporter), [200, 200, 403, 200, 403, 403]);
    assert.deepEqual(await statuses(key), [200, 200, 200, 200, 200, 200]);
    assert.deepEqual(await statuses(`${key}x`), [401, 401, 401, 401, 401, 401]);
  });

  test("a 401 says what is wrong", async () => {
    const expired = await sign(service, { subject: "ann", seconds: 0 });
    const reply = await service.as(expired).get("/service");
    assertProblem(reply, 401, { detail: /expired/ });
    assert.equal(reply.headers["www-authenticate"], "Bearer");
    const bare = await service.get("/service", { headers: { authorization: key } });
    assertProblem(bare, 401, { detail: /Bearer/ });
  });

  test("a ticket carries its caller to a stream, and is good for nothing else", async () => {
    const token = await sign(service, { subject: "ann" });
    const { ticket } = (await service.as(token).post("/stream-tickets")).body;
    const anyone = service.as(null);
    assertProblem(await anyone.refusedStream("/v1/notes/stream"), 401, { detail: /ticket/ });
    await (await anyone.stream(`/v1/notes/stream?ticket=${ticket}`)).ended();
    const { location } = (await service.post("/v1/counters")).headers;
    const stream = await anyone.stream(`${location}/stream?ticket=${ticket}`);
    stream.send("hello");
    assert.equal((await stream.next((message) => message.type === "heard")).from, "ann");

    assertProblem(await service.as(ticket).post("/stream-tickets"), 401);
    assertProblem(await anyone.get(`/v1/things/mine?ticket=${ticket}`), 401);
    assertProblem(await anyone.refusedStream(`/v1/notes/stream?ticket=${token}`), 401);
  });

  test("any Host is served, and a foreign page gets no CORS headers", async () => {
    const headers = { host: "games.example:9081", origin: "https://elsewhere.example" };
    const reply = await service.get("/service", { status: 200, headers });
    assert.equal(reply.headers["access-control-allow-origin"], undefined);
    assert.equal(reply.body.services.trainer, "http://games.example:9082");
    assert.equal(reply.body.key_required, true);
    await service.request("OPTIONS", "/service", undefined, { status: 403, headers });
    await service.get("/", { status: 400, headers: { host: "a; script-src *" } });
  });
});

describe("with no key", () => {
  const origins = ["--origins", "https://studio.example/, http://localhost:5173"];
  const service = sharedService("fixture", { args: [...origins, "--request-burst", 1] });

  test("a local caller is the operator, or the player whose token it shows", async () => {
    assert.equal(await roleOf(service), "operator");
    const ann = service.as(await sign(service, { subject: "ann" }));
    const { body } = await ann.get("/service");
    assert.deepEqual([body.role, body.subject, body.key_required], ["player", "ann", false]);
    await ann.get("/metrics", { status: 200 });
    await ann.post("/v1/things/m1/events", {}, { status: 403 });
    assertProblem(await service.as("guess").get("/service"), 401, { detail: /no operator key/ });
  });

  test("only local names are answered", async () => {
    for (const host of ["localhost", "LOCALHOST:1", "127.0.0.1:80", "[::1]:8080"]) {
      await service.get("/service", { status: 200, headers: { host } });
    }
    for (const host of ["example.com", "localhost.example.com", "127.0.0.1.example.com"]) {
      assertProblem(await service.get("/service", { headers: { host } }), 403);
    }
  });

  test("siblings and configured origins may call, and no other page", async () => {
    const local = (offset) => `http://localhost:${service.port + offset}`;
    for (const origin of [local(-1), local(0), local(1), "https://studio.example"]) {
      const { headers } = await service.post("/v1/echo", "?", { headers: { origin } });
      assert.equal(headers["access-control-allow-origin"], origin);
      assert.match(headers["access-control-expose-headers"], /Location/);
    }
    const lookalikes = ["http://studio.example", `http://example.com:${service.port}`];
    for (const origin of [local(-2), local(2), "null", "http://localhost", ...lookalikes]) {
      assertProblem(await service.post("/v1/echo", {}, { headers: { origin } }), 403);
    }
  });

  test("a preflight is answered", async () => {
    const headers = { origin: "http://localhost:5173", "access-control-request-method": "POST" };
    const reply = await service.request("OPTIONS", "/v1/notes", "", { status: 204, headers });
    assert.match(reply.headers["access-control-allow-headers"], /Authorization/);
  });
});

describe("keys and secrets", () => {
  test("old and new keys are valid together, and tokens outlive a change of key", async (t) => {
    const service = await startService(t, "fixture", { key });
    const token = await sign(service, { subject: "ann" });
    const file = join(temporaryFolder(), "keys");
    writeFileSync(file, "\ufefffirst-key-in-the-file\r\n\r\n second-key-in-the-file \n");
    await service.restart({ key: null, env: { FRACAS_OLD_KEY: key }, args: ["--key-file", file] });
    for (const valid of [key, "first-key-in-the-file", "second-key-in-the-file"]) {
      assert.equal(await roleOf(service.as(valid)), "operator");
    }
    assert.equal(await roleOf(service), "public");
    assert.equal(await roleOf(service.as(token)), "player");
  });

  test("services that start together share one secret, and others do not", async (t) => {
    const data = join(temporaryFolder(), "new", "folder");
    const names = ["fixture", "match", "trainer"];
    const [fixture, ...siblings] = await Promise.all(
      names.map((name) => startService(t, name, { data })),
    );
    const token = await sign(fixture, { subject: "ann" });
    for (const sibling of siblings) {
      assert.equal(await roleOf(sibling.as(token)), "player");
    }
    assert.equal(statSync(join(data, "secret")).mode & 0o777, 0o600);
    await (await startService(t, "ai")).as(token).get("/service", { status: 401 });
  });

  test("a secret can be a setting", async (t) => {
    const env = { FRACAS_SECRET: "a secret of some length" };
    const token = await sign(await startService(t, "fixture", { env }), { subject: "ann" });
    assert.equal(await roleOf((await startService(t, "ai", { env })).as(token)), "player");
  });

  test("a ticket expires, and no key, token or query reaches the log", async (t) => {
    const args = ["--ticket-seconds", 1, "--log-level", "debug"];
    const service = await startService(t, "fixture", { key, args });
    const token = await sign(service, { subject: "ann" });
    const { ticket } = (await service.as(token).post("/stream-tickets")).body;
    const attempt = () => service.as(null).get(`/v1/notes/stream?ticket=${ticket}`);
    await until("it to expire", async () => /expired/.test((await attempt()).body.detail));
    await (await service.stream("/v1/notes/stream?private=1")).ended();
    await service.stop();
    assert.ok(service.program.logs.some((line) => line.path === "/v1/notes/stream"));
    for (const secret of [key, token, ticket, "private"]) {
      assert.ok(!service.program.stderr.includes(secret));
    }
  });
});

describe("rate limits", () => {
  const LIMITS = ["--request-rate", 1, "--request-burst", 3];

  async function exhaust(client, headers = () => ({})) {
    for (let count = 0; count < 200; count++) {
      const reply = await client.get("/service", { headers: headers(count) });
      if (reply.status === 429) {
        assert.ok(count >= 3);
        return reply;
      }
    }
    return null;
  }

  test("the public and each player have their own, and the operator none", async (t) => {
    const service = await startService(t, "fixture", { key, args: LIMITS });
    const spoofing = (count) => ({ "x-forwarded-for": `192.0.2.${count}` });
    const refusal = await exhaust(service.as("a wrong key"), spoofing);
    assertProblem(refusal, 429, { limit: "request-rate" });
    assert.equal(refusal.headers["retry-after"], "1");
    for (const subject of ["ann", "bob"]) {
      assert.ok(await exhaust(service.as(await sign(service, { subject }))));
    }
    assert.equal(await exhaust(service), null);
    await service.as(null).get("/healthz", { status: 200 });
    await until("a refill", async () => (await service.as(null).get("/service")).status === 200);
  });

  test("behind a configured proxy, the address that it appended counts", async (t) => {
    const args = [...LIMITS, "--proxies", "127.0.0.0/8"];
    const anyone = (await startService(t, "fixture", { key, args })).as(null);
    const from = (list) => (count) => ({ "x-forwarded-for": list.replace("N", count) });
    assert.equal(await exhaust(anyone, from("192.0.2.N")), null);
    assert.ok(await exhaust(anyone, from("192.0.2.N, 198.51.100.1")));
    const inTwoLines = (count) => ({ "x-forwarded-for": [`192.0.2.${count}`, "198.51.100.2"] });
    assert.ok(await exhaust(anyone, inTwoLines));
    assert.ok(await exhaust(anyone, from("2001:db8::N")));
  });
});
