import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { createBoard, readAll, rowsOf } from "./support/boards.mjs";
import { read } from "./support/matches.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const DAY = 24 * 3600 * 1000;

describe("leaderboards", () => {
  const service = sharedService("match");

  test("a board keeps the best, the latest or the sum, whichever end is best", async () => {
    const kinds = [
      [{}, 9, ["a", "b"]],
      [{ best: "low" }, -2, ["a", "b"]],
      [{ keep: "latest" }, 3, ["b", "a"]],
      [{ keep: "sum", best: "low" }, 15, ["b", "a"]],
    ];
    for (const [index, [rules, kept, order]] of kinds.entries()) {
      const board = await createBoard(service, `kind-${index}`, rules);
      await board.post("b", 4);
      for (const score of [5, 9, -2, 3]) {
        await board.post("a", score);
      }
      const scores = { a: kept, b: 4 };
      const expected = order.map((player, place) => [place + 1, player, scores[player]]);
      assert.deepEqual(await board.rows(), expected);
    }
  });

  test("the reply to a score says how the entry stands, and where it is", async () => {
    const board = await createBoard(service, "replies");
    const player = "clan/Zoë 100%";
    const first = await board.post(player, 0.1, {}, { status: 201 });
    assert.equal((await read(service, first.headers.location)).player, player);
    const { body: guest } = await service.post("/v1/players", { name: "Nova" });
    assert.equal((await board.post(guest.id, 7)).body.name, "Nova");

    const { body } = await board.post(player, 0, {}, { status: 200 });
    assert.deepEqual(body, { ...first.body, rank: 2, changed: false });
    assert.equal((await read(service, `/v1/players/${encodeURIComponent(player)}`)).name, player);
  });

  test("the top, pages, windows and single entries agree, ties included", async () => {
    const board = await createBoard(service, "ties");
    const posted = Array.from({ length: 23 }, (_, i) => [`p${i}`, ((i * i) % 7) / 10]);
    for (const [player, score] of posted) {
      await board.post(player, score);
    }
    const rankOf = (score) => 1 + posted.filter(([, other]) => other > score).length;
    const expected = posted.map(([player, score]) => [rankOf(score), player, score]);
    expected.sort(([a], [b]) => a - b);

    assert.deepEqual(await board.rows(), expected);
    assert.deepEqual(rowsOf(await readAll(service, `${board.path}/entries?limit=4`)), expected);
    for (const [place, row] of expected.entries()) {
      const first = Math.max(0, Math.min(place - 2, expected.length - 5));
      const query = `limit=5&around=${row[1]}`;
      assert.deepEqual(await board.rows(query), expected.slice(first, first + 5));
      const onward = await readAll(service, `${board.path}/entries?${query}`);
      assert.deepEqual(rowsOf(onward), expected.slice(first));
      assert.deepEqual(rowsOf([await read(service, `${board.path}/scores/${row[1]}`)]), [row]);
    }
    assertProblem(await service.get(`${board.path}/entries?around=nobody`), 404);
  });

  test("removing a score moves those below it up, and a cursor outlives its entry", async () => {
    const board = await createBoard(service, "removal");
    await Promise.all([board.post("cheat", 1e9), board.post("a", 5), board.post("b", 4)]);
    const { next } = await read(service, `${board.path}/entries?limit=1`);
    await service.delete(`${board.path}/scores/cheat`, { status: 204 });
    await service.delete(`${board.path}/scores/cheat`, { status: 404 });
    assert.deepEqual(await board.rows(`limit=1&cursor=${next}`), [[1, "a", 5]]);
    assert.equal((await read(service, board.path)).players, 2);
  });

  test("rules can be repeated, but change only while there are no scores", async () => {
    const board = await createBoard(service, "rules");
    await service.put(board.path, { best: "low" }, { status: 200 });
    await board.post("a", 1);
    await service.put(board.path, { best: "low" }, { status: 200 });
    for (const change of [{ best: "high" }, { keep: "sum" }, { reset: "daily" }]) {
      assertProblem(await service.put(board.path, { best: "low", ...change }), 409);
    }
    assert.deepEqual(await board.rows(), [[1, "a", 1]]);

    await service.delete(board.path, { status: 204 });
    assertProblem(await board.post("a", 1), 404);
    assert.deepEqual(await (await createBoard(service, "rules")).rows(), []);
  });

  test("a season starts empty, shows its end, and leaves past ones readable", async () => {
    const pasts = [
      ["daily", "2024-02-29", "2024-03-01"],
      ["weekly", "2024-02-26", "2024-03-04"],
      ["monthly", "2024-02-01", "2024-03-01"],
    ];
    for (const [reset, id, end] of pasts) {
      const board = await createBoard(service, reset, { reset });
      const old = await board.post("old", 9, { season: "2024-02-29" });
      assert.equal((await read(service, old.headers.location)).score, 9);
      assert.deepEqual(await board.rows(), []);
      assert.deepEqual(await board.rows(`season=${id}`), [[1, "old", 9]]);

      const before = Date.now();
      const { season, next_reset_at } = await read(service, board.path);
      assert.ok(Date.parse(season) <= Date.now() && before < Date.parse(next_reset_at));
      await board.post("new", 1, { season });
      const [current, past] = await readAll(service, `${board.path}/seasons?limit=1`);
      assert.deepEqual([current.id, current.ends_at], [season, next_reset_at]);
      const [starts_at, ends_at] = [id, end].map((date) => `${date}T00:00:00.000Z`);
      assert.deepEqual(past, { id, starts_at, ends_at, players: 1 });

      const late = (await board.post("late", 1, { season: "previous" })).body.season;
      assert.ok(late > id && Date.parse(late) <= Date.now() - DAY);
      await service.delete(`${board.path}/scores/old?season=${id}`, { status: 204 });
      assertProblem(await board.post("a", 1, { season: "9999-01-01" }), 422, {
        pointer: "/season",
      });
    }
  });

  test("a season is deleted alone, and a stray ?season= changes nothing", async () => {
    const board = await createBoard(service, "pruned", { reset: "monthly" });
    await board.post("a", 9, { season: "2024-01-05" });
    await board.post("b", 5, { season: "2024-02-05" });
    const strays = [
      await service.delete(`${board.path}?season=2024-01-05`),
      await service.post(`${board.path}/scores?season=2024-01-05`, { player: "c", score: 1 }),
    ];
    for (const reply of strays) {
      assertProblem(reply, 422, { parameter: "season" });
    }

    await service.delete(`${board.path}/seasons/2024-01-31`, { status: 204 });
    await service.delete(`${board.path}/seasons/2024-01-31`, { status: 204 });
    const seasons = await readAll(service, `${board.path}/seasons?limit=5`);
    assert.deepEqual(
      seasons.map(({ id }) => id),
      ["2024-02-01"],
    );
    assert.deepEqual(await board.rows("season=2024-02-01"), [[1, "b", 5]]);
    await board.post("c", 1, { season: "2024-01-05" });
    assert.deepEqual(await board.rows("season=2024-01-01"), [[1, "c", 1]]);
    assertProblem(await service.delete("/v1/leaderboards/ratings/seasons/1"), 409);
  });

  test("bad requests are refused with their cause", async () => {
    const board = await createBoard(service, "strict", { keep: "sum" });
    await board.post("a", 1e308);
    assertProblem(await board.post("a", 1e308), 422, { pointer: "/score" });
    assertProblem(await board.post("a", "7"), 422, { pointer: "/score" });
    assertProblem(await board.post("x".repeat(129), 1), 422, { pointer: "/player" });
    assert.deepEqual(await board.rows(), [[1, "a", 1e308]]);
    await board.post("x".repeat(128), 1, {}, { status: 201 });

    await createBoard(service, "seasonal", { reset: "daily" });
    const queries = [
      ["strict", "season", "previous"],
      ["strict", "pool", "default"],
      ["strict", "bots", "true"],
      ["seasonal", "season", "2023-02-29"],
      ["ratings", "season", "0"],
      ["ratings", "season", "2"],
    ];
    for (const [name, parameter, value] of queries) {
      const reply = await service.get(`/v1/leaderboards/${name}/entries?${parameter}=${value}`);
      assertProblem(reply, 422, { parameter });
    }
    assertProblem(await service.get("/v1/leaderboards/strikt"), 404, { detail: /"strict"/ });
    assertProblem(await service.put("/v1/leaderboards/a%20b", {}), 422, { parameter: "name" });
    const builtin = "/v1/leaderboards/ratings";
    assertProblem(await service.put(builtin, {}), 409);
    assertProblem(await service.delete(builtin), 409);
    assertProblem(await service.post(`${builtin}/scores`, { player: "a", score: 1 }), 409);
  });
});

