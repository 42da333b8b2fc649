// A real PostgreSQL server for a test, on loopback and in a temporary folder.
//
//   const postgres = await startPostgres(t);
//   const service = await startService(t, "match", { database: await postgres.createDatabase() });
//   await postgres.restart();

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chownSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { promisify } from "node:util";
import { freePorts } from "./ports.mjs";
import { temporaryFolder } from "./program.mjs";
import { until } from "./until.mjs";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";
const SETTINGS = {
  listen_addresses: "127.0.0.1",
  unix_socket_directories: "",
  fsync: "off",
  shared_buffers: "32MB",
  max_connections: 200,
  // Shared memory in the folder goes with it, however the server ends.
  dynamic_shared_memory_type: "mmap",
};

const run = promisify(execFile);
const running = new Set();

// Ahead of the removal of their folders.
process.prependListener("exit", () => {
  for (const server of running) {
    server.thaw();
    server.child.kill("SIGQUIT");
  }
});

/** The path of one of PostgreSQL's programs, which Debian keeps off the PATH. */
export function postgresProgram(name) {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const newestFirst = versions.sort((a, b) => b - a).map((v) => join(DEBIAN_VERSIONS, v, "bin"));
  const folders = [...newestFirst, ...process.env.PATH.split(":")];
  const folder = folders.find((candidate) => existsSync(join(candidate, "initdb")));
  assert.ok(folder, "These tests need a PostgreSQL server: install the package postgresql.");
  return join(folder, name);
}

/** The server refuses to run as root. */
function serverUser() {
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return process.getuid() === 0 ? { uid: id("-u"), gid: id("-g") } : {};
}

/** Each process of the server leads a group of its own, so no one signal reaches them all. */
function childrenOf(parent) {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  return pids.filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/status`, "utf8").includes(`\nPPid:\t${parent}\n`);
    } catch {
      return false; // It has ended.
    }
  });
}

const psql = (url, sql) => [postgresProgram("psql"), ["-XAtq", "-F", "\t", "-c", sql, url]];

/** The rows of a statement, as arrays of text. */
export async function query(url, sql) {
  const { stdout } = await run(...psql(url, sql), { maxBuffer: 1 << 28 });
  const lines = stdout.split("\n").slice(0, -1);
  return lines.map((line) => line.split("\t"));
}

/** Every commit of a service touches `writers`, so a trigger there can refuse them all. */
export function setDiskFull(url, service, isFull) {
  const fill = `
    CREATE OR REPLACE FUNCTION full_disk() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER full_disk BEFORE INSERT ON writers EXECUTE FUNCTION full_disk()`;
  const change = isFull ? fill : "DROP TRIGGER full_disk ON writers";
  execFileSync(...psql(url, `SET search_path = fracas_${service}; ${change}`));
}

/** Makes an empty database on the server of that URL, and gives its own URL. */
export async function createDatabase(serverUrl, clauses = "") {
  const name = `test_${randomBytes(6).toString("hex")}`;
  await query(serverUrl, `CREATE DATABASE ${name} ${clauses}`);
  return serverUrl.replace(/[^/]*$/, name);
}

export class Postgres {
  password = `secret${randomBytes(8).toString("hex")}`;
  log = "";
  #user = serverUser();
  #folder = temporaryFolder();
  #data = join(this.#folder, "data");
  #frozen = [];

  /** Its text sorts as English does, so that a query which counts on the order of bytes shows. */
  async #initialize() {
    const passwordFile = join(this.#folder, "password");
    writeFileSync(passwordFile, this.password);
    for (const path of this.#user.uid ? [this.#folder, passwordFile] : []) {
      chownSync(path, this.#user.uid, this.#user.gid);
    }
    const words = ["-D", this.#data, "-U", "fracas", "--pwfile", passwordFile, "--no-sync"];
    words.push("--auth=scram-sha-256", "--encoding=UTF8", "--locale=C");
    words.push("--locale-provider=icu", "--icu-locale=en-US");
    await run(postgresProgram("initdb"), words, { ...this.#user, cwd: this.#folder });
    this.port = await freePorts(1);
    this.url = `postgres://fracas:${this.password}@127.0.0.1:${this.port}/postgres`;
  }

  /** Again after `stop` or `kill`, it has the same port and data. */
  async start() {
    if (!this.url) {
      await this.#initialize();
    }
    const settings = Object.entries({ ...SETTINGS, port: this.port });
    const words = ["-D", this.#data, ...settings.map(([name, value]) => `--${name}=${value}`)];
    const options = { ...this.#user, cwd: this.#folder, stdio: ["ignore", "ignore", "pipe"] };
    this.log = "";
    this.child = spawn(postgresProgram("postgres"), words, { ...options, detached: true });
    this.child.stderr.setEncoding("utf8").on("data", (text) => {
      this.log += text;
    });
    running.add(this);
    this.child.on("close", () => running.delete(this));
    await until("PostgreSQL to start", () => {
      assert.ok(running.has(this), `PostgreSQL ended early:\n${this.log}`);
      return this.log.includes("ready to accept connections");
    });
    return this;
  }

  async #end(signal) {
    this.thaw();
    this.child?.kill(signal);
    await until("PostgreSQL to end", () => !running.has(this));
  }

  /** A clean shutdown, which ends every session. */
  stop() {
    return this.#end("SIGINT");
  }

  /** As a crash: the next start recovers from the log. */
  kill() {
    return this.#end("SIGQUIT");
  }

  async restart() {
    await this.stop();
    return this.start();
  }

  /** Stops all of its processes where they are, with their connections open. */
  freeze() {
    const { pid } = this.child;
    process.kill(pid, "SIGSTOP");
    this.#frozen = [...childrenOf(pid), pid];
    for (const frozen of this.#frozen) {
      process.kill(frozen, "SIGSTOP");
    }
  }

  thaw() {
    for (const pid of this.#frozen.splice(0)) {
      process.kill(pid, "SIGCONT");
    }
  }

  createDatabase(clauses) {
    return createDatabase(this.url, clauses);
  }
}

/** Starts a server until the end of the test. */
export function startPostgres(t) {
  const server = new Postgres();
  t.after(() => server.stop());
  return server.start();
}

/** The same for all the tests of the `describe` that calls it. */
export function sharedPostgres() {
  const server = new Postgres();
  before(() => server.start());
  after(() => server.stop());
  return server;
}
