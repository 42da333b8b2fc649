import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { describe, test } from "node:test";
import { connect, head } from "./support/raw.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";

const MAX_BODY_BYTES = 4 * 1024 * 1024;

function bodyOfSize(size) {
  return `{"value":"${"x".repeat(size - '{"value":""}'.length)}"}`;
}

describe("routing", () => {
  const service = sharedService("fixture");

  test("a parameter is decoded after the path is split", async () => {
    assert.equal((await service.get("/v1/things/a%2Fb%20%C3%A9+")).body, "a/b é+");
    for (const id of ["%", "%4", "%zz", "%00", "%ff"]) {
      assertProblem(await service.get(`/v1/things/${id}`), 400);
    }
  });

  test("a fixed segment beats a parameter that is listed before it", async () => {
    assert.equal((await service.get("/v1/things/mine")).body, "operator");
  });

  test("an unknown path names the nearest route", async () => {
    const nearest = async (path) => {
      const { body } = await service.get(path, { status: 404 });
      return body.detail.match(/Did you mean (.*)\?/)[1];
    };
    assert.equal(await nearest("/v1/note"), "/v1/notes");
    assert.equal(await nearest("/v1/notes/"), "/v1/notes");
    assert.equal(await nearest("/v1/counter/0123456789abcdef/stream"), "/v1/counters/{id}/stream");
    assert.ok(await nearest(`/v1${"/a".repeat(500)}`));
  });

  test("an unknown field names the nearest, and says when that is far", async () => {
    const detail = async (body) =>
      (await service.post("/v1/echo", body, { status: 422 })).body.detail;
    assert.equal(await detail({ cuont: 1 }), 'Unknown field "cuont". Did you mean "count"?');
    assert.equal(
      await detail({ country_code: 1 }),
      'Unknown field "country_code". Nothing known is close. Did you mean "count"?',
    );
  });

  test("a wrong method lists the right ones", async () => {
    const reply = await service.delete("/v1/notes", { status: 405 });
    assert.equal(reply.headers.allow, "GET, HEAD, POST");
    assert.equal((await service.get("/stream-tickets", { status: 405 })).headers.allow, "POST");
  });

  test("HEAD gives the headers of GET and no body", async () => {
    const whole = await service.get("/service");
    const reply = await service.request("HEAD", "/service", undefined, { status: 200 });
    assert.equal(reply.headers["content-length"], String(whole.bytes.length));
    assert.equal(reply.text, "");
  });

  test("a handler that gives no reply is a 500, and is logged", async () => {
    const { body } = await service.get("/v1/silence", { status: 500 });
    const line = await service.program.waitForLog((entry) => entry.request_id === body.request_id);
    assert.equal(line.level, "error");
  });

  test("a plain request id is kept, and any other replaced", async () => {
    const idFor = async (id) =>
      (await service.get("/healthz", { headers: { "x-request-id": id } })).headers["x-request-id"];
    assert.equal(await idFor("trace-1"), "trace-1");
    assert.match(await idFor('"quoted"'), /^[0-9a-f]{16}$/);
    assert.notEqual(await idFor("a".repeat(65)), await idFor("a".repeat(65)));
  });
});

