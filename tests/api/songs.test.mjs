import assert from "node:assert/strict";
import { once } from "node:events";
import { get } from "node:http";
import { describe, test } from "node:test";
import { assertProblem, sharedService, startAll, startService, until } from "./support/service.mjs";
import { groove, uploadSong, wav } from "./support/songs.mjs";

const KEY = "a key for the tests of songs";
const read = async (client, path) => (await client.get(path, { status: 200 })).body;
const idsOf = async (client) => (await read(client, "/v1/songs")).items.map(({ id }) => id);
const codesOf = (song) => song.warnings.map(({ code }) => code);

function assertEvery(times, { from, step, count }) {
  assert.equal(times.length, count, `${times}`);
  for (const [i, time] of times.entries()) {
    assert.ok(Math.abs(time - from - i * step) < 0.01, `${times}`);
  }
}

async function newPlayer(all) {
  const { body } = await all.match.post("/v1/players", {}, { status: 201 });
  return Object.assign(all.trainer.as(body.token), { id: body.id });
}

test("a song is analysed, outlives a crash, comes back as it was sent, and is deleted", async (t) => {
  const service = await startService(t, "trainer");
  const file = wav(40, groove);
  const created = await service.post("/v1/songs?name=Caf%C3%A9%20%22live%22", file, {
    status: 201,
  });
  const { beats, ...summary } = created.body;
  const path = created.headers.location;
  assert.deepEqual(
    [path, summary.name, summary.seconds, summary.tempo, summary.bytes, summary.warnings],
    [`/v1/songs/${summary.id}`, 'Café "live"', 40, 120, file.length, []],
  );
  assertEvery(beats, { from: 0.25, step: 0.5, count: 80 });

  await service.kill();
  await service.start();
  assert.deepEqual(await read(service, path), created.body);
  const audio = await service.get(`${path}/audio`, { status: 200 });
  assert.equal(audio.headers["content-type"], "audio/wav");
  assert.ok(audio.bytes.equals(file));

  const newer = await uploadSong(service);
  const first = await read(service, "/v1/songs?limit=1");
  assert.deepEqual([first.items[0].id, first.items[0].name], [newer.id, "Untitled"]);
  const second = await read(service, `/v1/songs?limit=1&cursor=${first.next}`);
  assert.deepEqual(second, { items: [summary], next: null });

  await service.delete(path, { status: 204 });
  await service.get(`${path}/audio`, { status: 404 });
  await service.delete(path, { status: 404 });
  assert.deepEqual(await idsOf(service), [newer.id]);
});

describe("songs", () => {
  const service = sharedService("trainer");

  test("onsets are chosen by band, threshold and spacing", async () => {
    const fading = (time) => (time < 2 ? 1 : 0.15) * groove(time);
    const path = `/v1/songs/${(await uploadSong(service, wav(4, fading))).id}/onsets`;
    const choose = async (query) => (await read(service, `${path}?${query}`)).onsets;
    assertEvery(await choose("bands=bass&threshold=0.1"), { from: 0.25, step: 0.5, count: 8 });
    assertEvery(await choose("bands=bass&threshold=0.8"), { from: 0.25, step: 0.5, count: 4 });
    assertEvery(await choose("bands=treble&threshold=0.8"), { from: 0, step: 0.5, count: 4 });
    assertEvery(await choose("bands=Bass,treble&threshold=0.8"), { from: 0, step: 0.25, count: 8 });
    assert.equal((await choose("spacing=10")).length, 1);
    const { bands, threshold, spacing } = await read(service, path);
    assert.deepEqual([bands.length, threshold, spacing], [5, 0.5, 0.1]);
    assertProblem(await service.get(`${path}?bands=base`), 422, { detail: /bass/ });
    assertProblem(await service.get(`${path}?threshold=2`), 422, { parameter: "threshold" });
  });

  test("a session plays to a song's beats or to its onsets", async () => {
    const song = await uploadSong(service, wav(12, groove));
    const { onsets } = await read(service, `/v1/songs/${song.id}/onsets?bands=treble`);
    for (const [choice, times] of [
      [{}, song.beats],
      [{ onsets: { bands: ["treble"] } }, onsets],
    ]) {
      const request = { mode: "single", song: song.id, paused: true, ...choice };
      const { beats } = (await service.post("/v1/sessions", request, { status: 201 })).body.setup;
      assert.ok(beats.length >= 20, `${beats}`);
      assert.deepEqual(
        beats.filter((beat) => !times.includes(beat)),
        [],
      );
    }
  });

  test("what cannot be played to is refused with the cause, and not stored", async () => {
    const before = await idsOf(service);
    const cases = [
      [wav(5, () => 0), /silent/],
      [wav(5, () => Number.NaN), /NaN/],
      [wav(0.5, groove), /too short. It lasts 0.5 seconds/],
      [wav(5, groove).subarray(0, 1000), /cut off/],
      [Buffer.from("\0\0\0\x20ftypM4A \0\0\0\0"), /AAC.*Send a WAV, FLAC, Ogg Vorbis or MP3/],
      ["la la la", /text/],
      ["", /empty/],
    ];
    for (const [file, detail] of cases) {
      assertProblem(await service.post("/v1/songs", file), 422, { detail });
    }
    assertProblem(await service.post("/v1/songs?title=x", wav(3, groove)), 422);
    assert.deepEqual(await idsOf(service), before);
  });

  test("a flawed song that can be played to is stored with a warning", async () => {
    const cut = await uploadSong(service, wav(10, groove).subarray(0, 44 + 4 * 16000 * 6));
    assert.deepEqual([codesOf(cut), cut.seconds, cut.beats.length], [["cut_off"], 6, 12]);
    const joined = await uploadSong(service, Buffer.concat([wav(4, groove), wav(3, groove)]));
    assert.deepEqual([codesOf(joined), joined.seconds], [["partly_read"], 4]);
    const spoilt = (time) => (time === 1 ? Number.NaN : groove(time));
    assert.deepEqual(codesOf(await uploadSong(service, wav(4, spoilt))), ["bad_samples"]);
    const hiss = (time) => (Math.sin(time * 1e6) * 43758.5) % 1;
    const noise = await uploadSong(service, wav(10, hiss));
    assert.deepEqual([codesOf(noise), noise.tempo, noise.beats], [["no_beat"], null, []]);
  });
});

