// The fixed limits that the docs state and no other test tries, each at its value and one past it,
// with the default settings and under a cap on memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import { startCapped } from "./support/capped.mjs";
import { floor, wall } from "./support/levels.mjs";

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const table = (count, row) => Object.fromEntries(list(count, (index) => [`n${index}`, row]));
const text = (length) => "x".repeat(length);
const corners = (count) =>
  list(count, (i) => [Math.cos((2 * Math.PI * i) / count), Math.sin((2 * Math.PI * i) / count)]);

// Each of these gives a function that sends one request.
const post = (path, body, options) => (service) => service.post(path, body, options);
const put = (path, body) => (service) => service.put(path, body);
const get = (path) => (service) => service.get(path);
const inTurn = (first, second) => async (service) => {
  const { status, text, headers } = await first(service);
  assert.equal(status, 201, text);
  return second(headers.location)(service);
};

/** A match that is aborted at once, so that it costs nothing afterwards. */
const match = (body) => async (service) => {
  const reply = await service.post("/v1/matches", { rounds: ["free_for_all"], ...body });
  if (reply.status === 201) {
    await service.delete(reply.headers.location);
  }
  return reply;
};
const round = (seconds) => ({ type: "free_for_all", seconds });
const people = (body) => match({ teams: [{ bots: 1, open_seats: 1 }], ...body });
const reported = (body) =>
  match({ source: "reported", teams: [{ players: ["a"] }, { players: ["b"] }], ...body });
const custom = (order) => reported({ rounds: [{ type: "custom", order }] });
const level = (size, ...entities) => put("/v1/levels/large", floor(size, ...entities));
const kit = (body) => post("/v1/kit-previews", { script: [], sample: [0], ...body });
const effect = (row) => kit({ effects: { e: row } });
const queue = (body) => put("/v1/queues/large", body);
const sites = (count, tag) =>
  list(count, (i) => ({
    kind: "site",
    tags: [tag],
    position: [2 * i - 30, 0],
    radius: 1,
    order: i,
  }));

