// A service whose PostgreSQL refuses it, stops, crashes or freezes.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createBoard } from "./support/boards.mjs";
import { startCommitTrap } from "./support/commit-trap.mjs";
import { createMatch, ENDLESS, read, roundsOf, untilMatch } from "./support/matches.mjs";
import { newGuest, untilRevoked } from "./support/players.mjs";
import { query, sharedPostgres } from "./support/postgres.mjs";
import { END, kill, START, startReport } from "./support/reports.mjs";
import {
  assertProblem,
  runProgram,
  startService,
  temporaryFolder,
  until,
} from "./support/service.mjs";
import { act, createSession } from "./support/sessions.mjs";

const IMPATIENT = ["--database-seconds", 2];

const untilReadiness = (service, status) =>
  until(`/readyz to give ${status}`, async () => (await service.get("/readyz")).status === status);

describe("PostgreSQL", () => {
  const postgres = sharedPostgres();

  async function startWithBoard(t, options = {}) {
    const database = options.database ?? (await postgres.createDatabase());
    const service = await startService(t, "match", { database, ...options });
    return { service, board: await createBoard(service, "sums", { keep: "sum" }) };
  }

  const outages = [
    ["stopped", "stop", "start"],
    ["crashed", "kill", "start"],
    ["frozen", "freeze", "thaw"],
  ];
  for (const [state, begin, end] of outages) {
    test(`while it is ${state} matches go on and writes are refused, and then all recovers`, async (t) => {
      const { service, board } = await startWithBoard(t, { args: IMPATIENT });
      const endless = await createMatch(service, ENDLESS);
      const short = await createMatch(service, roundsOf(1));
      const stream = await service.stream(`${endless.path}/stream`);
      await board.post("p", 1, {}, { status: 201 });

      await postgres[begin]();
      try {
        await untilReadiness(service, 503);
        const refusal = await board.post("p", 10);
        assertProblem(refusal, 503, { detail: /Nothing was stored/ });
        assert.ok(refusal.headers["retry-after"] > 0);
        await service.get("/healthz", { status: 200 });
        assert.equal((await read(service, endless.path)).state, "running");
        const { tick } = await until("a frame", () => stream.messages.at(-1));
        await until("more than a second of frames", () => stream.messages.at(-1).tick > tick + 40);
      } finally {
        await postgres[end]();
      }

      await untilReadiness(service, 200);
      await board.post("p", 100, {}, { status: 200 });
      assert.deepEqual(await board.rows(), [[1, "p", 101]]);
      await until("the short match's result", async () => {
        return (await service.get(`${short.path}/ratings`)).body.state === "rated";
      });
      assert.ok(!service.program.stderr.includes(postgres.password));
    });
  }

  test("a connection that was closed while idle costs no request", async (t) => {
    const ai = await startService(t, "ai", { database: await postgres.createDatabase() });
    await ai.get("/v1/domains", { status: 200 });
    await until("an idle connection to be ended", async () => {
      const ended = await query(
        ai.database,
        `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
         WHERE datname = current_database() AND application_name = 'fracas' AND state = 'idle'`,
      );
      return ended.length > 0;
    });
    await ai.get("/v1/domains", { status: 200 });
  });

  test("through crashes under load, exactly the acknowledged scores are kept", async (t) => {
    const { service, board } = await startWithBoard(t);
    let acknowledged = 0;
    let isLoading = true;
    const load = Array.from({ length: 8 }, async () => {
      while (isLoading) {
        if ((await board.post("p", 1)).status < 300) {
          acknowledged++;
        } else {
          await untilReadiness(service, 200);
        }
      }
    });
    for (const end of ["kill", "stop", "kill"]) {
      const before = acknowledged;
      await until("some scores", () => acknowledged > before + 20);
      await postgres[end]();
      await postgres.start();
    }
    isLoading = false;
    await Promise.all(load);
    await untilReadiness(service, 200);
    assert.deepEqual(await board.rows(), [[1, "p", acknowledged]]);
  });

  for (const [how, isKept] of [
    ["lose_reply", true],
    ["lose_commit", false],
  ]) {
    test(`a commit that is cut off (${how}) is answered truly once it is back`, async (t) => {
      const trap = await startCommitTrap(t, await postgres.createDatabase());
      const { service, board } = await startWithBoard(t, { database: trap.url });
      async function cutOff(text, send) {
        const [sprung, reply] = [trap.spring(text, how), send()];
        await sprung;
        await untilReadiness(service, 503);
        trap.isOpen = true;
        assert.match(`${(await reply).status}`, isKept ? /20[01]/ : /503/);
        await untilReadiness(service, 200);
      }

      await cutOff("doubted", () => board.post("doubted", 1));
      assert.deepEqual(await board.rows(), isKept ? [[1, "doubted", 1]] : []);

      const match = await startReport(service, ["last_team_standing"]);
      await match.send(START);
      const ending = [kill(1, "p1", "p2"), END];
      await cutOff("round_end", () => match.attempt(...ending));
      if (!isKept) {
        await match.send(...ending);
      }
      const { players } = await untilMatch(service, match, ({ state }) => state === "finished");
      assert.equal(players[0].kills, 1);
      assert.equal((await read(service, `${match.path}/ratings`)).changes.length, players.length);
    });
  }

  test("a match or a session that is ended meanwhile is said to have ended", async (t) => {
    const database = await postgres.createDatabase();
    const service = await startService(t, "match", { database });
    const trainer = await startService(t, "trainer", { database });
    const matches = [await createMatch(service, ENDLESS), await startReport(service, ["race"])];
    const session = await createSession(trainer);

    await postgres.stop();
    try {
      await Promise.all([untilReadiness(service, 503), untilReadiness(trainer, 503)]);
      for (const { path } of [...matches, ...matches]) {
        assertProblem(await service.delete(path), 503, { detail: /reached. The match has ended/ });
      }
      assertProblem(await service.delete("/v1/matches/none"), 503, { detail: /Nothing was/ });
      assertProblem(await trainer.post(`${session.path}/end`), 503, {
        detail: /reached. The session has ended/,
      });
    } finally {
      await postgres.start();
    }

    await Promise.all([untilReadiness(service, 200), untilReadiness(trainer, 200)]);
    for (const match of matches) {
      await untilMatch(service, match, ({ abort_reason }) => abort_reason === "operator");
    }
    assert.equal((await act(trainer, session, "end")).abort_reason, "request");
  });

  test("a request that loses it between two writes says what stands", async (t) => {
    const trap = await startCommitTrap(t, await postgres.createDatabase());
    const service = await startService(t, "match", { database: trap.url });
    async function assertCutOff(text, send, detail) {
      const [sprung, reply] = [trap.spring(text, "lose_commit"), send()];
      await sprung;
      await untilReadiness(service, 503);
      trap.isOpen = true;
      assertProblem(await reply, 503, { detail });
      await untilReadiness(service, 200);
    }

    const { path } = await createMatch(service, ENDLESS);
    // The bare word is also in the text of statements that any job may be the first to prepare.
    const paused = '"state":"paused"';
    await assertCutOff(paused, () => service.post(`${path}/pause`), /change has been made/);
    await until("the pause to be stored", async () => {
      const [[state]] = await query(trap.url, "SELECT state FROM fracas_match.matches");
      return state === "paused";
    });

    const { id, token } = await newGuest(service, "Ada");
    const player = `/v1/players/${id}`;
    await assertCutOff("DELETE FROM ratings", () => service.delete(player), /erasure has begun/);
    await untilRevoked(service, token);
    await service.delete(player, { status: 204 });
    await service.get(player, { status: 404 });
  });

  test("a slow statement is not taken for an outage", async (t) => {
    const { service, board } = await startWithBoard(t, { args: IMPATIENT });
    await query(
      service.database,
      `CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
         AS 'BEGIN PERFORM pg_sleep(2.5); RETURN NULL; END';
       CREATE TRIGGER dawdle AFTER INSERT ON fracas_match.ladder_entries EXECUTE FUNCTION dawdle()`,
    );
    await board.post("p", 1, {}, { status: 201 });
  });

  test("a service stops cleanly while it is away", async (t) => {
    const { service } = await startWithBoard(t, { args: ["--stop-seconds", 2] });
    await createMatch(service, ENDLESS);
    await postgres.stop();
    await service.stop().finally(() => postgres.start());
  });

  test("a service that cannot use it says why, and never its password", async () => {
    const database = await postgres.createDatabase();
    const latin = await postgres.createDatabase("ENCODING 'LATIN1' TEMPLATE template0");
    await query(database, `CREATE ROLE powerless LOGIN PASSWORD '${postgres.password}'`);
    const refusals = [
      [database.replace("@", "wrong@"), /password authentication failed/],
      [`${database}_absent`, /does not exist/],
      [database.replace("@", "@more@"), /%40 for @/],
      [database.replace("fracas:", "powerless:"), /permission denied/],
      [latin, /encoding is LATIN1/],
    ];
    for (const [url, cause] of refusals) {
      const words = ["--port", 0, "--data", temporaryFolder(), "--database", url];
      const { code, stderr } = await runProgram("fracas-ai", words);
      assert.match(stderr, cause);
      assert.deepEqual([code, stderr.includes(postgres.password)], [1, false]);
    }
  });
});
