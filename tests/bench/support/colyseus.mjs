// Installs and runs the rival in tests/bench/colyseus. It is copied into the build folder first, so
// that nothing else has to install it, or to step round its packages.

import assert from "node:assert/strict";
import { execFileSync, fork, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { freePorts } from "../../api/support/ports.mjs";
import { giveOneCore } from "./machine.mjs";

const SOURCE = "tests/bench/colyseus";
const FOLDER = resolve(process.env.FRACAS_TEST_BIN ?? "build/bin", "../colyseus");
const NODE = process.env.COLYSEUS_NODE || process.execPath;
const LEAST_NODE = 22;

const children = new Set();
process.on("exit", stopColyseus);

function checkNode() {
  const version = spawnSync(NODE, ["--version"], { encoding: "utf8" }).stdout?.trim();
  if (!(Number.parseInt(version?.slice(1), 10) >= LEAST_NODE)) {
    console.error(
      `Colyseus needs Node ${LEAST_NODE} or later, and ${NODE} ${version ? `is ${version}` : "does not run"}.\n` +
        "Name one in COLYSEUS_NODE. For example:\n" +
        `  micromamba create -y -p build/node -c conda-forge nodejs=${LEAST_NODE}\n` +
        "  make bench COLYSEUS_NODE=build/node/bin/node",
    );
    process.exit(1);
  }
  return version;
}

/** Gives a description of what will run. */
export function installColyseus() {
  const nodeVersion = checkNode();
  const lock = readFileSync(join(SOURCE, "package-lock.json"), "utf8");
  const installed = join(FOLDER, "node_modules/installed-lock.json");
  cpSync(SOURCE, FOLDER, { recursive: true });
  if (!existsSync(installed) || readFileSync(installed, "utf8") !== lock) {
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];
    execFileSync("npm", ["ci", ...flags], { cwd: FOLDER, stdio: "inherit" });
    cpSync(join(SOURCE, "package-lock.json"), installed);
  }
  const { version } = JSON.parse(lock).packages["node_modules/@colyseus/core"];
  return `Colyseus ${version} on Node ${nodeVersion}`;
}

const nextMessage = (child) => new Promise((resolve) => child.once("message", resolve));

async function start(script, args) {
  const env = { ...process.env, NODE_ENV: "production" };
  const child = fork(join(FOLDER, script), args.map(String), { execPath: NODE, env });
  children.add(child);
  child.on("exit", () => assert.ok(!children.has(child), `Colyseus's ${script} ended early.`));
  await nextMessage(child);
  return child;
}

/** Gives the server's `pid`, and `received()`: the frames and bytes of all spectators so far. */
export async function startColyseus(type, rooms, spectatorsEach) {
  const port = await freePorts(1);
  const { pid } = await start("server.mjs", [port]);
  giveOneCore(pid);
  const spectators = await start("spectators.mjs", [port, type, rooms, spectatorsEach]);
  function received() {
    spectators.send("count");
    return nextMessage(spectators);
  }
  return { pid, received };
}

export function stopColyseus() {
  for (const child of children) {
    child.kill("SIGKILL");
  }
  children.clear();
}
