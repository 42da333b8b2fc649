/** A plan, and why it is that one. */

import type { AiSchema } from "../api/types";
import { formatCount, formatPoints, humanize } from "../format";
import { Badge, type Tone } from "../ui/Badge";
import { Card } from "../ui/Card";

type Plan = AiSchema<"Plan">;
type Goal = AiSchema<"PlanGoalOutcome">;
type Values = Record<string, number>;

const MAX_STEPS_SHOWN = 200;

const STATUSES: Record<Plan["status"], [Tone, string]> = {
  found: ["good", "Found"],
  satisfied: ["info", "Nothing to do"],
  unreachable: ["bad", "Unreachable"],
  budget_exceeded: ["warning", "Out of budget"],
};

const VERDICT_TONES: Record<Goal["verdict"], Tone> = {
  chosen: "good",
  satisfied: "info",
  inactive: "neutral",
  unreachable: "bad",
  undecided: "warning",
  not_tried: "neutral",
};

function summarize({ status, goal, steps, optimal, limit, cost, least_cost }: Plan): string {
  if (status === "satisfied") {
    return "No goal is both active and unmet.";
  }
  if (status === "unreachable") {
    return "No goal that is active and unmet can be reached.";
  }
  if (steps.length === 0) {
    return `The search ran out of ${limit} before it found a plan.`;
  }
  const worth = optimal
    ? "No plan is cheaper."
    : `The best costs at least ${formatPoints(least_cost ?? 0)}.`;
  const aim = goal ? ` to ${goal}` : "";
  return `${formatCount(steps.length, "step")}${aim}, at a cost of ${formatPoints(cost ?? 0)}. ${worth}`;
}

interface StateProps {
  state: Values;
  before?: Values;
  flags: Set<string>;
}

/** What a step changed, with the whole state folded beneath. */
function StateAfter({ state, before, flags }: StateProps) {
  const show = (name: string, value: number) => String(flags.has(name) ? value !== 0 : value);
  const changed = Object.keys(state).filter((name) => before && before[name] !== state[name]);
  return (
    <details class="planner-values">
      <summary>
        {changed.map((name) => (
          <code key={name}>
            {name} <span class="hint">{show(name, before?.[name] ?? 0)} →</span>{" "}
            <strong>{show(name, state[name])}</strong>
          </code>
        ))}
        <span class="hint planner-unfold">Whole state</span>
      </summary>
      <dl>
        {Object.entries(state).map(([name, value]) => (
          <div key={name}>
            <dt class="truncate">{name}</dt>
            <dd>{show(name, value)}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

function Steps({ plan: { steps, state }, flags }: { plan: Plan; flags: Set<string> }) {
  return (
    <>
      <ol class="planner-steps" aria-label="Steps">
        {steps.slice(0, MAX_STEPS_SHOWN).map((step, index) => (
          <li key={index}>
            <div class="planner-line">
              <h3>{step.action}</h3>
              {step.behavior && step.behavior !== step.action && <Badge>{step.behavior}</Badge>}
              <span class="hint">costs {formatPoints(step.cost)}</span>
            </div>
            {step.state && (
              <StateAfter
                state={step.state}
                before={steps[index - 1]?.state ?? state}
                flags={flags}
              />
            )}
          </li>
        ))}
      </ol>
      {steps.length > MAX_STEPS_SHOWN && (
        <p class="hint">And {formatCount(steps.length - MAX_STEPS_SHOWN, "more step")}.</p>
      )}
    </>
  );
}

function Blocker({ condition, needed_by, cause }: AiSchema<"PlanBlocker">) {
  return (
    <li>
      {needed_by ? <strong>{needed_by}</strong> : "The goal"} needs <code>{condition}</code>, and{" "}
      {cause === "no_action" ? "no action can meet that." : "every way there is blocked."}
    </li>
  );
}

function GoalOutcome({ name, priority, verdict, reason, blockers = [] }: Goal) {
  return (
    <li>
      <div class="planner-line">
        <h3>{name ?? "The goal"}</h3>
        <Badge tone={VERDICT_TONES[verdict]}>{humanize(verdict)}</Badge>
        <span class="hint">priority {priority}</span>
      </div>
      <p class="muted">{reason}</p>
      {blockers.length > 0 && (
        <ul class="planner-blockers">
          {blockers.map((blocker, index) => (
            <Blocker key={index} {...blocker} />
          ))}
        </ul>
      )}
    </li>
  );
}

export function Outcome({ plan, flags }: { plan: Plan; flags: Set<string> }) {
  const [tone, status] = STATUSES[plan.status];
  const milliseconds = (plan.search_seconds * 1000).toLocaleString("en", {
    maximumSignificantDigits: 2,
  });
  return (
    <>
      <Card title="Plan" actions={<Badge tone={tone}>{status}</Badge>}>
        <div class="stack">
          <p role="status">{summarize(plan)}</p>
          {plan.steps.length > 0 && <Steps plan={plan} flags={flags} />}
          <p class="hint">
            {formatCount(plan.expanded, "state")} expanded in {milliseconds} ms
          </p>
        </div>
      </Card>
      <Card title="Goals">
        <ol class="planner-goals">
          {plan.goals?.map((goal, index) => (
            <GoalOutcome key={index} {...goal} />
          ))}
        </ol>
      </Card>
    </>
  );
}
