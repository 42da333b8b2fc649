import { useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import { useIsOperator } from "../api/session";
import { Button } from "../ui/Button";
import { SelectField } from "../ui/fields";
import { Failure } from "../ui/states";
import { startFlock } from "./start";

const SIZES = [20, 60, 200, 1000];
const OPERATOR_SIZES = [...SIZES, 10000];

/** The range of friendship that each starts with. */
const MOODS: Record<string, number[]> = { Mixed: [2, 8], Hostile: [0, 3], Adoring: [7, 10] };

export function NewFlock() {
  const sizes = useIsOperator() ? OPERATOR_SIZES : SIZES;
  const [size, setSize] = useState("60");
  const [mood, setMood] = useState("Mixed");
  const start = useAction(async () => {
    const tuning = { friendship: { start: MOODS[mood] } };
    await startFlock({ creatures: Number(size), tuning });
  });
  return (
    <section class="flock-section flock-new" aria-label="New flock">
      <SelectField
        label="Creatures"
        value={size}
        onChange={setSize}
        choices={sizes.map((count) => ({
          value: String(count),
          label: count.toLocaleString("en"),
        }))}
      />
      <SelectField
        label="Mood"
        value={mood}
        onChange={setMood}
        choices={Object.keys(MOODS).map((name) => ({ value: name, label: name }))}
      />
      <Button busy={start.busy} onClick={() => start.run()}>
        New flock
      </Button>
      <Failure error={start.error} />
    </section>
  );
}
