import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "./support/matches.mjs";
import { assertProblem } from "./support/service.mjs";
import {
  act,
  createSession,
  PATIENT,
  trainerWithGuests,
  untilOver,
  untilTarget,
} from "./support/sessions.mjs";
import { uploadSong } from "./support/songs.mjs";

test("a session plays to a song's beats or onsets, and outlasts the song's deletion", async (t) => {
  const { guests } = await trainerWithGuests(t, 2);
  const [owner, other] = guests;
  const song = await uploadSong(owner);
  const request = { mode: PATIENT, song: song.id, paused: true };
  assertProblem(await other.post("/v1/sessions", request), 422, { pointer: "/song" });

  const onBeats = await createSession(owner, request);
  assert.deepEqual([onBeats.seconds, onBeats.tempo], [song.seconds, null]);
  assert.deepEqual(onBeats.setup.beats, song.beats);
  const onBells = await createSession(owner, { ...request, onsets: { bands: ["treble"] } });
  const { onsets } = await read(owner, `/v1/songs/${song.id}/onsets?bands=treble`);
  assert.deepEqual(onBells.setup.beats, onsets);
  assert.deepEqual(onBells.onsets.bands, ["treble"]);
  const shorter = await createSession(owner, { ...request, seconds: 2 });
  assert.deepEqual(
    shorter.setup.beats,
    song.beats.filter((beat) => beat < 2),
  );
  assert.equal(new Set([onBeats.board, onBells.board, shorter.board]).size, 3);

  await owner.delete(`/v1/songs/${song.id}`, { status: 204 });
  const stream = await owner.stream(`${onBeats.path}/stream`);
  await act(owner, onBeats, "resume");
  assert.equal((await untilTarget(stream)).beat, song.beats[0]);
  assert.equal((await untilOver(owner, onBeats)).state, "finished");
  assert.ok((await act(owner, onBeats, "verify")).verified);
});
