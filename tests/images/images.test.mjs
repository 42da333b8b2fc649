import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../api/support/client.mjs";
import { createMatch, read, roundsOf } from "../api/support/matches.mjs";
import { BEHIND_NGINX, startNginx } from "../api/support/nginx.mjs";
import { KEY, newGuest, untilRevoked } from "../api/support/players.mjs";
import { freePorts } from "../api/support/ports.mjs";
import { createSession } from "../api/support/sessions.mjs";
import { uploadSong } from "../api/support/songs.mjs";
import { until } from "../api/support/until.mjs";
import { engine, startContainer } from "./engines.mjs";

const NAMES = ["match", "ai", "trainer"];

/** Starts the three on one volume. Gives a client of nginx before them, and their containers. */
async function deploy(t) {
  const first = await freePorts(NAMES.length);
  const volume = await engine.createVolume();
  const containers = {};
  t.after(async () => {
    await Promise.all(Object.values(containers).map((container) => container.stop()));
    await volume.remove();
  });
  const replicas = {};
  for (const [index, name] of NAMES.entries()) {
    const port = first + index;
    const env = { ...BEHIND_NGINX, FRACAS_KEY: KEY, FRACAS_PORT: port };
    const container = await startContainer(`fracas-${name}`, { port, volume, env });
    containers[name] = Object.assign(container, { port });
    replicas[name] = [`http://127.0.0.1:${port}`];
    await until(`${name} to listen`, () => {
      assert.ok(container.isRunning, container.log);
      return container.log.includes('"listening"');
    });
  }
  const { url } = await startNginx(t, replicas);
  return { front: new Client({ url, token: KEY }), containers };
}

async function checkImage(t, name, container) {
  const image = `fracas-${name}`;
  const bytes = await engine.bytes(image);
  t.diagnostic(`${image}: ${(bytes / 1e6).toFixed(1)} MB`);
  assert.ok(bytes > 0 && bytes < 40e6);

  const [, ...check] = (await engine.inspect(image)).Healthcheck.Test;
  const usualPort = `:${8080 + NAMES.indexOf(name)}/`;
  assert.ok(check.at(-1).includes(usualPort));
  const moved = check.map((word) => word.replace(usualPort, `:${container.port}/`));
  assert.equal(JSON.parse(await container.exec(moved)).status, "ok");

  assert.match(await container.exec(["fracas", "--version"]), /^fracas /);
  // The image has no shell, so curl does the reading and writing.
  assert.match(await container.exec(["curl", "-s", "file:///proc/self/status"]), /^Uid:\t10001\t/m);
  const write = (path) => container.exec(["curl", "-sS", "-o", path, "file:///etc/passwd"]);
  await write("/data/written");
  for (const path of ["/written", "/usr/bin/written"]) {
    await assert.rejects(write(path), /Failure writing|Permission denied|Read-only/);
  }
}

test("the images are small and confined, and play a match", async (t) => {
  const { front, containers } = await deploy(t);
  for (const name of NAMES) {
    await checkImage(t, name, containers[name]);
  }
  assert.match((await front.get("/")).text, /<script/);

  const match = await createMatch(front, roundsOf(2));
  const stream = await front.as(null).stream(`${match.path}/stream`);
  assert.equal((await stream.ended()).reason, "finished");
  const replay = await front.get(`${match.path}/replay`, { status: 200 });
  const { body } = await front.post("/v1/replays/verify", replay.bytes, { status: 200 });
  assert.deepEqual([body.verified, body.hash], [true, (await read(front, match.path)).hash]);

  const guest = await newGuest(front);
  const player = front.as(guest.token);
  const wish = { actions: [{ name: "build", effects: { hut: true } }], goal: { hut: true } };
  assert.equal((await player.post("/v1/plans", wish)).body.status, "found");
  const song = await uploadSong(player);
  const session = await createSession(player, { mode: "grid", song: song.id, paused: true });
  const training = await player.stream(`${session.path}/stream`);
  await front.put(`/v1/players/${guest.id}/ban`, {}, { status: 200 });
  await untilRevoked(front, guest.token);
  assert.equal((await training.ended()).reason, "banned");

  for (const container of Object.values(containers)) {
    assert.equal(await container.stop(), 0, container.log);
  }
});
