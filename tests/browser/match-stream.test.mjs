// The viewer's decoder, clocks and replay reader, run without a browser on real matches.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startService } from "../api/support/service.mjs";
import { importSource } from "./support/source.mjs";

const viewer = await importSource(
  "stream/decoder",
  "stream/jitter",
  "stream/recording",
  "stream/replay-file",
  "stream/replay-player",
  "match/cast",
  "match/frames",
  "match/draw/scene",
);
const { Cast, decodeFrame, frameBuilder, JitterBuffer, readReplayFile, Recording } = viewer;

const TRANSIENT = ["bursts", "events"];

function applyDelta(tables, { set = {}, remove = {} }) {
  const next = {};
  for (const [name, rows] of Object.entries(tables)) {
    const kept = TRANSIENT.includes(name) ? [] : rows;
    const byId = new Map(kept.map((row) => [row.id, row]));
    for (const id of remove[name] ?? []) {
      byId.delete(id);
    }
    for (const row of set[name] ?? []) {
      byId.set(row.id, { ...byId.get(row.id), ...row });
    }
    next[name] = [...byId.values()].sort((a, b) => a.id - b.id);
  }
  return next;
}

async function record(t, request) {
  const service = await startService(t, "match");
  const { body } = await service.post("/v1/matches", { seed: 4, pace: "instant", ...request });
  const { bytes } = await service.get(`/v1/matches/${body.id}/replay`, { status: 200 });
  const file = readReplayFile(bytes);
  const cast = new Cast(file.setup);
  const frames = [];
  const onFrame = (frame) => frames.push(frame);
  const recording = await Recording.index(file.frames, frameBuilder(cast), { onFrame });
  return { match: body, bytes, file, cast, frames, recording };
}

test("the binary form decodes to the tables of the JSON form", async (t) => {
  const service = await startService(t, "match");
  const { body } = await service.post("/v1/matches", {
    seed: 1,
    teams: [{ bots: 8 }, { bots: 8, kit: "brawler" }],
    rounds: [{ type: "domination", seconds: 600, settings: { target_points: 0 } }],
    timing: { countdown: 0 },
  });
  const path = `/v1/matches/${body.id}`;
  const binary = await service.stream(`${path}/stream`, { protocol: "fracas.binary.v1" });
  const json = await service.stream(`${path}/stream`);
  for (const table of ["shots", "effects", "cues", "bursts", "events"]) {
    await json.next((message) => message.set?.[table]);
  }
  await service.delete(path, { status: 200 });
  await Promise.all([binary.ended(), json.ended()]);

  const decoded = new Map();
  let snapshot;
  for (const message of binary.messages.slice(0, -1)) {
    snapshot = decodeFrame(message, snapshot);
    decoded.set(`${snapshot.tick} ${snapshot.tables.round[0].phase}`, snapshot.tables);
  }
  let tables;
  for (const message of json.messages.slice(0, -1)) {
    tables = message.tables ?? applyDelta(tables, message);
    if (message.type === "delta") {
      assert.deepEqual(decoded.get(`${message.tick} ${tables.round[0].phase}`), tables);
    }
  }
  assert.equal(tables.round[0].phase, "aborted");
});

test("a seek in a long replay gives the frame that playing gives", async (t) => {
  const round = { type: "team_deathmatch", seconds: 900, settings: { target_kills: 0 } };
  const { match, frames, recording } = await record(t, { rounds: [round, round] });
  assert.ok(frames.length > 512 * 32, "The replay is too short to thin out its checkpoints.");
  assert.ok(recording.checkpoints.length <= 512);

  for (let step = 0; step < 200; step++) {
    const index = (step * 7919) % (frames.length - 1);
    const { before, after, share } = recording.at(frames[index].tick + 0.75);
    assert.deepEqual([before, after], frames.slice(index, index + 2));
    assert.equal(share, 0.75 / (after.tick - before.tick));
  }
  assert.equal(recording.at(-5).before.tick, 0);
  const { records } = recording.at(Infinity).before;
  assert.deepEqual(
    records.map((row) => row.kills),
    match.players.map((player) => player.kills),
  );
});

