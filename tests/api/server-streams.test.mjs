import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { connect, handshake, head } from "./support/raw.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";

const BINARY = { protocol: "fracas.binary.v1" };

async function createCounter(service, settings = {}) {
  const { headers } = await service.post("/v1/counters", settings, { status: 201 });
  const path = headers.location;
  return {
    path,
    watch: (options) => service.stream(`${path}/stream`, options),
    advance: (value = 1) => service.post(`${path}/frames`, { value }, { status: 204 }),
    show: async () => (await service.get(path, { status: 200 })).body,
  };
}

/** Each frame is a keyframe, or a delta from the frame just before it. */
function assertUnbroken(messages) {
  const frames = messages.filter((message) => message.type !== "end");
  assert.equal(frames[0].type, "keyframe");
  for (const [index, frame] of frames.entries()) {
    assert.ok(frame.type === "keyframe" || frame.value === frames[index - 1].value + 1);
  }
}

describe("streams", () => {
  const service = sharedService("fixture");

  test("a joiner gets a keyframe at once, then deltas, the last frame and an end", async () => {
    const counter = await createCounter(service);
    await counter.advance(5);
    const stream = await counter.watch();
    await stream.next();
    await counter.advance(2);
    await service.delete(counter.path, { status: 204 });
    service.contract.checkValue("StreamEnd", await stream.ended());
    assert.deepEqual(stream.messages, [
      { type: "keyframe", value: 5 },
      ...[6, 7, 8].map((value) => ({ type: "delta", value })),
      { type: "end", reason: "finished" },
    ]);
    assert.equal(stream.closeCode, 1000);
  });

  test("the binary form tags each message, and ends with JSON", async () => {
    const counter = await createCounter(service);
    const stream = await counter.watch({
      protocol: ["chat", "fracas.binary.v1", "fracas.json.v1"],
    });
    assert.equal(stream.socket.protocol, "fracas.binary.v1");
    await service.delete(counter.path);
    await stream.ended();
    const end = '\x03{"type":"end","reason":"finished"}';
    assert.deepEqual(stream.messages.map(String), ["\x010", "\x021", end]);
  });

  test("a frame is encoded once for each form that has listeners", async () => {
    const counter = await createCounter(service);
    await counter.advance(3);
    assert.equal((await counter.show()).deltas_encoded, 0);
    const streams = await Promise.all([BINARY, BINARY, BINARY].map(counter.watch));
    await counter.advance(2);
    streams.push(await counter.watch(), await counter.watch({ protocol: "fracas.json.v1" }));
    await counter.advance(1);
    const { keyframes_encoded, deltas_encoded } = await counter.show();
    assert.deepEqual([keyframes_encoded, deltas_encoded], [2, 2 + 2]);
    await Promise.all(streams.map((stream) => stream.close()));
    await until("all to leave", async () => (await counter.show()).leavers === 5);
  });

  test("an audience of several slices gets every frame", async () => {
    const counter = await createCounter(service);
    const streams = await Promise.all(Array.from({ length: 200 }, () => counter.watch()));
    for (let value = 1; value <= 3; value++) {
      await counter.advance();
      await Promise.all(streams.map((stream) => stream.next((frame) => frame.value === value)));
    }
    assert.equal((await counter.show()).keyframes_encoded, 1);
    await counter.advance(2);
    await service.delete(counter.path);
    for (const stream of streams) {
      await stream.ended();
      assertUnbroken(stream.messages);
      assert.equal(stream.messages.at(-2).value, 6);
    }
  });

  test("a kind can give a joiner a first message of its own", async () => {
    const counter = await createCounter(service);
    const stream = await service.stream(`${counter.path}/stream?value=7`);
    await counter.advance();
    assert.deepEqual(await stream.next(), { type: "keyframe", since: 7 });
    assert.deepEqual(await stream.next(), { type: "delta", value: 1 });
  });

  test("a stream with no room says what the store had, and ends", async () => {
    await service.post("/v1/notes", { text: "one" });
    await service.post("/v1/notes", { text: "two" });
    const stream = await service.stream("/v1/notes/stream");
    await stream.ended();
    assert.deepEqual(stream.messages, ["ONE", "TWO", { type: "end", reason: "finished" }]);
  });

  test("a kept-alive connection can be upgraded, as a proxy does", async () => {
    const counter = await createCounter(service);
    const raw = await connect(service);
    raw.write("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n");
    await raw.waitFor('"ok"');
    raw.write(handshake(`${counter.path}/stream`, { Cookie: "a".repeat(4000) }));
    await raw.waitFor('"keyframe"');
    // The example of RFC 6455.
    assert.match(raw.text, /s3pPLMBiTxaQ9kYGzzhZRbK\+xOo=/);
    assert.equal(raw.text.match(/HTTP\/1.1 101/g).length, 1);
    await service.delete(counter.path);
    await raw.ended();
  });

  test("a bad handshake is an ordinary problem", async () => {
    const path = `${(await createCounter(service)).path}/stream`;
    assertProblem(await service.get(path), 426);
    assertProblem(await service.refusedStream("/v1/counters/nothing/stream"), 404);
    assertProblem(await service.refusedStream(`${path}?valeu=1`), 422, { parameter: "valeu" });
    assertProblem(await service.refusedStream(path, { protocol: "fracas.binary.v2" }), 400, {
      detail: /fracas.binary.v1/,
    });
    const foreign = { headers: { origin: "https://example.com" } };
    assertProblem(await service.refusedStream(path, foreign), 403);
    const upgrade = { connection: "Upgrade", upgrade: "websocket" };
    const version = (number) => ({ headers: { ...upgrade, "sec-websocket-version": number } });
    assertProblem(await service.get(path, version(8)), 426);
    assertProblem(await service.get(path, version(13)), 400, { detail: /Sec-WebSocket-Key/ });
  });

  test("a message may have exactly the most bytes, also in fragments", async () => {
    const stream = await (await createCounter(service)).watch();
    stream.send("");
    stream.socket.send("x".repeat(16000), { fin: false });
    stream.socket.send("x".repeat(384), { fin: true });
    const isHeard = (message) => message.type === "heard";
    assert.equal((await stream.next(isHeard)).bytes, 0);
    assert.equal((await stream.next(isHeard)).bytes, 16384);
    stream.send("x".repeat(16385));
    const end = { type: "end", reason: "message_too_large", limit: "max-message-bytes" };
    assert.deepEqual(await stream.ended(), end);
    assert.equal(stream.closeCode, 1009);
  });

  test("a flood of messages ends that stream alone", async () => {
    const counter = await createCounter(service);
    const [flooder, other] = [await counter.watch(), await counter.watch()];
    for (let i = 0; i < 5000; i++) {
      flooder.send("x");
    }
    assert.equal((await flooder.ended()).limit, "message-rate");
    assert.ok(flooder.messages.filter((message) => message.type === "heard").length >= 240);
    other.send("close");
    assert.equal((await other.ended()).reason, "asked");
  });

  // Each is masked with zeros. A fragment needs a message to have begun.
  const floods = {
    pings: { frame: [0x89, 0x80, 0, 0, 0, 0] },
    "empty pongs": { frame: [0x8a, 0x80, 0, 0, 0, 0] },
    pongs: { frame: [0x8a, 0x81, 0, 0, 0, 0, 1] },
    "empty fragments": { first: [0x02, 0x80, 0, 0, 0, 0], frame: [0x00, 0x80, 0, 0, 0, 0] },
  };

  test("a flood of frames that are no messages ends that stream, then its connection", async () => {
    const counter = await createCounter(service);
    const other = await counter.watch();
    let sent = 0;
    const flood = async ([name, { first = [], frame }]) => {
      const raw = await connect(service, { allowHalfOpen: true });
      raw.write(handshake(`${counter.path}/stream`));
      await raw.waitFor("keyframe");
      raw.write(Buffer.from(first));
      const batch = Buffer.alloc(frame.length * 5000, Buffer.from(frame));
      await until(`the sender of ${name} to be dropped`, () => {
        raw.write(batch);
        if (name === "pings" && other.messages.length > sent) {
          other.socket.ping();
          other.send("x".repeat(16000));
          sent++;
        }
        return raw.isClosed;
      });
      assert.match(raw.text, /"reason":"too_many_messages","limit":"message-rate"/, name);
    };
    await Promise.all(Object.entries(floods).map(flood));
    other.send("close");
    assert.equal((await other.ended()).reason, "asked");
  });

  test("clients may vanish, close or break the protocol while frames flow", async () => {
    const counter = await createCounter(service, { frames_per_tick: 10, padding: 2000 });
    const witness = await counter.watch();
    const leave = [
      (stream) => stream.terminate(),
      (stream) => stream.close(),
      (stream) => stream.socket.send(Buffer.from([0xff]), { binary: false }),
    ];
    for (let i = 0; i < 30; i++) {
      const stream = await counter.watch();
      await stream.next();
      await leave[i % leave.length](stream);
    }
    await until("all to leave", async () => (await counter.show()).leavers === 30);
    await service.delete(counter.path);
    await witness.ended();
    assertUnbroken(witness.messages);
  });
});

