/** A flock's documents, and the frames of its stream. */

import type { AiSchema, StreamSchema } from "../api/types";
import type { Snapshot } from "../stream/decoder";

type Filled<T> = {
  [Key in keyof T]-?: T[Key] extends object | undefined ? Filled<T[Key]> : T[Key];
};

/** A reply's tuning has every field. */
export type Flock = Omit<AiSchema<"Flock">, "tuning"> & { tuning: Filled<AiSchema<"FlockTuning">> };
export type Creature = AiSchema<"Creature">;
export type Input = AiSchema<"FlockInput">;
export type FoodKind = NonNullable<Input["food"]>;

export type CensusRow = Required<StreamSchema<"FlockCensusRow">>;
export type PlayerRow = Required<StreamSchema<"FlockPlayerRow">>;
export type CreatureRow = Required<StreamSchema<"CreatureRow">>;
export type FoodRow = Required<StreamSchema<"FoodRow">>;

export interface FlockFrame {
  tick: number;
  census: CensusRow;
  player: PlayerRow;
  creatures: Map<number, CreatureRow>;
  foods: readonly FoodRow[];
}

export function frameOf({ tick, tables }: Snapshot): FlockFrame {
  const creatures = tables.creatures as readonly CreatureRow[];
  return {
    tick,
    census: tables.census[0] as CensusRow,
    player: tables.player[0] as PlayerRow,
    creatures: new Map(creatures.map((row) => [row.id, row])),
    foods: tables.foods as readonly FoodRow[],
  };
}

export type Regard = "foe" | "stranger" | "friend";

/** What the player is to a creature. */
export function regardOf(friendship: number, { tuning }: Flock): Regard {
  if (friendship < tuning.friendship.foe_below) {
    return "foe";
  }
  return friendship >= tuning.friendship.friend_from ? "friend" : "stranger";
}

/** The creature that is nearest to a point, if one is within reach of it. */
export function nearestCreature(frame: FlockFrame, to: { x: number; y: number }, reach = Infinity) {
  let nearest: number | undefined;
  let least = reach;
  for (const { id, x, y } of frame.creatures.values()) {
    const distance = Math.hypot(x - to.x, y - to.y);
    if (distance < least) {
      nearest = id;
      least = distance;
    }
  }
  return nearest;
}
