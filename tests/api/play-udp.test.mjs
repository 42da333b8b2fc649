// Playing over UDP, on loopback.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { describe, test } from "node:test";
import { createMatch, roundsOf } from "./support/matches.mjs";
import { connect, dropped, duel, IDLE, isHuman, PATIENT, sitDown } from "./support/play.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";
import { connectByUdp, freeUdpPort, Kind, openSocket, Seal, udpTicket } from "./support/udp.mjs";

const NO_COOKIE = Buffer.alloc(16);
const bytesIn = (datagrams) => datagrams.reduce((sum, { length }) => sum + length, 0);
const udpOn = async () => ["--udp", "--udp-port", await freeUdpPort()];
const sharedArguments = [...(await udpOn()), ...PATIENT];

describe("playing over UDP", () => {
  const service = sharedService("match", { args: sharedArguments });
  const seated = async (changes) => sitDown(service, await createMatch(service, duel(changes)));

  /** Waits until what `send` sends has been dropped, this many times, for that cause. */
  async function assertDropped(cause, count, send) {
    const before = await dropped(service, cause);
    send();
    await until(`${cause} packets`, async () => (await dropped(service, cause)) >= before + count);
  }

  test("a large match comes in fragments, to its last frame", async (t) => {
    const teams = [{ bots: 31, open_seats: 1 }, { bots: 32 }];
    const match = await createMatch(service, duel({ ...roundsOf(1), teams, lobby_seconds: 600 }));
    const person = await sitDown(service, match, {});
    const player = await connectByUdp(t, person);
    await service.post(`${match.path}/start`, {}, { status: 200 });
    assert.equal(await player.ended(), "finished");
    assert.ok(player.largestFragmentCount > 1);
    assert.ok(player.line.received.every(({ length }) => length <= 1200));
    assert.equal(player.events.filter(({ name }) => name === "round_end").length, 1);
    const { tables } = await (await service.stream(`${person.match.path}/stream`)).next();
    assert.deepEqual(player.latest.snapshot.tables.players, tables.players);
    assert.deepEqual(player.latest.snapshot.tables.records, tables.records);
  });

  test("an unproven address never gets more bytes than it sent", async (t) => {
    const person = await seated();
    const ticket = await udpTicket(person);
    const seal = new Seal(ticket);
    const [prover, victim] = [await openSocket(t, ticket.port), await openSocket(t, ticket.port)];
    prover.send(seal.close(Kind.hello, NO_COOKIE));
    const { contents: cookie } = seal.open(await until("a challenge", () => prover.received[0]));

    await assertDropped("unproven", 4, () => {
      victim.send(seal.close(Kind.hello, Buffer.alloc(1)));
      victim.send(seal.close(Kind.fragment, Buffer.alloc(15)));
      victim.send(seal.close(Kind.hello, cookie));
      victim.send(seal.close(Kind.fragment, Buffer.alloc(100)));
    });
    prover.send(seal.close(Kind.hello, cookie));
    await until("packets", () => prover.received.length > 4);
    assert.deepEqual(
      victim.received.map((datagram) => seal.open(datagram).kind),
      [Kind.challenge, Kind.challenge],
    );
    assert.ok(victim.received.every(({ length }) => length <= victim.sent[2].length));
    assert.ok(bytesIn(victim.received) < bytesIn(victim.sent));
  });

  test("forged, damaged and repeated datagrams neither take nor end a session", async (t) => {
    const person = await seated();
    const player = await connectByUdp(t, person);
    await player.untilHeard();
    const other = await openSocket(t, player.ticket.port);
    const forger = new Seal({ ...player.ticket, key: randomBytes(32).toString("hex") });
    const genuine = player.line.sent.at(-1);

    await assertDropped("forged", 3, () => {
      other.send(forger.close(Kind.hello, NO_COOKIE));
      player.line.send(forger.close(Kind.fragment, randomBytes(40)));
      player.line.send(player.line.received.at(-1));
    });
    await assertDropped("unknown", 1, () => other.send(Buffer.alloc(60, 1)));
    await assertDropped("damaged", 3, () => {
      other.send(genuine.subarray(0, 20));
      other.send(Buffer.concat([genuine, Buffer.alloc(3000)]));
      player.line.send(player.seal.close(Kind.fragment, Buffer.from([0, 0, 0, 2, 5])));
    });
    await assertDropped("duplicate", 2, () => {
      const fresh = player.seal.close(Kind.hello, NO_COOKIE);
      player.line.send(fresh);
      player.line.send(fresh);
      other.send(fresh);
    });
    await assertDropped("stale", 1, () => {
      for (let count = 0; count < 64; count++) {
        player.line.send(player.seal.close(Kind.hello, NO_COOKIE));
      }
      other.send(genuine);
    });
    assert.ok(isHuman(await player.untilHeard(), person.seat));
    assert.deepEqual(other.received, []);
    assert.equal(player.endReason, undefined);
  });

  test("a session follows its player to a new address, and an old hello cannot undo that", async (t) => {
    const player = await connectByUdp(t, await seated());
    const old = player.line;
    const cookie = player.seal.open(old.received[0]).contents;
    const heldBack = player.seal.close(Kind.hello, cookie);
    player.use(await openSocket(t, player.ticket.port));
    player.controls = { ...IDLE, aim: 16384 };
    await player.untilHeard();

    old.send(heldBack);
    await player.untilHeard();
    const count = old.received.length;
    await player.untilHeard();
    await player.untilHeard();
    assert.equal(old.received.length, count);
  });

  test("a player changes between transports, and a ticket alone displaces nobody", async (t) => {
    const person = await seated();
    const first = await connect(t, person);
    const voided = await udpTicket(person);
    await first.untilHeard();
    const second = await connectByUdp(t, person);
    assert.equal(await first.ended(), "replaced");
    await assertDropped("unknown", 1, () => {
      second.line.send(new Seal(voided).close(Kind.hello, NO_COOKIE));
    });
    const third = await connect(t, person);
    assert.equal(await second.ended(), "replaced");
    await third.untilHeard();
  });

  test("a ban ends the session and voids the ticket", async (t) => {
    const person = await seated();
    const player = await connectByUdp(t, person);
    const spare = new Seal(await udpTicket(person));
    await service.put(`/v1/players/${person.id}/ban`, {}, { status: 200 });
    assert.equal(await player.ended(), "banned");
    const line = await openSocket(t, player.ticket.port);
    player.isSilent = true;
    await assertDropped("unknown", 1, () => line.send(spare.close(Kind.hello, NO_COOKIE)));
    assertProblem(await person.client.post(`${person.match.path}/udp-tickets`, {}), 401);
    assert.deepEqual(line.received, []);
  });

  test("a ticket is only for a seated player of this version", async () => {
    const { client, match } = await seated();
    const path = `${match.path}/udp-tickets`;
    const { token } = (await service.post("/v1/players", {}, { status: 201 })).body;
    assertProblem(await service.as(token).post(path, {}), 403, { detail: /Take a seat/ });
    assertProblem(await client.post(path, { version: 2 }), 422, { pointer: "/version" });
    assertProblem(await client.post("/v1/matches/none/udp-tickets", {}), 404);
  });
});