test("a replay's clock follows its speed, waits for a hidden tab and stops at the end", async (t) => {
  const { recording } = await record(t, { rounds: [{ type: "domination", seconds: 20 }] });
  const player = new viewer.ReplayPlayer(recording);
  player.advance(0);
  assert.equal(player.advance(100).tick, 3);
  player.speed = 8;
  assert.equal(player.advance(200).tick, 27);
  player.speed = 1;
  assert.ok(player.advance(60_000).tick < 60);
  player.seek(recording.lastTick - 1);
  assert.equal(player.advance(60_100).tick, recording.lastTick);
  assert.equal(player.isPlaying, false);
});

test("a player glides between frames, but not from where they fell to their spawn", async (t) => {
  const rounds = [{ type: "team_deathmatch", seconds: 60, respawn_seconds: 0 }, "domination"];
  const { cast, frames } = await record(t, { rounds });
  const seen = { steps: 0, returns: 0 };
  frames.slice(1).forEach((after, index) => {
    const before = frames[index];
    for (const { row, x } of viewer.placeFigures({ before, after, share: 0.5 }, cast)) {
      const ahead = after.players[row.id];
      const hasDied = after.records[row.id].deaths > before.records[row.id].deaths;
      const returns =
        after.round.index > before.round.index || (ahead.alive && (!row.alive || hasDied));
      seen[returns ? "returns" : "steps"]++;
      assert.ok(Math.abs(x - (returns ? row.x : (row.x + ahead.x) / 2)) < 1e-9);
    }
  });
  assert.ok(seen.returns > 10 && seen.steps > 1000);
});

test("each of 64 sides of one player has a colour of its own", async (t) => {
  const { cast, frames } = await record(t, {
    teams: [{ bots: 32 }, { bots: 32 }],
    rounds: [{ type: "free_for_all", seconds: 1 }],
  });
  const colors = frames[0].players.map(({ id }) => cast.playerBadge(frames[0], id).color);
  assert.equal(new Set(colors).size, 64);
});

test("a damaged replay is refused with the reason", async (t) => {
  const { bytes, file } = await record(t, { rounds: [{ type: "domination", seconds: 5 }] });
  const newer = Buffer.from(bytes);
  newer.writeUInt32LE(2, 8);
  assert.throws(() => readReplayFile(Buffer.from("<html>Bad gateway")), /not a Fracas replay/);
  assert.throws(() => readReplayFile(newer), /format 2/);
  assert.throws(() => readReplayFile(bytes.subarray(0, -100)), /cut short/);
  await assert.rejects(
    Recording.index(file.frames.subarray(0, -2), (snapshot) => snapshot),
    /ends too soon/,
  );
  assert.throws(() => decodeFrame(Uint8Array.of(2, 255), undefined), /keyframe/);
});

/** Plays frames that are sent every 100 ms and delayed as given, and gives the clock every 20 ms. */
function playLive(milliseconds, delayOf) {
  const buffer = new JitterBuffer();
  const clocks = [];
  let sent = 0;
  for (let now = 0; now < milliseconds; now += 20) {
    for (; sent * 100 + delayOf(sent) <= now; sent++) {
      buffer.push({ tick: sent * 3 }, sent === 0, now);
    }
    clocks.push(buffer.advance(now)?.tick);
  }
  return { buffer, clocks, newest: (sent - 1) * 3 };
}

test("frames that arrive unevenly are played at an even pace, close behind", () => {
  const { clocks, newest } = playLive(20_000, (frame) => (frame * 37) % 120);
  for (let index = 150; index < clocks.length; index++) {
    const pace = (clocks[index] - clocks[index - 1]) / 0.6;
    assert.ok(pace > 0.8 && pace < 1.2, `The pace was ${pace} at step ${index}.`);
  }
  assert.ok(newest - clocks.at(-1) < 9);
});

test("the live clock waits at the newest frame, and jumps after a hidden tab or a keyframe", () => {
  const { buffer, newest } = playLive(1000, () => 0);
  assert.equal(buffer.advance(1900).tick, newest);

  for (let frame = 20; frame <= 6000; frame++) {
    buffer.push({ tick: frame * 3 }, false, frame * 100);
  }
  assert.ok(buffer.frames.length <= 64);
  assert.ok(buffer.advance(600_000).tick > 18_000 - 9);

  buffer.push({ tick: 18_020 }, true, 600_010);
  assert.equal(buffer.advance(600_020).tick, 18_020);
});
