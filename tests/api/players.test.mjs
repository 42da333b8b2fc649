import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { createDesk } from "./support/desks.mjs";
import { createMatch, ENDLESS, read } from "./support/matches.mjs";
import {
  accepts,
  issueToken,
  KEY,
  newGuest,
  refresh,
  startThree,
  tablesHolding,
  untilRevoked,
} from "./support/players.mjs";
import { startPostgres } from "./support/postgres.mjs";
import { assertProblem, sharedService, startService, until } from "./support/service.mjs";
import { createSession } from "./support/sessions.mjs";

const SECRET = { FRACAS_SECRET: "a-secret-that-all-of-them-share" };
const ban = (match, { id }, body = {}) => match.put(`/v1/players/${id}/ban`, body, { status: 200 });
const unban = (match, { id }) => match.delete(`/v1/players/${id}/ban`, { status: 204 });

test("a guest comes back after the token expires, and after the secret changes", async (t) => {
  const match = await startService(t, "match", { key: KEY, args: ["--token-seconds", 1] });
  const guest = await newGuest(match, "Nova");
  assert.deepEqual(await tablesHolding(match, guest.refresh_token), []);
  await untilRevoked(match, guest.token);
  await match.restart({ args: [], env: SECRET });

  // The reply to the first is as good as lost.
  await refresh(match, guest, { status: 200 });
  const { body, headers } = await refresh(match, guest, { status: 200 });
  assert.deepEqual([body.id, body.name, body.guest], [guest.id, "Nova", true]);
  assert.equal(headers["cache-control"], "no-store");
  assert.equal((await read(match.as(body.token), "/service")).subject, guest.id);

  assertProblem(await refresh(match, { refresh_token: body.token }), 401);
  assertProblem(await refresh(match, {}), 422, { pointer: "/refresh_token" });
  assert.equal(await accepts(match, guest.refresh_token), false);
  assert.ok(!match.program.stderr.includes(guest.refresh_token));
});

test("with guests off only a studio's players get in, until they are on again", async (t) => {
  const match = await startService(t, "match", { key: KEY });
  const guest = await newGuest(match);
  await match.restart({ args: ["--no-guests"] });
  assertProblem(await match.as(null).post("/v1/players", {}), 403, { detail: /--no-guests/ });
  assertProblem(await refresh(match, guest), 403, { detail: /--no-guests/ });
  await refresh(match, await issueToken(match, "p1", { refresh: true }), { status: 200 });
  await match.restart({ args: [] });
  await refresh(match, guest, { status: 200 });
});

describe("players", () => {
  const match = sharedService("match", { key: KEY });

  test("get tokens for a studio's own ids", async () => {
    const id = "steam:7656/Émile 🐖";
    const path = `/v1/players/${encodeURIComponent(id)}`;
    const first = await issueToken(match, id, { seconds: 60 });
    assert.deepEqual([first.name, first.guest, first.refresh_token], [id, false, undefined]);
    assert.ok(Date.parse(first.token_expires_at) <= Date.now() + 60_000);
    assert.equal((await read(match.as(first.token), "/service")).subject, id);
    await issueToken(match, id, { name: "Émile" });
    assert.equal((await issueToken(match, id)).name, "Émile");
    assertProblem(await match.as(first.token).patch(path, { name: "Mine" }), 403);

    await issueToken(match, "x".repeat(128));
    for (const bad of [
      "x".repeat(129),
      "me",
      "@local",
      "bot:arena:5",
      "bot-3",
      "erased-1",
      "%20",
    ]) {
      assertProblem(await match.post(`/v1/players/${bad}/tokens`), 422, { parameter: "id" });
    }
  });

  test("who lost their refresh token get another, which replaces it", async () => {
    const guest = await newGuest(match);
    const again = await issueToken(match, guest.id, { refresh: true });
    assert.equal((await refresh(match, again, { status: 200 })).body.guest, true);
    assertProblem(await refresh(match, guest), 401);
  });

  test("can do nothing to each other", async () => {
    const [ada, bo] = [await newGuest(match, "Ada"), await newGuest(match)];
    const path = `/v1/players/${ada.id}`;
    const routes = [
      ["GET", "/v1/players"],
      ["PATCH", path, { name: "Mud" }],
      ["DELETE", path],
      ["POST", `${path}/tokens`],
      ["PUT", `${path}/ban`],
      ["DELETE", `${path}/ban`],
      ["GET", `${path}/export`],
    ];
    for (const [method, route, body] of routes) {
      await match.as(null).request(method, route, body, { status: 401 });
      await match.as(bo.token).request(method, route, body, { status: 403 });
      if (route !== "/v1/players" && method !== "POST") {
        await match.request(method, route.replace(ada.id, "nobody"), body, { status: 404 });
        await match.request(method, route.replace(ada.id, "bot:arena:5"), body, { status: 409 });
      }
    }
    await match.as(ada.token).patch(path, { name: "Countess" }, { status: 200 });
    assert.equal((await read(match.as(null), path)).name, "Countess");
  });

  test("are listed by a part of their name, and by their bans", async () => {
    const guests = [];
    for (const name of ["50% Wolf", "wolfram", "500 Wolves", "Lone WOLF"]) {
      guests.push(await newGuest(match, name));
    }
    await ban(match, guests[1]);
    const names = async (query) => {
      const found = [];
      for (let cursor = ""; cursor !== null; ) {
        const page = await read(match, `/v1/players?limit=1&${query}&cursor=${cursor}`);
        found.push(...page.items.map(({ name }) => name));
        cursor = page.next;
      }
      return found.sort();
    };
    assert.deepEqual(await names("name=wolf"), ["50% Wolf", "Lone WOLF", "wolfram"]);
    assert.deepEqual(await names("name=50%25"), ["50% Wolf"]);
    assert.deepEqual(await names("name=wolf&banned=true"), ["wolfram"]);
    assert.deepEqual(await names("name=wolf&banned=false"), ["50% Wolf", "Lone WOLF"]);
  });

  test("are told why they are banned, which the public is not", async () => {
    const guest = await newGuest(match);
    const path = `/v1/players/${guest.id}`;
    const { until: end } = (await ban(match, guest, { reason: "Rude.", seconds: 900 })).body.ban;
    const detail = `This player is banned until ${end}: Rude.`;
    assertProblem(await refresh(match, guest), 403, { detail });
    assertProblem(await match.post(`${path}/tokens`), 403, { detail });
    assert.equal((await read(match, path)).ban.reason, "Rude.");
    assert.equal((await read(match.as(null), path)).ban, undefined);

    await ban(match, guest, { seconds: 1 });
    const { token } = await until("the ban to run out", async () => {
      const { status, body } = await refresh(match, guest);
      return status === 200 && body;
    });
    assert.equal(await accepts(match, token), true);
    assert.equal(await accepts(match, guest.token), false);
    assert.equal((await read(match, path)).ban, null);
  });
});