test("a silent session and an unused ticket expire", async (t) => {
  const limits = ["--play-timeout-seconds", "3", "--ticket-seconds", "3"];
  const service = await startService(t, "match", { args: [...(await udpOn()), ...limits] });
  const person = await sitDown(service, await createMatch(service, duel()));
  const player = await connectByUdp(t, person);
  const unused = new Seal(await udpTicket(person));
  player.isSilent = true;
  assert.equal(await player.ended(), "timeout");
  assert.equal(await service.metric("fracas_play_sessions"), 0);
  await until("the ticket to expire", () => {
    player.line.send(unused.close(Kind.hello, Buffer.alloc(1)));
    return dropped(service, "unknown");
  });
});

test("a service that stops says so, and names the host that it was given", async (t) => {
  const args = [...(await udpOn()), ...PATIENT, "--udp-host", "localhost"];
  const service = await startService(t, "match", { args });
  const person = await sitDown(service, await createMatch(service, duel()));
  const player = await connectByUdp(t, person);
  assert.equal(player.ticket.host, "localhost");
  await udpTicket(person);
  await service.stop();
  assert.equal(await player.ended(), "shutdown");
});

test("UDP is off unless it is switched on", async (t) => {
  const service = await startService(t, "match");
  const { client, match } = await sitDown(service, await createMatch(service, duel()));
  assertProblem(await client.post(`${match.path}/udp-tickets`, {}), 409, { detail: /--udp/ });
});
