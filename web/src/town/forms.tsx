/** The ways to change a town. What each does shows in the stream's next keyframe. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import type { Command } from "../desk/live";
import { FoldedSection } from "../desk/parts";
import { formatCount, humanize } from "../format";
import { Button } from "../ui/Button";
import { SelectField, TextField } from "../ui/fields";
import { optionalText, submitting } from "../ui/form";
import { Failure } from "../ui/states";
import type { Resident, Town } from "./model";

export interface TownProps {
  town: Town;
  command: Command;
}

const SPEEDS = [60, 300, 1800];
const LEAPS = [1, 6];

export function TimeControls({ town, command }: TownProps) {
  const [error, setError] = useState<Error>();
  const send = (name: string, body: object) =>
    command(name, body).then(() => setError(undefined), setError);
  return (
    <>
      <div class="desk-controls row">
        {[0, ...SPEEDS].map((speed) => (
          <Button
            key={speed}
            small
            aria-pressed={town.speed === speed}
            onClick={() => send("set_speed", { speed })}
          >
            {speed ? `${speed}×` : "Pause"}
          </Button>
        ))}
        {LEAPS.map((hours) => (
          <Button key={hours} small variant="quiet" onClick={() => send("advance", { hours })}>
            {`+${hours} h`}
          </Button>
        ))}
      </div>
      <Failure error={error} />
    </>
  );
}

interface FormProps {
  submit: string;
  /** May give a sentence on what came of it. */
  act(): Promise<string | undefined>;
  children: ComponentChildren;
}

function Form({ submit, act, children }: FormProps) {
  const [outcome, setOutcome] = useState<string>();
  const action = useAction(async () => {
    setOutcome(undefined);
    setOutcome(await act());
  });
  return (
    <>
      <form class="desk-form" onSubmit={submitting(action.run)}>
        {children}
        <Button type="submit" busy={action.busy}>
          {submit}
        </Button>
      </form>
      <Failure error={action.error} />
      {outcome && <p role="status">{outcome}</p>}
    </>
  );
}

/** Those that happen only when asked for come first. */
function useActivity({ activities }: Town) {
  const isErrand = (name: string) => Number(activities[name].weight === 0);
  const names = Object.keys(activities).sort((a, b) => isErrand(b) - isErrand(a));
  const [value, onChange] = useState(names[0] ?? "");
  return {
    value,
    onChange,
    choices: names.map((name) => ({ value: name, label: humanize(name) })),
  };
}

function placeChoices(none: string, names: string[]) {
  return [{ value: "", label: none }, ...names.map((name) => ({ value: name, label: name }))];
}

export function RequestForm({ town, command, resident }: TownProps & { resident: Resident }) {
  const activity = useActivity(town);
  const ask = async () => {
    await command("request", { activity: activity.value }, resident.id);
    return undefined;
  };
  return (
    <Form submit="Ask" act={ask}>
      <SelectField label="Ask them to" {...activity} />
    </Form>
  );
}

export function EventForm({ town, command }: TownProps) {
  const activity = useActivity(town);
  const [chosen, setChosen] = useState("");
  const kind = town.activities[activity.value]?.at;
  const places = Object.keys(town.objects).filter((at) => !kind || town.objects[at].kind === kind);
  const place = places.includes(chosen) ? chosen : "";
  async function raise() {
    const where = kind ? { object: place } : { position: town.objects[place]?.position };
    const body = { activity: activity.value, ...(place && where) };
    const { alerted } = await command<{ alerted: number }>("raise_event", body);
    return `${formatCount(alerted, "resident")} heard of it.`;
  }
  return (
    <FoldedSection title="Raise an event">
      <Form submit="Raise" act={raise}>
        <SelectField label="Event" {...activity} />
        <SelectField
          label="Place"
          value={place}
          onChange={setChosen}
          choices={placeChoices("Nearby", places)}
        />
      </Form>
    </FoldedSection>
  );
}

export function NewcomerForm(props: TownProps & { onArrival(id: number): void }) {
  const [name, setName] = useState("");
  const [home, setHome] = useState("");
  async function add() {
    const body = { name: optionalText(name), home: home || undefined };
    props.onArrival((await props.command<Resident>("add_resident", body)).id);
    setName("");
    return undefined;
  }
  return (
    <FoldedSection title="Add a resident">
      <Form submit="Add" act={add}>
        <TextField label="Name" value={name} onChange={setName} />
        <SelectField
          label="Home"
          value={home}
          onChange={setHome}
          choices={placeChoices("None", Object.keys(props.town.objects))}
        />
      </Form>
    </FoldedSection>
  );
}
