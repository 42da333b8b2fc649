// One round of each type, with its outcome worked out from the rules. Red is p1 and p3, and Blue is
// p2 and p4. `events` follow round_start, and are given its directives. `result` is the ranks, the
// time played and the ending, and `best` is the winner's score.

import { clock, kill } from "./reports.mjs";

const act = (at, type, player, marker) => ({ at, type, player, marker });
const score = (at, rest) => ({ at, type: "score", ...rest });

export const SCRIPTS = {
  free_for_all: {
    round: { seconds: 30 },
    events: () => [kill(1, "p4", "p1"), kill(2, "p4", "p2"), kill(3, "p1", "p2"), clock(30)],
    result: ["p4 1, p1 2, p3 3, p2 4", 30, "timeout"],
    best: { kills: 2, deaths: 0 },
    directives: [],
  },
  team_deathmatch: {
    round: { settings: { target_kills: 2 } },
    events: () => [
      kill(1, "p2", "p1"),
      kill(2, "p1", "p3"),
      kill(3, undefined, "p2"),
      kill(4, "p4", "p3"),
    ],
    result: ["Blue 1, Red 2", 4, "objective"],
    best: { kills: 2 },
    directives: [],
  },
  last_team_standing: {
    round: { settings: { lives: 1 } },
    events: () => [kill(1, "p2", "p1"), kill(2, "p3", "p2"), kill(3, "p3", "p4")],
    result: ["Red 1, Blue 2", 3, "objective"],
    best: { kills: 2, lives: 1 },
    directives: ["eliminated", "eliminated", "eliminated"],
  },
  domination: {
    round: { seconds: 20, markers: 2, settings: { capture_seconds: 2 } },
    events: () => [
      act(1, "enter", "p1", 0),
      act(4, "exit", "p1", 0),
      act(5, "enter", "p2", 0),
      clock(20),
    ],
    result: ["Blue 1, Red 2", 20, "timeout"],
    best: { points: 13, captures: 1 },
    directives: ["captured", "captured"],
  },
  glitter_pig: {
    round: { settings: { target_seconds: 10 } },
    events: () => [act(1, "pickup", "p1"), kill(5, "p2", "p1"), act(6, "pickup", "p2"), clock(30)],
    result: ["Blue 1, Red 2", 16, "objective"],
    best: { seconds_held: 10 },
    directives: ["pig_taken", "pig_dropped", "pig_taken"],
  },
  push: {
    round: { settings: { target_presses: 2, rest_seconds: 5 } },
    events: () => [act(1, "press", "p1"), act(2, "press", "p3", 1), act(8, "press", "p3")],
    result: ["Red 1, Blue 2", 8, "objective"],
    best: { presses: 2, seconds: 8 },
    directives: ["pressed", "button_ready", "pressed"],
  },
  red_light_green_light: {
    round: { seconds: 10, settings: { variation: 0 } },
    events: () => [kill(5, "p2", "p1"), kill(6, "p1", "p2"), clock(10)],
    result: ["Blue 1, Red 2", 10, "timeout"],
    best: { kills: 1, seconds: 5 },
    directives: ["green_light", "red_light", "green_light"],
  },
  boss_fight: {
    round: {},
    events: ([{ player: giant }]) => {
      const hunter = giant === "p1" ? "p2" : "p1";
      return [kill(2, giant, hunter), kill(9, hunter, giant)];
    },
    result: ["Hunters 1, Giant 2", 9, "objective"],
    best: { kills: 1, prevails: true },
    directives: ["giant", "giant_fell"],
  },
  tug_of_war: {
    round: {},
    events: () => [
      act(1, "dance", "p2"),
      act(3, "dance_end", "p2"),
      act(4, "dance", "p1"),
      clock(60),
    ],
    result: ["Red 1, Blue 2", 16, "objective"],
    best: { score: 20 },
    directives: [],
  },
  race: {
    round: { markers: 2, settings: { laps: 1 } },
    events: () => [
      act(1, "checkpoint", "p1", 0),
      act(2, "checkpoint", "p2"),
      act(3, "checkpoint", "p2"),
      act(4, "checkpoint", "p1", 1),
    ],
    result: ["Blue 1, Red 2", 4, "objective"],
    best: { checkpoints: 2, seconds: 3 },
    directives: ["finished", "finished"],
  },
  custom: {
    round: {
      label: "Flags",
      threshold: 3,
      order: [{ key: "flags" }, { key: "fouls", best: "low" }],
    },
    events: () => [
      score(1, { player: "p1" }),
      score(2, { team: "Blue", add: 2 }),
      score(3, { player: "p2", key: "fouls", set: 4 }),
      score(4, { player: "p4" }),
    ],
    result: ["Blue 1, Red 2", 4, "objective"],
    best: { flags: 3, fouls: 4 },
    directives: [],
  },
};
