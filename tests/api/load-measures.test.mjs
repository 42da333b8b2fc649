// What `fracas load` sends and reports, against a mock whose behaviour is known. A time is only
// ever held to a lower bound, which a slow machine cannot break.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a scenario's blanks look the same.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { runLoad, startLoad, startMock } from "./support/load.mjs";
import { LOOPBACKS } from "./support/loopbacks.mjs";
import { until } from "./support/until.mjs";

const [KEYFRAME, DELTA, END] = [1, 2, 3];
const never = () => new Promise(() => {});

function requests(job, rest) {
  const jobs = [{ type: "requests", rate: 20, calls: [{ path: "/a" }], ...job }];
  return { seconds: 0.5, timeout_seconds: 50, jobs, ...rest };
}

function spectator(rest) {
  const jobs = [{ type: "spectators", count: 1, path: "/stream" }];
  return { seconds: 0.1, timeout_seconds: 50, jobs, ...rest };
}

/** Runs until `isEnough` holds, and then interrupts. */
async function runUntil(mock, scenario, isEnough) {
  const run = startLoad(mock.url, { ...scenario, seconds: 600 });
  await until("enough of the run", () => isEnough() || run.program.assertRunning());
  run.program.child.kill("SIGINT");
  return run.finished();
}

test("one stalled request shows in the latency of all that were due meanwhile", async (t) => {
  const mock = await startMock(t, {
    answer: () => (mock.requests.length === 1 ? sleep(1500) : undefined),
  });
  const thresholds = { latency_p50: { at_most: 0.5 }, errors: { at_most: 0 } };
  const scenario = requests({ rate: 100, connections: 1, thresholds }, { seconds: 1 });
  const { code, report, stdout } = await runLoad(mock.url, scenario);
  const { figures } = report.jobs.requests;
  assert.equal(figures.requests, 100);
  // None was answered before 1.5 s. The median was due at 0.5 s, and the 90th longest at 0.1 s.
  assert.ok(figures.latency_p50 >= 0.98, stdout);
  assert.ok(figures.latency_p90 >= 1.38, stdout);
  assert.ok(figures.latency_p50 < figures.latency_p90 && figures.latency_p90 < figures.latency_max);

  assert.equal(code, 1);
  assert.equal(report.outcome, "failed");
  assert.deepEqual(
    report.jobs.requests.thresholds.map(({ holds }) => holds),
    [false, true],
  );
  assert.match(stdout, /FAILED: latency_p50 is .* s, and should be at most 500 ms/);
});

test("against a server that never answers, it stops by itself and counts each request", async (t) => {
  const mock = await startMock(t, { answer: never });
  const { code, report } = await runLoad(
    mock.url,
    requests({ connections: 2 }, { timeout_seconds: 3 }),
  );
  const { figures } = report.jobs.requests;
  assert.deepEqual([code, figures.requests, figures.errors, figures.error_share], [0, 10, 10, 1]);
  assert.ok(figures.latency_p50 >= 2.99);
});

test("a ramp sends the area under it, and --scale and --seconds resize it", async (t) => {
  const mock = await startMock(t);
  const rate = [
    { seconds: 0.4, to: 200 },
    { seconds: 0, to: 0 },
    { seconds: 0.2, to: 0 },
    { seconds: 0, to: 50 },
  ];
  const scenario = requests({ rate }, { seconds: 1 });
  await runLoad(mock.url, scenario);
  assert.equal(mock.requests.length, 40 + 20);
  await runLoad(mock.url, scenario, { args: ["--scale", 3, "--seconds", 0.5] });
  assert.equal(mock.requests.length, 60 + 90);
});

