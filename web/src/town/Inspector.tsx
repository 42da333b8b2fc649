/** Why one resident does what they do. */

import { useEffect, useRef } from "preact/hooks";
import { useResource } from "../api/hooks";
import { Bar, Section } from "../desk/parts";
import { humanize } from "../format";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { Loaded } from "../ui/states";
import { RequestForm, type TownProps } from "./forms";
import { describeDoing, formatClock, type Inspection, nameOf, type Resident } from "./model";

const POLL_MS = 400;
const LOW_NEED = 0.25;

const CAUSES = {
  utility: "It scored best when they last chose.",
  urgent_need: "A need became urgent.",
  invited: "Somebody asked them along.",
  request: "A player asked them to.",
  event: "An event called them.",
};

const VERDICTS = { cooling_down: "Cooling down", no_slot: "No slot" };

function Needs({ needs }: Resident) {
  return (
    <ul aria-label="Needs">
      {Object.entries(needs).map(([need, level]) => (
        <li key={need} class="town-gauge">
          {humanize(need)}
          <Bar share={level} color={level < LOW_NEED ? "var(--bad)" : "var(--good)"} />
          <span>{Math.round(level * 100)}%</span>
        </li>
      ))}
    </ul>
  );
}

function formatProduct(factors: Record<string, number>): string {
  return Object.entries(factors)
    .map(([name, value]) => `${name} ${value.toFixed(2)}`)
    .join(" × ");
}

function Options({ options, activity: current }: Inspection) {
  const ranked = [...options].sort((a, b) => b.score - a.score);
  const best = ranked[0]?.score || 1;
  return (
    <ol class="town-options" aria-label="Scores">
      {ranked.map(({ activity, score, verdict, weight, taste, factors }) => (
        <li key={activity} aria-current={activity === current || undefined}>
          <div class="town-gauge">
            <strong>{humanize(activity)}</strong>
            <Bar share={score / best} color={verdict === "open" ? "" : "var(--line-strong)"} />
            <span>{score.toFixed(2)}</span>
          </div>
          <p class="hint">
            {formatProduct({ weight, ...(taste !== 1 && { taste }), ...factors })}{" "}
            {verdict !== "open" && <Badge tone="warning">{VERDICTS[verdict]}</Badge>}
          </p>
        </li>
      ))}
    </ol>
  );
}

interface InspectorProps extends TownProps {
  resident: Resident;
  mayChange: boolean;
  onClose(): void;
}

export function Inspector(props: InspectorProps) {
  const { resident, command, mayChange, onClose } = props;
  const { id, state, until, cause } = resident;
  const inspection = useResource(
    () => command<Inspection>("inspect_resident", undefined, id),
    [id],
    POLL_MS,
  );
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <>
      <section class="desk-section" aria-label="Resident">
        <header class="town-heading">
          <h2 ref={heading} tabIndex={-1}>
            {nameOf(resident)}
          </h2>
          {mayChange && (
            <Confirm
              label="Remove"
              confirmation="Send away"
              act={() => command("remove_resident", undefined, id)}
            />
          )}
          <Button small variant="quiet" icon="close" aria-label="Close" onClick={onClose} />
        </header>
        <p>
          <strong>{describeDoing(resident)}</strong>, {state === "walking" ? "there at" : "until"}{" "}
          {formatClock(until)}
        </p>
        <p class="muted">{cause ? CAUSES[cause] : "They are about to choose."}</p>
        <Needs {...resident} />
        {mayChange && <RequestForm {...props} />}
      </section>
      <Section title="What each activity is worth now">
        <Loaded resource={inspection}>{(data) => <Options {...data} />}</Loaded>
      </Section>
    </>
  );
}
