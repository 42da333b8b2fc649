// Planning problems of any size, as `{ request, cost }`. The cost is that of the cheapest plan,
// where a formula gives it. `checkPlan` plays a reply by the documented rules.

import assert from "node:assert/strict";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const all = (facts, value) => Object.fromEntries(facts.map((fact) => [fact, value]));
const pairs = (items) => items.flatMap((a) => items.filter((b) => b !== a).map((b) => [a, b]));

function action(name, needs, removes, adds, cost = 1) {
  const effects = { ...all(removes, false), ...all(adds, true) };
  return { name, cost, preconditions: all(needs, true), effects };
}

const consume = (name, needs, adds, cost) => action(name, needs, needs, adds, cost);

function problem(start, actions, goal, cost) {
  return { request: { state: all(start, true), actions, goal: all(goal, true) }, cost };
}

function seeded(seed) {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** A porter with two hands carries an even number of crates across a yard. */
export function porter(crates) {
  const sides = ["near", "far"];
  const actions = pairs(sides).map(([a, b]) => consume(`walk ${b}`, [`at ${a}`], [`at ${b}`]));
  for (const crate of upTo(crates)) {
    for (const side of sides) {
      for (const hand of ["left", "right"]) {
        const [lying, held] = [[`${crate} ${side}`, `${hand} free`], [`${crate} in ${hand}`]];
        actions.push(
          action(`lift ${crate} ${side} ${hand}`, [`at ${side}`, ...lying], lying, held),
          action(`drop ${crate} ${side} ${hand}`, [`at ${side}`, ...held], held, lying),
        );
      }
    }
  }
  const on = (side) => upTo(crates).map((crate) => `${crate} ${side}`);
  const start = ["at near", "left free", "right free", ...on("near")];
  return problem(start, actions, on("far"), 3 * crates - 1);
}

/** The towers of Hanoi, with a number for the peg of each disc. */
export function towers(discs) {
  const names = upTo(discs).map((disc) => `disc ${disc}`);
  const actions = names.flatMap((name, disc) =>
    pairs([0, 1, 2]).map(([from, to]) => ({
      name: `${name} from ${from} to ${to}`,
      preconditions: { ...all(names.slice(0, disc), 3 - from - to), [name]: from },
      effects: { [name]: to },
    })),
  );
  return { request: { actions, goal: all(names, 2) }, cost: 2 ** discs - 1 };
}

function neighbors(side) {
  const distance = (a, b) =>
    Math.abs((a % side) - (b % side)) + Math.abs(Math.floor(a / side) - Math.floor(b / side));
  return pairs(upTo(side * side)).filter(([a, b]) => distance(a, b) === 1);
}

/** A guard sees every cell of a square, starting in a corner. */
export function patrol(side) {
  const actions = neighbors(side).map(([a, b]) =>
    consume(`step ${a} ${b}`, [`at ${a}`], [`at ${b}`, `seen ${b}`]),
  );
  const seen = upTo(side * side).map((cell) => `seen ${cell}`);
  return problem(["at 0", "seen 0"], actions, seen, side * side - 1);
}

/** A sliding puzzle, scrambled by that many moves. */
export function tiles(side, moves, seed = 1) {
  const random = seeded(seed);
  const edges = neighbors(side);
  const board = upTo(side * side);
  const facts = () => board.map((tile, cell) => `${tile} at ${cell}`);
  const goal = facts();
  for (const _ of upTo(moves)) {
    const ways = edges.filter(([from]) => board[from] === 0);
    const [a, b] = ways[random(ways.length)];
    [board[a], board[b]] = [board[b], board[a]];
  }
  const slide = (tile, a, b) =>
    consume(
      `${tile} ${a} ${b}`,
      [`${tile} at ${a}`, `0 at ${b}`],
      [`${tile} at ${b}`, `0 at ${a}`],
    );
  const actions = upTo(side * side - 1).flatMap((n) => edges.map(([a, b]) => slide(n + 1, a, b)));
  return problem(facts(), actions, goal);
}

/** Two vans take parcels between towns, over roads of uneven cost. */
export function couriers(towns, parcels, seed = 1) {
  const random = seeded(seed);
  const actions = [];
  for (const van of ["red", "blue"]) {
    for (const [a, b] of pairs(upTo(towns))) {
      const cost = 2 + Math.abs(a - b);
      actions.push(consume(`${van} ${a} ${b}`, [`${van} at ${a}`], [`${van} at ${b}`], cost));
    }
    for (const parcel of upTo(parcels)) {
      for (const town of upTo(towns)) {
        const [here, lying, held] = [
          `${van} at ${town}`,
          `${parcel} at ${town}`,
          `${parcel} ${van}`,
        ];
        actions.push(
          action(`load ${lying} ${van}`, [here, lying], [lying], [held]),
          action(`unload ${lying} ${van}`, [here, held], [held], [lying]),
        );
      }
    }
  }
  const scatter = () => upTo(parcels).map((parcel) => `${parcel} at ${random(towns)}`);
  return problem(["red at 0", `blue at ${towns - 1}`, ...scatter()], actions, scatter());
}

/** A fort takes that even amount each of wood, stone and gold, none of which has a range. */
export function fort(amount) {
  const goods = ["wood", "stone", "gold"];
  const actions = goods.flatMap((good) => [
    { name: `scrounge ${good}`, cost: 3, effects: { [good]: { add: 1 } } },
    { name: `mine ${good}`, preconditions: { pick: true }, effects: { [good]: { add: 2 } } },
  ]);
  actions.push(
    { name: "forge pick", cost: 4, effects: { pick: true } },
    {
      name: "build",
      preconditions: all(goods, { ">=": amount }),
      effects: { ...all(goods, { add: -amount }), fort: true },
    },
  );
  return { request: { actions, goal: { fort: true } }, cost: 5 + (3 * amount) / 2 };
}

/** Houses and one hall, which spend what is gathered one at a time. Two logs make three planks. */
export function hamlet(houses) {
  const spending = (goods, gives) => {
    const each = (make) =>
      Object.fromEntries(Object.entries(goods).map(([good, amount]) => [good, make(amount)]));
    return {
      preconditions: each((amount) => ({ ">=": amount })),
      effects: { ...each((amount) => ({ add: -amount })), ...gives },
    };
  };
  const actions = [
    ...["gold", "logs", "stone"].map((good) => ({
      name: `gather ${good}`,
      effects: { [good]: { add: 1 } },
    })),
    { name: "saw", ...spending({ logs: 2 }, { planks: { add: 3 } }) },
    {
      name: "house",
      ...spending({ gold: 20, logs: 5, planks: 31, stone: 20 }, { houses: { add: 1 } }),
    },
    { name: "hall", ...spending({ gold: 50, stone: 70 }, { hall: true }) },
  ];
  return {
    request: { actions, goal: { hall: true, houses: { ">=": houses }, gold: { ">=": 10 } } },
    cost: 46 * houses + 3 * Math.ceil((31 * houses) / 3) + 131,
  };
}

const millionths = (value) => Math.round(Number(value ?? 0) * 1e6);

function holds(conditions, state) {
  return Object.entries(conditions ?? {}).every(([name, test]) =>
    Object.entries(typeof test === "object" ? test : { "==": test }).every(([relation, value]) => {
      const sign = Math.sign((state.get(name) ?? 0) - millionths(value));
      return relation === "!=" ? sign !== 0 : relation.includes("<=>"[sign + 1]);
    }),
  );
}

/** Asserts that each step can be taken, that they reach the goal, and that they cost as stated. */
export function checkPlan(request, plan) {
  const state = new Map(Object.entries(request.state ?? {}).map(([k, v]) => [k, millionths(v)]));
  const actions = new Map(request.actions.map((each) => [each.name, each]));
  let cost = 0;
  for (const step of plan.steps) {
    const taken = actions.get(step.action);
    assert.ok(holds(taken.preconditions, state), `${step.action} cannot be taken`);
    for (const [name, effect] of Object.entries(taken.effects ?? {})) {
      const [low, high] = request.ranges?.[name]?.map(millionths) ?? [-Infinity, Infinity];
      const adds = typeof effect === "object";
      const value = adds ? (state.get(name) ?? 0) + millionths(effect.add) : millionths(effect);
      state.set(name, Math.min(Math.max(value, low), high));
    }
    cost += (taken.cost ?? 1) / (taken.effectiveness ?? 1);
  }
  assert.ok(holds(request.goal, state), "The steps do not reach the goal");
  assert.ok(Math.abs(cost - plan.cost) <= 1e-9 * (1 + cost), `${cost} is not ${plan.cost}`);
}