describe("a reader that stalls", () => {
  async function stall(counter, options) {
    const stream = await counter.watch(options);
    // By the first answer the client has sent its pong, and by the second the server has read it.
    for (let i = 0; i < 2; i++) {
      stream.send("hello");
      await stream.next((message) => message.type === "heard");
    }
    stream.pause();
    return stream;
  }

  test("delays nobody, is sent seconds of frames, and jumps to the present", async (t) => {
    const service = await startService(t, "fixture");
    const counter = await createCounter(service, { padding: 40 });
    const stalled = await stall(counter);
    const healthy = await counter.watch();
    for (let value = 10; value <= 1000; value += 10) {
      await counter.advance(10);
      await healthy.next((frame) => frame.value === value);
    }
    assertUnbroken(healthy.messages);
    stalled.resume();
    assert.deepEqual(await stalled.next((frame) => frame.value === 1000), {
      type: "keyframe",
      value: 1000,
    });
    assert.ok(stalled.messages.length < 100, `${stalled.messages.length} messages`);
    assert.ok((await service.metric("fracas_frames_skipped_total")) >= 900);
    await counter.advance();
    assert.deepEqual(await stalled.next(), { type: "delta", value: 1001 });
  });

  for (const padding of [40, 800, 300_000]) {
    test(`costs bounded memory without pongs, at ${padding} bytes a frame`, async (t) => {
      const service = await startService(t, "fixture");
      const counter = await createCounter(service, { padding });
      const stalled = await stall(counter, { autoPong: false });
      const frames = Math.ceil(50e6 / (padding + 200));
      await counter.advance(frames);
      // What was never handed to a socket is held nowhere.
      const sent = await service.metric("fracas_frames_sent_total");
      assert.ok(sent * padding < 2e6, `${sent} frames were sent`);
      stalled.resume();
      assert.equal((await stalled.next((frame) => frame.value === frames)).type, "keyframe");
      assert.ok(stalled.messages.filter((message) => "value" in message).length <= sent + 1);
    });
  }

  test("still gets the last frame and the end", async (t) => {
    const service = await startService(t, "fixture");
    const counter = await createCounter(service, { padding: 100_000 });
    const stalled = await stall(counter);
    for (let i = 0; i < 20; i++) {
      await counter.advance(10);
    }
    await service.delete(counter.path);
    stalled.resume();
    assert.equal((await stalled.ended()).reason, "finished");
    // The last is a delta if the kernel happened to find room for the one before it.
    const frames = stalled.messages.filter(({ type }) => type === "keyframe" || type === "delta");
    assertUnbroken(frames);
    assert.ok(frames.length < 100, `${frames.length} frames`);
    assert.equal(stalled.messages.at(-2).value, 201);
  });

  test("is ended when its own messages pile up", async (t) => {
    const service = await startService(t, "fixture");
    const counter = await createCounter(service, { padding: 100_000 });
    const stalled = await stall(counter);
    for (let i = 0; i < 200; i++) {
      stalled.send("x");
    }
    await until("it to leave", async () => (await counter.show()).leavers === 1);
    stalled.resume();
    assert.equal((await stalled.ended()).reason, "too_slow");
  });

  test("is dropped after --stall-seconds, and a quiet stream is not", async (t) => {
    const service = await startService(t, "fixture", { args: ["--stall-seconds", 1] });
    const quiet = await createCounter(service);
    const watcher = await quiet.watch();
    const counter = await createCounter(service, { padding: 10_000, frames_per_tick: 1 });
    const stalled = await stall(counter);
    await until("it to be dropped", async () => (await service.metric("fracas_streams")) === 1);
    await service.delete(quiet.path);
    assert.equal((await watcher.ended()).reason, "finished");
    stalled.terminate();
  });

  test("does not hold up a stop", async (t) => {
    const service = await startService(t, "fixture");
    const counter = await createCounter(service, { padding: 100_000 });
    const stalled = await stall(counter);
    await counter.advance(200);
    await service.stop();
    assert.equal(service.program.logs.at(-1).message, "stopped");
    stalled.terminate();
  });
});