test("a ban revokes tokens and tickets, and ends streams and rooms, everywhere", async (t) => {
  const services = await startThree(t);
  const { match, ai, trainer } = services;
  const [cheat, other] = [await newGuest(match), await newGuest(match)];
  const session = await createSession(trainer.as(cheat.token));
  const paths = {
    match: (await createMatch(match, ENDLESS)).path,
    ai: await createDesk(ai, "encounters", { types: { grunt: {} } }),
    trainer: (await createSession(trainer)).path,
  };
  const watch = (name, { token }) => services[name].stream(`${paths[name]}/stream`, { token });
  const names = Object.keys(services);
  const ending = await Promise.all(names.map((name) => watch(name, cheat)));
  const lasting = await Promise.all(names.map((name) => watch(name, other)));
  const { ticket } = (await match.as(cheat.token).post("/stream-tickets")).body;

  await ban(match, cheat);
  assertProblem(await match.as(cheat.token).get("/service"), 401, { detail: /banned/ });
  for (const [index, name] of names.entries()) {
    assert.equal((await ending[index].ended()).reason, "banned");
    assert.equal(await accepts(services[name], cheat.token), false);
    const url = `${paths[name]}/stream?ticket=${ticket}`;
    assertProblem(await services[name].refusedStream(url, { token: null }), 401);
  }
  assert.equal((await read(trainer, session.path)).abort_reason, "banned");

  await unban(match, cheat);
  const back = (await refresh(match, cheat, { status: 200 })).body;
  const fresh = (await match.as(back.token).post("/stream-tickets")).body.ticket;
  for (const name of names) {
    assert.equal(await accepts(services[name], cheat.token), false);
    const url = `${paths[name]}/stream?ticket=${fresh}`;
    lasting.push(await services[name].stream(url, { token: null }));
  }
  // Another's ban has every stream looked at again.
  const third = await newGuest(match);
  await ban(match, third);
  for (const name of names) {
    await untilRevoked(services[name], third.token);
  }
  for (const stream of lasting) {
    await stream.close();
    assert.ok(stream.messages.every(({ type }) => type !== "end"));
  }
});

test("bans and names reach a service that was down, while the others are", async (t) => {
  const { match, ai, trainer } = await startThree(t);
  const [cheat, other] = [await newGuest(match), await newGuest(match)];
  await createSession(trainer.as(other.token), { mode: "grid", name: "Rude" });
  await Promise.all([ai.stop(), trainer.stop()]);
  // More than one page of notices, with these two on the last.
  const crowd = await Promise.all(
    Array.from({ length: 300 }, (_, i) => issueToken(match, `p${i}`)),
  );
  await Promise.all(crowd.map((player) => ban(match, player)));
  await ban(match, cheat);
  await match.patch(`/v1/players/${other.id}`, { name: "Polite" }, { status: 200 });
  await match.kill();

  for (const service of [ai, trainer, match]) {
    await service.start();
    for (const { token } of [cheat, crowd[0], crowd[299]]) {
      assert.equal(await accepts(service, token), false);
    }
    assert.equal(await accepts(service, other.token), true);
    await service.stop();
  }

  // A renaming counts once, and does not come back with each start.
  await trainer.start();
  assert.equal((await read(trainer, `/v1/trainees/${other.id}`)).name, "Polite");
  await createSession(trainer.as(other.token), { mode: "grid", name: "Later" });
  await trainer.restart();
  assert.equal((await read(trainer, `/v1/trainees/${other.id}`)).name, "Later");
});

test("a service with a folder of its own follows --match-database", async (t) => {
  const match = await startService(t, "match", { key: KEY, env: SECRET });
  const args = ["--match-database", join(match.data, "match.db")];
  const { database } = match;
  const ai = await startService(t, "ai", { key: KEY, env: SECRET, args, database });
  const guest = await newGuest(match);
  assert.equal(await accepts(ai, guest.token), true);
  await ban(match, guest);
  await untilRevoked(ai, guest.token);
});

test("on PostgreSQL a ban reaches every replica, whichever started first", async (t) => {
  const database = await (await startPostgres(t)).createDatabase();
  const replicas = [];
  for (const name of ["trainer", "trainer", "match", "match"]) {
    replicas.push(await startService(t, name, { key: KEY, env: SECRET, database }));
  }
  const guest = await newGuest(replicas[2]);
  await ban(replicas[3], guest);
  for (const replica of replicas) {
    await untilRevoked(replica, guest.token);
    await replica.stop();
  }
});