const MATCH_LIMITS = [
  ["players in a match", 64, (n) => match({ teams: [{ bots: 32 }, { bots: n - 32 }] })],
  ["teams in a match", 16, (n) => match({ teams: list(n, () => ({ bots: 1 })) })],
  ["rounds in a match", 32, (n) => match({ rounds: list(n, () => round(1)) })],
  ["seconds in a round", 3600, (n) => match({ rounds: [round(n)] })],
  [
    "seconds in a match",
    14400,
    (n) => match({ rounds: [...list(4, () => round(3599)), round(n - 14396)] }),
  ],
  ["bytes in a match's name", 64, (n) => match({ name: text(n) })],
  ["seconds of a countdown", 60, (n) => match({ timing: { countdown: n } })],
  [
    "seconds of a pause",
    600,
    (n) => inTurn(post("/v1/matches", {}), (path) => post(`${path}/pause`, { seconds: n })),
  ],
  ["seconds of a lobby", 3600, (n) => people({ lobby_seconds: n })],
  ["seconds before a takeover", 3600, (n) => people({ takeover_seconds: n })],
  ["seconds before abandoning", 3600, (n) => people({ abandon_seconds: n })],
  ["packets of input a second", 30, (n) => people({ input_rate: n })],
  ["seconds of silence", 86400, (n) => reported({ silence_seconds: n })],
  ["bytes in a reported id", 64, (n) => reported({ teams: [{ players: [text(n), "b"] }] })],
  [
    "zones in a reported round",
    26,
    (n) => reported({ rounds: [{ type: "domination", markers: n }] }),
  ],
  ["keys of a custom round", 8, (n) => custom(list(n, (i) => ({ key: `k${i}` })))],
  ["bytes in such a key", 64, (n) => custom([{ key: text(n) }])],
  [
    "rounds in a playlist",
    32,
    (n) => put("/v1/playlists/large", { rounds: list(n, () => "race") }),
  ],
  ["metres of a level's side", 128, (n) => level([n, 128])],
  [
    "entities in a level",
    256,
    (n) => level([128, 128], ...list(n - 2, (i) => wall([i / 4 - 32, 9], [1, 1]))),
  ],
  [
    "corners of a wall",
    12,
    (n) => level([20, 20], { kind: "wall", position: [0, 0], points: corners(n) }),
  ],
  [
    "zones in a level",
    26,
    (n) => async (service) => {
      await level([80, 20], ...sites(n, "domination"))(service);
      return match({ level: "large", rounds: ["domination"] })(service);
    },
  ],
  ["attributes in a kit", 64, (n) => kit({ attributes: table(n, 1) })],
  ["effects in a kit", 64, (n) => kit({ effects: table(n, {}) })],
  ["cues in a kit", 64, (n) => kit({ cues: table(n, {}) })],
  ["abilities in a kit", 32, (n) => kit({ abilities: table(n, {}) })],
  ["slots in a kit", 8, (n) => kit({ abilities: table(9, {}), slots: list(n, (i) => `n${i}`) })],
  [
    "pick-ups in a kit",
    16,
    (n) => kit({ effects: { e: {} }, pickups: table(n, { effects: ["e"] }) }),
  ],
  [
    "levels in a kit",
    100,
    (n) => kit({ experience: { levels: list(n, (i) => ({ experience: i + 1 })) } }),
  ],
  ["items in a kit's list", 8, (n) => effect({ seconds: 1, tags: list(n, (i) => `t${i}`) })],
  ["bytes in a kit's name", 64, (n) => kit({ effects: { [text(n)]: {} } })],
  ["seconds of an effect", 86400, (n) => effect({ seconds: n })],
  ["stacks of an effect", 1000, (n) => effect({ seconds: 1, max_stacks: n })],
  ["an attribute's value", 1e15, (n) => kit({ attributes: { a: n } })],
  ["seconds of a preview", 3600, (n) => kit({ seconds: n })],
  ["steps of a preview", 1000, (n) => kit({ script: list(n, () => ({ at: 0, experience: 1 })) })],
  ["samples of a preview", 1000, (n) => kit({ sample: list(n, (i) => i / 10) })],
  ["bytes in a player's name", 64, (n) => post("/v1/players", { name: text(n) })],
  ["bytes in a player's id", 128, (n) => post(`/v1/players/${text(n)}/tokens`, {})],
  ["bytes in a board's name", 64, (n) => put(`/v1/leaderboards/${text(n)}`, {})],
  ["bytes in a pool's name", 64, (n) => match({ rating_pool: text(n) })],
  [
    "ratings read at once",
    500,
    (n) => get(`/v1/leaderboards/ratings/pools/default/players?ids=${list(n, String)}`),
  ],
  ["bytes in a queue's description", 500, (n) => queue({ description: text(n) })],
  ["teams in a queue", 16, (n) => queue({ team_count: n, team_size: 1 })],
  [
    "players in a queue's match",
    64,
    (n) => queue({ team_count: 1, team_size: n, match: { rounds: ["free_for_all"] } }),
  ],
];

const plan = (body) => post("/v1/plans", { actions: [], goal: { x: 1 }, ...body });
const flock = (body) => async (service) => {
  const reply = await service.post("/v1/flocks", body);
  if (reply.status === 201) {
    await service.delete(reply.headers.location);
  }
  return reply;
};
const encounter = (body) => post("/v1/encounters", { types: { grunt: {} }, ...body });
const step = (body) =>
  inTurn(encounter({}), (path) => post(`${path}/step`, body, { unchecked: true }));
const actors = (count, more) => list(count, (i) => ({ id: `a${i}`, position: [i, 0], ...more }));
const town = (body) => post("/v1/towns", { needs: { food: {} }, ...body });
const seat = { kind: "seat", position: [0, 0] };
const advance = (body, hours) => inTurn(town(body), (path) => post(`${path}/advance`, { hours }));
const map = (body) => post("/v1/maps", { size: [40, 40], ...body });
const points = (count) => list(count, (i) => [i / 1000, 0]);
const query = (body) => post("/v1/position-queries", { generator: { type: "ring" }, ...body });

