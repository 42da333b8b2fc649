import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  BINARY,
  createMatch,
  ENDLESS,
  follow,
  playMatch,
  read,
  replayOf,
  roundsOf,
  untilMatch,
} from "./support/matches.mjs";
import { framesOf } from "./support/replay.mjs";
import { sharedService, until } from "./support/service.mjs";

const KEYFRAME = 1;

describe("the stream of a match", () => {
  const service = sharedService("match");
  const watch = (match, options) => service.stream(`${match.path}/stream`, options);

  test("the binary form is the replay's frames, and the JSON form keeps step", async () => {
    const match = await createMatch(service, ENDLESS);
    const binary = await watch(match, BINARY);
    const json = await watch(match);
    await until("some play", () => json.messages.length > 20 && binary.messages.length > 20);
    await service.delete(match.path, { status: 200 });
    const { frames, reason } = await follow(json);
    assert.equal(reason, "aborted");
    assert.equal((await binary.ended()).reason, "aborted");

    // A client that falls behind gets a keyframe, so each run of deltas is looked for by itself.
    const recorded = framesOf(await replayOf(service, match));
    const sent = binary.messages.slice(0, -1);
    assert.equal(sent[0][0], KEYFRAME);
    const hex = (list) =>
      list.map((frame) => (frame[0] === KEYFRAME ? "|" : `${frame.toString("hex")} `));
    const runs = hex(sent).join("").split("|").filter(Boolean);
    assert.ok(runs.length > 0);
    for (const run of runs) {
      assert.ok(hex(recorded).join("").includes(run));
    }
    // The replay has a frame at tick 0, one at every third tick, and one for the abort.
    assert.equal(recorded.length, Math.floor(frames.at(-1).tick / 3) + 2);
    assert.equal(frames.at(-1).tables.round[0].phase, "aborted");
  });

  test("a late joiner starts from what the deltas have led an early one to", async () => {
    const match = await createMatch(service, { ...ENDLESS, teams: [{ bots: 16 }, { bots: 16 }] });
    const early = await watch(match);
    await early.next((message) => message.set?.shots);
    await early.next((message) => message.remove?.shots);
    const late = await watch(match);
    await late.next(({ type }) => type === "delta");
    await service.delete(match.path, { status: 200 });

    const [first, second] = [await follow(early), await follow(late)];
    assert.ok(second.frames[0].tick > first.frames[0].tick);
    assert.equal(second.frames[0].tables.players.length, 32);
    assert.deepEqual(second.frames.at(-1), first.frames.at(-1));
    for (const frame of second.frames.slice(0, -1)) {
      const same = first.frames.slice(0, -1).find(({ tick }) => tick === frame.tick);
      assert.deepEqual(frame, same ?? frame);
    }
  });

  test("it ends as finished only once the result can be read, and agrees with it", async () => {
    const match = await createMatch(service, roundsOf(0.5, 1));
    const { frames, reason } = await follow(await watch(match));
    const result = await read(service, match.path);
    assert.deepEqual([reason, result.state], ["finished", "finished"]);
    const { tick, tables } = frames.at(-1);
    assert.equal(tick, 45);
    assert.equal(tables.round[0].phase, "finished");
    for (const { team, rank, points } of result.standings) {
      assert.deepEqual(tables.teams[team], { id: team, points, rank });
    }
    assert.deepEqual((await follow(await watch(match))).frames, [frames.at(-1)]);
  });

  test("a match that is over sends its last frame as a keyframe, and the end", async () => {
    const match = await playMatch(service, { seed: 3 });
    const { frames, reason } = await follow(await watch(match));
    assert.deepEqual([frames.length, reason], [1, "finished"]);
    assert.deepEqual(
      frames[0].tables.records.map(({ kills, deaths }) => ({ kills, deaths })),
      match.players.map(({ kills, deaths }) => ({ kills, deaths })),
    );
    const binary = await watch(match, BINARY);
    assert.equal((await binary.ended()).reason, "finished");
    assert.deepEqual([binary.messages.length, binary.messages[0][0]], [2, KEYFRAME]);
  });

  test("a pause shows, and what a spectator sends changes nothing", async () => {
    const match = await createMatch(service, ENDLESS);
    const stream = await watch(match);
    stream.send({ type: "abort" });
    await service.post(`${match.path}/pause`, {}, { status: 200 });
    await stream.next((message) => (message.set ?? message.tables)?.round?.[0].paused);
    await untilMatch(service, match, ({ state }) => state === "paused");
    await service.delete(match.path, { status: 200 });
    await follow(stream);
  });
});
