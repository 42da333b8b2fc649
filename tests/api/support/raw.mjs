// A bare TCP connection, for requests that a proper client would not make.

import { once } from "node:events";
import { createConnection } from "node:net";
import { until } from "./until.mjs";

export async function connect(service, options = {}) {
  const socket = createConnection({ port: service.port, host: "127.0.0.1", ...options });
  const raw = {
    text: "",
    isClosed: false,
    write: (text) => socket.write(text),
    reset: () => socket.resetAndDestroy(),
    waitFor: (part) => until(`"${part}"`, () => raw.text.includes(part)),
    ended: () => until("the connection to close", () => raw.isClosed),
  };
  socket.setEncoding("latin1").on("data", (text) => {
    raw.text += text;
  });
  socket.on("close", () => {
    raw.isClosed = true;
  });
  await once(socket, "connect");
  // A reset is one of the ways in which it closes.
  socket.on("error", () => {});
  return raw;
}

/** The head of a request. */
export function head(method, path, headers = {}) {
  const fields = Object.entries({ Host: "localhost", ...headers });
  const lines = fields.map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n`;
}

export function handshake(path, headers = {}) {
  return head("GET", path, {
    Connection: "keep-alive, Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
    ...headers,
  });
}
