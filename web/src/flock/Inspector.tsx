/** One creature's mind: how it feels, what it senses, its goal and its plan. */

import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { humanize } from "../format";
import { Badge } from "../ui/Badge";
import { Loaded } from "../ui/states";
import { creatureSprite, friendshipColor } from "./draw/sprites";
import { Gauge } from "./Gauge";
import { type Creature, type Flock, regardOf } from "./model";
import { Picture } from "./Picture";

const POLL_MS = 250;

/** Rounded down as the stream's are, so that 2.97 does not pass for 3. */
function tenths(value: number): string {
  return (Math.floor(value * 10) / 10).toFixed(1);
}

function Mind({ flock, creature }: { flock: Flock; creature: Creature }) {
  const { friendship, hunger, state, craves, goal, plan, step, senses } = creature;
  const truths = Object.keys(senses).filter((sense) => senses[sense]);
  const query = new URLSearchParams({ domain: "flock", state: JSON.stringify(senses) });
  return (
    <>
      <div class="flock-portrait">
        <Picture of={creatureSprite(friendship, regardOf(friendship, flock))} />
        <div>
          <h2>Creature {creature.id}</h2>
          <p class="muted">
            {humanize(state)}
            {craves && `, craving ${craves}`}
          </p>
        </div>
      </div>
      <ul>
        <Gauge label="Friendship" share={friendship / 10} color={friendshipColor(friendship)}>
          {tenths(friendship)}
        </Gauge>
        <Gauge label="Hunger" share={hunger / 10} color="var(--warning)">
          {tenths(hunger)}
        </Gauge>
      </ul>
      <dl class="flock-mind">
        <dt>Goal</dt>
        <dd>
          <strong>{humanize(goal ?? "none")}</strong>
        </dd>
        <dt>Plan</dt>
        <dd>
          <ol class="flock-plan">
            {plan.map((action, index) => (
              <li key={action} aria-current={index === step ? "step" : undefined}>
                {index < step ? <s>{humanize(action)}</s> : humanize(action)}
              </li>
            ))}
          </ol>
        </dd>
        <dt>Senses</dt>
        <dd class="row">
          {truths.map((sense) => (
            <Badge key={sense}>{humanize(sense)}</Badge>
          ))}
          {truths.length === 0 && <span class="muted">Nothing of note</span>}
        </dd>
      </dl>
      <a class="hint" href={`/planner?${query}`}>
        See why in the planner
      </a>
    </>
  );
}

export function Inspector({ flock, creature }: { flock: Flock; creature: number }) {
  const params = { id: flock.id, creature };
  const resource = useResource(
    (signal) => api.ai.get("/v1/flocks/{id}/creatures/{creature}", { params, signal }),
    [flock.id, creature],
    POLL_MS,
  );
  return <Loaded resource={resource}>{(read) => <Mind flock={flock} creature={read} />}</Loaded>;
}
