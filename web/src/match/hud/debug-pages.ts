/** The lines of the debug panel's pages, from the service's inspection or from a frame alone. */

import { formatPoints } from "../../format";
import { TICKS_PER_SECOND } from "../../stream/moment";
import type { Cast } from "../cast";
import { byId, type MatchFrame, shareLeft } from "../frames";
import type { Inspection } from "../model";
import type { View } from "../view-state";

export interface DebugLine {
  name: string;
  value: string;
  notes?: string[];
  /** For a bar, from 0 to 1. */
  share?: number;
}

export type DebugPages = Record<View["debugPage"], DebugLine[]>;

const OPERATORS = { add: "+", multiply: "×", override: "=" };
const STATES = ["alive", "dashing", "invulnerable", "stunned", "performing"] as const;

function timeLeft(seconds: number | null): string {
  return seconds === null ? "endless" : `${Math.max(seconds, 0).toFixed(1)} s`;
}

function stacked(name: string, stacks: number): string {
  return stacks > 1 ? `${name} ×${stacks}` : name;
}

function attributeLine(attribute: Inspection["attributes"][number]): DebugLine {
  const { name, base, current, scale, modifiers } = attribute;
  const notes = modifiers.map(
    ({ op, value, effect }) => `${OPERATORS[op]} ${formatPoints(value)} from ${effect}`,
  );
  if (scale !== 1) {
    notes.push(`× ${formatPoints(scale)} from the round`);
  }
  const explained = notes.length > 0 ? [`base ${formatPoints(base)}`, ...notes] : [];
  return { name, value: formatPoints(current), notes: explained };
}

function abilityLine(ability: Inspection["abilities"][number]): DebugLine {
  const { name, slot, casting, running, cooldown, cooldown_left: left, refusal } = ability;
  const waiting = left > 0 ? timeLeft(left) : (refusal ?? "ready");
  return {
    name: slot === null ? name : `${slot + 1} · ${name}`,
    value: casting ? "casting" : running ? "running" : waiting,
    share: cooldown > 0 ? 1 - left / cooldown : 1,
  };
}

export function inspectedPages(inspection: Inspection, cast: Cast): DebugPages {
  const { attributes, tags, effects, abilities, level, experience } = inspection;
  return {
    Attributes: [
      ...attributes.map(attributeLine),
      { name: "level", value: `${level} (${formatPoints(experience)} xp)` },
    ],
    Tags: tags.map(({ name, count }) => ({ name, value: `×${count}` })),
    Effects: effects.map(({ name, stacks, source, seconds_left }) => ({
      name: stacked(name, stacks),
      value: timeLeft(seconds_left),
      notes: source === null ? [] : [`from ${cast.playerName(source)}`],
    })),
    Abilities: abilities.map(abilityLine),
  };
}

export function recordedPages(frame: MatchFrame, seat: number): DebugPages {
  const body = byId(frame.players, seat);
  const numbers = ["health", "max_health", "shield", "radius", "level", "x", "y", "aim"] as const;
  return {
    Attributes: body ? numbers.map((name) => ({ name, value: formatPoints(body[name]) })) : [],
    Tags: STATES.filter((state) => body?.[state]).map((name) => ({ name, value: "" })),
    Effects: frame.effects
      .filter((effect) => effect.player === seat)
      .map((effect) => ({
        name: stacked(effect.name ?? "", effect.stacks),
        value: timeLeft(effect.ends && (effect.ends - frame.tick) / TICKS_PER_SECOND),
        share: shareLeft(effect, frame.tick),
      })),
    Abilities: [],
  };
}
