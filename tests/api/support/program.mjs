// A running executable of the build, with its output.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { until } from "./until.mjs";

export const BIN = resolve(process.env.FRACAS_TEST_BIN ?? "build/bin");
const SANITIZER_REPORT = /(ERROR|WARNING|FATAL): \w+Sanitizer|runtime error:/;

const running = new Set();
const folders = [];

process.on("exit", () => {
  for (const program of running) {
    program.signalGroup("SIGKILL");
  }
  for (const folder of folders) {
    rmSync(folder, { recursive: true, force: true });
  }
});
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => process.exit(1));
}

/** An empty folder that is removed when the tests of this file end. */
export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "fracas-test-")));
  return folders.at(-1);
}

export class Program {
  stdout = "";
  stderr = "";
  /** `{ code, signal }`, once it and its children have ended. */
  exit = null;

  constructor(command, args, env = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("FRACAS_"));
    this.command = command;
    // In a process group of its own, so that its children can be killed with it.
    this.child = spawn(join(BIN, command), args.map(String), {
      env: { ...Object.fromEntries(inherited), ...env },
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
    });
    running.add(this);
    for (const name of ["stdout", "stderr"]) {
      this.child[name].setEncoding("utf8").on("data", (text) => {
        this[name] += text;
      });
    }
    this.child.on("error", (error) => {
      this.stderr += `${error.message}\n`;
    });
    this.child.on("close", (code, signal) => {
      running.delete(this);
      this.exit = { code, signal };
      this.#failOnReport();
    });
  }

  /** The JSON lines of its log so far. */
  get logs() {
    const whole = this.stderr.split("\n").slice(0, -1);
    return whole.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  }

  waitForLog(matches) {
    return until(`a log line of ${this.command}`, () => {
      return this.logs.find(matches) ?? this.assertRunning();
    });
  }

  assertRunning() {
    assert.equal(this.exit, null, this.#explain("ended early"));
  }

  signalGroup(signal) {
    try {
      process.kill(-this.child.pid, signal);
    } catch {
      // It has ended already.
    }
  }

  async ended() {
    try {
      await until(`${this.command} to end`, () => this.exit);
    } finally {
      if (!this.exit) {
        this.signalGroup("SIGKILL");
      }
    }
    return this.exit;
  }

  /** Fails unless it exits with 0. It does nothing after `kill`. */
  async stop(signal) {
    if (!this.wasKilled) {
      this.child.kill(signal);
      assert.equal((await this.ended()).code, 0, this.#explain("did not exit cleanly"));
    }
  }

  async kill() {
    this.assertRunning();
    this.wasKilled = true;
    this.signalGroup("SIGKILL");
    await this.ended();
  }

  /**
   * A sanitizer's report ends the whole file of tests. An assertion would not do: the test's own
   * error, such as a broken connection, would hide it, and nobody may be waiting for this program.
   */
  #failOnReport() {
    const start = this.stderr.search(SANITIZER_REPORT);
    if (start >= 0) {
      const report = this.stderr.slice(this.stderr.lastIndexOf("\n", start) + 1).slice(0, 16_000);
      console.error(`${this.command} has a sanitizer report:\n${report}`);
      process.exit(1);
    }
  }

  #explain(what) {
    return `${this.command} ${what}: ${JSON.stringify(this.exit)}\n${this.stderr.slice(-8000)}`;
  }
}

/**
 * An after-hook that calls `stop`, and fails the file of tests if that fails. It does not throw:
 * Node would skip the later hooks, and then wait for ever for what they should have stopped.
 */
export function stopHook(name, stop) {
  return async () => {
    try {
      await stop();
    } catch (error) {
      console.error(`After "${name}": ${error.message}`);
      process.exitCode = 1;
    }
  };
}

/** Runs a program such as "fracas-ai" to its end, and gives `{ code, stdout, stderr }`. */
export async function runProgram(command, args, env) {
  const program = new Program(command, args, env);
  const { code } = await program.ended();
  return { code, stdout: program.stdout, stderr: program.stderr };
}
