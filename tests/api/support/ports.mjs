// Ports on loopback that no other test file will use, whether or not they are bound just now.

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer } from "node:net";

const FIRST_PORT = 12000;
const PORTS = 10000;

const opens = (socket) =>
  once(socket, "listening").then(
    () => true,
    () => false,
  );

/**
 * A port's twin in the next range is its lock among processes, which goes when its holder ends. An
 * abstract socket would not do, since Debian 12's Node takes all their names for one.
 */
const reserve = (port) =>
  opens(
    createSocket("udp4")
      .bind(port + PORTS, "127.0.0.1")
      .unref(),
  );

async function isUnused(port) {
  const sockets = [
    createServer().listen(port, "127.0.0.1"),
    createSocket("udp4").bind(port, "127.0.0.1"),
  ];
  const opened = await Promise.all(sockets.map(opens));
  await Promise.all(sockets.map((socket) => once(socket.close(), "close")));
  return opened.every(Boolean);
}

const take = async (port) => (await reserve(port)) && isUnused(port);

/**
 * The first of `count` ports in a row, for TCP or UDP, which are this file's until it ends. They lie
 * below those that the system hands out itself.
 */
export async function freePorts(count) {
  for (let attempt = 0; attempt < 100; attempt++) {
    const first = FIRST_PORT + Math.floor(Math.random() * (PORTS - count));
    const ports = Array.from({ length: count }, (_, index) => first + index);
    if ((await Promise.all(ports.map(take))).every(Boolean)) {
      return first;
    }
  }
  assert.fail(`Found no ${count} free ports in a row.`);
}
