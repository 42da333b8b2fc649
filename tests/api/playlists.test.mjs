import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { floor } from "./support/levels.mjs";
import { createMatch, namesIn, playMatch, read, replayOf, verify } from "./support/matches.mjs";
import { assertProblem, sharedService, startService } from "./support/service.mjs";

const TYPES = ["race", "push", "domination", "boss_fight"];
const brief = (types) => types.map((type) => ({ type, seconds: 1 }));
const typesOf = (match) => match.rounds.map(({ type }) => type);

test("playlists are stored tidily, listed, replaced and deleted, and outlive a crash", async (t) => {
  const service = await startService(t, "match");
  const rounds = ["Glitter Pig", { type: "TUG-OF-WAR", seconds: 30, level: null }];
  const created = await service.post("/v1/playlists", { name: "duo", rounds }, { status: 201 });
  assert.equal(created.headers.location, "/v1/playlists/duo");
  assert.deepEqual(created.body.rounds, ["glitter_pig", { type: "tug_of_war", seconds: 30 }]);
  assertProblem(await service.post("/v1/playlists", created.body), 409, { detail: /PUT/ });
  await service.put("/v1/playlists/duo", { ...created.body, count: 1 }, { status: 200 });
  assertProblem(await service.delete("/v1/playlists/party"), 409, { detail: /built in/ });

  await service.kill();
  await service.start();
  assert.deepEqual(await namesIn(service, "/v1/playlists"), ["party", "duo"]);
  const { count, round_types } = (await read(service, "/v1/playlists")).items[1];
  assert.deepEqual([count, round_types], [1, ["glitter_pig", "tug_of_war"]]);
  await service.delete("/v1/playlists/duo", { status: 204 });
  await service.get("/v1/playlists/duo", { status: 404 });
});

