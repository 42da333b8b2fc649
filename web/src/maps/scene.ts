/** Who stands where on a map, and the questions that the page asks about them. */

import type { AiSchema } from "../api/types";

export type GameMap = AiSchema<"Map">;
export type Factor = AiSchema<"Factor">;
export type QueryResult = AiSchema<"PositionQueryResult">;
export type Point = number[];

export const ACTORS = ["agent", "enemy", "friend"] as const;
export type Actor = (typeof ACTORS)[number];
export type Scene = Record<Actor, Point>;

export const SHAPES = ["grid", "ring", "cone"] as const;
export type Shape = (typeof SHAPES)[number];

export function openingScene({ size: [width, height] }: GameMap): Scene {
  return {
    agent: [-0.13 * width, 0.12 * height],
    enemy: [0.2 * width, -0.05 * height],
    friend: [-0.3 * width, -0.2 * height],
  };
}

interface Situation {
  scene: Scene;
  /** A length that suits the map. */
  reach: number;
  /** The faction on whose ground the agent stands. */
  faction?: string | null;
  lastChoice?: Point;
}

const toEnemy = ({ agent, enemy }: Scene) => [enemy[0] - agent[0] || 1e-3, enemy[1] - agent[1]];

/** How the page applies each factor, and the weight that it starts with. */
export const WISHES: {
  type: string;
  label: string;
  weight: number;
  settings(situation: Situation): Partial<Factor>;
}[] = [
  {
    type: "cover",
    label: "Cover from the enemy",
    weight: 3,
    settings: ({ scene }) => ({ points: [scene.enemy] }),
  },
  { type: "path_length", label: "A short walk", weight: 1, settings: () => ({}) },
  {
    type: "line_of_sight",
    label: "Sight of the enemy",
    weight: 0,
    settings: ({ scene }) => ({ points: [scene.enemy] }),
  },
  {
    type: "distance",
    label: "Far from the enemy",
    weight: 0,
    settings: ({ scene }) => ({ points: [scene.enemy], prefer: "high" }),
  },
  {
    type: "direction",
    label: "Toward the enemy",
    weight: 0,
    settings: ({ scene }) => ({ direction: toEnemy(scene) }),
  },
  {
    type: "friend_proximity",
    label: "Near the friend",
    weight: 1,
    settings: ({ scene, reach }) => ({ points: [scene.friend], radius: reach }),
  },
  {
    type: "zone",
    label: "On home ground",
    weight: 0,
    settings: ({ faction }) => ({ zones: faction ? [faction] : [] }),
  },
  {
    type: "hysteresis",
    label: "The last choice",
    weight: 0,
    settings: ({ lastChoice, reach }) => ({
      points: lastChoice ? [lastChoice] : [],
      radius: reach / 10,
    }),
  },
];

export function buildQuery(
  map: GameMap,
  shape: Shape,
  weights: number[],
  known: Omit<Situation, "reach">,
): AiSchema<"PositionQuery"> {
  const reach = Math.max(...map.size) / 4.5;
  const direction = toEnemy(known.scene);
  return {
    map: map.id,
    agent: known.scene.agent,
    generator: {
      type: shape,
      radius: reach,
      spacing: reach / 9,
      rings: 8,
      spokes: shape === "cone" ? 13 : 32,
      direction,
      arc: 110,
    },
    factors: WISHES.map(({ type, settings }, index) => ({
      type,
      weight: weights[index],
      ...settings({ ...known, reach }),
    })).filter((factor) => factor.weight > 0),
    show_all: true,
  };
}

/** A ruined keep, to try things on. */
export const SAMPLE_MAP: AiSchema<"MapRequest"> = {
  name: "Ruined keep",
  size: [60, 40],
  factions: ["wolves", "bandits", "guards"],
  zones_per_faction: 2,
  obstacles: [
    { position: [0, -7], size: [1.5, 12] },
    { position: [0, 9], size: [1.5, 9] },
    { position: [7, -13], size: [15, 1.5] },
    { position: [-14, -2], size: [8, 1.5], angle: 25 },
    { position: [-12, 12], size: [3, 3], angle: 40 },
    { position: [13, 6], radius: 2.5 },
    { position: [-22, -12], radius: 3 },
    { position: [-23, 8], radius: 1.8 },
    { position: [22, -4], size: [1.5, 10], angle: -20 },
    {
      position: [20, 14],
      points: [
        [-4, 2],
        [0, -2.5],
        [4, 2],
      ],
    },
  ],
};
