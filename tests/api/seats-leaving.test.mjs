// What follows when people leave, stay away or are removed.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createMatch, ENDLESS, read, roundsOf, untilMatch } from "./support/matches.mjs";
import { connect, duel, isHuman, PATIENT, sitDown } from "./support/play.mjs";
import { addQueue, newPlayers, untilMatched } from "./support/queues.mjs";
import { createLobby, guest, guests, sit } from "./support/seats.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const isOver = ({ ended_at }) => ended_at !== null;
const leave = (player, { path }) => player.delete(`${path}/seats/mine`, { status: 204 });

/** The players whom a match has rated, each with whether they lost by it. */
async function lossesIn(service, { path }) {
  const { changes } = await read(service, `${path}/ratings`);
  return changes.map(({ player, before, after }) => [player, after.mu < before.mu]);
}

describe("a match", () => {
  const service = sharedService("match", { args: PATIENT });

  test("that is abandoned is a loss for who played, and rates nobody else", async (t) => {
    const match = await createMatch(service, duel({ abandon_seconds: 0.2 }));
    await service.post(`${match.path}/pause`, {}, { status: 200 });
    const [quitter] = [await sitDown(service, match), await sitDown(service, match)];
    const { elapsed } = await read(service, match.path);
    // The pause keeps it for longer than it would wait.
    await untilMatch(service, match, (now) => now.elapsed > elapsed + 0.3);
    const player = await connect(t, quitter);
    await service.post(`${match.path}/resume`, {}, { status: 200 });
    await player.until((update) => isHuman(update, quitter.seat));
    // Both must have had half of it.
    const resumed = await read(service, match.path);
    await untilMatch(service, match, (now) => now.elapsed > resumed.elapsed + elapsed);
    player.close();
    assert.equal((await untilMatch(service, match, isOver)).abort_reason, "abandoned");
    assert.deepEqual(await lossesIn(service, match), [[quitter.id, true]]);
  });

  test("counts for one who had a seat for half of it, however long it was paused", async () => {
    const match = await createLobby(service, 1, {
      ...roundsOf(0.1),
      timing: { countdown: 4, outro: 0 },
    });
    const player = await guest(service);
    await service.post(`${match.path}/start`, {}, { status: 200 });
    await service.post(`${match.path}/pause`, {}, { status: 200 });
    await untilMatch(service, match, ({ elapsed }) => elapsed > 5);
    await sit(player, match, { team: 0 });
    await service.post(`${match.path}/resume`, {}, { status: 200 });
    assert.equal((await untilMatch(service, match, isOver)).players[0].rated_as, player.id);
  });

  test("is a loss for a leaver, whichever seats they take afterwards", async () => {
    const timing = { countdown: 4, outro: 0 };
    const play = async (leavesTwice) => {
      const match = await createLobby(service, 1, { ...roundsOf(0.1), timing });
      const player = await guest(service);
      await sit(player, match, { team: 0 });
      await service.post(`${match.path}/start`, {}, { status: 200 });
      await service.post(`${match.path}/pause`, {}, { status: 200 });
      await leave(player, match);
      await sit(player, match, { team: 1 });
      if (leavesTwice) {
        await leave(player, match);
      }
      await service.post(`${match.path}/resume`, {}, { status: 200 });
      const { players } = await untilMatch(service, match, isOver);
      assert.deepEqual(
        players.map(({ rated_as }) => rated_as === player.id),
        [true, false],
      );
      assert.deepEqual((await lossesIn(service, match))[0], [player.id, true]);
    };
    await Promise.all([false, true].map(play));
  });

  test("of the operator's outlasts a visitor to its lobby", async () => {
    const match = await createLobby(service, 1, { abandon_seconds: 4 });
    const visitor = await guest(service);
    await sit(visitor, match);
    await leave(visitor, match);
    const { lobby_seconds_left: left } = await read(service, match.path);
    const later = await untilMatch(service, match, (now) => now.lobby_seconds_left < left - 4.1);
    assert.equal(later.state, "lobby");
  });
});

test("a queue's match ends with its last player, who loses it, also after a crash", async (t) => {
  const service = await startService(t, "match");
  const match = { ...ENDLESS, lobby_seconds: 0, abandon_seconds: 3600 };
  const queue = await addQueue(service, "solo", { bots: true, fill_seconds: 0, match });
  const [player] = await newPlayers(service, 1);
  await player.enter(queue);
  const [id] = await untilMatched([player]);
  const made = { path: `/v1/matches/${id}` };
  await service.kill();
  await service.start();
  await service.program.waitForLog(({ message }) => message === "match restored");
  await leave(player.client, made);
  assert.equal((await untilMatch(service, made, isOver)).abort_reason, "abandoned");
  assert.deepEqual(await lossesIn(service, made), [[player.id, true]]);
});

test("a removed player stays out, also after a crash, unless the operator seats them", async (t) => {
  const service = await startService(t, "match");
  const [host, pest, friend] = await guests(service, 3);
  const { match_id, invitation } = (await host.post("/v1/lobbies", {}, { status: 201 })).body;
  const match = { path: `/v1/matches/${match_id}` };
  const { seat } = await sit(pest, match, { invitation });
  await host.delete(`${match.path}/seats/${seat}`, { status: 204 });
  await sit(friend, match, { invitation });
  await leave(friend, match);
  await service.kill();
  await service.start();
  await service.program.waitForLog(({ message }) => message === "match restored");
  assertProblem(await pest.post(`${match.path}/seats`, { invitation }), 403, { detail: /removed/ });
  await sit(friend, match, { invitation });
  await sit(service, match, { player: pest.id });
});
