// Hosted matches on two replicas behind the shipped nginx configuration, as things fail.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  createMatch,
  ENDLESS,
  playMatch,
  read,
  replayOf,
  verify,
} from "../api/support/matches.mjs";
import { sharedPostgres } from "../api/support/postgres.mjs";
import { startReport } from "../api/support/reports.mjs";
import { assertProblem, until } from "../api/support/service.mjs";
import { freeze, startCluster, thaw, untilLogged, untilMetric } from "./support/cluster.mjs";
import {
  createMatches,
  duelOfBots,
  startBehindNginx,
  Viewer,
  watchAll,
} from "./support/matches.mjs";

const COUNT = 20;
const SECONDS = 10;
const MATCH_ROOMS = 'fracas_rooms{kind="match"}';

describe("matches on replicas", () => {
  const postgres = sharedPostgres();

  /** The first replica owns them all. Each has a spectator by nginx, and one at the second. */
  async function startPlaying(t, options) {
    const cluster = await startBehindNginx(t, postgres, options);
    const [owner, other] = cluster.replicas;
    const matches = await createMatches(owner, COUNT, SECONDS);
    const [anywhere, afar] = await Promise.all([
      watchAll(t, cluster.front, matches, Viewer),
      watchAll(t, other, matches),
    ]);
    return { cluster, owner, other, matches, anywhere, afar };
  }

  async function assertEachEndsOnce({ cluster, other, matches, anywhere, afar }) {
    for (const spectator of [...anywhere, ...afar]) {
      assert.equal(await spectator.ended(), "finished");
    }
    assert.ok(
      afar.every(({ streams }) => streams.length === 1),
      "A spectator lost their socket.",
    );
    assert.equal(await cluster.count("rated_matches"), COUNT);
    assert.equal(await cluster.count("rating_changes"), 2 * COUNT);
    assert.deepEqual(await cluster.query("SELECT matches FROM ratings"), [["20"], ["20"]]);
    for (const [seed, match] of matches.entries()) {
      const undisturbed = await playMatch(other, { ...duelOfBots(SECONDS, seed), rated: false });
      assert.equal((await read(cluster.front, match.path)).hash, undisturbed.hash);
    }
    assert.ok((await verify(other, await replayOf(cluster.front, matches[0]))).verified);
    await until("the leases to go", async () => (await cluster.count("leases")) === 0);
  }

  test("the owner of 20 is killed: spectators resume, and each result is stored once", async (t) => {
    const scene = await startPlaying(t, { takesOver: true });
    await scene.owner.kill();
    await assertEachEndsOnce(scene);
    assert.equal(await scene.other.metric("fracas_rooms_adopted_total"), COUNT);
    assert.ok(scene.anywhere.some(({ reconnections }) => reconnections > 0));
  });

  test("the same when it is frozen, and wakes with the matches still in memory", async (t) => {
    const scene = await startPlaying(t, { takesOver: true });
    freeze(scene.owner);
    await untilMetric(scene.other, "fracas_rooms_adopted_total", COUNT);
    await Promise.all([...scene.afar, ...scene.anywhere].map((one) => one.movedOn()));
    thaw(scene.owner);
    await untilMetric(scene.owner, "fracas_leases_lost_total", 1);
    assert.equal(await scene.owner.metric(MATCH_ROOMS), 0);
    await assertEachEndsOnce(scene);
  });

  test("the same when NATS restarts", async (t) => {
    const scene = await startPlaying(t);
    await scene.cluster.nats.kill();
    await untilMetric(scene.other, "fracas_nats_connected", 0);
    await scene.cluster.nats.start();
    await assertEachEndsOnce(scene);
    assert.ok(scene.afar.every(({ keyframes }) => keyframes > 1));
  });

  test("the same when PostgreSQL restarts, and no match changes hands", async (t) => {
    const scene = await startPlaying(t, { takesOver: true, env: { FRACAS_GRACE_SECONDS: "600" } });
    await postgres.kill();
    await untilLogged(scene.owner, "cannot renew its leases");
    assertProblem(await scene.cluster.front.post("/v1/matches", {}), 503);
    await Promise.all(scene.afar.map((spectator) => spectator.movedOn()));
    await postgres.start();
    await assertEachEndsOnce(scene);
    assert.equal(await scene.other.metric("fracas_rooms_adopted_total"), 0);
  });

  test("an old owner keeps a hosted match from other rules, until it is over", async (t) => {
    const cluster = await startCluster(t, postgres, "match");
    const [old, young] = cluster.replicas;
    const { replica } = await untilLogged(young, "joined the replicas");
    await cluster.query(`UPDATE replicas SET rules = 'newer' WHERE id = '${replica}'`);
    const [match] = await createMatches(old, 1, 3600);
    const [spectator] = await watchAll(t, old, [match]);

    old.program.child.kill("SIGTERM");
    await untilLogged(old, "letting rooms finish, since the other replicas run other rules");
    await createMatches(old, 1, 3600);
    await spectator.movedOn();
    assert.deepEqual([await old.metric(MATCH_ROOMS), await young.metric(MATCH_ROOMS)], [1, 1]);
    await young.delete(match.path, { status: 200 });
    assert.equal(await spectator.ended(), "aborted");
    assert.equal((await old.program.ended()).code, 0);
  });

  for (const [source, table, column, create] of [
    ["hosted", "match_setups", "document", (owner) => createMatch(owner, ENDLESS)],
    ["reported", "reported_matches", "request", (owner) => startReport(owner, ["team_deathmatch"])],
  ]) {
    test(`a ${source} match that one replica cannot build goes to one that can`, async (t) => {
      const cluster = await startCluster(t, postgres, "match", { count: 3 });
      const [owner, old, young] = cluster.replicas;
      const match = await create(owner);
      const rename = (type, name) =>
        cluster.query(`UPDATE ${table} SET ${column} = replace(${column}, '${type}', '${name}')`);
      await rename("team_deathmatch", "of_a_later_version");
      freeze(young);
      await owner.stop();
      await untilLogged(old, "cannot restore a match");
      await rename("of_a_later_version", "team_deathmatch");
      thaw(young);
      await untilLogged(young, "match restored");
      assert.equal((await old.delete(match.path, { status: 200 })).body.abort_reason, "operator");
    });
  }

  test("a rolling restart under 100 live matches loses none, nor a tick of one", async (t) => {
    const cluster = await startBehindNginx(t, postgres);
    const { front, replicas } = cluster;
    const matches = await createMatches(front, 100, 3600);
    const spectators = await watchAll(t, front, matches);
    for (const replica of replicas) {
      assert.ok((await replica.metric(MATCH_ROOMS)) > 0);
      await replica.stop();
      await Promise.all(matches.map((match) => read(front, match.path)));
      await replica.start();
      await cluster.settled();
    }

    await Promise.all(spectators.map((spectator) => spectator.movedOn()));
    for (const { messages, keyframes } of spectators) {
      const ticks = messages.filter(({ type }) => type !== "end").map(({ tick }) => tick);
      assert.ok(keyframes > 1);
      assert.ok(ticks.every((tick, index) => index === 0 || tick >= ticks[index - 1]));
    }
    assert.equal((await read(front, "/v1/matches?state=running&limit=1000")).items.length, 100);
    assert.equal(await replicas[0].metric(MATCH_ROOMS), 100);
  });
});
