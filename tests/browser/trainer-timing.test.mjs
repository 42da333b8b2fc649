// The parts of the trainer's game that need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.mjs";

const { Pacer, SessionClock, Uplink, TargetBook, targetUnder, offsetOfTaps } = await importSource(
  "trainer/game/clock.ts",
  "trainer/game/pacer.ts",
  "trainer/game/uplink.ts",
  "trainer/game/targets.ts",
  "trainer/setup/taps.ts",
);
const { Speaker } = await importSource("trainer/game/speaker.ts");

const AHEAD = { yaw: 0, pitch: 0 };
const LAYOUT = { eye: [0, 0, 3000], box: { low: [-100, -100, 0], high: [100, 100, 500] } };
const STILL = {
  id: 1,
  active: true,
  since: 0,
  x: 0,
  y: 0,
  z: 0,
  vx: 0,
  vy: 0,
  vz: 0,
  peak_at: 1,
  end_at: 2,
  start_radius: 10,
  peak_radius: 50,
  end_radius: 30,
};

const assertNear = (value, expected) =>
  assert.ok(Math.abs(value - expected) < 0.001, `${value} is not ${expected}`);

test("a slow frame does not move the clock, and pauses do not add up", () => {
  const clock = new SessionClock(0.05);
  clock.follow(1, true, 5000);
  clock.follow(1.1, true, 5600);
  assertNear(clock.at(5600), 1.55);
  for (let pause = 1; pause <= 20; pause++) {
    clock.follow(2 * pause, false, 10000 * pause);
    assert.equal(clock.at(10000 * pause + 3000), 2 * pause);
    clock.follow(2 * pause + 0.01, true, 10000 * pause + 4000);
    assert.equal(clock.at(10000 * pause + 4000), 2 * pause);
    assertNear(clock.at(10000 * pause + 5000), 2 * pause + 0.96);
  }
});

test("samples stay in order and within the rate, and unanswered batches go again", () => {
  const sent = [];
  const uplink = new Uplink((batch) => sent.push(batch));
  uplink.countFrom(7);
  for (let picture = 0; picture < 1000; picture++) {
    uplink.add(picture / 1000, AHEAD, false);
  }
  uplink.add(0.9, AHEAD, false, true);
  uplink.flush();
  const samples = sent.flatMap((batch) => batch.samples);
  assert.ok(samples.length <= 500 && sent[0].samples.length === 200);
  assert.deepEqual(samples.at(-1), { ...samples.at(-2), shot: true });
  uplink.acknowledge(8);
  uplink.sendAgain();
  assert.deepEqual(
    sent.map(({ seq }) => seq),
    [8, 9, 9],
  );
});

test("a target keeps its course until the next is due, bounces, and peaks", () => {
  const book = new TargetBook(LAYOUT);
  book.take([{ ...STILL, vx: 150 }]);
  book.take([{ ...STILL, since: 1.5, peak_at: 1.5, y: 70 }]);
  const [peaking] = book.visibleAt(1);
  assert.deepEqual([peaking.centre, peaking.radius], [[50, 0, 0], 50]);
  book.take([], () => 3);
  const [ended] = book.visibleAt(2.9);
  assert.deepEqual([ended.centre, ended.radius], [[0, 70, 0], 30]);
  assert.deepEqual(book.visibleAt(3), []);
});

test("the line of sight stops at the nearest active target", () => {
  const book = new TargetBook(LAYOUT);
  book.take([STILL, { ...STILL, id: 2, z: 200 }, { ...STILL, id: 3, z: 400, active: false }]);
  assert.equal(targetUnder(AHEAD, book.visibleAt(1), LAYOUT).course.id, 2);
  assert.equal(targetUnder({ yaw: 1.1, pitch: 0 }, book.visibleAt(1), LAYOUT), undefined);
});

test("steady taps give their offset despite a slip, and uneven ones give none", () => {
  const taps = (lateBy) => Array.from({ length: 14 }, (_, index) => index * 0.6 + lateBy(index));
  assert.equal(offsetOfTaps(taps((index) => (index === 9 ? -0.2 : 0.12))), 120);
  assert.equal(offsetOfTaps(taps(() => -0.03)), -30);
  assert.equal(offsetOfTaps(taps((index) => index * 0.13)), undefined);
});

test("what is heard allows for the latency, even when the output's timestamp does not", (t) => {
  t.mock.method(performance, "now", () => 5000);
  function heardAt(localMs, timestamp) {
    const context = { currentTime: 2, outputLatency: 0.04, getOutputTimestamp: () => timestamp };
    return Speaker.prototype.heardAt.call({ context }, localMs);
  }
  const chromium = { contextTime: 1.955, performanceTime: 4992 };
  const firefox = { contextTime: 1.96, performanceTime: 4960 };
  const starting = { contextTime: 0, performanceTime: 0 };
  assertNear(heardAt(4900, chromium), 1.863);
  assertNear(heardAt(4900, firefox), 1.86);
  assertNear(heardAt(4900, starting), 1.86);
});

test("only a slow picture is followed by a rest", () => {
  const pacer = new Pacer();
  const drawn = [0, 16, 33, 233, 300, 340, 356].filter((localMs) => pacer.mayDraw(localMs));
  assert.deepEqual(drawn, [0, 16, 33, 340, 356]);
});