test("a song may be exactly as large and as long as the settings say", async (t) => {
  const file = wav(4, groove);
  const args = ["--max-song-bytes", file.length, "--max-song-seconds", 4];
  const service = await startService(t, "trainer", { args });
  await uploadSong(service, file);
  const larger = Buffer.concat([file, Buffer.alloc(1)]);
  assertProblem(await service.post("/v1/songs", larger), 413, { limit: "max-song-bytes" });
  const longer = wav(4.001, groove, 8000);
  assertProblem(await service.post("/v1/songs", longer), 422, { limit: "max-song-seconds" });
});

test("downloads that nobody reads hold no more memory than bodies may", async (t) => {
  const file = wav(20, groove, 192000);
  const service = await startService(t, "trainer", { args: ["--max-buffered-bytes", file.length] });
  const path = `/v1/songs/${(await uploadSong(service, file)).id}/audio`;
  const isIdle = async () => (await service.metric("fracas_buffered_bytes")) === 0;
  await until("the upload to be let go", isIdle);
  const [stalled] = await once(get(`${service.url}${path}`), "response");
  assertProblem(await service.get(path), 503, { limit: "max-buffered-bytes" });
  stalled.destroy();
  await until("the download to be let go", isIdle);
  await service.get(path, { status: 200 });
});

test("a player's song is private, and the operator's is for everyone", async (t) => {
  const all = await startAll(t, { key: KEY });
  const [ann, bob, stranger] = [await newPlayer(all), await newPlayer(all), all.trainer.as(null)];
  await stranger.post("/v1/songs", wav(3, groove), { status: 401 });
  const shared = await uploadSong(all.trainer);
  const own = await uploadSong(ann);
  assert.deepEqual([shared.owner, own.owner], [null, ann.id]);

  for (const [client, seesOwn] of [
    [ann, true],
    [all.trainer, true],
    [bob, false],
    [stranger, false],
  ]) {
    assert.deepEqual(await idsOf(client), seesOwn ? [own.id, shared.id] : [shared.id]);
    for (const part of ["", "/audio", "/onsets"]) {
      await client.get(`/v1/songs/${shared.id}${part}`, { status: 200 });
      await client.get(`/v1/songs/${own.id}${part}`, { status: seesOwn ? 200 : 404 });
    }
  }
  await bob.delete(`/v1/songs/${own.id}`, { status: 404 });
  await ann.delete(`/v1/songs/${shared.id}`, { status: 403 });
  await ann.delete(`/v1/songs/${own.id}`, { status: 204 });
});

test("players' quotas hold for uploads that arrive together", async (t) => {
  const env = { FRACAS_MAX_PLAYER_SONGS: "2", FRACAS_MAX_TOTAL_PLAYER_SONGS: "3" };
  const all = await startAll(t, { key: KEY, env });
  const [ann, bob] = [await newPlayer(all), await newPlayer(all)];
  const file = wav(3, groove);
  const replies = await Promise.all([1, 2, 3, 4].map(() => ann.post("/v1/songs", file)));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [201, 201, 429, 429]);
  assertProblem(await ann.post("/v1/songs", file), 429, { limit: "max-player-songs" });
  await uploadSong(bob);
  assertProblem(await bob.post("/v1/songs", file), 503, { limit: "max-total-player-songs" });
  await uploadSong(all.trainer);
  await ann.delete(`/v1/songs/${(await idsOf(ann))[1]}`, { status: 204 });
  await uploadSong(bob);
});
