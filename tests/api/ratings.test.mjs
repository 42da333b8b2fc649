import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { readAll, rowsOf } from "./support/boards.mjs";
import { createMatch, ENDLESS, playMatch, read, roundsOf, untilMatch } from "./support/matches.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const BOARD = "/v1/leaderboards/ratings";
const NEWCOMER = { mu: 25, sigma: 25 / 3 };
const STRONG = "bot:arena:10";
const WEAK = "bot:arena:1";
const UNEVEN = { seed: 1, teams: [{ skill: 10 }, { skill: 1 }], ...roundsOf(30) };

const ratingOf = ({ mu, sigma }) => ({ mu, sigma });
const assertNear = (actual, wanted) => assert.ok(Math.abs(actual - wanted) < 1e-9, `${actual}`);

/** What a test does to one pool. */
function poolOf(service, name) {
  const path = `${BOARD}/pools/${name}`;
  const many = async (...ids) => (await read(service, `${path}/players?ids=${ids}`)).items;
  return {
    path,
    many,
    one: async (id) => (await many(id))[0],
    play: (request) => playMatch(service, { ...UNEVEN, rating_pool: name, ...request }),
    set: (id, rating) => service.put(`/v1/players/${id}/ratings/${name}`, rating, { status: 200 }),
    reset: (body) => service.post(`${path}/reset`, body, { status: 200 }),
    history: (id) => readAll(service, `/v1/players/${id}/rating-history?pool=${name}&limit=2`),
    rows: async (query = "") =>
      rowsOf((await read(service, `${BOARD}/entries?pool=${name}&${query}`)).items),
  };
}

