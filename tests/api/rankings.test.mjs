import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertProblem, sharedService } from "./support/service.mjs";

describe("rankings and rating previews", () => {
  const service = sharedService("match");
  const rank = (order, teams) => service.post("/v1/rankings", { order, teams });
  const preview = (teams, ranks) => service.post("/v1/rating-previews", { teams, ranks });
  const singles = (count) => Array.from({ length: count }, () => [{}]);

  test("teams are ranked by the first key in which they differ", async () => {
    const order = [{ key: "has_lives" }, { key: "seconds", best: "LOW" }];
    const { body } = await rank(order, [
      { has_lives: false, seconds: 12, name: "ignored" },
      { has_lives: true, seconds: 31.5 },
      { has_lives: 1, seconds: 31.5 },
      { has_lives: true, seconds: 30 },
    ]);
    assert.deepEqual(body, { ranks: [4, 2, 2, 1] });
  });

  test("a bad ranking is refused, and the limits allow exactly their value", async () => {
    const keys = (count) => Array.from({ length: count }, (_, i) => ({ key: `k${i}` }));
    const teams = (count) => Array.from({ length: count }, (_, i) => ({ k0: i }));
    const refusals = [
      [[], [], "/order"],
      [keys(9), [], "/order"],
      [[{ key: "a" }, { key: "a" }], [], "/order/1/key"],
      [[{ key: "a", best: "hihg" }], [], "/order/0/best"],
      [[{ key: "a/b" }], [{ "a/b": 1 }, {}], "/teams/1/a~1b"],
      [keys(1), [{ k0: "3" }], "/teams/0/k0"],
      [keys(1), [3], "/teams/0"],
      [keys(1), [null], "/teams/0"],
      [keys(1), teams(4097), "/teams"],
    ];
    for (const [order, scores, pointer] of refusals) {
      assertProblem(await rank(order, scores), 422, { pointer });
    }
    assert.deepEqual((await rank(keys(8), [])).body.ranks, []);
    assert.equal((await rank(keys(1), teams(4096))).body.ranks[0], 4096);
  });

  test("a preview of an even duel gives what the model's formula does", async () => {
    const variance = (25 / 3) ** 2 + (25 / 300) ** 2;
    const gain = variance / Math.sqrt(2 * (variance + (25 / 6) ** 2)) / 2;
    const { body } = await preview(singles(2), [7, 0]);
    assert.deepEqual(Object.keys(body), ["teams"]);
    assert.ok(Math.abs(body.teams[1][0].mu - (25 + gain)) < 1e-12);
    assert.deepEqual((await preview(singles(2))).body.teams, body.teams.reverse());
  });

  test("a tie for first earns more than third place", async () => {
    const { body } = await preview(singles(5), [1, 1, 3, 4, 5]);
    const [a, b, c, d, e] = body.teams.map(([{ mu }]) => mu);
    assert.ok(a === b && b > c && c > d && d > e, JSON.stringify(body));
  });

  test("any finite mu stays finite", async () => {
    const pair = (mu) => [{ mu }, { mu, sigma: 0 }];
    const { body } = await preview([pair(-Number.MAX_VALUE), pair(Number.MAX_VALUE)], [1, 2]);
    assert.ok(body.teams.flat().every(({ mu, sigma }) => Number.isFinite(mu) && sigma > 0));
  });

  test("a bad preview is refused, and the limits allow exactly their value", async () => {
    const team = (size) => singles(size).flat();
    const refusals = [
      [singles(1), [1], "/teams"],
      [singles(257), undefined, "/teams"],
      [[[{}], []], [1, 2], "/teams/1"],
      [[[{}], team(257)], [1, 2], "/teams/1"],
      [[[{}], [{ sigma: -1 }]], [1, 2], "/teams/1/0/sigma"],
      [singles(2), [1], "/ranks"],
      [singles(2), [], "/ranks"],
      [singles(2), [1, 1.5], "/ranks/1"],
    ];
    for (const [teams, ranks, pointer] of refusals) {
      assertProblem(await preview(teams, ranks), 422, { pointer });
    }
    assert.equal((await preview([team(256), ...singles(255)])).body.teams.length, 256);
  });
});