describe("playlists", () => {
  const service = sharedService("match");
  const store = (name, playlist) => service.put(`/v1/playlists/${name}`, playlist, { status: 201 });

  test("a match takes the rounds in order, or the first few, as if it had listed them", async () => {
    await store("ordered", { rounds: brief(TYPES) });
    const match = await playMatch(service, { seed: 3, playlist: "ordered" });
    const listed = await playMatch(service, { seed: 3, rounds: brief(TYPES) });
    assert.deepEqual([match.playlist, listed.playlist], ["ordered", null]);
    assert.equal(match.hash, listed.hash);
    await store("half", { count: 2, rounds: brief(TYPES) });
    assert.deepEqual(typesOf(await playMatch(service, { playlist: "half" })), TYPES.slice(0, 2));
  });

  test("a shuffle follows the seed, also one that the service chose", async () => {
    await store("mixed", { shuffle: true, count: 2, rounds: brief(TYPES) });
    const orders = new Set();
    for (let seed = 0; seed < 80; seed++) {
      const [first, second] = typesOf(await playMatch(service, { seed, playlist: "mixed" }));
      assert.notEqual(first, second);
      orders.add(`${first} ${second}`);
    }
    assert.equal(orders.size, 12);
    for (let i = 0; i < 4; i++) {
      const { seed, hash } = await playMatch(service, { playlist: "mixed" });
      assert.equal((await playMatch(service, { seed, playlist: "mixed" })).hash, hash);
    }
  });

  test("the party plays every hosted round type once, and its replay verifies", async () => {
    const match = await playMatch(service, { seed: 1, playlist: "Party" });
    const { round_types } = await read(service, "/v1/levels/foundry");
    assert.equal(match.playlist, "party");
    assert.deepEqual(typesOf(match).sort(), round_types.sort());
    assert.ok((await verify(service, await replayOf(service, match))).verified);
  });

  test("a playlist of a studio's own rounds serves reported matches only", async () => {
    const custom = { type: "custom", sides: "Teams", order: [{ key: "Goals", best: "LOW" }] };
    const { body } = await store("studio", { rounds: [{ type: "race", markers: 3 }, custom] });
    assert.deepEqual(body.rounds[1], {
      ...custom,
      sides: "teams",
      order: [{ key: "Goals", best: "low" }],
    });
    const { items } = await read(service, "/v1/playlists");
    const sourcesOf = (wanted) => items.find(({ name }) => name === wanted).sources;
    assert.deepEqual(sourcesOf("studio"), ["reported"]);
    assert.deepEqual(sourcesOf("party"), ["hosted", "reported"]);

    const reported = { source: "reported", teams: [{ players: ["a"] }, { players: ["b"] }] };
    assert.deepEqual(typesOf(await createMatch(service, { ...reported, playlist: "studio" })), [
      "race",
      "custom",
    ]);
    assert.equal(
      (await createMatch(service, { ...reported, playlist: "party" })).rounds.length,
      10,
    );
    const reply = await service.post("/v1/matches", { playlist: "studio" });
    assertProblem(reply, 422, { pointer: "/playlist", detail: /"markers" is for .*"reported"/ });
  });

  test("a bad playlist is refused with a pointer", async () => {
    await service.put("/v1/levels/bare", floor([20, 20]));
    const cases = [
      [{}, "/rounds", /required/],
      [{ rounds: [] }, "/rounds", /1/],
      [{ rounds: Array(33).fill("race") }, "/rounds", /32/],
      [{ rounds: ["race"], count: 2 }, "/count", /2 rounds from a playlist of 1/],
      [{ rounds: ["race"], shufle: true }, "/shufle", /"shuffle"/],
      [{ rounds: ["race", "custom"] }, "/rounds/1/order", /needs "order"/],
      [{ rounds: [{ type: "push", markers: 3 }] }, "/rounds/0/markers", /exactly 2/],
      [
        {
          rounds: [
            { type: "race", level: "garden" },
            { type: "race", markers: 3 },
          ],
        },
        "/rounds/1",
        /No match/,
      ],
      [{ rounds: ["race", "psh"] }, "/rounds/1", /"push"/],
      [{ rounds: [{ type: "race", settings: { laps: 0 } }] }, "/rounds/0/settings/laps", /1/],
      [{ rounds: [{ type: "race", level: "bar" }] }, "/rounds/0/level", /"bare"/],
      [{ rounds: ["push", { type: "race", level: "bare" }] }, "/rounds/1/level", /"race"/],
    ];
    for (const [playlist, pointer, detail] of cases) {
      assertProblem(await service.put("/v1/playlists/bad", playlist), 422, { pointer, detail });
    }
    await service.get("/v1/playlists/bad", { status: 404 });
  });

  test("a match that cannot play a playlist is told which of its rounds is at fault", async () => {
    await service.put("/v1/levels/fleeting", floor([20, 20]));
    await store("picky", { shuffle: true, rounds: TYPES });
    await store("lucky", { shuffle: true, count: 1, rounds: TYPES });
    await store("long", { rounds: Array(5).fill({ type: "race", seconds: 3600 }) });
    await store("homeless", { rounds: ["race", { type: "boss_fight", level: "fleeting" }] });
    await playMatch(service, { playlist: "homeless" });
    const eitherRound = [...brief(["race"]), { type: "boss_fight", seconds: 1, level: "fleeting" }];
    await store("either", { shuffle: true, count: 1, rounds: eitherRound });
    const seeds = [1, 2, 3, 4, 5, 6];
    for (const seed of seeds) {
      await playMatch(service, { seed, playlist: "either" });
    }
    await service.delete("/v1/levels/fleeting", { status: 204 });
    const threeTeams = (seed) => ({ seed, playlist: "picky", teams: [{}, {}, {}] });
    const cases = [
      ...[1, 2, 3].map((seed) => [threeTeams(seed), /"picky", at "\/rounds\/1\/type": A push/]),
      [{ playlist: "homeless" }, /"homeless", at "\/rounds\/1\/level": Unknown level/],
      ...seeds.flatMap((seed) => [
        [{ ...threeTeams(seed), playlist: "lucky" }, /"lucky", at "\/rounds\/1\/type": A push/],
        [{ seed, playlist: "either" }, /"either", at "\/rounds\/1\/level": Unknown level/],
      ]),
      [{ playlist: "long" }, /"long": These rounds add up/],
      [{ playlist: "pickey" }, /"picky"/],
      [{ playlist: "picky", rounds: ["race"] }, /not both/],
      [{ playlist: ["race"] }, /text/],
    ];
    for (const [request, detail] of cases) {
      const reply = await service.post("/v1/matches", request);
      assertProblem(reply, 422, { pointer: "/playlist", detail });
    }
    const reply = await service.post("/v1/matches", { playlist: "picky", teams: [{ bots: -1 }] });
    assertProblem(reply, 422, { pointer: "/teams/0/bots" });
    const mistyped = await service.post("/v1/matches", { playlist: "picky", rounds_to_play: 2 });
    assertProblem(mistyped, 422, { pointer: "/rounds_to_play" });
  });
});
