/** The rules that the sandbox begins with. */

import type { Rules } from "./model";

export const FIRST_RULES: Rules = {
  seed: 1,
  switch_margin: 3,
  action_tokens: { heavy: { count: 1, seconds: 3, gap_seconds: 4 } },
  types: {
    grunt: {
      tokens: 1,
      priority: 1,
      release_damage: 20,
      recover_seconds: 3,
      attacks: [
        { name: "slash", range: [0, 3], cooldown: 1.6, seconds: 0.6, weight: 3 },
        { name: "kick", range: [0, 3], cooldown: 3, seconds: 0.6 },
      ],
    },
    archer: {
      tokens: 1,
      priority: 2,
      release_damage: 20,
      recover_seconds: 4,
      attacks: [
        { name: "arrow", range: [2.5, 5], cooldown: 2.2, seconds: 0.8 },
        { name: "volley", range: [2.5, 5], cooldown: 9, priority: 1, action_token: "heavy" },
      ],
    },
    brute: {
      tokens: 2,
      priority: 3,
      release_damage: 40,
      recover_seconds: 6,
      taunt_chance: 0.6,
      attacks: [
        { name: "punch", range: [0, 3.4], cooldown: 2, seconds: 0.8 },
        { name: "slam", range: [0, 3.4], cooldown: 6, priority: 1, action_token: "heavy" },
      ],
    },
  },
};
