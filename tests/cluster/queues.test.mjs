// The queues act once across replicas, and go on when one of them dies.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { roundsOf } from "../api/support/matches.mjs";
import { sharedPostgres } from "../api/support/postgres.mjs";
import { addQueue, newPlayers, untilMatched } from "../api/support/queues.mjs";
import { newReceiver } from "../api/support/receiver.mjs";
import { until } from "../api/support/service.mjs";
import { freeze, startCluster, thaw, untilLogged, untilMetric } from "./support/cluster.mjs";

const env = { FRACAS_QUEUE_VANISH_SECONDS: "600" };

describe("queues on replicas", () => {
  const postgres = sharedPostgres();

  test("entries at both replicas land together, in one match each", async (t) => {
    const cluster = await startCluster(t, postgres, "match", { env });
    const { replicas } = cluster;
    const queue = await addQueue(replicas[0], "crowd", { team_size: 2 });
    const players = await newPlayers(replicas[0], 16);
    const stream = await players[0].at(replicas[1]).watch();
    await Promise.all(
      replicas.flatMap((replica) => players.map((player) => player.at(replica).enter(queue))),
    );
    const places = await untilMatched(players);
    assert.equal((await stream.until("matched")).match.id, places[0]);
    assert.equal(new Set(places).size, 4);
    assert.equal(await cluster.count("matches"), 4);
    assert.equal(
      await cluster.count("match_facets WHERE facet = 'player' AND name NOT LIKE 'bot:%'"),
      16,
    );
  });

  test("a dead replica's entries, parties and claims go on at the other", async (t) => {
    const cluster = await startCluster(t, postgres, "match", { env, takesOver: true });
    const [doomed, survivor] = cluster.replicas;
    const queue = await addQueue(doomed, "lasting", { team_size: 2 });
    const [leader, friend, claimed, late] = await newPlayers(doomed, 4);
    await friend.at(survivor).join((await leader.join()).party.code);
    await leader.enter(queue);
    await claimed.enter(queue);
    await doomed.kill();
    // As a death between a claim and its match leaves it, 15 s later.
    await cluster.query(
      `UPDATE queue_players SET state = 'starting', claim = 1 WHERE player = '${claimed.id}'`,
    );
    await late.at(survivor).enter(queue);
    const players = [leader, friend, claimed, late].map((player) => player.at(survivor));
    assert.equal(new Set(await untilMatched(players)).size, 1);
    assert.equal(await cluster.count("matches"), 1);
  });

  const departures = {
    async freezes(first, second) {
      freeze(first);
      await untilLogged(second, "took the leases of a silent replica");
      thaw(first);
      await untilMetric(first, "fracas_leases_lost_total", 1);
    },
    stops: (first) => first.stop(),
  };
  for (const [how, depart] of Object.entries(departures)) {
    test(`each player is matched and rated once when the queue's replica ${how}`, async (t) => {
      const cluster = await startCluster(t, postgres, "match", { env, takesOver: true, count: 1 });
      const [first] = cluster.replicas;
      const match = { ...roundsOf(2), lobby_seconds: 0 };
      const queue = await addQueue(first, "rated", { team_size: 1, match });
      const players = await newPlayers(first, 8);
      await Promise.all(players.slice(0, 2).map((player) => player.enter(queue)));
      await until("a first match", () => cluster.count("matches"));
      const second = await cluster.add();
      await Promise.all(players.slice(2).map((player) => player.enter(queue)));

      await depart(first, second);
      await until("four results", async () => (await cluster.count("rated_matches")) === 4);
      assert.equal(await cluster.count("matches"), 4);
      assert.deepEqual(await cluster.query("SELECT matches FROM ratings"), Array(8).fill(["1"]));
    });
  }

  test("the heir of a studio's match aborts it when no address comes", async (t) => {
    const { receiver, env: webhooks } = await newReceiver(t);
    await receiver.open();
    const options = { env: { ...env, ...webhooks }, takesOver: true, count: 1 };
    const cluster = await startCluster(t, postgres, "match", options);
    const [doomed] = cluster.replicas;
    const rules = { team_size: 1, address_seconds: 600, match: { source: "reported" } };
    const queue = await addQueue(doomed, "studio", rules);
    const players = await newPlayers(doomed, 2);
    await Promise.all(players.map((player) => player.enter(queue)));
    const heard = (wanted, check) =>
      until(wanted, () =>
        receiver.attempts.find(({ type, match }) => type === wanted && check(match)),
      );
    const first = await heard("queue.matched", () => true);

    const heir = await cluster.add();
    await doomed.kill();
    await cluster.query("UPDATE queue_matches SET due_at = 0");
    const aborted = await heard("match.aborted", (id) => id === first.match);
    assert.equal(aborted.data.abort_reason, "no_address");

    const { data } = await heard("queue.matched", (id) => id !== first.match);
    const path = `/v1/queues/${queue}/matches/${data.match_id}/address`;
    await heir.post(path, { address: "game:1" }, { token: data.reporter_token, status: 204 });
    const places = await untilMatched(players.map((player) => player.at(heir)));
    assert.deepEqual(places, [data.match_id, data.match_id]);
    assert.equal(await cluster.count("matches"), 2);
  });
});
