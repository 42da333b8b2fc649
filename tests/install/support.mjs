// Runs what a user would type, and the programs that it leaves behind.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { Client } from "../api/support/client.mjs";
import { Program, stopHook, temporaryFolder } from "../api/support/program.mjs";
import { until } from "../api/support/until.mjs";

const BIN = resolve(process.env.FRACAS_TEST_BIN ?? "build/bin");
export const BUILD = dirname(BIN);

/** Gives `{ status, stdout, stderr }`. */
export function attempt(command, args, { cwd, env } = {}) {
  const result = spawnSync(command, args, {
    cwd,
    env: { ...process.env, MAKEFLAGS: "", ...env },
    encoding: "utf8",
    timeout: 600_000,
  });
  assert.ifError(result.error);
  return result;
}

/** Gives the output of a command that must succeed. */
export function run(command, args, options) {
  const { status, stdout, stderr } = attempt(command, args, options);
  assert.equal(status, 0, `${command} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

export const make = (args, options) =>
  run("make", [`BUILD=${relative(".", BUILD)}`, ...args], options);

/** Every file and link below a folder, in order. */
export function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) =>
      entry.isDirectory()
        ? filesIn(join(folder, entry.name)).map((path) => `${entry.name}/${path}`)
        : [entry.name],
    )
    .sort();
}

/** Builds a copy of an example by pkg-config, and gives a function that runs it in its folder. */
export function buildExample({ examples, compile, libdir, sysroot = "" }) {
  const cwd = temporaryFolder();
  cpSync(examples, cwd, { recursive: true });
  const env = { PKG_CONFIG_LIBDIR: `${libdir}/pkgconfig`, PKG_CONFIG_SYSROOT_DIR: sysroot };
  const strict = "-Wall -Wextra -Wpedantic -Werror";
  run("sh", ["-c", `eval "${compile} ${strict} $(pkg-config --cflags --libs fracas) -o game"`], {
    cwd,
    env,
  });
  return (...args) => attempt("./game", args, { cwd, env: { LD_LIBRARY_PATH: libdir } });
}

/** Starts an installed program in an empty folder, and stops it when the test ends. */
export function startInstalled(t, path, args, env) {
  const checkout = process.cwd();
  process.chdir(temporaryFolder());
  const program = new Program(relative(BIN, path), args, env);
  process.chdir(checkout);
  t.after(stopHook(t.name, () => program.stop("SIGTERM")));
  return program;
}

export async function whenReady(program, port) {
  const client = new Client({ url: `http://127.0.0.1:${port}` });
  await until(`port ${port} to be ready`, async () => {
    program.assertRunning();
    return (await client.get("/readyz").catch(() => null))?.status === 200;
  });
  return client;
}

/** Each service does its main job, from the content that is built into it. */
export async function assertServing({ match, ai, trainer }) {
  const rounds = [{ type: "team_deathmatch", seconds: 5 }];
  const played = await match.post("/v1/matches", { pace: "instant", rounds }, { status: 201 });
  assert.equal(played.body.state, "finished");
  const planned = await ai.post("/v1/plans", { domain: "camp" }, { status: 200 });
  assert.equal(planned.body.goal, "be_warm");
  await trainer.get("/v1/modes/grid", { status: 200 });
}
