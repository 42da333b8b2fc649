// Replicas of a service, with a NATS server and a database of their own.
//
//   const cluster = await startCluster(t, postgres, "match");
//   const [first, second] = cluster.replicas;
//
// Options: `count` (2), `args`, `env`, `key`, `nats`, and `takesOver`. Without the last, leases are so
// long that no load on the machine makes a replica pass for dead.

import { query } from "../../api/support/postgres.mjs";
import { startService, until } from "../../api/support/service.mjs";
import { Nats } from "./nats.mjs";

export const SECRET = "the secret that the replicas share";

class Cluster {
  replicas = [];

  constructor(t, name, options) {
    Object.assign(this, { t, name, options, nats: new Nats(options.nats) });
  }

  /** Starts one more, with any options of its own. */
  async add({ args = [], env = {}, database = this.database } = {}) {
    const { takesOver, key } = this.options;
    const replica = await startService(this.t, this.name, {
      key,
      database,
      args: ["--nats", this.nats.url, ...(this.options.args ?? []), ...args],
      env: {
        FRACAS_SECRET: SECRET,
        FRACAS_LEASE_SECONDS: takesOver ? "3" : "120",
        FRACAS_DATABASE_SECONDS: takesOver ? "3" : "20",
        FRACAS_GRACE_SECONDS: "0",
        FRACAS_RELAY_SECONDS: "50",
        ...this.options.env,
        ...env,
      },
    });
    this.replicas.push(replica);
    return replica;
  }

  /** Waits until each of these replicas reaches the others, and no more. */
  async settled(replicas = this.replicas) {
    for (const replica of replicas) {
      await untilMetric(replica, "fracas_replicas", replicas.length);
    }
  }

  /** The rows of a statement on the service's own tables. */
  query(sql) {
    const service = this.name === "fixture" ? "ai" : this.name;
    return query(this.database, `SET search_path = fracas_${service}; ${sql}`);
  }

  async count(rows) {
    return Number((await this.query(`SELECT COUNT(*) FROM ${rows}`))[0][0]);
  }
}

export async function startCluster(t, postgres, name, options = {}) {
  const cluster = new Cluster(t, name, options);
  t.after(() => {
    cluster.replicas.forEach(thaw);
    return cluster.nats.kill();
  });
  [cluster.database] = await Promise.all([postgres.createDatabase(), cluster.nats.start()]);
  await Promise.all(Array.from({ length: options.count ?? 2 }, () => cluster.add()));
  await cluster.settled();
  return cluster;
}

export const pidOf = (replica) => replica.program.child.pid;
export const freeze = (replica) => replica.program.child.kill("SIGSTOP");
export const thaw = (replica) => replica.program.child.kill("SIGCONT");

export function untilMetric(replica, series, value) {
  return until(`${series} to be ${value}`, async () => {
    const { status, text } = await replica.get("/metrics");
    return status === 200 && text.includes(`\n${series} ${value}\n`);
  });
}

export function untilLogged(replica, message) {
  return replica.program.waitForLog((line) => line.message === message);
}
