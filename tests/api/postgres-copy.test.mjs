import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { createBoard } from "./support/boards.mjs";
import { createDesk } from "./support/desks.mjs";
import { createMatch, ENDLESS, playMatch, read, roundsOf } from "./support/matches.mjs";
import { postgresProgram, query, sharedPostgres } from "./support/postgres.mjs";
import { END, kill, START, startReport } from "./support/reports.mjs";
import { runProgram, startAll, startService, temporaryFolder } from "./support/service.mjs";
import { act, createSession, hitTargets } from "./support/sessions.mjs";
import { uploadSong } from "./support/songs.mjs";

const SQLITE = { database: "" };
const copy = (data, database) =>
  runProgram("fracas", ["copy", "--data", data, "--database", database]);

/** Runs the commands under a heading of the manual, as they are written. */
function follow(heading, cwd, database) {
  const section = readFileSync("docs/storage.md", "utf8").split(`# ${heading}\n`)[1];
  const [, commands] = section.match(/^```sh\n(.*?)^```$/ms);
  const PATH = `${dirname(postgresProgram("pg_dump"))}:${process.env.PATH}`;
  const env = { PATH, FRACAS_DATABASE: database };
  return promisify(execFile)("bash", ["-ec", commands], { cwd, env });
}

/** Uses all three services. Gives a reported match that is under way, and what to read again. */
async function fill({ match, ai, trainer }) {
  const played = await playMatch(match, { ...roundsOf(2, 2), name: "Émile's 🐖" });
  const board = await createBoard(match, "times", { best: "low" });
  await Promise.all(Array.from({ length: 410 }, (_, i) => board.post(`p${i}`, (i % 90) / 7)));
  const reported = await startReport(match, ["last_team_standing"]);
  await reported.send(START);
  await ai.put("/v1/domains/baker", { actions: [{ name: "bake", effects: { warm: true } }] });
  const town = await createDesk(ai, "towns", { seed: 1 });
  const song = await uploadSong(trainer);
  await trainer.delete(`/v1/songs/${(await uploadSong(trainer)).id}`, { status: 204 });
  const session = await createSession(trainer);
  await hitTargets(trainer, session, 1);
  await act(trainer, session, "end");
  const paths = {
    match: ["", "/replay", "/ratings", "/setup"].map((part) => played.path + part),
    ai: ["/v1/domains/baker", "/v1/towns", town],
    trainer: [`/v1/songs/${song.id}/audio`, "/v1/sessions", `${session.path}/replay`],
  };
  paths.match.push(`${board.path}/entries?limit=1000`, `${board.path}/scores/p77`);
  return { reported, paths };
}

function readEverything(all, paths) {
  const bytesOf = async (name, path) => (await all[name].get(path, { status: 200 })).bytes;
  const names = Object.keys(paths);
  return Promise.all(names.flatMap((name) => paths[name].map((path) => bytesOf(name, path))));
}

describe("copies of the data", () => {
  const postgres = sharedPostgres();

  test("fracas copy moves all that three services keep, and they carry on", async (t) => {
    const all = await startAll(t, SQLITE);
    const { reported, paths } = await fill(all);
    const hosted = await createMatch(all.match, ENDLESS);
    const before = await readEverything(all, paths);
    await all.stop();

    const database = await postgres.createDatabase();
    const { code, stdout, stderr } = await copy(all.data, database);
    assert.deepEqual([code, stderr], [0, ""]);
    assert.match(stdout, /^(Copied .*\.db: [1-9]\d* rows of \d+ tables\.\n){3}$/);

    await all.start({ database });
    assert.deepEqual(await readEverything(all, paths), before);
    assert.equal((await reported.send(kill(1, "p1", "p2"), END)).state, "finished");
    await all.match.post(`${hosted.path}/pause`, {}, { status: 200 });
    const { id } = await playMatch(all.match, roundsOf(1));
    assert.equal((await read(all.match, "/v1/matches")).items[0].id, id);
    await uploadSong(all.trainer);
    const numbers = await query(database, "SELECT number FROM fracas_trainer.songs ORDER BY 1");
    assert.deepEqual(numbers.flat(), ["1", "3"]);
  });

  for (const store of ["SQLite", "PostgreSQL"]) {
    test(`a backup of ${store} in use restores as the manual says`, async (t) => {
      const newDatabase = () => (store === "SQLite" ? "" : postgres.createDatabase());
      const folder = temporaryFolder();
      const all = await startAll(t, { data: join(folder, "data"), database: await newDatabase() });
      const { paths } = await fill(all);
      const before = await readEverything(all, paths);
      await follow(`Backing up ${store}`, folder, all.database);
      const later = await playMatch(all.match, roundsOf(1));
      await all.stop();

      const database = await newDatabase();
      await follow(`Restoring ${store}`, folder, database);
      await all.start({ database });
      assert.deepEqual(await readEverything(all, paths), before);
      await all.match.get(later.path, { status: 404 });
      await playMatch(all.match, roundsOf(1));
    });
  }

  test("fracas copy refuses what is unsafe or mistyped, and leaves the target empty", async (t) => {
    const database = await postgres.createDatabase();
    const source = await startService(t, "match", SQLITE);
    await createBoard(source, "times");
    async function assertRefused(cause, data = source.data, url = database) {
      const { code, stderr } = await copy(data, url);
      assert.match(stderr, cause);
      assert.deepEqual([code, stderr.includes(postgres.password)], [1, false]);
    }
    await assertRefused(/Another Fracas process is using/);
    await source.stop();
    await (await startService(t, "ai", { ...SQLITE, data: source.data })).stop();
    await assertRefused(/Found no match\.db/, temporaryFolder());
    await assertRefused(/must be postgres:/, source.data, join(source.data, "other.db"));

    const target = await startService(t, "ai", { database });
    await assertRefused(/service is using the target/);
    await createDesk(target, "towns", {});
    await target.stop();
    await assertRefused(/holds data already, in fracas_ai\.desks/);
    assert.deepEqual(await query(database, "SELECT name FROM fracas_match.boards"), []);
  });
});
