// Playing through a replica that does not have the match.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createMatch } from "../api/support/matches.mjs";
import { connect, duel, isHuman, PATIENT, sitDown } from "../api/support/play.mjs";
import { startPostgres } from "../api/support/postgres.mjs";
import { connectByUdp, freeUdpPort } from "../api/support/udp.mjs";
import { until } from "../api/support/until.mjs";
import { startCluster } from "./support/cluster.mjs";

test("people play through another replica, and carry on when the owner stops", async (t) => {
  const cluster = await startCluster(t, await startPostgres(t), "match", {
    count: 1,
    args: PATIENT,
  });
  const [other] = cluster.replicas;
  const port = await freeUdpPort();
  const owner = await cluster.add({ args: ["--udp", "--udp-port", port] });
  await cluster.settled();
  const match = await createMatch(owner, duel());
  const people = [await sitDown(other, match), await sitDown(other, match)];

  const displaced = await connect(t, people[0]);
  const relayed = await connect(t, people[0]);
  const direct = await connectByUdp(t, people[1]);
  assert.equal(await displaced.ended(), "replaced");
  assert.equal(direct.ticket.port, port);
  await direct.untilHeard();
  await relayed.untilHeard();
  await relayed.until((update) => people.every(({ seat }) => isHuman(update, seat)));
  assert.equal(await owner.metric("fracas_play_sessions"), 2);

  const { tick } = relayed.latest.snapshot;
  await owner.stop();
  assert.equal(await direct.ended(), "shutdown");
  await until("a second welcome", () => relayed.welcomes.length === 2);
  const update = await relayed.untilHeard();
  assert.ok(update.snapshot.tick > tick && isHuman(update, people[0].seat));
  await other.delete(match.path);
  assert.equal(await relayed.ended(), "aborted");
});