describe("ratings", () => {
  const service = sharedService("match");
  const outcomeOf = (match) => read(service, `${match.path}/ratings`);
  const voidMatch = (match) => service.post(`${match.path}/void`, {}, { status: 200 });

  test("a finished match changes ratings as a preview of its standings does", async () => {
    const pool = poolOf(service, "first");
    const match = await pool.play();
    assert.deepEqual([match.rating_pool, match.players[0].rated_as], ["first", STRONG]);
    const ranks = [0, 1].map((team) => match.standings.find((row) => row.team === team).rank);
    assert.deepEqual(ranks, [1, 2]);
    const teams = [Array(4).fill({}), Array(4).fill({})];
    const { body: preview } = await service.post("/v1/rating-previews", { teams, ranks });

    const { state, changes } = await outcomeOf(match);
    assert.deepEqual([state, changes.length], ["rated", 2]);
    for (const [team, rating] of (await pool.many(STRONG, WEAK)).entries()) {
      assertNear(rating.mu, preview.teams[team][0].mu);
      assertNear(rating.sigma, preview.teams[team][0].sigma);
      assert.deepEqual([rating.matches, rating.rank], [1, team + 1]);
      assert.deepEqual([changes[team].before, changes[team].after], [NEWCOMER, ratingOf(rating)]);
      assert.deepEqual(await pool.history(rating.player), [changes[team]]);
    }
  });

  test("matches that end together are rated one after another", async () => {
    const pool = poolOf(service, "together");
    const matches = await Promise.all([1, 2, 3, 4, 5].map((seed) => pool.play({ seed })));
    const history = await pool.history(STRONG);
    assert.deepEqual(
      history.map(({ match_id }) => match_id).sort(),
      matches.map(({ id }) => id).sort(),
    );
    for (const [index, { before }] of history.entries()) {
      assert.deepEqual(before, history[index + 1]?.after ?? NEWCOMER);
    }
  });

  test("unrated and aborted matches change nothing", async () => {
    const unrated = await playMatch(service, { ...UNEVEN, rated: false });
    const aborted = await createMatch(service, { ...ENDLESS, rating_pool: "unused" });
    assert.deepEqual([unrated.rating_pool, (await outcomeOf(aborted)).state], [null, "pending"]);
    assertProblem(await service.post(`${aborted.path}/void`), 409, { detail: /pending/ });
    await service.delete(aborted.path, { status: 200 });
    for (const match of [unrated, aborted]) {
      assert.equal((await outcomeOf(match)).state, "unrated");
      assertProblem(await service.post(`${match.path}/void`), 409, { detail: /unrated/ });
    }
    assertProblem(await service.get(`${BOARD}/pools/unused`), 404);
    const both = await service.post("/v1/matches", { rated: false, rating_pool: "a" });
    assertProblem(both, 422, { pointer: "/rating_pool" });
  });

  test("a match of boss rounds alone is unrated", async () => {
    const match = await poolOf(service, "boss").play({ rounds: ["boss_fight"] });
    assert.deepEqual([match.state, (await outcomeOf(match)).state], ["finished", "unrated"]);
  });

  test("bots that play only themselves keep their rating", async () => {
    const pool = poolOf(service, "mirror");
    const match = await pool.play({ teams: [{ skill: 3 }, { skill: 3 }] });
    const profile = await read(service, "/v1/players/bot:arena:3");
    assert.deepEqual([profile.bot, profile.ratings.length], [true, 1]);
    assert.deepEqual([ratingOf(profile.ratings[0]), profile.ratings[0].matches], [NEWCOMER, 1]);
    const { items } = await read(service, "/v1/matches?player=bot:arena:3&level=foundry");
    assert.deepEqual(items.map(({ id }) => id).join(), match.id);
  });

  test("the board ranks people by a careful estimate, and bots only when asked", async () => {
    const pool = poolOf(service, "board");
    await pool.play();
    assert.deepEqual(await pool.rows(), []);
    await pool.set("lucky", { mu: 20, sigma: 10 });
    await pool.set("steady", { mu: 4, sigma: 1 });
    assert.deepEqual((await pool.rows()).join(" "), "1,steady,1 2,lucky,-10");
    const everyone = await pool.rows("bots=true");
    assert.deepEqual(everyone.map(([, id]) => id).join(), [STRONG, "steady", WEAK, "lucky"].join());

    const [lucky, stranger] = await pool.many("lucky", "stranger");
    assert.deepEqual([lucky.rank, stranger.rank, ratingOf(stranger)], [2, null, NEWCOMER]);
    const { rating } = await read(service, `${BOARD}/scores/lucky?pool=board`);
    assert.deepEqual(rating, { mu: 20, sigma: 10, estimate: -10, matches: 0 });
    const listed = await readAll(service, `${BOARD}/pools?limit=1`);
    const { players, bots } = listed.find(({ name }) => name === "board");
    assert.deepEqual([players, bots], [2, 2]);
    assert.deepEqual(ratingOf((await pool.set("lucky", { sigma: 2 })).body), { mu: 20, sigma: 2 });
  });

  test("a soft reset moves every rating, and starts a new board beside the old", async () => {
    const pool = poolOf(service, "seasons");
    await pool.set("veteran", { mu: 45, sigma: 1 });
    assert.equal((await pool.reset({})).body.season, "2");
    assert.deepEqual(ratingOf(await pool.one("veteran")), { mu: 35, sigma: 6 });
    assert.deepEqual(await pool.rows(), []);
    assert.deepEqual(await pool.rows("season=previous"), [[1, "veteran", 42]]);

    await pool.reset({ keep: 0.25, sigma: 0 });
    await pool.set("veteran", { sigma: 2 });
    const [{ season, before }] = await pool.history("veteran");
    assert.deepEqual([season, before], ["3", { mu: 27.5, sigma: 6 }]);
    assert.deepEqual(await pool.rows("season=3"), [[1, "veteran", 21.5]]);
    const seasons = await readAll(service, `${BOARD}/seasons?pool=seasons&limit=2`);
    assert.deepEqual(seasons.map(({ id, players }) => [id, players]).join(" "), "3,1 2,0 1,1");
    assert.deepEqual([seasons[0].ends_at, seasons[1].ends_at], [null, seasons[0].starts_at]);
  });

  test("voiding the last matches restores ratings exactly, and only once", async () => {
    const pool = poolOf(service, "void");
    const first = await pool.play();
    const between = await pool.many(STRONG, WEAK);
    const second = await pool.play();
    const replies = await Promise.all([1, 2].map(() => service.post(`${second.path}/void`)));
    assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409]);
    assert.deepEqual(await pool.many(STRONG, WEAK), between);

    assert.equal((await voidMatch(first)).body.state, "voided");
    const rating = await pool.one(STRONG);
    assert.deepEqual([ratingOf(rating), rating.matches], [NEWCOMER, 0]);
    assert.deepEqual(await pool.rows("bots=true"), []);
    const reasons = (await pool.history(STRONG)).map(({ reason }) => reason);
    assert.deepEqual(reasons, ["void", "void", "match", "match"]);
    assert.deepEqual(await read(service, first.path), first);
  });

  test("voiding an earlier match keeps later matches, resets and corrections", async () => {
    const pool = poolOf(service, "earlier");
    const first = await pool.play();
    const [{ before, after }] = (await outcomeOf(await pool.play())).changes;
    await pool.reset({ keep: 0.5 });
    await pool.set(WEAK, { mu: 3, sigma: 2 });
    await voidMatch(first);
    const [strong, weak] = await pool.many(STRONG, WEAK);
    assertNear(strong.mu, 25 + (after.mu - before.mu) / 2);
    assert.deepEqual([strong.rank, weak.rank, ratingOf(weak)], [null, 1, { mu: 3, sigma: 2 }]);
  });

  test("bad requests are refused with their cause", async () => {
    const path = `${BOARD}/pools/default`;
    const ids = (count) => `${path}/players?ids=${Array.from({ length: count }, (_, i) => i)}`;
    assert.equal((await read(service, ids(500))).items.length, 500);
    assertProblem(await service.get(ids(501)), 422, { parameter: "ids" });
    assertProblem(await service.get(`${path}/players`), 422, { parameter: "ids" });
    assertProblem(await service.post(`${path}/reset`, { keep: 2 }), 422, { pointer: "/keep" });
    assertProblem(await service.post(`${path}t/reset`), 404, { detail: /mean "default"/ });
    assertProblem(await service.put("/v1/players/a/ratings/a%2Fb"), 422, { parameter: "pool" });
    assertProblem(await service.put("/v1/players/nobody/ratings/default"), 422, { detail: /mu/ });
    assertProblem(await service.get("/v1/players/nobody/rating-history"), 404);
    assertProblem(await service.post("/v1/matches/none/void"), 404);
  });
});

test("a real-time match is rated once in the default pool, also across a crash", async (t) => {
  const service = await startService(t, "match");
  const finished = await createMatch(service, { ...UNEVEN, ...roundsOf(0.2) });
  await createMatch(service, { ...UNEVEN, ...ENDLESS });
  await untilMatch(service, finished, ({ state }) => state === "finished");
  await service.kill();
  await service.start();
  const history = await poolOf(service, "default").history(STRONG);
  assert.deepEqual(history.map(({ match_id }) => match_id).join(), finished.id);
});
