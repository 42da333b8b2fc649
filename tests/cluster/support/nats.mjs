// A real NATS server for a test, on loopback.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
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

/** Passes on each whole message from the server, unless `drops` says otherwise of its payload. */
function filterMessages(server, client, drops) {
  let unread = Buffer.alloc(0);
  server.on("data", (data) => {
    unread = Buffer.concat([unread, data]);
    for (let end = unread.indexOf("\r\n"); end >= 0; end = unread.indexOf("\r\n")) {
      const size = unread.toString("latin1", 0, end).match(/^MSG .* (\d+)$/)?.[1];
      const whole = end + 2 + (size ? Number(size) + 2 : 0);
      if (unread.length < whole) {
        return;
      }
      const message = unread.subarray(0, whole);
      const deliver = () => client.write(message);
      if (!size || !drops(message.subarray(end + 2), deliver)) {
        deliver();
      }
      unread = unread.subarray(whole);
    }
  });
}

/** The URL of a way to that server, where `drops(bytes, deliver)` may lose or delay a message. */
export async function lossyWayTo(t, nats, drops) {
  const way = createServer((client) => {
    const server = connect(nats.port, "127.0.0.1");
    client.pipe(server);
    filterMessages(server, client, drops);
    server.on("error", () => {}).on("close", () => client.destroy());
    client.on("error", () => {}).on("close", () => server.destroy());
  });
  await new Promise((resolve) => way.listen(0, "127.0.0.1", resolve));
  t.after(() => void way.close());
  return nats.url.replace(/\d+$/, way.address().port);
}
