import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { addQueue, formParty, newPlayers } from "./support/queues.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const PARTY = "/v1/queues/me/party";

describe("parties", () => {
  const service = sharedService("match", { args: ["--max-party-size", 3] });

  test("friends join by a code, however they type it, and repeating is harmless", async () => {
    const [leader, friend] = await newPlayers(service, 2);
    const code = await formParty(leader);
    const typed = ` ${code.slice(0, 4)}-${code.slice(4)} `.toUpperCase().replaceAll("0", "O");
    const members = [leader, friend].map(({ id, name }) => ({ id, name }));
    for (const status of [await friend.join(typed), await leader.join(code), await friend.join()]) {
      assert.deepEqual(status.party, { code, leader: leader.id, members });
    }
    assertProblem(await friend.client.post(PARTY, { code: "nothing" }), 404);
    assertProblem(await friend.client.post(PARTY, { code: 7 }), 422, { pointer: "/code" });
    assert.equal((await friend.status()).party.code, code);
  });

  test("simultaneous joins fill a party exactly", async () => {
    const [leader, ...friends] = await newPlayers(service, 6);
    const code = await formParty(leader);
    const replies = await Promise.all(friends.map(({ client }) => client.post(PARTY, { code })));
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 200, 409, 409, 409]);
    assert.equal(replies.find(({ status }) => status === 409).body.limit, "max-party-size");
    assert.equal((await leader.status()).party.members.length, 3);
  });

  test("only the leader removes members, and the lead passes on", async () => {
    const [leader, second, third, stranger] = await newPlayers(service, 4);
    const code = await formParty(leader, second, third);
    assertProblem(await second.client.delete(`${PARTY}/${third.id}`), 403);
    assertProblem(await stranger.client.delete(`${PARTY}/${third.id}`), 403);
    assertProblem(await leader.client.delete(`${PARTY}/${stranger.id}`), 404);
    assert.equal((await leader.leaveParty()).party, null);
    const stream = await third.watch();
    await stream.until(({ party }) => party?.leader === second.id);
    await second.client.delete(`${PARTY}/${third.id}`, { status: 200 });
    await stream.until(({ party }) => party === null);
    await second.leaveParty();
    assertProblem(await stranger.client.post(PARTY, { code }), 404);
  });

  test("a party enters by its leader, and leaves with any member or any change", async () => {
    const queue = await addQueue(service, "together");
    const [leader, friend, late] = await newPlayers(service, 3);
    const code = await formParty(leader, friend);
    assertProblem(await friend.tryToEnter(queue), 403, { detail: /leader/ });
    await leader.enter(queue);
    assert.equal((await friend.enter(queue)).state, "waiting");
    await friend.leave();
    assert.equal((await leader.status()).reason, "left");

    await leader.enter(queue);
    await late.enter(queue);
    await late.join(code);
    for (const player of [leader, friend, late]) {
      const { state, reason } = await player.status();
      assert.deepEqual([state, reason], ["idle", "party_changed"]);
    }
  });
});

test("a member who stays silent is forgotten", async (t) => {
  const args = ["--party-idle-seconds", 4, "--queue-vanish-seconds", 1];
  const service = await startService(t, "match", { args });
  const [leader, friend] = await newPlayers(service, 2);
  const stream = await friend.watch();
  await formParty(leader, friend);
  await stream.until(({ party }) => party?.leader === friend.id);
  assert.equal((await leader.status()).party, null);
});
