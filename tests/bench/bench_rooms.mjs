// 50 rooms of 8 spectators, against Colyseus. Both servers share one core and one stretch of time,
// so whatever else the machine does falls on both. Ours plays and saves whole matches of 8 bots.

import assert from "node:assert/strict";
import { installColyseus, startColyseus, stopColyseus } from "./support/colyseus.mjs";
import { fixed, mebibytes, milliseconds, ratio, row } from "./support/figures.mjs";
import { cpuSeconds, residentBytes } from "./support/machine.mjs";
import { observe, pause, withCrowd, withService } from "./support/services.mjs";

const ROOMS = 50;
const SPECTATORS_EACH = 8;
const SPECTATORS = ROOMS * SPECTATORS_EACH;
const FRAME_RATE = 10;
const WARMING_SECONDS = 8;
const SECONDS = 12;

function assertFrameRate(who, frames, seconds) {
  const rate = frames / SPECTATORS / seconds;
  assert.ok(Math.abs(rate / FRAME_RATE - 1) < 0.1, `${who} sent ${rate} frames a second.`);
}

async function observeRival(rival, seconds) {
  const [before, cpuBefore] = [await rival.received(), cpuSeconds(rival.pid)];
  const start = performance.now();
  await pause(seconds);
  const cpu = (cpuSeconds(rival.pid) - cpuBefore) / ((performance.now() - start) / 1000);
  const after = await rival.received();
  const frames = after.frames - before.frames;
  const bytes = (FRAME_RATE * (after.bytes - before.bytes)) / frames;
  return { cpu, memory: residentBytes(rival.pid), frames, bytes };
}

/** Of a spectator in a second, once the keyframes of joining are past. */
function bytesOf(report) {
  const timelines = Object.values(report.jobs)
    .filter((job) => job.type === "spectators")
    .map((job) => job.timeline);
  const total = (figure) =>
    timelines.flatMap((timeline) => timeline[figure].slice(-SECONDS)).reduce((a, b) => a + b);
  return (FRAME_RATE * total("bytes")) / total("frames");
}

const rivalName = installColyseus();
const withFloats = await observeRival(await startColyseus("floats", 1, 1), 1);
stopColyseus();

const rival = await startColyseus("quantized", ROOMS, SPECTATORS_EACH);
const [ours, report] = await withService("match", (service) =>
  withCrowd(service, { matches: ROOMS, spectators: SPECTATORS }, async () => {
    await pause(WARMING_SECONDS);
    return observe(service, () => observeRival(rival, SECONDS));
  }),
);
stopColyseus();
const theirs = ours.result;
assertFrameRate("Fracas", ours.frames, ours.seconds);
assertFrameRate("Colyseus", theirs.frames, ours.seconds);

function compare(label, format, own, other, most) {
  row(label, `${format(own)} against ${format(other)}`, ratio(own, other, most));
}

console.log(`${ROOMS} rooms of ${SPECTATORS_EACH} spectators, against ${rivalName}`);
compare("CPU for a room-second", milliseconds, ours.cpu / ROOMS, theirs.cpu / ROOMS, 0.6);
compare("Memory", mebibytes, ours.memory, theirs.memory, 0.25);
compare("Bytes a second, against its 32-bit floats", fixed, bytesOf(report), withFloats.bytes, 0.5);
compare("Bytes a second, against its 16-bit fields", fixed, bytesOf(report), theirs.bytes, 0.5);
