// A real NATS server for a test, on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePorts, temporaryFolder, until } from "../../api/support/service.mjs";

const running = new Set();

process.on("exit", () => {
  for (const server of running) {
    server.child.kill("SIGKILL");
  }
});

export class Nats {
  password = "nats-password";
  #configuration = join(temporaryFolder(), "nats.conf");

  /** `maxPayload` is the size of its largest message. */
  constructor({ maxPayload = 1 << 20 } = {}) {
    const access = `authorization { user: fracas, password: "${this.password}" }`;
    writeFileSync(this.#configuration, `max_payload: ${maxPayload}\n${access}\n`);
  }

  /** Again after `kill`, it has the same port. */
  async start() {
    this.port ??= await freePorts(1);
    this.url = `nats://fracas:${this.password}@127.0.0.1:${this.port}`;
    const words = ["--config", this.#configuration, "--addr", "127.0.0.1", "--port", this.port];
    const env = { PATH: `${process.env.PATH}:/usr/sbin` };
    let log = "";
    this.child = spawn("nats-server", words, { env, stdio: ["ignore", "ignore", "pipe"] });
    running.add(this);
    this.child.stderr.on("data", (text) => {
      log += text;
    });
    this.child.on("error", () => {
      log += "These tests need a NATS server: install the package nats-server.";
    });
    this.child.on("close", () => running.delete(this));
    await until("NATS to start", () => {
      assert.ok(running.has(this), `NATS ended early:\n${log}`);
      return log.includes("Server is ready");
    });
    return this;
  }

  async kill() {
    this.child?.kill("SIGKILL");
    await until("NATS to end", () => !running.has(this));
  }
}