test("weights share out random arrivals, and each call has its own errors", async (t) => {
  const mock = await startMock(t, {
    answer: ({ url }) => (url === "/a" ? [200] : [404, { detail: "<b>Gone</b>" }]),
  });
  const calls = [
    { path: "/a", weight: 8 },
    { path: "/b", expect: [404] },
    { path: "/c", name: "<i>c" },
  ];
  const { report, html } = await runLoad(
    mock.url,
    requests({ rate: 1000, arrivals: "random", calls }),
  );
  const job = report.jobs.requests;
  const sent = calls.map(({ path }) => mock.requests.filter(({ url }) => url === path).length);
  assert.deepEqual(
    job.calls.map(({ figures }) => [figures.requests, figures.errors]),
    [
      [sent[0], 0],
      [sent[1], 0],
      [sent[2], sent[2]],
    ],
  );
  assert.ok(Math.abs(sent[0] - 400) < 60 && Math.abs(sent[1] - 50) < 22, `${sent}`);
  assert.deepEqual(job.errors, [
    { cause: "<i>c: status 404", count: sent[2], example: "<b>Gone</b>" },
  ]);
  assert.match(html, /&#60;b&#62;Gone/);
  assert.doesNotMatch(html, /<i>|<script|src=|href=/);
});

test("blanks are filled from the setup, the count and chance, and the teardown follows", async (t) => {
  const mock = await startMock(t, { answer: () => [201, { id: "x7", own: { token: "t0" } }] });
  const body = { n: "${count}", label: "n${count}", roll: "${random:3}", id: "${thing}" };
  const scenario = requests(
    { calls: [{ path: "/things/${thing}", token: "${token}", body }] },
    {
      setup: [{ method: "put", path: "/things", save: { thing: "id", token: "own.token" } }],
      teardown: [{ method: "DELETE", path: "/things/${thing}", token: "" }],
    },
  );
  await runLoad(mock.url, scenario, { env: { FRACAS_KEY: "the-key" } });
  const sent = mock.requests;
  assert.deepEqual(sent.shift(), {
    method: "PUT",
    url: "/things",
    token: "Bearer the-key",
    body: "",
  });
  assert.deepEqual(sent.pop(), { method: "DELETE", url: "/things/x7", token: undefined, body: "" });
  for (const { method, url, token, body } of sent) {
    assert.deepEqual([method, url, token, body.id], ["POST", "/things/x7", "Bearer t0", "x7"]);
    assert.equal(body.label, `n${body.n}`);
  }
  assert.equal(new Set(sent.map(({ body }) => body.n + 0)).size, 10);
  assert.deepEqual(new Set(sent.map(({ body }) => body.roll)), new Set([0, 1, 2]));
});

test("a setup call that fails sends no load", async (t) => {
  const mock = await startMock(t, { answer: () => [422, { pointer: "/best", detail: "No." }] });
  const { code, stderr } = await runLoad(
    mock.url,
    requests({}, { setup: [{ path: "/b", body: {} }] }),
  );
  assert.deepEqual([code, mock.requests.length], [2, 1]);
  assert.match(stderr, /at \/setup\/0: POST \/b: status 422\. \/best: No\./);
});

test("a threshold on something that was never measured fails", async (t) => {
  const mock = await startMock(t);
  const { code, stdout } = await runLoad(
    mock.url,
    requests({ rate: 0, thresholds: { latency_p99: { at_most: 1 } } }),
  );
  assert.equal(code, 1);
  assert.match(stdout, /latency_p99 is not measured/);
});

test("a signal ends the run early, with its teardown and reports", async (t) => {
  const mock = await startMock(t);
  const { code, report } = await runUntil(
    mock,
    requests({}, { teardown: [{ path: "/last" }] }),
    () => mock.requests.length >= 3,
  );
  assert.deepEqual([code, report.outcome], [3, "interrupted"]);
  assert.equal(mock.requests.at(-1).url, "/last");
  assert.equal(report.jobs.requests.figures.requests, mock.requests.length - 1);
});

test("frames, skips, bytes and the ways that a stream ends are each counted", async (t) => {
  const plays = [
    ({ send }) => [
      send(KEYFRAME, "abc"),
      send(DELTA),
      send(KEYFRAME),
      send(END, '{"type":"end","reason":"finished"}'),
    ],
    ({ send }) => [send(KEYFRAME), send(END, '{"type":"end","reason":"too_slow"}')],
    ({ drop }) => drop(),
    ({ send }) => send(KEYFRAME),
  ];
  const mock = await startMock(t, { stream: (stream) => plays.shift()(stream) });
  const { report } = await runUntil(mock, spectator(), () => plays.length === 0);
  const { figures, errors } = report.jobs.spectators;
  const { joins, finished, frames, skips, bytes } = figures;
  assert.deepEqual(
    { joins, finished, frames, skips, bytes },
    { joins: 3, finished: 1, frames: 5, skips: 1, bytes: 8 + 2 * 35 },
  );
  assert.equal(errors[0].cause, 'The stream ended as "too_slow"');
  assert.equal(figures.errors, 2);
});

for (const { bind, skip } of LOOPBACKS) {
  test(`streams reach a service on ${bind} by a name of two addresses`, { skip }, async (t) => {
    let streams = 0;
    const mock = await startMock(t, { bind, stream: ({ send }) => [streams++, send(KEYFRAME)] });
    const url = `http://localhost:${mock.port}`;
    const { report } = await runUntil({ url }, spectator(), () => streams === 1);
    assert.equal(report.jobs.spectators.figures.errors, 0);
  });
}

test("a stream that falls silent is a gap, and then an error", async (t) => {
  let streams = 0;
  const mock = await startMock(t, { stream: ({ send }) => [streams++, send(KEYFRAME)] });
  const { report } = await runUntil(mock, spectator({ timeout_seconds: 3 }), () => streams === 2);
  const { figures, errors } = report.jobs.spectators;
  assert.ok(figures.gap_max >= 3);
  assert.equal(errors[0].cause, "No frame came within the time-out");
});

test("a service that grows, and keeps rooms and descriptors, fails its thresholds", async (t) => {
  let readings = 0;
  const metrics = () => ({
    process_resident_memory_bytes: 1e6 * 2 ** ++readings,
    process_open_fds: readings > 1 ? 13 : 10,
    'fracas_rooms{kind="a"}': 5,
    'fracas_rooms{kind="b"}': readings > 1 ? 2 : 0,
    'fracas_tick_lateness_seconds_bucket{le="0.001"}': 1000 + 90 * readings,
    'fracas_tick_lateness_seconds_bucket{le="0.25"}': 1000 + 100 * readings,
    ...Object.fromEntries(
      Array.from({ length: 15 }, (_, i) => [
        `fracas_tick_lateness_seconds_bucket{le="${i + 1}"}`,
        1000 + 100 * readings,
      ]),
    ),
  });
  const mock = await startMock(t, { metrics });
  const match = {
    memory_growth: { at_most: 0.1 },
    rooms_left: { at_most: 0 },
    descriptors_left: { at_most: 0 },
  };
  const { report } = await runUntil(
    mock,
    requests({ rate: 0 }, { service_thresholds: { match } }),
    () => readings >= 6,
  );
  const { figures, thresholds } = report.services.match;
  assert.deepEqual(
    [figures.rooms_left, figures.descriptors_left, figures.tick_lateness_p99],
    [2, 3, 0.25],
  );
  assert.ok(figures.memory_growth >= 3);
  assert.deepEqual(
    thresholds.map(({ holds }) => holds),
    [false, false, false],
  );
});

for (const [cause, change] of [
  ["it restarted", { process_cpu_seconds_total: 0 }],
  ["it stopped answering", { fracas_connections: "NaN" }],
]) {
  test(`a service has no figures to pass with when ${cause}`, async (t) => {
    let readings = 0;
    const mock = await startMock(t, { metrics: () => ++readings > 3 && change });
    const service_thresholds = { match: { cpu_seconds: { at_most: 1 } } };
    const { report } = await runUntil(
      mock,
      requests({ rate: 0 }, { service_thresholds }),
      () => readings > 3,
    );
    assert.equal(report.services.match.thresholds[0].holds, false);
    assert.match(report.warnings[0], new RegExp(`match service has no figures: ${cause}`));
  });
}

test("it leaves loopback only when told to, also where a service points the way", async (t) => {
  const mock = await startMock(t);
  // Not a loopback address, yet Linux takes it to the mock.
  const elsewhere = `http://0.0.0.0:${mock.port}`;
  const guide = await startMock(t, { service: { name: "ai", services: { match: elsewhere } } });
  for (const url of [elsewhere, guide.url]) {
    const { code, stderr } = await runLoad(url, requests());
    assert.deepEqual([code, mock.requests.length], [2, 0]);
    assert.match(stderr, /is not on loopback.*--allow-remote/);
  }
  await runLoad(guide.url, requests(), { args: ["--allow-remote"] });
  assert.equal(mock.requests.length, 10);
});
