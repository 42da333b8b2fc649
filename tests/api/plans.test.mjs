import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  checkPlan,
  couriers,
  fort,
  hamlet,
  patrol,
  porter,
  tiles,
  towers,
} from "./support/problems.mjs";
import { assertProblem, sharedService } from "./support/service.mjs";

const act = (name, cost, effects, preconditions) => ({ name, cost, effects, preconditions });
const names = (plan) => plan.steps.map((step) => step.action);
const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const add = (amount) => ({ add: amount });

// With time to spare, so that a busy machine changes no outcome.
const AMPLE = { seconds: 30 };

describe("plans", () => {
  const ai = sharedService("ai");

  async function plan(request) {
    return (await ai.post("/v1/plans", { budget: AMPLE, ...request }, { status: 200 })).body;
  }

  async function cheapest(request, cost) {
    const found = await plan(request);
    assert.deepEqual([found.status, found.optimal, found.cost], ["found", true, cost]);
    checkPlan(request, found);
    return found;
  }

  test("a plan has its steps, their labels and the state after each", async () => {
    const found = await cheapest(
      {
        state: { thirst: 7 },
        ranges: { thirst: [0, 10] },
        actions: [
          {
            name: "fill",
            behavior: "kneel",
            cost: 3,
            effectiveness: 0.75,
            effects: { full: true },
          },
          act("drink", 1, { full: false, thirst: add(-4) }, { full: true }),
        ],
        goal: { thirst: 0 },
      },
      10,
    );
    assert.deepEqual(found.state, { thirst: 7, full: 0 });
    assert.deepEqual(found.steps.slice(2), [
      { action: "fill", behavior: "kneel", cost: 4, state: { thirst: 3, full: 1 } },
      { action: "drink", cost: 1, state: { thirst: 0, full: 0 } },
    ]);
    assert.ok(found.expanded > 0 && found.search_seconds > 0);
  });

  const idle = upTo(70).map((n) => act(`hum ${n}`, 0.5, { [`tune ${n}`]: true }));
  const cases = {
    "two cheap steps beat one that meets everything": [
      [act("hire", 4, { x: 1, y: 1, z: 1 }), act("plan", 1, { p: 1 })].concat(
        act("build", 2, { x: 1, y: 1, z: 1 }, { p: 1 }),
      ),
      { x: 1, y: 1, z: 1 },
      3,
    ],
    "the order of actions does not matter": [
      [act("taxi", 50, { home: 1 }), act("bus", 2, { home: 1 })],
      { home: 1 },
      2,
    ],
    "a part of the goal is met twice": [
      [act("draw", 3, { water: 1 }), act("brew", 1, { water: 0, tea: 1 }, { water: 1 })],
      { water: 1, tea: 1 },
      7,
    ],
    "hundredths add up exactly": [[act("drip", 0.1, { cup: add(0.07) })], { cup: 0.7 }, 1],
    "a strict comparison takes one more": [[act("lap", 1, { km: add(5) })], { km: { ">": 20 } }, 5],
    "an exclusion is stepped over": [[act("up", 1, { n: add(1) })], { n: { ">": 1, "!=": 2 } }, 3],
    "free actions may form a cycle": [
      [act("open", 0, { door: 1 }), act("shut", 0, { door: 0 })].concat(
        act("pass", 3, { out: 1 }, { door: 1 }),
      ),
      { out: 1, door: 0 },
      3,
    ],
    "a free action may go on for ever": [
      [
        act("dig", 0, { ore: add(1) }),
        act("smelt", 2, { ore: add(-3), bars: add(1) }, { ore: { ">=": 3 } }),
      ],
      { bars: 40 },
      80,
    ],
    "what is beside the point is left alone": [
      [...idle, act("win", 99, { won: 1 })],
      { won: 1 },
      99,
    ],
    "an action repeats thousands of times": [[act("tap", 1, { n: add(1) })], { n: 20000 }, 20000],
    "the largest numbers fit": [[act("leap", 1e9, { n: add(-2.5e11) })], { n: -1e12 }, 4e9],
  };
  for (const [name, [actions, goal, cost]] of Object.entries(cases)) {
    test(name, () => cheapest({ actions, goal }, cost));
  }

  test("thirds make a whole, and an effectiveness may have any number of decimals", async () => {
    const step = { name: "step", effects: { n: add(1) } };
    await cheapest({ actions: [{ ...step, effectiveness: 3 }], goal: { n: 3 } }, 1);
    await cheapest({ actions: [{ ...step, effectiveness: 1 / 3 }], goal: { n: 3 } }, 9);
  });

  test("a variable may be set to hundreds of values", async () => {
    const actions = upTo(300).map((n) => act(`go ${n}`, 1, { room: n + 1 }, { room: n }));
    await cheapest({ actions, goal: { room: 300 } }, 300);
  });

  test("a goal that holds needs no steps", async () => {
    const found = await plan({ state: { dry: true }, goal: { dry: 1, wet: 0 } });
    assert.deepEqual([found.status, found.cost, found.steps], ["satisfied", 0, []]);
  });

  const earn = act("earn", 1, { gold: add(2) });
  const spend = act("spend", 1, { gold: add(-2) });
  const rich = { gold: { ">=": 6 } };
  const hopeless = {
    "nothing leads to it": [[earn, act("buy", 1, { hat: 1 }, { shop: 1, ...rich })], { hat: 1 }],
    "the counter only moves away": [[earn], { gold: { "<": 0 } }],
    "every sum steps over it": [[earn, spend], { gold: 7 }],
    "no mix of sums makes it": [[act("a", 1, { n: add(3) }), act("b", 1, { n: add(5) })], { n: 7 }],
    "a precondition stops the counter": [
      [{ ...earn, preconditions: { gold: { "<": 3 } } }, spend],
      rich,
    ],
    "its own conditions disagree": [[earn, spend], { gold: { ">": 4, "<": 2 } }],
    "its parts undo each other beside an endless counter": [
      [earn, spend, act("a", 1, { a: 1, b: 0 }, rich), act("b", 1, { a: 0, b: 1 }, rich)],
      { a: 1, b: 1 },
    ],
    "the one windfall is too small": [
      [act("inherit", 1, { gold: add(4), heir: 1 }, { heir: 0 }), spend],
      rich,
    ],
  };
  for (const [name, [actions, goal]] of Object.entries(hopeless)) {
    test(`a goal is unreachable when ${name}`, async () => {
      const outcome = await plan({ actions, goal, budget: { ...AMPLE, expansions: 5000 } });
      assert.deepEqual([outcome.status, outcome.cost, outcome.steps], ["unreachable", null, []]);
    });
  }

  test("sums that would overflow end the search, and prove nothing", async () => {
    const actions = [
      act("up", 1, { n: add(1e12), steps: add(1) }),
      act("down", 1, { n: add(-1e12) }, { steps: 9 }),
    ];
    const outcome = await plan({ actions, goal: { n: { "<": 0 } } });
    assert.deepEqual([outcome.status, outcome.limit], ["budget_exceeded", "size"]);
  });

  test("the highest goal that is active, unmet and reachable wins, and the rest say why", async () => {
    const goal = (name, priority, conditions, when) => ({ name, priority, conditions, when });
    const found = await plan({
      state: { coins: 2.5, safe: true },
      actions: [
        act("sail", 1, { abroad: 1 }, { ticket: 1 }),
        act("book", 1, { ticket: 1 }, { coins: { ">=": 10 } }),
        act("nap", 5, { rested: 1 }),
        act("snack", 1, { fed: 1 }),
      ],
      goals: [
        goal("eat", 1, { fed: 1 }),
        goal("travel", 8, { abroad: 1 }),
        goal("rest", 2, { rested: 1 }),
        goal("hide", 9, { safe: 1 }),
        goal("feast", 7, { fed: 1 }, { coins: { ">": 3 } }),
      ],
    });
    assert.deepEqual([found.status, found.goal, names(found)], ["found", "rest", ["nap"]]);
    assert.deepEqual(
      found.goals.map(({ name, verdict }) => `${name} ${verdict}`),
      ["hide satisfied", "travel unreachable", "feast inactive", "rest chosen", "eat not_tried"],
    );
    assert.equal(found.goals[1].reason, "No action can meet coins >= 10, which book needs.");
    assert.equal(found.goals[2].reason, "It is taken up only when coins > 3.");
    assert.deepEqual(found.goals[1].blockers.map(Object.values), [
      ["abroad", "abroad == 1", 0, null, "blocked"],
      ["ticket", "ticket == 1", 0, "sail", "blocked"],
      ["coins", "coins >= 10", 2.5, "book", "no_action"],
    ]);
  });

  for (const [name, { request, cost }] of Object.entries({
    porter: porter(8),
    towers: towers(7),
    patrol: patrol(4),
    fort: fort(300),
    hamlet: hamlet(5),
  })) {
    test(`the ${name} problem gets its known cost`, () => cheapest(request, cost));
  }

  test("gathering for what will be spent takes no search to speak of", async () => {
    const { request, cost } = hamlet(20);
    const found = await plan({
      ...request,
      explain: false,
      budget: { ...AMPLE, expansions: 4 * cost },
    });
    assert.deepEqual([found.status, found.optimal, found.cost], ["found", true, cost]);
  });

  test("a factor buys a shorter search, and the plan stays within it", async () => {
    const { request } = couriers(5, 7);
    const best = await plan(request);
    const quick = await plan({ ...request, factor: 2 });
    checkPlan(request, quick);
    assert.deepEqual([best.optimal, quick.status], [true, "found"]);
    assert.ok(quick.least_cost <= best.cost && quick.cost <= 2 * best.cost);
    assert.equal(quick.optimal, quick.least_cost === quick.cost);
    assert.ok(quick.expanded * 4 < best.expanded);
  });

  test("a spent budget gives the best plan so far, the same each time", async () => {
    const { request, cost } = porter(20);
    const ask = () => plan({ ...request, budget: { ...AMPLE, expansions: 10000 } });
    const [first, second] = [await ask(), await ask()];
    assert.deepEqual(
      [first.status, first.limit, first.optimal, first.expanded],
      ["budget_exceeded", "expansions", false, 10000],
    );
    checkPlan(request, first);
    assert.ok(first.least_cost <= cost && cost <= first.cost);
    assert.deepEqual(first.steps, second.steps);
  });

  test("time runs out too, and a lower goal's plan is offered meanwhile", async () => {
    const { state, actions, goal } = tiles(4, 0).request;
    const swapped = { ...state, "1 at 1": 0, "2 at 2": 0, "1 at 2": 1, "2 at 1": 1 };
    const request = { state: swapped, actions, budget: { seconds: 0.05 } };
    const outcome = await plan({ ...request, goal });
    assert.deepEqual([outcome.status, outcome.limit], ["budget_exceeded", "seconds"]);
    assert.deepEqual([outcome.optimal, outcome.cost], [false, null]);

    const fallback = await plan({
      actions: [act("tap", 1, { n: add(1) })],
      goals: [1e9, 2].map((n) => ({ name: `${n}`, conditions: { n } })),
      budget: { seconds: 0.01 },
    });
    assert.deepEqual([fallback.status, fallback.goal, fallback.cost], ["budget_exceeded", "2", 2]);
    assert.deepEqual([fallback.optimal, fallback.goals[0].verdict], [false, "undecided"]);
  });

  test("each limit of a domain works at its value and is refused past it", async () => {
    const name = (n) => `${n} `.padEnd(255, "x");
    const actions = upTo(4096).map((n) => {
      const from = n % 1023;
      return act(name(n), 1 + Math.floor(n / 1023), { [name(from + 1)]: 1 }, { [name(from)]: 1 });
    });
    const request = { state: { [name(0)]: 1 }, actions, goal: { [name(1023)]: 1 } };
    const found = await cheapest(request, 1023);
    assert.ok(found.steps[0].state && !found.steps.at(-1).state);

    const refused = (change) => ai.post("/v1/plans", { ...request, ...change });
    assertProblem(await refused({ goal: { extra: 1 } }), 422, {
      pointer: "/goal/extra",
      detail: /1024 variables/,
    });
    assertProblem(await refused({ actions: [...actions, actions[0]] }), 422, { detail: /4096/ });
    assertProblem(await refused({ goal: { [`${name(1)}x`]: 1 } }), 422, { detail: /255/ });
  });

  test("a bad request points at its fault", async () => {
    const one = (fields) => ({ actions: [{ name: "a", ...fields }] });
    for (const [change, pointer, detail] of [
      [{ goal: null }, "/goal", /nothing to plan for/],
      [{ goals: [{ conditions: {} }] }, "/goals", /not both/],
      [{ goal: { x: { "=>": 1 } } }, "/goal/x/=>", /Unknown comparison/],
      [{ goal: { x: {} } }, "/goal/x", /at least one/],
      [{ state: { "a/b": "yes" } }, "/state/a~1b", /a number, true or false/],
      [{ state: { x: 1e13 } }, "/state/x", /at most/],
      [{ ranges: { x: [3, 1] } }, "/ranges/x", /first number is the larger/],
      [one({ cost: -1 }), "/actions/0/cost", /at least 0/],
      [one({ effectiveness: 0 }), "/actions/0/effectiveness", /above 0/],
      [one({ cost: 1e9, effectiveness: 0.5 }), "/actions/0/effectiveness", /divided/],
      [one({ effects: { x: add(1e-9) } }), "/actions/0/effects/x/add", /six decimals/],
      [one({ precondition: {} }), "/actions/0/precondition", /"preconditions"/],
      [{ budget: { seconds: 30.5 } }, "/budget/seconds", /at most 30 \(--max-plan-seconds/],
      [{ factor: 0.5 }, "/factor", /at least 1/],
      [{ domain: "camp", ...one({}) }, "/actions", /its own actions/],
      [{ domain: "camq" }, "/domain", /"camp"/],
      [{ domain: "camp", goal: { log: 1 } }, "/goal/log", /"logs"/],
      [{ domain: "camp", state: { hungry: 1 } }, "/state/hungry", /"hunger"/],
    ]) {
      const reply = await ai.post("/v1/plans", { goal: { x: 1 }, ...change });
      assertProblem(reply, 422, { pointer, detail });
    }
  });

  test("a batch gives each agent what it would get alone", async () => {
    const agents = upTo(120).map((n) => ({
      state: { hunger: n % 11, logs: n % 4, wolf_near: n % 3 === 0 },
      ...(n % 5 === 0 && { goal: { logs: 6 } }),
    }));
    const body = { domain: "camp", state: { has_axe: true }, agents, budget: AMPLE };
    const { plans } = (await ai.post("/v1/plans/batch", body, { status: 200 })).body;
    assert.equal(plans.length, agents.length);
    for (const [index, agent] of agents.entries()) {
      const state = { has_axe: true, ...agent.state };
      const alone = await plan({ domain: "camp", ...agent, state, explain: false });
      assert.deepEqual({ ...plans[index], search_seconds: 0 }, { ...alone, search_seconds: 0 });
    }
  });

  test("a batch finishes its longer searches, and a hopeless one spoils no other", async () => {
    const batch = async (body) => (await ai.post("/v1/plans/batch", body, { status: 200 })).body;
    const { request, cost } = porter(8);
    const { plans } = await batch({ ...request, agents: [{}, {}, {}], budget: AMPLE });
    assert.deepEqual(new Set(plans.map((each) => each.optimal && each.cost)), new Set([cost]));

    const agents = [{}, {}, {}, { goal: { "at far": true } }];
    const mixed = await batch({ ...porter(30).request, agents, budget: { seconds: 0.05 } });
    const statuses = mixed.plans.map((each) => each.limit ?? each.status);
    assert.deepEqual(statuses, ["seconds", "seconds", "seconds", "found"]);
    assert.deepEqual(await batch({ domain: "camp", agents: [] }), { plans: [] });
  });

  test("a batch takes 10,000 agents, and points at a bad one", async () => {
    const send = (agents) =>
      ai.post("/v1/plans/batch", { domain: "heist", agents }, { unchecked: true });
    const agents = upTo(10000).map(() => ({}));
    assert.equal((await send(agents)).body.plans.at(-1).goal, "steal_jewel");
    assertProblem(await send([...agents, {}]), 422, { pointer: "/agents" });
    assertProblem(await send([{}, { goal: { coin: 1 } }]), 422, { pointer: "/agents/1/goal/coin" });
  });
});
