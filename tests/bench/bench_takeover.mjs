// How long the spectators of 20 matches go without frames when the matches' owner fails, with two
// replicas behind nginx and the default settings. It exits with 1 when a gap is over 5 seconds.
//
//   make bench ONLY=takeover
//   node tests/bench/bench_takeover.mjs SECONDS_PLAYED_FIRST

import { setTimeout as sleep } from "node:timers/promises";
import { createMatch, ENDLESS } from "../api/support/matches.mjs";
import { Postgres } from "../api/support/postgres.mjs";
import { until } from "../api/support/until.mjs";
import { freeze, thaw } from "../cluster/support/cluster.mjs";
import { startBehindNginx, Viewer, watchAll } from "../cluster/support/matches.mjs";

const TARGET_SECONDS = 5;
const GRACE_SECONDS = 10;
const PLAYED_SECONDS = Math.max(Number(process.argv[2] ?? 0), GRACE_SECONDS);
const OWN_SETTINGS = ["LEASE", "DATABASE", "GRACE", "RELAY"];
const DEFAULTS = Object.fromEntries(OWN_SETTINGS.map((name) => [`FRACAS_${name}_SECONDS`, ""]));

/** Each gives once the fault is over, or has been dealt with. */
const faults = {
  "kill -9": ({ owner }) => owner.kill(),
  async "SIGSTOP, then SIGCONT"({ owner, other, spectators }) {
    freeze(owner);
    await until("a takeover", async () => (await other.metric("fracas_rooms_adopted_total")) > 0);
    await Promise.all(spectators.map((spectator) => spectator.movedOn()));
    thaw(owner);
  },
  SIGTERM: ({ owner }) => owner.stop(),
  async "NATS restarts"({ cluster }) {
    await cluster.nats.kill();
    await cluster.nats.start();
  },
  "PostgreSQL restarts": ({ postgres }) => postgres.restart(),
};

/** Gives a function that gives the longest time for which any of them went without a frame. */
function timeGaps(spectators) {
  let longest = 0;
  for (const spectator of spectators) {
    let last = performance.now();
    spectator.onFrame = () => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    };
  }
  return () => longest / 1000;
}

async function measure(t, fault) {
  const postgres = await new Postgres().start();
  t.after(() => postgres.stop());
  const cluster = await startBehindNginx(t, postgres, { env: DEFAULTS });
  const [owner, other] = cluster.replicas;
  const matches = await Promise.all(Array.from({ length: 20 }, () => createMatch(owner, ENDLESS)));
  const spectators = [
    ...(await watchAll(t, cluster.front, matches, Viewer)),
    ...(await watchAll(t, other, matches)),
  ];
  await sleep(PLAYED_SECONDS * 1000);

  const longestGap = timeGaps(spectators);
  await fault({ cluster, postgres, owner, other, spectators });
  // Frames that were on their way must not pass for the first after the fault.
  await sleep(1000);
  await Promise.all(spectators.map((spectator) => spectator.movedOn()));
  return longestGap();
}

console.log(`The longest gap in frames when a part fails (the target is ${TARGET_SECONDS} s)`);
for (const [name, fault] of Object.entries(faults)) {
  const cleanUps = [];
  const seconds = await measure({ after: (cleanUp) => cleanUps.unshift(cleanUp) }, fault);
  for (const cleanUp of cleanUps) {
    await cleanUp();
  }
  console.log(`  ${name.padEnd(24)} ${seconds.toFixed(2)} s`);
  if (seconds > TARGET_SECONDS) {
    process.exitCode = 1;
  }
}