test("boards outlive a crash, anyone reads them, and only the operator writes", async (t) => {
  const service = await startService(t, "match", { key: "a-key-that-is-long-enough-to-use" });
  await createBoard(service, "zulu");
  const board = await createBoard(service, "alpha", { keep: "sum" });
  await Promise.all(Array.from({ length: 40 }, () => board.post("a", 1)));
  await service.kill();
  await service.start();

  const anyone = service.as(null);
  const boards = await readAll(anyone, "/v1/leaderboards?limit=1");
  assert.deepEqual(boards.map(({ name }) => name).join(), "ratings,alpha,zulu");
  assert.deepEqual(rowsOf((await read(anyone, `${board.path}/entries`)).items), [[1, "a", 40]]);

  const player = service.as((await anyone.post("/v1/players", {})).body.token);
  const changes = [
    ["PUT", board.path],
    ["DELETE", board.path],
    ["POST", `${board.path}/scores`],
    ["DELETE", `${board.path}/scores/a`],
    ["PUT", "/v1/players/a/ratings/default"],
    ["POST", "/v1/leaderboards/ratings/pools/default/reset"],
    ["POST", "/v1/matches/any/void"],
  ];
  for (const [method, path] of changes) {
    await anyone.request(method, path, undefined, { status: 401 });
    await player.request(method, path, undefined, { status: 403 });
  }
});
