/** The kit's slots as the player should see them: used at the press, and not a round trip later. */

import type { Kit } from "../match/model";
import { TICKS_PER_SECOND } from "../stream/moment";
import type { Controls, OwnState } from "../stream/play";
import {
  angleToVector,
  dot,
  FULL_TURN,
  f,
  limit,
  normalize,
  scale,
  type Vec2,
} from "./motion/vec2";
import type { Step } from "./prediction";

export const AIM_STEPS = 65536;

type Ability = NonNullable<Kit["abilities"]>[string];

export interface Slot {
  name: string;
  ability: Ability;
  /** Ticks. */
  cooldown: number;
  /** The number of the first input that can use it again. */
  readyAt: number;
  /** The number of the input that is taken to have used it last. */
  usedAt: number;
  /** Something other than its cooldown forbids it. */
  isBarred: boolean;
}

/** Only a dash that starts at once and unassisted is foreseen. The service tells of the others. */
function dashOf(ability: Ability, aim: number, move: Vec2): Step["dash"] {
  const action = ability.actions?.findLast(({ type }) => type === "dash");
  if (action?.type !== "dash" || ability.cast_seconds || ability.assist) {
    return undefined;
  }
  const heading = normalize(limit(move, 1));
  const isAimed = action.along === "aim" || dot(heading, heading) === 0;
  const direction = isAimed ? angleToVector(f((aim / AIM_STEPS) * FULL_TURN)) : heading;
  return {
    dashVelocity: scale(direction, f(action.speed ?? 0)),
    dashTicks: Math.round((action.seconds ?? 0) * TICKS_PER_SECOND),
  };
}

export class Abilities {
  readonly slots: readonly Slot[];

  constructor(kit: Kit | undefined) {
    this.slots = (kit?.slots ?? []).map((name) => ({
      name,
      ability: kit?.abilities?.[name] ?? {},
      cooldown: 0,
      readyAt: 0,
      usedAt: -Infinity,
      isBarred: true,
    }));
  }

  /** Uses the slots that input `number` presses, and gives the dash that should follow. */
  press({ buttons, performs, aim }: Controls, number: number, move: Vec2): Step["dash"] {
    let dash: Step["dash"];
    for (const [index, slot] of this.slots.entries()) {
      if ((buttons >> index) & 1 && !performs && !slot.isBarred && number >= slot.readyAt) {
        slot.usedAt = number;
        slot.readyAt = number + Math.max(slot.cooldown, 1);
        dash = dashOf(slot.ability, aim, move) ?? dash;
      }
    }
    return dash;
  }

  /** Takes the service's word, as of input `applied`, but for a use that it has yet to see. */
  reconcile(told: OwnState["slots"], applied: number): void {
    for (const [index, slot] of this.slots.entries()) {
      const { cooldown = 0, cooldownLeft = 0, usable = false } = told[index] ?? {};
      slot.cooldown = cooldown;
      slot.isBarred = !usable && cooldownLeft === 0;
      slot.readyAt = slot.usedAt > applied ? slot.readyAt : applied + cooldownLeft;
    }
  }
}
