// Whether ticks stay on time when more is asked than one core can give.

import assert from "node:assert/strict";
import { tiles } from "../api/support/problems.mjs";
import { groove, uploadSong, wav } from "../api/support/songs.mjs";
import { fixed, mebibytes, milliseconds, percent, row } from "./support/figures.mjs";
import { describeTicks, observe, pause, SHEDDING, withService } from "./support/services.mjs";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** Has some clients call again and again. Gives how many calls they made. */
async function keepCalling(clients, seconds, call) {
  const end = performance.now() + 1000 * seconds;
  let count = 0;
  async function client() {
    for (; performance.now() < end; count++) {
      await call();
    }
  }
  await Promise.all(upTo(clients).map(client));
  return count;
}

async function measureNewMatches(service) {
  const teams = ["Red", "Blue"].map((name) => ({ name, bots: 32 }));
  const request = { teams, timing: { countdown: 0 }, frame_rate: 30 };
  const refusals = [];
  let admitted = 0;
  async function ask() {
    const start = performance.now();
    const reply = await service.post("/v1/matches", request, { unchecked: true });
    if (reply.status === 201) {
      admitted++;
    } else {
      assert.deepEqual([reply.status, reply.body.limit], [503, "max-tick-percent"]);
      refusals.push((performance.now() - start) / 1000);
    }
  }
  const seen = await observe(service, () =>
    keepCalling(2, 12, () => Promise.all([ask(), pause(0.04)])),
  );
  assert.ok(refusals.length > 0, `This machine was not filled by ${admitted} matches.`);
  refusals.sort((a, b) => a - b);
  const within = (share) => milliseconds(refusals[Math.floor(share * refusals.length)], 1);
  console.log("Asking for 50 more matches of 64 bots a second, for 12 seconds");
  row("Let in", fixed(admitted));
  row("Refused", fixed(refusals.length), `half in ${within(0.5)}`, `99% in ${within(0.99)}`);
  row("Ticks", describeTicks(seen));
}

async function measureHardPlans(service) {
  for (const seed of upTo(20)) {
    await service.post("/v1/flocks", { seed, creatures: 100 }, { status: 201 });
  }
  const request = { ...tiles(4, 9999).request, budget: { seconds: 1 } };
  const seen = await observe(service, () =>
    keepCalling(4, 3, async () => {
      const { body } = await service.post("/v1/plans", request, { status: 200, unchecked: true });
      assert.notEqual(body.optimal, true, "The problem was not hard.");
    }),
  );
  console.log(`20 flocks beside ${seen.result} plans that use their whole budget of a second`);
  row(`Ticks, with the core ${percent(seen.cpu)} busy`, describeTicks(seen));
}

async function measureSongs(service) {
  const song = wav(120, groove, 44100);
  for (const _ of upTo(20)) {
    await service.post("/v1/sessions", { mode: "track" }, { status: 201 });
  }
  const seen = await observe(service, () =>
    keepCalling(2, 4, () => {
      // Each is another song, so that none is answered from the store.
      song.writeFloatLE(Math.random(), song.length - 4);
      return uploadSong(service, Buffer.from(song));
    }),
  );
  console.log(`20 trainer sessions beside ${seen.result} uploads of ${mebibytes(song.length)}`);
  row(`Ticks, with the core ${percent(seen.cpu)} busy`, describeTicks(seen));
}

await withService("match", measureNewMatches, SHEDDING);
await withService("ai", measureHardPlans);
await withService("trainer", measureSongs);
