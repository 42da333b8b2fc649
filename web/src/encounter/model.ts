/** An encounter as the service shows it, and the director's reasons in words. */

import type { AiSchema } from "../api/types";
import { TEAM_COLORS } from "../theme/teams";

export type Encounter = AiSchema<"Encounter">;
export type Rules = AiSchema<"EncounterRequest">;
export type Outcome = AiSchema<"EncounterOutcome">;
export type Order = AiSchema<"EncounterOrder">;
export type Target = Outcome["targets"][number];

export const STANCE_COLORS: Record<Order["stance"], string> = {
  engage: "#ff6b45",
  stalk: "#b5bcff",
  taunt: "#f5e216",
  recover: "#6cf5b8",
  idle: "#70819b",
};

export const TARGET_COLOR = TEAM_COLORS[1];

export const TARGET_REASONS: Record<Order["why"]["target"], string> = {
  none_seen: "it sees nobody",
  kept: "it has no reason to switch",
  acquired: "the best that it could see",
  heat: "there is less heat there",
  nearer: "as good, and nearer",
};

export function costOf({ types }: Rules, { type }: Order): number {
  return types[type].tokens ?? 1;
}

export function actionTokenOf({ types }: Rules, { type, attack }: Order): string | undefined {
  return types[type].attacks?.find(({ name }) => name === attack)?.action_token;
}

/** An order does not name who robbed it. This is one who outranks it, and drew on its bank. */
export function thiefOf({ types }: Rules, victim: Order, { orders }: Outcome): Order | undefined {
  const rankOf = ({ type }: Order) => types[type].priority ?? 0;
  return orders
    .filter(({ target, why }) => target === victim.target && why.tokens === "granted")
    .find((order) => rankOf(order) > rankOf(victim));
}