describe("bodies and queries", () => {
  const service = sharedService("fixture");

  test("an empty body is {}, and any content type or byte-order mark will do", async () => {
    assert.deepEqual((await service.post("/v1/echo")).body, { count: 1 });
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    for (const encoding of ["utf8", "utf16le"]) {
      const body = Buffer.from('\ufeff{"count": 5.0}', encoding);
      assert.deepEqual((await service.post("/v1/echo", body, { headers })).body, { count: 5 });
    }
  });

  test("unreadable JSON gives its place, whether it is small or large", async () => {
    assertProblem(await service.post("/v1/echo", '{\n "count": ?}'), 400, { line: 2, column: 11 });
    assertProblem(await service.post("/v1/echo", `${"\n".repeat(50000)}?`), 400, { line: 50001 });
  });

  test("a bad value or an unknown field is pointed at", async () => {
    assertProblem(await service.post("/v1/echo", { count: 10 }), 422, { pointer: "/count" });
    assertProblem(await service.post("/v1/echo", { cont: 1 }), 422, { detail: /"count"/ });
    assertProblem(await service.post("/v1/echo", []), 422, { pointer: "" });
  });

  test("a body may nest exactly as deep as the limit", async () => {
    const nested = (depth) => `{"value":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
    await service.post("/v1/echo", nested(32), { status: 200 });
    assertProblem(await service.post("/v1/echo", nested(33)), 400, { detail: /32/ });
  });

  test("a body may have exactly the most bytes, declared or chunked", async () => {
    for (const headers of [{}, { "transfer-encoding": "chunked" }]) {
      await service.post("/v1/echo", bodyOfSize(MAX_BODY_BYTES), { status: 200, headers });
      for (const size of [MAX_BODY_BYTES + 1, 5 * MAX_BODY_BYTES]) {
        const reply = await service.post("/v1/echo", bodyOfSize(size), { headers });
        assertProblem(reply, 413, { limit: "max-body-bytes", detail: /4194304/ });
      }
    }
    await until("them to be freed", async () => !(await service.metric("fracas_buffered_bytes")));
  });

  test("a client that asks first, or announces gigabytes, is refused before it sends", async () => {
    const asking = { Expect: "100-continue", "Content-Length": MAX_BODY_BYTES + 1 };
    for (const headers of [asking, { "Content-Length": 1e10 }]) {
      const raw = await connect(service);
      raw.write(head("POST", "/v1/echo", headers));
      await raw.ended();
      assert.match(raw.text, /^HTTP\/1.1 413/);
    }
  });

  test("a compressed body is refused as such", async () => {
    const headers = { "content-encoding": "gzip" };
    assertProblem(await service.post("/v1/echo", "x", { headers }), 415);
  });

  test("a raw route has its own limit, and a download a safe name", async () => {
    const blob = randomBytes(100_000);
    const reply = await service.put("/v1/blobs/a%22%0D%0Ab.bin", blob, { status: 200 });
    assert.ok(reply.bytes.equals(blob));
    assert.equal(reply.headers["content-disposition"], 'attachment; filename="a___b.bin"');
    const tooLarge = await service.put("/v1/blobs/b", randomBytes(100_001));
    assertProblem(tooLarge, 413, { limit: "max-blob-bytes" });
  });

  test("a query is read by the types of its table", async () => {
    const { body } = await service.get(
      "/v1/echo?text=12+%26&number=1.5&flag=true&colours=Red,blue",
    );
    assert.deepEqual(body, { text: "12 &", number: 1.5, flag: true, colours: ["red", "blue"] });
    assert.equal((await service.get("/v1/echo?number=&", { status: 200 })).body.number, 0);
  });

  test("a bad query names its parameter", async () => {
    const refused = (query) => service.get(`/v1/echo?${query}`);
    assertProblem(await refused("numbr=1"), 422, { parameter: "numbr", detail: /"number"/ });
    assertProblem(await refused("number=one"), 422, { parameter: "number" });
    assertProblem(await refused("number=1&number=2"), 422, { detail: /more than once/ });
    assertProblem(await refused("colours=red,gren"), 422, { parameter: "colours" });
    assertProblem(await refused("text=%ff"), 400);
  });
});

test("a list is walked by its cursors, with no empty last page", async (t) => {
  const service = await startService(t, "fixture");
  assert.deepEqual((await service.get("/v1/notes")).body, { items: [], next: null });
  for (const text of "abcde") {
    await service.post("/v1/notes", { text }, { status: 201 });
  }
  const first = (await service.get("/v1/notes?limit=2&from=B")).body;
  const second = (await service.get(`/v1/notes?limit=2&from=B&cursor=${first.next}`)).body;
  assert.deepEqual([first.items, second], [["B", "C"], { items: ["D", "E"], next: null }]);
  for (const cursor of ["2", "nonsense", `A${first.next}`]) {
    assertProblem(await service.get(`/v1/notes?cursor=${cursor}`), 422, { parameter: "cursor" });
  }
  await service.get("/v1/notes?limit=1000", { status: 200 });
  assertProblem(await service.get("/v1/notes?limit=1001"), 422, { parameter: "limit" });
  assertProblem(await service.get("/v1/notes?limt=1"), 422, { detail: /"limit"/ });
});

describe("connections", () => {
  test("idle, silent and trickling connections are closed", async (t) => {
    const service = await startService(t, "fixture", { args: ["--idle-seconds", 1] });
    const raws = await Promise.all([1, 2, 3, 4].map(() => connect(service)));
    const [, idle, slowHead, slowBody] = raws;
    idle.write(head("GET", "/healthz"));
    slowHead.write("GET /healthz HTTP/1.1\r\nX-Slow: ");
    slowBody.write(head("POST", "/v1/echo", { "Content-Length": 1e6 }));
    await until("all to be closed", () => {
      slowHead.write("a");
      slowBody.write(" ");
      return raws.every((raw) => raw.isClosed);
    });
  });

  test("the connection past the limit is told so, and streams count", async (t) => {
    const service = await startService(t, "fixture", { args: ["--max-connections", 3] });
    const { headers } = await service.post("/v1/counters");
    const stream = await service.stream(`${headers.location}/stream`);
    const ask = async (path = "/service") => {
      const raw = await connect(service);
      raw.write(head("GET", path));
      await raw.waitFor("}");
      return raw;
    };
    const admitted = () =>
      until("a place", async () => {
        const raw = await ask();
        return raw.text.startsWith("HTTP/1.1 200") && raw;
      });
    const held = [await admitted(), await admitted()];
    assert.match((await ask()).text, /^HTTP\/1.1 503.*Retry-After: 1.*"limit":"max-connections"/s);
    assert.match((await ask("/healthz")).text, /^HTTP\/1.1 200/);
    await stream.close();
    held.push(await admitted());
  });

  test("bodies share one budget of memory, which shuts out no small one", async (t) => {
    const service = await startService(t, "fixture", { args: ["--max-buffered-bytes", 120_000] });
    const raw = await connect(service);
    raw.write(head("PUT", "/v1/blobs/a", { "Content-Length": 100_000 }) + " ".repeat(80_000));
    const held = (bytes) => async () => (await service.metric("fracas_buffered_bytes")) === bytes;
    await until("the first part", held(80_000));
    await service.put("/v1/blobs/b", randomBytes(40_000), { status: 200 });
    const refused = await service.put("/v1/blobs/b", randomBytes(40_001));
    assertProblem(refused, 503, { limit: "max-buffered-bytes" });
    raw.write(" ".repeat(19_999));
    await until("the second part", held(99_999));
    await service.put("/v1/blobs/b", randomBytes(32 * 1024), { status: 200 });
    raw.reset();
    await until("it to be released", held(0));
  });
});

describe("the viewer's files", () => {
  const service = sharedService("fixture");

  test("a file has its type and an ETag, and any other path is the index", async () => {
    const script = await service.get("/app.js", { status: 200 });
    assert.equal(script.headers["content-type"], "text/javascript; charset=utf-8");
    const headers = { "if-none-match": `W/${script.headers.etag}` };
    assert.equal((await service.get("/app.js", { status: 304, headers })).text, "");
    for (const path of ["/", "/matches/abc?tab=2", "/../../secret"]) {
      assert.equal((await service.get(path, { status: 200, headers })).text, "<h1>Fixture</h1>");
    }
    assertProblem(await service.post("/matches"), 404);
  });

  test("the content security policy allows the siblings and nothing inline", async () => {
    const policy = (await service.get("/")).headers["content-security-policy"];
    const match = `127.0.0.1:${service.port - 1}`;
    assert.ok(
      policy.startsWith(`default-src 'self'; connect-src 'self' http://${match} ws://${match}`),
    );
    assert.doesNotMatch(policy, /unsafe|\*/);
  });
});
