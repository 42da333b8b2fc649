// What events mean: the round types, rosters and the flow of rounds.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { read } from "./support/matches.mjs";
import { SCRIPTS } from "./support/report-scripts.mjs";
import {
  clock,
  END,
  kill,
  ranksOf,
  START,
  startReport,
  TEAMS,
  typesOf,
} from "./support/reports.mjs";
import { assertProblem, sharedService } from "./support/service.mjs";

const join = (player, team, traits) => ({ type: "join", player, team, ...traits });
const leave = (player) => ({ type: "leave", player });
const pointsOf = (rows) => Object.fromEntries(rows.map((row) => [row.id ?? row.name, row.points]));

describe("a reported match", () => {
  const service = sharedService("match");

  test("takes the plainest batch as it is written", async () => {
    const teams = [{ players: ["p1"] }, { players: ["p2"] }];
    const match = await startReport(service, [{ type: "glitter_pig", seconds: 90 }], { teams });
    assert.deepEqual([match.created.state, match.created.lobby_seconds_left], ["lobby", null]);
    const { body } = await match.post(
      `{"events": [{"seq": 1, "at": 0, "type": "round_start"},
                   {"seq": 2, "at": 4.5, "type": "kill", "player": "p1", "victim": "p2"},
                   {"seq": 3, "at": 9, "type": "pickup", "player": "p1"},
                   {"seq": 4, "at": 12, "type": "drop", "player": "p1"},
                   {"seq": 5, "at": 90, "type": "clock"}]}`,
      { status: 200 },
    );
    assert.deepEqual([body.seq, body.state, body.ignored], [5, "finished", []]);
    assert.deepEqual(typesOf(body.directives), [
      "pig_taken",
      "pig_dropped",
      "round_end",
      "match_end",
    ]);
    const { rounds, players, standings } = await match.read();
    assert.deepEqual([rounds[0].played, rounds[0].ended_by], [90, "timeout"]);
    assert.deepEqual(rounds[0].standings[0].score, { seconds_held: 3 });
    assert.deepEqual([players[0].kills, players[1].deaths], [1, 1]);
    assert.deepEqual(pointsOf(standings), { Red: 1, Blue: 0 });
  });

  test("has a script here for every round type", async () => {
    const { items } = await read(service, "/v1/round-types");
    assert.deepEqual(items.map(({ name }) => name).sort(), Object.keys(SCRIPTS).sort());
  });

  for (const [type, script] of Object.entries(SCRIPTS)) {
    test(`plays ${type}`, async () => {
      const match = await startReport(service, [{ type, ...script.round }]);
      const opening = await match.send(START);
      const receipt = await match.send(...script.events(opening.directives));
      const [round] = (await match.read()).rounds;
      assert.deepEqual([receipt.state, receipt.ignored], ["finished", []]);
      assert.deepEqual([ranksOf(round), round.played, round.ended_by], script.result);
      assert.deepEqual(round.standings[0].score, script.best);
      assert.deepEqual(typesOf([...opening.directives, ...receipt.directives]), [
        ...script.directives,
        "round_end",
        "match_end",
      ]);
    });

    test(`ends ${type} at once when all but one have left`, async () => {
      const match = await startReport(service, [{ type, ...script.round }]);
      const receipt = await match.send(START, clock(1), leave("p1"), leave("p3"), leave("p4"));
      assert.equal(receipt.next_directive_at, 1);
      assert.equal((await match.send({ type: "clock" })).state, "finished");
      const { rounds, standings } = await match.read();
      assert.deepEqual(rounds[0].standings[0].players, ["p2"]);
      assert.equal(ranksOf({ standings }), "Blue 1, Red 2");
    });
  }

  test("says when to post clock, and the directive then comes", async () => {
    const match = await startReport(service, [{ type: "red_light_green_light", seconds: 20 }]);
    let receipt = await match.send(START);
    while (receipt.state === "running") {
      const due = receipt.next_directive_at;
      assert.deepEqual((await match.send(clock(due - 1 / 30))).directives, []);
      receipt = await match.send(clock(due));
      assert.equal(receipt.directives[0].at, due);
    }
    assert.ok(receipt.last_directive > 5);
    assert.equal(receipt.next_directive_at, null);
  });

  test("gives a round's points to those who are there at its end", async () => {
    const match = await startReport(service, Array(3).fill("team_deathmatch"));
    await match.send(START, kill(1, "p1", "p2"), leave("p3"), END, START);
    await match.send(join("p5", "Red", { name: "Five" }), kill(1, "p5", "p2"));
    const listed = await read(service, "/v1/matches?player=p5&source=reported&state=running");
    assert.equal(listed.items[0].id, match.id);
    await match.send(END, { type: "switch_team", player: "p1", team: "Blue" });
    const { ignored } = await match.send(START, kill(1, "p1", "p5"), kill(2, "p2", "p3"), END);
    assert.deepEqual(ignored, [{ seq: match.seq - 1, reason: "The player had left." }]);

    const { players, standings, teams } = await match.read();
    assert.deepEqual(pointsOf(players), { p1: 3, p3: 0, p2: 1, p4: 1, p5: 1 });
    assert.deepEqual(pointsOf(standings), { Red: 2, Blue: 1 });
    assert.deepEqual([teams[0].players, teams[1].players], [["p5"], ["p1", "p2", "p4"]]);
    assert.deepEqual([players[1].left, players[4].name], [true, "Five"]);
    assert.equal((await read(service, `${match.path}/setup`)).players.length, 5);
  });

  test("rates a leaver as losing, and neither bots nor the exempt", async () => {
    const teams = [
      { name: "Red", players: ["stays", "quits", { id: "npc", bot: true }] },
      { name: "Blue", players: ["loses", { id: "guest", exempt: true }] },
    ];
    const request = { teams, exempt_latecomers: true, rating_pool: "rosters" };
    const match = await startReport(service, ["team_deathmatch"], request);
    await match.send(START, kill(1, "quits", "loses"), leave("quits"), join("late", "Red"), END);
    const pool = "/v1/leaderboards/ratings/pools/rosters";
    const { items } = await read(service, `${pool}/players?ids=stays,quits,loses,npc,guest,late`);
    assert.deepEqual(
      items.map(({ mu }) => Math.sign(mu - 25)),
      [1, -1, -1, 0, 0, 0],
    );
  });

  async function musAfter(pool, rounds, request, events) {
    const match = await startReport(service, rounds, { rating_pool: pool, ...request });
    assert.equal((await match.send(...events)).state, "finished");
    const path = `/v1/leaderboards/ratings/pools/${pool}/players?ids=p1,p2,p3,p4,extra`;
    return (await read(service, path)).items.map(({ mu }) => mu);
  }

  for (const [type, teams] of [
    ["team_deathmatch", TEAMS],
    ["free_for_all", [{ name: "Red", players: ["p1", "p2", "p3", "p4"] }]],
  ]) {
    test(`of ${type} is rated alike, whoever comes and goes before and after play`, async () => {
      const play = [START, kill(1, "p1", "p2"), END];
      const request = { teams, open_ended: true };
      const outcome = (name, ...events) =>
        musAfter(`${type}-${name}`, [type], request, [...events, { type: "match_end" }]);
      const calm = await outcome("calm", ...play);
      assert.deepEqual([calm[0] > 25, calm[4]], [true, 25]);
      const visit = [join("extra", "Red"), leave("extra")];
      assert.deepEqual(await outcome("before", ...visit, ...play), calm);
      const turncoat = { type: "switch_team", player: "p2", team: "Red" };
      const after = [leave("p1"), leave("p3"), join("extra", "Red"), turncoat];
      assert.deepEqual(await outcome("after", ...play, ...after), calm);
    });
  }

  test("rates as losing one who leaves between rounds, even if no more is played", async () => {
    const rounds = ["team_deathmatch", "team_deathmatch"];
    const gap = [leave("p1"), leave("p3"), join("p3", "Red"), { type: "match_end" }];
    const mus = await musAfter("gap", rounds, {}, [START, kill(1, "p1", "p2"), END, ...gap]);
    assert.deepEqual(
      mus.map((mu) => Math.sign(mu - 25)),
      [-1, -1, 1, -1, 0],
    );
  });

  test("that is open-ended waits for a tie-break, and then for its end", async () => {
    const match = await startReport(service, ["team_deathmatch"], { open_ended: true });
    assert.equal((await match.send(START, END)).state, "running");
    assertProblem(await match.attempt(START), 409, { detail: /add_round first/ });
    assertProblem(await match.attempt({ type: "add_round", round: "rase" }), 422, {
      pointer: "/events/0/round",
      detail: /race/,
    });
    const order = [{ key: "seconds", best: "low", start: 999 }];
    const round = { type: "custom", label: "Sprint", sides: "players", order };
    await match.send({ type: "add_round", round }, { type: "add_round", round: "race" }, START);
    const receipt = await match.send(
      { type: "score", player: "p4", set: 9.5 },
      { type: "match_end" },
    );
    assert.deepEqual(typesOf(receipt.directives), ["round_end", "match_end"]);
    const after = await match.read();
    assert.deepEqual(typesOf(after.rounds), ["team_deathmatch", "custom"]);
    assert.equal(ranksOf(after.rounds[1]), "p4 1, p1 2, p3 2, p2 2");
    assert.equal(ranksOf(after), "Blue 1, Red 2");
  });

  test("refuses a score whose player is not in its team", async () => {
    for (const sides of ["teams", "players"]) {
      const match = await startReport(service, [
        { type: "custom", sides, order: [{ key: "goals" }] },
      ]);
      await match.send(START, { type: "score", player: "p1", team: "Red" });
      for (const team of ["Blue", "Rde"]) {
        assertProblem(await match.attempt({ type: "score", player: "p1", team }), 422, {
          pointer: "/events/0/team",
        });
      }
      await match.send(END);
      assert.deepEqual((await match.read()).rounds[0].standings[0].score, { goals: 1 });
    }
  });

  test("refuses another event's field, and passes over who and where", async () => {
    const match = await startReport(service, ["team_deathmatch"]);
    assertProblem(await match.attempt({ ...START, round: "race" }), 422, {
      pointer: "/events/0/round",
      detail: /belongs to add_round/,
    });
    await match.send(START, { type: "kill", player: "p1", victim: "p2", team: "Blue", marker: 2 });
    await match.send(END);
    assert.equal(ranksOf((await match.read()).rounds[0]), "Red 1, Blue 2");
  });

  test("holds to its limits on players and rounds", async () => {
    const match = await startReport(service, Array(31).fill("race"));
    await match.send(...Array.from({ length: 60 }, (_, index) => join(`n${index}`, "Red")));
    assertProblem(await match.attempt(join("extra", "Red")), 422, { detail: /64 players/ });
    const addition = { type: "add_round", round: "race" };
    await match.send(addition);
    assertProblem(await match.attempt(addition), 422, { detail: /32 rounds/ });
  });
});
