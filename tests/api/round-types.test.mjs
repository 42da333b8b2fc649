import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { namesIn, playMatch, read } from "./support/matches.mjs";
import { assertProblem, sharedService } from "./support/service.mjs";

const HOSTED_EVENTS = {
  free_for_all: ["kill"],
  team_deathmatch: ["kill"],
  last_team_standing: ["kill"],
  domination: ["enter", "exit", "kill"],
  glitter_pig: ["pickup", "drop", "kill"],
  push: ["press"],
  red_light_green_light: ["kill"],
  boss_fight: ["kill"],
  tug_of_war: ["dance", "dance_end", "kill"],
  race: ["checkpoint"],
};

const namesOf = (items) => items.map(({ name }) => name);

describe("round types", () => {
  const service = sharedService("match");
  const all = async () => (await read(service, "/v1/round-types")).items;
  const described = async (name) => (await all()).find((type) => type.name === name);

  test("the list is paged", async () => {
    assert.deepEqual(await namesIn(service, "/v1/round-types"), namesOf(await all()));
  });

  for (const [name, events] of Object.entries(HOSTED_EVENTS)) {
    test(`${name} plays with the defaults and the score that it describes`, async () => {
      const type = await described(name);
      assert.deepEqual(namesOf(type.events), events);
      const [round] = (await playMatch(service, { seed: 1, rounds: [name] })).rounds;
      const settings = type.settings.map((setting) => [setting.name, setting.default]);
      assert.deepEqual(round.settings, Object.fromEntries(settings));
      assert.equal(round.seconds, type.seconds);
      assert.deepEqual(Object.keys(round.standings[0].score), namesOf(type.score_fields));
    });

    test(`${name} takes each setting up to its limits, and no further`, async () => {
      for (const { name: key, min, max, integer } of (await described(name)).settings) {
        const request = (value) => ({
          rounds: [{ type: name, seconds: 5, settings: { [key]: value } }],
        });
        for (const value of [min, max]) {
          assert.equal((await playMatch(service, request(value))).rounds[0].settings[key], value);
        }
        for (const value of [min - 1, max + 1, ...(integer ? [min + 0.5] : [])]) {
          const reply = await service.post("/v1/matches", request(value));
          assertProblem(reply, 422, { pointer: `/rounds/0/settings/${key}` });
        }
      }
    });

    test(`${name} takes as many teams as it describes, and no others`, async () => {
      const { min, max } = (await described(name)).teams;
      for (const count of [1, 2, 3, 16]) {
        const teams = Array(count).fill({ bots: 2 });
        const request = { teams, rounds: [{ type: name, seconds: 1 }] };
        if (count >= min && count <= max) {
          await playMatch(service, request);
        } else {
          const detail = new RegExp(`${name} round needs .* teams, and this match has ${count}`);
          const reply = await service.post("/v1/matches", request);
          assertProblem(reply, 422, { pointer: "/rounds/0/type", detail });
        }
      }
    });
  }
});
