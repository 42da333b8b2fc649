// nginx on loopback with the configuration in deploy/nginx. Only its addresses and paths change.
//
//   const match = await startService(t, "match", { key, env: BEHIND_NGINX });
//   const nginx = await startNginx(t, { match: [match.url] });
//   await new Client({ url: nginx.url, token: key }).get("/v1/matches");

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts } from "./ports.mjs";
import { temporaryFolder } from "./program.mjs";
import { until } from "./until.mjs";

/** The settings of a service behind it, which also needs a key. */
export const BEHIND_NGINX = {
  FRACAS_PROXIES: "127.0.0.1",
  FRACAS_MATCH_URL: "/services/match",
  FRACAS_AI_URL: "/services/ai",
  FRACAS_TRAINER_URL: "/services/trainer",
};

const PROGRAM = existsSync("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
const running = new Set();

process.prependListener("exit", () => {
  for (const child of running) {
    child.kill("SIGTERM");
  }
});

function adapt(name, ...changes) {
  return changes.reduce(
    (text, [from, to]) => {
      assert.notEqual(text.replace(from, to), text, `deploy/${name} has no ${from}.`);
      return text.replace(from, to);
    },
    readFileSync(`deploy/${name}`, "utf8"),
  );
}

function configure(folder, port, replicas, { tls, upstreams = "nginx/upstreams.conf" }) {
  const servers = (_, name, options) => {
    const hosts = (replicas[name] ?? []).map((url) => new URL(url).host);
    const absent = `server unix:${join(folder, "absent")};`;
    return hosts.map((host) => `server ${host}${options};`).join("\n") || absent;
  };
  const listen = [/listen 8080/, `listen 127.0.0.1:${port}`];
  const files = {
    "nginx.conf": adapt(
      "nginx/nginx.conf",
      [/ \/tmp\//g, ` ${folder}/`],
      ["/dev/stdout", join(folder, "access.log")],
      ["worker_processes auto", "worker_processes 1"],
      // Only root may raise it.
      [/^worker_rlimit_nofile .*$/m, ""],
    ),
    "upstreams.conf": adapt(
      upstreams,
      [/^resolver .*$/m, ""],
      [/server ([\w-]+)[\w.]*:\d+(?: resolve)?(.*);/g, servers],
    ),
    "listen.conf": tls
      ? adapt("nginx/listen-tls.conf", listen, [/\/etc\/tls/g, tls])
      : adapt("nginx/listen.conf", listen),
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, name), text);
  }
}

/**
 * Runs it until the end of the test. `replicas` lists the URLs of each of `match`, `ai` and
 * `trainer`; one that is left out is down. `tls` is a folder with tls.crt and tls.key.
 * `upstreams` is another such file in deploy/, for whose hosts `replicas` then has the URLs.
 */
export async function startNginx(t, replicas, options = {}) {
  const folder = temporaryFolder();
  chmodSync(folder, 0o755);
  const port = await freePorts(1);
  configure(folder, port, replicas, options);

  const words = ["-c", join(folder, "nginx.conf"), "-e", "stderr", "-g", "daemon off;"];
  const child = spawn(PROGRAM, words, { stdio: ["ignore", "ignore", "pipe"] });
  let errors = "";
  running.add(child);
  child.stderr.on("data", (text) => {
    errors += text;
  });
  child.on("error", (error) => {
    errors += `${error.message}. These tests need the package nginx.`;
  });
  child.on("close", () => running.delete(child));
  t.after(() => {
    child.kill("SIGTERM");
    return until("nginx to end", () => !running.has(child));
  });
  // It writes that file once it is listening.
  await until("nginx to start", () => {
    assert.ok(running.has(child), `nginx ended early: ${errors}`);
    return existsSync(join(folder, "nginx.pid"));
  });
  return {
    url: `${options.tls ? "https" : "http"}://127.0.0.1:${port}`,
    /** All that it has logged so far. */
    log: () => errors + readFileSync(join(folder, "access.log"), "utf8"),
  };
}