const AI_LIMITS = [
  [
    "goals in a domain",
    256,
    (n) => plan({ goal: undefined, goals: list(n, (i) => ({ conditions: { x: i + 1 } })) }),
  ],
  ["a variable's value", 1e12, (n) => plan({ state: { x: n } })],
  ["an action's cost", 1e9, (n) => plan({ actions: [{ name: "a", cost: n }] })],
  ["seconds of a search", 30, (n) => plan({ budget: { seconds: n } })],
  [
    "agents in a batch",
    10000,
    (n) => post("/v1/plans/batch", { actions: [], goal: { x: 0 }, agents: list(n, () => ({})) }),
  ],
  ["creatures in a flock", 50000, (n) => flock({ creatures: n })],
  ["types in an encounter", 256, (n) => encounter({ types: table(n, {}) })],
  [
    "attacks of a type",
    16,
    (n) => encounter({ types: { a: { attacks: list(n, (i) => ({ name: `a${i}` })) } } }),
  ],
  ["enemies in a step", 10000, (n) => step({ enemies: actors(n, { type: "grunt" }) })],
  ["targets in a step", 1024, (n) => step({ targets: actors(n) })],
  ["needs in a town", 8, (n) => town({ needs: table(n, {}) })],
  ["activities in a town", 64, (n) => town({ activities: table(n, {}) })],
  ["objects in a town", 4096, (n) => town({ objects: table(n, seat) })],
  ["slots of an object", 64, (n) => town({ objects: { bench: { ...seat, slots: n } } })],
  ["residents in a town", 10000, (n) => town({ residents: n })],
  ["hours of an advance", 366 * 24, (n) => advance({}, n)],
  ["hours of an advance for 100 residents", 5000, (n) => advance({ residents: 100 }, n)],
  ["obstacles on a map", 1024, (n) => map({ obstacles: list(n, () => ({ radius: 1 })) })],
  // The count of cells includes a border of 3.
  ["metres of a map of 262,144 cells", 509, (n) => map({ size: [n, 509], cell_size: 1 })],
  ["zones on a map", 64, (n) => map({ factions: ["a"], zones_per_faction: n })],
  [
    "points to locate",
    10000,
    (n) => inTurn(map({}), (path) => post(`${path}/locate`, { points: points(n) })),
  ],
  ["points of a query", 10000, (n) => query({ generator: { type: "ring", spokes: n } })],
  [
    "points that look at 50 others past 1,000 obstacles",
    1000,
    (n) =>
      query({
        map: { size: [40, 40], obstacles: list(1000, () => ({ position: [15, 15], radius: 1 })) },
        generator: { type: "ring", spokes: n },
        factors: [{ type: "cover", points: points(50) }],
      }),
  ],
  ["factors of a query", 16, (n) => query({ factors: list(n, () => ({ type: "distance" })) })],
  ["points of a factor", 64, (n) => query({ factors: [{ type: "distance", points: points(n) }] })],
];

const mode = (body) => put("/v1/modes/large", { base: "multi", ...body });
const samples = (count) => list(count, () => ({ yaw: 0, pitch: 0 }));

const TRAINER_LIMITS = [
  ["the width of a mode's area", 3200, (n) => mode({ area: { width: n } })],
  ["its height", 1000, (n) => mode({ area: { height: n } })],
  ["its depth", 1500, (n) => mode({ area: { depth: n } })],
  ["seconds of a session", 3600, (n) => post("/v1/sessions", { seconds: n })],
  [
    "samples in a batch",
    200,
    (n) =>
      inTurn(post("/v1/sessions", {}), (path) =>
        post(`${path}/inputs`, { seq: 1, samples: samples(n) }),
      ),
  ],
];

const LIMITS = { match: MATCH_LIMITS, ai: AI_LIMITS, trainer: TRAINER_LIMITS };

for (const [name, limits] of Object.entries(LIMITS)) {
  test(`the ${name} service allows exactly`, async (t) => {
    const service = await startCapped(t, name);
    for (const [what, most, request] of limits) {
      await t.test(`${most} for ${what}`, async () => {
        const allowed = await request(most)(service);
        assert.ok(allowed.status < 300, allowed.text);
        const refused = await request(most + 1)(service);
        assert.equal(refused.status, 422, refused.text.slice(0, 500));
      });
    }
  });
}
