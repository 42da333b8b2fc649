import assert from "node:assert/strict";
import { test } from "node:test";
import { createMatch } from "../api/support/matches.mjs";
import { KEY, newGuest, refresh } from "../api/support/players.mjs";
import { startPostgres } from "../api/support/postgres.mjs";
import { until } from "../api/support/until.mjs";
import { startCluster } from "./support/cluster.mjs";

test("a ban at one replica frees a seat at another, and an unbanned player gets through", async (t) => {
  const cluster = await startCluster(t, await startPostgres(t), "match", { key: KEY });
  const [owner, other] = cluster.replicas;
  const request = { teams: [{ open_seats: 1 }, { bots: 1 }], lobby_seconds: 600 };
  const { path } = await createMatch(owner, request);
  const guest = await newGuest(other);
  await other.as(guest.token).post(`${path}/seats`, {}, { status: 201 });
  const streams = await Promise.all(
    cluster.replicas.map((replica) => replica.as(guest.token).stream(`${path}/stream`)),
  );

  await other.put(`/v1/players/${guest.id}/ban`, {}, { status: 200 });
  for (const stream of streams) {
    assert.equal((await stream.ended()).reason, "banned");
  }
  await until("a free seat", async () => (await other.get(path)).body.free_seats === 1);

  await owner.delete(`/v1/players/${guest.id}/ban`, { status: 204 });
  const { token } = (await refresh(other, guest, { status: 200 })).body;
  await other.as(token).post(`${path}/seats`, {}, { status: 201 });
});
