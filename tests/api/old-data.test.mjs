// This version opens what each earlier one stored. The sets are in tests/fixtures.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { playMatch, read, replayOf, roundsOf, untilMatch, verify } from "./support/matches.mjs";
import { contentsOf, oldSets, unpack } from "./support/old-data.mjs";
import { sectionsOf } from "./support/replay.mjs";
import { END, kill, numbered } from "./support/reports.mjs";
import { assertProblem, startService } from "./support/service.mjs";
import { createSession } from "./support/sessions.mjs";

/** The value without the members that objects have gained since `old`. */
function asKnownTo(old, value) {
  if (Array.isArray(old) && Array.isArray(value)) {
    return value.map((item, index) => asKnownTo(old[index], item));
  }
  if (old?.constructor === Object && value?.constructor === Object) {
    const known = Object.keys(old).filter((key) => key in value);
    return Object.fromEntries(known.map((key) => [key, asKnownTo(old[key], value[key])]));
  }
  return value;
}

/** The versions of the arena and the objectives. */
const rulesOf = (replay) => sectionsOf(replay).HEAD.toString("hex", 0, 8);

const sets = oldSets();

test("there is a set, and only added members are overlooked in it", () => {
  assert.ok(sets.length > 0);
  const now = { kept: [{ a: 2, added: 1 }, { more: 1 }], added: 1 };
  assert.deepEqual(asKnownTo({ kept: [{ a: 1 }], lost: 1 }, now), {
    kept: [{ a: 2 }, { more: 1 }],
  });
});

for (const set of sets) {
  describe(`the data of ${set.version}`, () => {
    for (const [name, replies] of Object.entries(set.replies)) {
      test(`the ${name} service reads all of it back`, async (t) => {
        const service = await startService(t, name, unpack(set));
        for (const [path, old] of Object.entries(replies)) {
          const now = asKnownTo(old, await contentsOf(service, path));
          assert.deepEqual({ [path]: now }, { [path]: old });
        }
      });
    }

    test("its live matches go on to their ends", async (t) => {
      const service = await startService(t, "match", unpack(set));
      const [hosted, reported] = [{ path: set.live.hosted }, { path: set.live.reported }];
      for (const { path } of [hosted, reported]) {
        await service.program.waitForLog(({ match }) => path === `/v1/matches/${match}`);
      }
      const aborted = (await service.delete(hosted.path, { status: 200 })).body;
      assert.deepEqual(
        [aborted.abort_reason, aborted.players[0].id],
        ["operator", set.live.player],
      );
      assert.ok((await verify(service, await replayOf(service, hosted))).verified);

      const events = numbered([kill(2, "p1", "p4"), END], set.live.seq + 1);
      await service.post(`${reported.path}/events`, { events }, { status: 200 });
      const { players } = await untilMatch(service, reported, ({ state }) => state === "finished");
      assert.equal(players.find(({ id }) => id === "p1").kills, 2);
      assert.equal((await read(service, `${reported.path}/ratings`)).state, "rated");
    });

    test("its replay verifies, unless the rules have changed since", async (t) => {
      const service = await startService(t, "match");
      const fresh = await replayOf(service, await playMatch(service, roundsOf(1)));
      if (rulesOf(fresh) === rulesOf(set.replay)) {
        const { verified, hash } = await verify(service, set.replay);
        assert.deepEqual([verified, hash], [true, set.replies.match[set.played].hash]);
      } else {
        const reply = await service.post("/v1/replays/verify", set.replay);
        assertProblem(reply, 422, { detail: /can be watched/ });
      }
    });

    test("its session verifies and its board goes on, unless the rules have changed since", async (t) => {
      const trainer = await startService(t, "trainer", unpack(set));
      const reply = await trainer.post(`${set.session}/verify`);
      if (reply.status === 200) {
        const { stats, board } = set.replies.trainer[set.session];
        assert.deepEqual([reply.body.verified, reply.body.score], [true, stats.score]);
        assert.equal((await createSession(trainer, { mode: "brief" })).board, board);
      } else {
        assertProblem(reply, 409, { detail: /played under version \d+ of the rules/ });
      }
    });
  });
}