test("a client that leaves while its stream waits for the store is forgotten", async (t) => {
  const service = await startService(t, "fixture");
  const counter = await createCounter(service);
  const hold = service.post("/v1/store-holds");
  const waitForJobs = (count) =>
    until("jobs", async () => (await service.metric('fracas_jobs{queue="store"}')) === count);
  await waitForJobs(1);
  const raw = await connect(service);
  raw.write(handshake(`${counter.path}/later-stream`));
  const staying = service.stream(`${counter.path}/later-stream`);
  await waitForJobs(3);
  raw.reset();
  await service.delete("/v1/gate");
  await hold;
  assert.equal((await (await staying).next()).type, "keyframe");
  await until("it to leave", async () => (await counter.show()).leavers === 1);
  assert.equal(await service.metric("fracas_streams"), 1);
});

test("a stop ends every stream with its reason", async (t) => {
  const service = await startService(t, "fixture");
  const counter = await createCounter(service, { frames_per_tick: 1 });
  const streams = [await counter.watch(), await counter.watch(BINARY)];
  await service.stop("SIGINT");
  for (const stream of streams) {
    assert.equal((await stream.ended()).reason, "shutdown");
    assert.equal(stream.closeCode, 1001);
  }
});

test("a body that waits for memory is not handled within another's step", async (t) => {
  // It is small enough to be parsed and freed on the loop, and weighs 1.5 MB then.
  const body = `[${"{},".repeat(5000)}{}]`;
  const service = await startService(t, "fixture", { args: ["--max-buffered-bytes", 2e6] });
  const buffered = () => service.metric("fracas_buffered_bytes");
  const sendHeavy = async (method, path, growth) => {
    const before = await buffered();
    const raw = await connect(service);
    raw.write(head(method, path, { "Content-Length": body.length, Connection: "close" }) + body);
    await until("the body to be held", async () => (await buffered()) >= before + growth);
    return raw;
  };
  const counter = await createCounter(service);
  const stream = await counter.watch();
  const holder = await sendHeavy("GET", `${counter.path}/end`, 1e6);
  const waiter = await sendHeavy("POST", `${counter.path}/close`, body.length);

  // The room ends the first request and then answers, which it could not if it had been deleted.
  stream.send("release");
  await stream.next((message) => message.type === "heard");
  assert.equal((await stream.ended()).reason, "finished");
  await holder.waitFor("released");
  await waiter.waitFor("HTTP/1.1 204");
});
