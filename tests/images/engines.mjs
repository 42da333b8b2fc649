// Runs the images that scripts/build-images made, on loopback, by Docker or by buildah.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { temporaryFolder } from "../api/support/program.mjs";

async function run(program, ...words) {
  return (await promisify(execFile)(program, words.flat())).stdout.trim();
}

const variables = (env) => Object.entries(env).flatMap((pair) => ["--env", pair.join("=")]);

const docker = {
  async inspect(image) {
    const [{ Config }] = JSON.parse(await run("docker", "image", "inspect", image));
    return Config;
  },

  async bytes(image) {
    return Number(await run("docker", "image", "inspect", "--format", "{{.Size}}", image));
  },

  async createVolume() {
    const name = await run("docker", "volume", "create");
    return { name, remove: () => run("docker", "volume", "rm", name) };
  },

  async prepare(image, { port, volume, env }) {
    const name = `fracas-test-${randomUUID()}`;
    const words = ["run", "--name", name, "--read-only", "--cap-drop", "ALL"];
    words.push("--publish", `127.0.0.1:${port}:${port}`, "--volume", `${volume.name}:/data`);
    return {
      command: ["docker", ...words, ...variables(env), image],
      exec: (command) => run("docker", "exec", name, command),
      terminate: () => run("docker", "kill", "--signal", "TERM", name),
      remove: () => run("docker", "rm", "--force", name),
    };
  },
};

/** The process of that name among the descendants of `parent`. */
function findDescendant(parent, name) {
  for (const pid of readdirSync("/proc").map(Number).filter(Boolean)) {
    let status = "";
    try {
      status = readFileSync(`/proc/${pid}/status`, "utf8");
    } catch {
      // It has ended.
    }
    const isChild = status.includes(`\nPPid:\t${parent}\n`);
    const found =
      isChild && (status.startsWith(`Name:\t${name}\n`) ? pid : findDescendant(pid, name));
    if (found) {
      return found;
    }
  }
}

// Its containers share the machine's network. It runs as root, to become the image's user.
const buildah = {
  async inspect(image) {
    return JSON.parse(await run("buildah", "inspect", "--type", "image", image)).Docker.config;
  },

  async bytes(image) {
    return Number(await run("podman", "image", "inspect", "--format", "{{.Size}}", image));
  },

  async createVolume() {
    const name = temporaryFolder();
    chownSync(name, 10001, 10001);
    return { name, remove: () => {} };
  },

  async prepare(image, { volume, env }) {
    const name = await run("buildah", "from", "--pull-never", image);
    const { Entrypoint } = await this.inspect(image);
    const words = ["run", "--isolation", "chroot", "--volume", `${volume.name}:/data`];
    words.push(...variables({ ...env, FRACAS_BIND: "127.0.0.1" }), name, "--");
    return {
      command: ["buildah", ...words, ...Entrypoint],
      exec: (command) => run("buildah", "run", "--isolation", "chroot", name, "--", command),
      // A signal to buildah would kill the service outright.
      terminate: (child) => process.kill(findDescendant(child.pid, Entrypoint[0]), "SIGTERM"),
      remove: () => run("buildah", "rm", name),
    };
  },
};

export const engine = { docker, buildah }[process.env.FRACAS_TEST_ENGINE];
assert.ok(engine, "Run these by make test-images.");

/** Gives `{ log, isRunning, exec(command), stop() }`. `stop` gives the exit code, and removes it. */
export async function startContainer(image, options) {
  const { command, exec, terminate, remove } = await engine.prepare(image, options);
  const child = spawn(command[0], command.slice(1), { stdio: ["ignore", "ignore", "pipe"] });
  const closed = once(child, "close");
  let stopped;
  const stop = async () => {
    if (container.isRunning) {
      await terminate(child);
    }
    const [code] = await closed;
    await remove();
    return code;
  };
  const container = { log: "", isRunning: true, exec, stop: () => (stopped ??= stop()) };
  child.stderr.on("data", (text) => {
    container.log += text;
  });
  child.on("close", () => {
    container.isRunning = false;
  });
  return container;
}
