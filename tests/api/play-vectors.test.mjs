// The TypeScript client against what the C client did; see tests/unit/wire/test_vectors.c.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PlayClient } from "./support/play.mjs";

const lines = readFileSync("tests/vectors/protocol.jsonl", "utf8").trimEnd().split("\n");
const steps = lines.map((line) => JSON.parse(line));
const packets = steps.flatMap(({ receive }) => (receive ? [Buffer.from(receive, "hex")] : []));

function checkReceiving(client, step) {
  const update = client.receive(Buffer.from(step.receive, "hex"), step.at);
  const { tick, tables } = update?.snapshot ?? {};
  assert.deepEqual(update && { type: "keyframe", tick, tables }, step.frame);
  assert.deepEqual(update?.own, step.own);
  assert.equal(update?.applied, step.applied);
  assert.deepEqual([...client.notices.values()].map(String), step.notices);
  assert.ok(Math.abs((client.roundTripMs ?? 0) * 1000 - step.roundTripMicroseconds) <= 1);
  assert.equal(client.endReason ?? null, step.end);
}

test("it decodes what the C client decodes, and sends the same bytes", () => {
  const client = new PlayClient(0);
  for (const step of steps) {
    if (step.push) {
      client.push(step.push);
    } else if (step.send) {
      assert.equal(Buffer.from(client.write(step.at)).toString("hex"), step.send);
    } else {
      checkReceiving(client, step);
    }
  }
  assert.deepEqual(client.welcome, { seat: 5, inputRate: 15, frameRate: 10, timeoutMs: 2500 });
  assert.equal(client.endReason, "finished");
});

test("it delivers each message once and in order while their ids wrap round", () => {
  const client = new PlayClient(0);
  const packetWith = (sequence, number) => {
    const packet = Buffer.alloc(12 + 4 + 7 + 14);
    packet[0] = 5;
    packet.writeUInt16BE(sequence & 0xffff, 1);
    packet[11] = 1;
    packet.writeUInt16BE(number & 0xffff, 12);
    packet.writeUInt16BE(7, 14);
    packet[16] = 3;
    packet.writeUInt32BE(number, 19);
    return packet;
  };
  const newest = () => client.notices.get(0)?.readUInt32BE();
  for (let number = 0, sequence = 0; number < 66_000; number += 2) {
    client.receive(packetWith(sequence++, number + 1), 0);
    assert.equal(newest() ?? -1, number - 1);
    client.receive(packetWith(sequence++, number), 0);
    client.receive(packetWith(sequence++, number), 0);
    assert.equal(newest(), number + 1);
  }
});

test("a packet that is cut short throws, which makes the connection start again", () => {
  const [first] = packets;
  for (let size = 0; size < first.length; size++) {
    assert.throws(
      () => new PlayClient(0).receive(first.subarray(0, size), 0),
      /ends too soon|was expected/,
    );
  }
});
