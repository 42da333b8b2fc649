// A WebSocket client. A text message is kept as its parsed JSON, and a binary one as a Buffer.

import assert from "node:assert/strict";
import WebSocket from "ws";
import { until } from "./until.mjs";

const END_TAG = 3;

class Stream {
  messages = [];
  /** The code of the close, once there has been one; 1006 when it was not clean. */
  closeCode = null;
  #taken = 0;

  constructor(socket) {
    this.socket = socket;
    socket.on("message", (data, isBinary) => {
      this.messages.push(isBinary ? data : JSON.parse(data));
    });
    socket.on("close", (code) => {
      this.closeCode = code;
    });
  }

  /** The next message that has not been taken, passing over those that do not match. */
  async next(matches = () => true) {
    return until("a message", () => {
      while (this.#taken < this.messages.length) {
        const message = this.messages[this.#taken++];
        if (matches(message)) {
          return message;
        }
      }
      assert.equal(this.closeCode, null, `Closed after ${JSON.stringify(this.messages.at(-1))}`);
    });
  }

  /** Waits for the end message and a clean close, and gives that message, in either form. */
  async ended() {
    assert.notEqual(await this.closed(), 1006, "The close was not clean.");
    const last = this.messages.at(-1);
    const end = Buffer.isBuffer(last) && last[0] === END_TAG ? JSON.parse(last.subarray(1)) : last;
    assert.equal(end?.type, "end");
    return end;
  }

  closed() {
    return until("the stream to close", () => this.closeCode);
  }

  /** A string or a Buffer is sent as it is, and anything else as JSON. */
  send(message) {
    const isRaw = typeof message === "string" || Buffer.isBuffer(message);
    this.socket.send(isRaw ? message : JSON.stringify(message));
  }

  /** Stops reading from the connection. */
  pause() {
    this.socket.pause();
  }

  resume() {
    this.socket.resume();
  }

  close() {
    this.socket.close(1000);
    return this.closed();
  }

  /** Drops the connection without a word. */
  terminate() {
    this.socket.terminate();
  }
}

/** Gives `{ stream }`, or the `{ response }` of a refusal. */
export function openStream(url, protocol, options) {
  return new Promise((resolve, reject) => {
    const socket = new WebSocket(url, protocol, options);
    const stream = new Stream(socket);
    socket.on("open", () => resolve({ stream }));
    socket.on("unexpected-response", (_, response) => resolve({ response }));
    socket.on("error", reject);
  });
}
