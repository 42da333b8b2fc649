// LAN discovery. Every question here goes to loopback, and no service is bound to anything else.

import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { test } from "node:test";
import { createMatch, ENDLESS } from "./support/matches.mjs";
import { duel, sitDown } from "./support/play.mjs";
import { runProgram, startService, until } from "./support/service.mjs";
import { freeUdpPort } from "./support/udp.mjs";

const LOOPBACK_BROADCAST = "127.255.255.255";

function discover(port, ...words) {
  const only = ["--network", "127.0.0.1", "--discovery-port", port];
  return runProgram("fracas", ["discover", ...only, ...words]);
}

const startFindable = (t, port, ...words) =>
  startService(t, "match", { args: ["--discovery", "--discovery-port", port, ...words] });

/** It listens for broadcasts on loopback only. */
async function openSocket(t, port, address) {
  const socket = createSocket({ type: "udp4", reuseAddr: true });
  t.after(() => socket.close());
  await once(socket.bind(port, address), "listening");
  socket.setBroadcast(true);
  return socket;
}

test("discover lists each server with its open matches, and no other matches", async (t) => {
  const port = await freeUdpPort();
  const busy = await startFindable(t, port, "--discovery-name", "Café");
  const idle = await startFindable(t, port, "--udp", "--udp-port", await freeUdpPort());
  const open = await createMatch(busy, duel({ name: "Friday", lobby_seconds: 600 }));
  await sitDown(busy, open, {});
  await createMatch(busy, duel({ private: true }));
  await createMatch(busy, ENDLESS);

  const both = ["--servers", 2, "--wait-seconds", 60];
  const { code, stdout } = await discover(port, ...both);
  assert.equal(code, 0);
  const listing = `${busy.url}  Café  \\(Fracas [.0-9]+\\)\n  ${open.id}  lobby, 1 free seat  Friday\n`;
  assert.match(stdout, new RegExp(listing));
  assert.match(stdout, new RegExp(`${idle.url}  .*, UDP\\)\n  no open matches\n`));
  assert.equal(stdout.split("\n").length, 5);

  const lines = (await discover(port, ...both, "--json-lines")).stdout.trimEnd().split("\n");
  const found = lines.map((line) => JSON.parse(line)).find(({ url }) => url === busy.url);
  assert.deepEqual(found.matches, [{ id: open.id, name: "Friday", state: "lobby", free_seats: 1 }]);
});

test("an answer is never larger than its question", async (t) => {
  const port = await freeUdpPort();
  const service = await startFindable(t, port);
  for (let count = 0; count < 20; count++) {
    await createMatch(service, duel({ name: "n".repeat(40), lobby_seconds: 600 }));
  }
  const socket = await openSocket(t, 0, "127.0.0.1");
  const answers = [];
  socket.on("message", (answer) => answers.push(answer));
  const question = (nonce, size) =>
    Buffer.concat([Buffer.from(`FRACAS?\x01${nonce}`), Buffer.alloc(size - 16)]);
  socket.send(question("tooshort", 1399), port, LOOPBACK_BROADCAST);
  socket.send(question("complete", 1400), port, LOOPBACK_BROADCAST);

  const answer = await until("an answer", () => answers[0]);
  assert.equal(answer.subarray(0, 16).toString(), "FRACAS!\x01complete");
  assert.ok(answer.length <= 1400);
  const { matches, open_matches } = JSON.parse(answer.subarray(16));
  assert.equal(open_matches, 20);
  const { stdout } = await discover(port, "--servers", 1, "--wait-seconds", 60);
  assert.match(stdout, new RegExp(`and ${20 - matches.length} more`));
});

test("discover passes over rubbish, and prints no control character", async (t) => {
  const port = await freeUdpPort();
  const socket = await openSocket(t, port, LOOPBACK_BROADCAST);
  socket.on("message", (question, asker) => {
    const nonce = question.subarray(8, 16);
    const odd = { id: "odd", name: "a\u001b[2J\u009bb", port: "x", host: 5, matches: [7] };
    const answers = [
      [Buffer.alloc(8), '{"id": "unasked"}'],
      [nonce, "{"],
      [nonce, "[]"],
      [nonce, JSON.stringify(odd)],
    ];
    for (const [mark, json] of answers) {
      socket.send([Buffer.from("FRACAS!\x01"), mark, Buffer.from(json)], asker.port, "127.0.0.1");
    }
  });
  const { stdout } = await discover(port, "--servers", 1, "--wait-seconds", 60);
  assert.match(stdout, /^http:\/\/127\.0\.0\.1:0 {2}a\?\[2J\?b /);
});

test("discovery is off unless it is switched on", async (t) => {
  const port = await freeUdpPort();
  await startService(t, "match", { args: ["--discovery-port", port] });
  const { code, stdout, stderr } = await discover(port, "--wait-seconds", 0.4);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /--discovery\./);
});
