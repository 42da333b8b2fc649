/** What is remembered of past steps, since an order tells of a change only as it happens. */

import { formatCount } from "../format";
import {
  actionTokenOf,
  costOf,
  type Order,
  type Outcome,
  type Rules,
  TARGET_REASONS,
  thiefOf,
} from "./model";

const MOST_LINES = 40;

export type Topic = "target" | "tokens" | "steal" | "special";

export interface Line {
  key: number;
  time: number;
  topic: Topic;
  text: string;
}

export interface Story {
  outcome?: Outcome;
  /** Newest first. */
  lines: Line[];
  /** For each enemy, the verdicts of the last time that it weighed its attacks. */
  verdicts: Map<string, Order["why"]["attacks"]>;
}

export const NO_STORY: Story = { lines: [], verdicts: new Map() };

function tokenNews(rules: Rules, order: Order, outcome: Outcome): string | undefined {
  const tokens = formatCount(costOf(rules, order), "token");
  const thief = order.why.tokens === "stolen" ? thiefOf(rules, order, outcome) : undefined;
  return {
    unchanged: undefined,
    granted: `takes ${tokens} from the bank of ${order.target}`,
    stolen: `loses ${tokens} to ${thief?.enemy ?? "another"}, who outranks it`,
    bank_shrank: `gives up ${tokens}: the bank has shrunk`,
    target_changed: `gives up ${tokens}: its target has changed`,
    damage: `gives up ${tokens}: it has taken too much damage`,
  }[order.why.tokens];
}

function newsOf(rules: Rules, order: Order, outcome: Outcome): [Topic, string][] {
  const { target, why, attack } = order;
  const news: [Topic, string][] = [];
  if (target !== null && why.target !== "kept") {
    news.push(["target", `turns on ${target}: ${TARGET_REASONS[why.target]}`]);
  }
  const tokens = tokenNews(rules, order, outcome);
  if (tokens) {
    news.push([why.tokens === "stolen" ? "steal" : "tokens", tokens]);
  }
  const actionToken = actionTokenOf(rules, order);
  if (actionToken) {
    news.push(["special", `takes the ${actionToken} token for a ${attack} at ${target}`]);
  }
  return news;
}

export function continueStory(story: Story, rules: Rules, outcome: Outcome): Story {
  const lines = [...story.lines];
  const verdicts: Story["verdicts"] = new Map();
  for (const order of outcome.orders) {
    verdicts.set(order.enemy, order.why.attacks ?? story.verdicts.get(order.enemy));
    for (const [topic, news] of newsOf(rules, order, outcome)) {
      const key = (lines[0]?.key ?? 0) + 1;
      lines.unshift({ key, time: outcome.time, topic, text: `${order.enemy} ${news}.` });
    }
  }
  return { outcome, verdicts, lines: lines.slice(0, MOST_LINES) };
}
