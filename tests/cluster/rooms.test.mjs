// Each other kind of room, reached through a replica that does not own it, and when its owner goes.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { command, createDesk, nextOf } from "../api/support/desks.mjs";
import { createMatch, read, replayOf, untilMatch, verify } from "../api/support/matches.mjs";
import { connect, duel, isHuman, PATIENT, sitDown } from "../api/support/play.mjs";
import { sharedPostgres } from "../api/support/postgres.mjs";
import { END, kill, numbered, ranksOf, START, TEAMS } from "../api/support/reports.mjs";
import { assertProblem, until } from "../api/support/service.mjs";
import { createSession, hitTargets, untilOver } from "../api/support/sessions.mjs";
import { freeze, startCluster, thaw, untilLogged } from "./support/cluster.mjs";

describe("rooms on replicas", () => {
  const postgres = sharedPostgres();

  test("a person plays through another replica, and is back in their seat after a crash", async (t) => {
    const cluster = await startCluster(t, postgres, "match", { takesOver: true, args: PATIENT });
    const [owner, other] = cluster.replicas;
    const match = await createMatch(owner, duel());
    const person = await sitDown(other, match);
    const spectator = await other.stream(`${match.path}/stream`);
    const player = await connect(t, person);
    await player.until((update) => isHuman(update, person.seat));
    await player.untilHeard();

    await owner.kill();
    await until("a second welcome", () => player.welcomes.length > 1);
    assert.equal(player.welcomes.at(-1).seat, person.seat);
    player.controls.aim = 1 << 14;
    await player.until(({ snapshot }) => snapshot.tables.players[person.seat].aim === 90);
    await other.delete(match.path, { status: 200 });
    assert.equal((await spectator.ended()).reason, "aborted");
    assert.ok((await verify(other, await replayOf(other, match))).verified);
  });

  test("a reported match loses no acknowledged event with its owner", async (t) => {
    const cluster = await startCluster(t, postgres, "match", { takesOver: true });
    const [owner, other] = cluster.replicas;
    const request = { source: "reported", teams: TEAMS, rounds: Array(2).fill("team_deathmatch") };
    const match = await createMatch(owner, request);
    const reporter = other.as(match.reporter_token);
    const post = (events, first) =>
      reporter.post(`${match.path}/events`, { events: numbered(events, first) }, { status: 200 });
    const directives = await reporter.stream(`${match.path}/stream?after=0`);
    await post([START, END, START, kill(1, "p2", "p1")], 1);
    await directives.next(({ type }) => type === "directive");

    await owner.kill();
    assert.equal((await directives.ended()).reason, "moved");
    await read(other, match.path);
    await post([END], 5);
    const finished = await untilMatch(other, match, ({ state }) => state === "finished");
    assert.equal(ranksOf(finished), "Blue 1, Red 2");
  });

  test("flocks and encounters are listed and reached anywhere, and end with their owner", async (t) => {
    const [first, second] = (await startCluster(t, postgres, "ai")).replicas;
    const create = async (replica) => [
      (await replica.post("/v1/flocks", {}, { status: 201 })).headers.location,
      await createDesk(replica, "encounters", { types: { grunt: { attacks: [{ name: "hit" }] } } }),
    ];
    const [older, newer] = [await create(first), await create(second)];
    const listed = async (replica, list) =>
      (await read(replica, list)).items.map(({ id }) => `${list}/${id}`);
    const streams = [];
    for (const [kind, list] of ["/v1/flocks", "/v1/encounters"].entries()) {
      assert.deepEqual(await listed(first, list), [newer[kind], older[kind]]);
      assert.deepEqual(await listed(second, list), [newer[kind], older[kind]]);
      await read(second, older[kind]);
      streams.push(await second.stream(`${older[kind]}/stream`));
      assert.equal((await streams[kind].next()).type, "keyframe");
    }

    await first.stop();
    for (const [kind, list] of ["/v1/flocks", "/v1/encounters"].entries()) {
      assert.equal((await streams[kind].ended()).reason, "lost");
      assertProblem(await second.get(older[kind]), 404);
      assert.deepEqual(await listed(second, list), [newer[kind]]);
    }
  });

  test("a town is loaded by one replica at a time, however many are asked", async (t) => {
    const cluster = await startCluster(t, postgres, "ai", { count: 3 });
    const [creator, ...others] = cluster.replicas;
    const path = await createDesk(creator, "towns", { seed: 1 });
    const watcher = await others[0].stream(`${path}/stream`);
    const before = (await nextOf(watcher, "keyframe")).town.residents.length;
    const commander = await others[1].stream(`${path}/stream`);
    assert.equal((await command(commander, { command: "add_resident", body: {} })).status, 201);

    await creator.stop();
    assert.equal((await commander.ended()).reason, "moved");
    const add = (_, i) => others[i % 2].post(`${path}/residents`, {}, { status: 201 });
    await Promise.all(Array.from({ length: 10 }, add));
    await watcher.next(({ town }) => town.residents.length === before + 11);
    const rooms = await Promise.all(others.map((one) => one.metric('fracas_rooms{kind="town"}')));
    assert.deepEqual(rooms.sort(), [0, 1]);

    await others[0].delete(path, { status: 204 });
    assertProblem(await others[1].get(path), 404);
    await until("the leases to go", async () => (await cluster.count("leases")) === 0);
  });

  test("a query finds the map that its body names", async (t) => {
    const [owner, other] = (await startCluster(t, postgres, "ai")).replicas;
    const map = (await createDesk(owner, "maps", { size: [40, 20] })).split("/").pop();
    const query = { map, generator: { type: "grid", radius: 6 } };
    await other.post("/v1/position-queries", query, { status: 200 });
    assert.equal(await other.metric('fracas_rooms{kind="map"}'), 0);
  });

  test("a stop closes a new flock while its request waits for the lease", async (t) => {
    const cluster = await startCluster(t, postgres, "ai", { count: 1 });
    const [replica] = cluster.replicas;
    // A sequence shows its change to a transaction that has begun.
    await cluster.query(`
      CREATE SEQUENCE gate;
      CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        WHILE NOT (SELECT is_called FROM fracas_ai.gate) LOOP PERFORM pg_sleep(0.01); END LOOP;
        RETURN NEW;
      END $$;
      CREATE TRIGGER held BEFORE INSERT ON leases FOR EACH ROW EXECUTE FUNCTION wait_at_gate()`);
    const creation = replica.post("/v1/flocks", {});
    await until("the lease to be held up", () =>
      cluster.count(
        "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'",
      ),
    );
    replica.program.child.kill("SIGTERM");
    await untilLogged(replica, "stopping");
    await cluster.query("SELECT nextval('gate')");
    assert.equal((await creation).status, 201);
    assert.deepEqual(await replica.program.ended(), { code: 0, signal: null });
  });

  test("a trainer session is played anywhere, and aborted when its owner is lost", async (t) => {
    const cluster = await startCluster(t, postgres, "trainer", { takesOver: true });
    const [owner, other] = cluster.replicas;
    const session = await createSession(owner);
    await hitTargets(other, session, 1);
    const watcher = await other.stream(`${session.path}/stream`);

    freeze(owner);
    assert.equal((await watcher.ended()).reason, "lost");
    thaw(owner);
    await untilLogged(owner, "lost its leases to another replica, and drops its rooms");
    assert.equal((await untilOver(other, session)).state, "aborted");
  });
});
