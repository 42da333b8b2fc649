// A UDP client of the protocol of play, written from docs/protocol.md with Node's own cryptography.

import { createCipheriv, createDecipheriv } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { PlayClient, TestPlayer, TICK_MILLISECONDS } from "./play.mjs";
import { freePorts } from "./ports.mjs";
import { until } from "./until.mjs";

export const Kind = { hello: 1, challenge: 2, fragment: 3 };
const HEAD_BYTES = 18;
const TAG_BYTES = 16;
const CIPHER = "chacha20-poly1305";

const nonceOf = (head, fromServer) =>
  Buffer.concat([Buffer.from([fromServer, 0, 0, 0]), head.subarray(10, HEAD_BYTES)]);

export class Seal {
  #number = 0n;

  constructor({ id, key }) {
    this.id = Buffer.from(id, "hex");
    this.key = Buffer.from(key, "hex");
  }

  close(kind, contents) {
    const head = Buffer.concat([Buffer.from([1, kind]), this.id, Buffer.alloc(8)]);
    head.writeBigUInt64BE(++this.#number, 10);
    const cipher = createCipheriv(CIPHER, this.key, nonceOf(head, 0), { authTagLength: TAG_BYTES });
    cipher.setAAD(head);
    return Buffer.concat([head, cipher.update(contents), cipher.final(), cipher.getAuthTag()]);
  }

  open(datagram) {
    const head = datagram.subarray(0, HEAD_BYTES);
    const options = { authTagLength: TAG_BYTES };
    const cipher = createDecipheriv(CIPHER, this.key, nonceOf(head, 1), options);
    cipher.setAAD(head).setAuthTag(datagram.subarray(-TAG_BYTES));
    const contents = cipher.update(datagram.subarray(HEAD_BYTES, -TAG_BYTES));
    cipher.final();
    return { kind: head[1], contents };
  }
}

/** A socket on loopback that talks to one port, and keeps all that it has `sent` and `received`. */
export async function openSocket(t, port) {
  const socket = createSocket("udp4");
  const line = { sent: [], received: [] };
  let isOpen = true;
  line.send = (datagram) => {
    line.sent.push(datagram);
    if (isOpen) {
      socket.send(datagram, port, "127.0.0.1");
    }
  };
  socket.on("message", (datagram) => {
    line.received.push(datagram);
    line.onDatagram?.(datagram);
  });
  t.after(() => {
    isOpen = false;
    socket.close();
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return line;
}

export async function udpTicket({ client, match }) {
  return (await client.post(`${match.path}/udp-tickets`, { version: 1 }, { status: 200 })).body;
}

class UdpPlayer extends TestPlayer {
  client = new PlayClient(performance.now());
  pushed = 0;
  largestFragmentCount = 0;
  isSilent = false;
  #cookie = Buffer.alloc(16);
  #groups = new Map();

  /** It also serves to move to another address. */
  use(line) {
    if (this.line) {
      this.line.onDatagram = undefined;
    }
    this.line = line;
    line.onDatagram = (datagram) => this.#receive(this.seal.open(datagram));
  }

  tick() {
    if (this.isSilent) {
      return;
    }
    if (!this.client.welcome) {
      this.line.send(this.seal.close(Kind.hello, this.#cookie));
      return;
    }
    this.client.push(this.controls);
    this.pushed++;
    const fragment = Buffer.concat([
      Buffer.from([0, 0, 0, 1]),
      this.client.write(performance.now()),
    ]);
    this.line.send(this.seal.close(Kind.fragment, fragment));
  }

  #receive({ kind, contents }) {
    if (kind === Kind.challenge) {
      this.#cookie = contents;
      this.line.send(this.seal.close(Kind.hello, contents));
      return;
    }
    const [group, index, count] = [contents.readUInt16BE(0), contents[2], contents[3]];
    const parts = this.#groups.get(group) ?? Array(count).fill(null);
    parts[index] = contents.subarray(4);
    this.#groups.set(group, parts);
    if (!parts.includes(null)) {
      this.largestFragmentCount = Math.max(this.largestFragmentCount, count);
      const update = this.client.receive(Buffer.concat(parts), performance.now());
      this.updates.push(...(update ? [update] : []));
      this.endReason = this.client.endReason;
    }
  }
}

/** Plays over UDP until the end of the test. It waits for a first frame. */
export async function connectByUdp(t, person) {
  const ticket = await udpTicket(person);
  const player = Object.assign(new UdpPlayer(), { ticket, seal: new Seal(ticket) });
  player.use(await openSocket(t, ticket.port));
  const timer = setInterval(() => player.tick(), TICK_MILLISECONDS);
  t.after(() => clearInterval(timer));
  await until("a first frame", () => player.latest);
  return player;
}

export const freeUdpPort = () => freePorts(1);

/**
 * Listens at `port` of another loopback address, and passes one client's datagrams to and from that
 * port of 127.0.0.1. Of every ten it loses three, doubles one, and holds one back behind the next.
 */
export async function startLossyRelay(t, host, port) {
  const socket = createSocket("udp4");
  const relay = { lost: 0 };
  const spoil = (deliver) => {
    let count = 0;
    let held = [];
    return (datagram) => {
      const fate =
        ["pass", "lose", "double", "pass", "lose", "lose", "hold"][count++ % 10] ?? "pass";
      const copies = { pass: [datagram, ...held], double: [datagram, datagram] }[fate] ?? [];
      held = fate === "hold" ? [datagram] : [];
      relay.lost += fate === "lose";
      copies.forEach(deliver);
    };
  };
  let client;
  const up = spoil((datagram) => socket.send(datagram, port, "127.0.0.1"));
  const down = spoil((datagram) => socket.send(datagram, client.port, client.address));
  socket.on("message", (datagram, sender) => {
    client = sender.port === port ? client : sender;
    (sender === client ? up : down)(datagram);
  });
  t.after(() => socket.close());
  await once(socket.bind(port, host), "listening");
  return relay;
}
