/** The panel: the banks, why the picked enemy does what it does, and what has happened. */

import type { ComponentChildren } from "preact";
import { Picker, Section } from "../desk/parts";
import { formatCount, humanize } from "../format";
import { Badge, type Tone } from "../ui/Badge";
import {
  costOf,
  type Order,
  type Outcome,
  type Rules,
  STANCE_COLORS,
  TARGET_COLOR,
  TARGET_REASONS,
} from "./model";
import type { Picked } from "./renderer";
import type { Story, Topic } from "./story";

const TOPIC_TONES: Record<Topic, Tone> = {
  target: "info",
  tokens: "neutral",
  steal: "warning",
  special: "bad",
};

function explainTokens(rules: Rules, order: Order, { targets }: Outcome): string {
  const cost = formatCount(costOf(rules, order), "token");
  const bank = targets.find(({ id }) => id === order.target);
  if (order.engaged) {
    return `It holds ${cost}, so it may close in.`;
  }
  if (order.stance === "recover") {
    return "It was hurt, and asks for no tokens until it has recovered.";
  }
  return bank
    ? `It needs ${cost}. The bank has ${bank.tokens - bank.tokens_held} free, and it cannot steal the rest.`
    : "With no target, it asks for no tokens.";
}

interface WhyProps {
  rules: Rules;
  outcome: Outcome;
  order: Order;
  verdicts: Order["why"]["attacks"];
}

function Why({ rules, outcome, order, verdicts = {} }: WhyProps) {
  return (
    <>
      <p>
        <strong>
          {humanize(order.stance)}
          {order.target !== null && ` ${order.target}`}
        </strong>
        : {TARGET_REASONS[order.why.target]}.
      </p>
      <p>{explainTokens(rules, order, outcome)}</p>
      <ul class="row" aria-label="Attacks">
        {Object.entries(order.engaged ? verdicts : {}).map(([attack, verdict]) => (
          <li key={attack}>
            <Badge tone={verdict === "chosen" ? "good" : "neutral"}>
              {attack}: {verdict.replaceAll("_", " ")}
            </Badge>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Log({ lines }: Story) {
  return (
    <section class="encounter-log" aria-label="Log">
      {lines.length === 0 && <p class="muted">Nothing has changed hands yet.</p>}
      <ol>
        {lines.map(({ key, time, topic, text }) => (
          <li key={key}>
            <span class="hint">{time.toFixed(1)}</span>
            <Badge tone={TOPIC_TONES[topic]}>{humanize(topic)}</Badge>
            <span>{text}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

interface ReasonsProps {
  rules: Rules;
  story: Story;
  picked: Picked | undefined;
  onPick(picked: Picked): void;
  /** What can be done to whoever is picked. */
  actions?: ComponentChildren;
}

export function Reasons({ rules, story, picked, onPick, actions }: ReasonsProps) {
  const { outcome } = story;
  if (!outcome) {
    return (
      <Section title="No step yet">
        <p class="muted">Everyone appears here once the game has taken a step.</p>
      </Section>
    );
  }
  const pickedOn = (side: Picked["side"]) => (picked?.side === side ? picked.id : undefined);
  const order = outcome.orders.find(({ enemy }) => enemy === pickedOn("enemy"));
  const target = outcome.targets.find(({ id }) => id === pickedOn("target"));
  const targetRows = outcome.targets.map(({ id, heat, tokens, tokens_held }) => {
    const note = `heat ${heat} · ${tokens_held} of ${formatCount(tokens, "token")} out`;
    return { key: id, name: id, color: TARGET_COLOR, note };
  });
  const enemyRows = outcome.orders.map(({ enemy, stance }) => {
    return { key: enemy, name: enemy, color: STANCE_COLORS[stance], note: stance };
  });
  return (
    <>
      <Section title="Targets">
        <Picker
          label="Targets"
          rows={targetRows}
          picked={target?.id}
          onPick={(id) => onPick({ side: "target", id })}
        />
        {target && actions}
        {Object.entries(outcome.free_action_tokens).map(([name, free]) => (
          <p key={name} class="muted">
            Action token <strong>{name}</strong>: {free} of {rules.action_tokens?.[name].count ?? 1}{" "}
            free
          </p>
        ))}
      </Section>
      <Section title="Enemies">
        <div class="encounter-enemies">
          <Picker
            label="Enemies"
            rows={enemyRows}
            picked={order?.enemy}
            onPick={(id) => onPick({ side: "enemy", id })}
          />
        </div>
        <section class="encounter-why" aria-label="Why">
          {order ? (
            <>
              <h3>{order.enemy}</h3>
              <Why {...{ rules, outcome, order }} verdicts={story.verdicts.get(order.enemy)} />
              {actions}
            </>
          ) : (
            <p class="muted">Pick an enemy to see why it does what it does.</p>
          )}
        </section>
      </Section>
    </>
  );
}
