// A relay on loopback in front of a test's PostgreSQL, which interferes with a chosen commit.

import { once } from "node:events";
import { connect, createServer } from "node:net";

class CommitTrap {
  /** While false, new connections are closed at once. */
  isOpen = true;
  #trap = null;
  #sockets = new Set();
  #server = createServer((client) => this.#relay(client));

  async start(database) {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const url = new URL(database);
    this.target = Number(url.port);
    url.port = this.#server.address().port;
    this.url = url.href;
    return this;
  }

  stop() {
    this.#server.close();
    this.cutOff();
  }

  /** Closes the connections, and the relay. */
  cutOff() {
    this.isOpen = false;
    for (const socket of this.#sockets) {
      socket.destroy();
    }
  }

  /**
   * Resolves at the commit of the next transaction that sends `text`. With "lose_reply" the server
   * gets that commit and with "lose_commit" it does not; both close the client's connection, and
   * the relay. With "stall" it is only held back, as by a process that froze.
   */
  spring(text, how) {
    return new Promise((resolve) => {
      this.#trap = { text, how, resolve };
    });
  }

  #relay(client) {
    if (!this.isOpen) {
      client.destroy();
      return;
    }
    const server = connect({ port: this.target, host: "127.0.0.1", noDelay: true });
    for (const socket of [client.setNoDelay(), server]) {
      this.#sockets.add(socket.on("error", () => {}));
    }
    client.on("close", () => server.end());
    server.on("close", () => client.destroy());
    server.on("data", (data) => client.write(data));
    let sprung = null;
    client.on("data", (data) => {
      if (this.#trap && data.includes(this.#trap.text)) {
        [sprung, this.#trap] = [this.#trap, null];
      }
      const how = sprung && data.includes("; COMMIT") && sprung.how;
      if (!how || how === "lose_reply") {
        server.write(data);
      }
      if (how && how !== "stall") {
        this.isOpen = false;
        client.destroy();
      }
      if (how) {
        sprung.resolve();
      }
    });
  }
}

/** Its `url` stands for `database` until the end of the test. */
export function startCommitTrap(t, database) {
  const trap = new CommitTrap();
  t.after(() => trap.stop());
  return trap.start(database);
}
