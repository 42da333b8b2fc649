// What the files in deploy/ say of the services must be true of them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { startPostgres } from "../api/support/postgres.mjs";
import { startWithReceiver } from "../api/support/receiver.mjs";
import { runProgram, temporaryFolder, until } from "../api/support/service.mjs";
import { startCluster } from "./support/cluster.mjs";

const text = (...names) => names.map((name) => readFileSync(`deploy/${name}`, "utf8")).join("\n");
const found = (source, pattern) => [...new Set(source.match(pattern))];

test("the alerts and the dashboard use only metrics and labels that exist", async (t) => {
  const { env } = await startWithReceiver(t);
  const cluster = await startCluster(t, await startPostgres(t), "match", { count: 1, env });
  const [match] = cluster.replicas;
  await match.put("/v1/queues/default", { fill_seconds: 3600 });
  const { token } = (await match.post("/v1/players")).body;
  await match.as(token).post("/v1/queues/default/entries", {}, { status: 200 });
  await match.post("/v1/matches", {}, { status: 201 });
  const exposed = await until("the queue to be counted", async () => {
    const reply = await match.get("/metrics", { status: 200 });
    return reply.text.includes("\nfracas_queue_waiting_players{") && reply.text;
  });

  const dashboard = JSON.parse(text("grafana/dashboard.json"));
  const queries = [
    ...dashboard.panels.flatMap(({ targets }) => targets.map(({ expr }) => expr)),
    ...found(text("prometheus/alerts.yml"), /(?<=expr:).*?(?=\n +(?:for|labels):)/gs),
  ];
  assert.ok(queries.length > 20);
  for (const query of queries) {
    const series = found(query, /\b(fracas_\w+|process_\w+|up(?={))/g).map((name) => {
      const line = name === "up" ? "up" : exposed.match(new RegExp(`^${name}[ {].*`, "m"))?.[0];
      assert.ok(line, `There is no metric ${name}.`);
      return line;
    });
    assert.ok(series.length > 0, query);
    const labels = found(query, /\w+(?==~?")|(?<=by \([\w, ]*)\b\w+/g);
    // Prometheus adds these two itself.
    for (const label of labels.filter((name) => !["job", "service"].includes(name))) {
      assert.ok(series.join().includes(`${label}="`), `${query} has no label ${label}.`);
    }
  }
});

test("the images, compose files and manifests use only settings that exist", async () => {
  const { stdout } = await runProgram("fracas-match", ["--help"]);
  const files = ["Dockerfile", "compose.yaml", "compose.cluster.yaml", "kustomization.yaml"];
  const names = found(text(...files, "kubernetes/every-service.yaml"), /FRACAS_\w+/g);
  assert.ok(names.length > 10);
  for (const name of names) {
    const flag = name.replace("FRACAS_", "--").replaceAll("_", "-").toLowerCase();
    assert.match(stdout, new RegExp(`^ +(${flag}|${name})[ =]`, "m"));
  }
});

test("each host that nginx names on Kubernetes is a Service of the right kind and port", () => {
  const [namespace] = found(text("kustomization.yaml"), /(?<=^namespace: ).*/gm);
  const services = text(...["match", "ai", "trainer"].map((name) => `kubernetes/${name}.yaml`))
    .split("---\n")
    .filter((manifest) => /^kind: Service$/m.test(manifest))
    .map((manifest) => {
      const [, name, app, port] = manifest.match(/name: (\S+).*app: (\w+).*port: (\d+)/s);
      assert.equal(name.replace("-pods", ""), app);
      return manifest.includes("clusterIP: None")
        ? `${name}.${namespace}.svc.cluster.local:${port} resolve`
        : `${name}:${port}`;
    });
  const hosts = found(text("kubernetes/upstreams.conf"), /(?<=^ +server )\S+( resolve)?/gm);
  assert.deepEqual(hosts.sort(), services.sort());
  assert.equal(hosts.length, 6);
});

test("make-keys writes every secret that the compose files need, and replaces none", () => {
  const folder = temporaryFolder();
  const file = join(folder, ".env");
  copyFileSync("deploy/make-keys", join(folder, "make-keys"));
  const makeKeys = () => execFileSync("sh", [join(folder, "make-keys")], { encoding: "utf8" });
  const shown = makeKeys();
  const first = readFileSync(file, "utf8");
  assert.match(shown, /^FRACAS_KEY=\w{65}\n$/);
  assert.ok(first.includes(shown));
  assert.equal(statSync(file).mode & 0o777, 0o600);
  const needed = found(text("compose.yaml", "compose.cluster.yaml"), /(?<=\${)\w+(?=:\?)/g);
  assert.deepEqual(found(first, /^\w+/gm).sort(), needed.sort());
  assert.equal(found(first, /=.*/g).length, needed.length);
  assert.equal(makeKeys(), shown);
  assert.equal(readFileSync(file, "utf8"), first);

  writeFileSync(file, "FRACAS_KEY=mine");
  assert.equal(makeKeys(), "FRACAS_KEY=mine\n");
  assert.match(readFileSync(file, "utf8"), /^FRACAS_SECRET=/m);
});
