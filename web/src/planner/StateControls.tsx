/** A control for each variable of the state that the plan starts in. */

import { useState } from "preact/hooks";
import type { Variable } from "./draft";

const MAX_SHOWN = 48;

interface StateProps {
  variables: Variable[];
  onChange(name: string, value: number | boolean): void;
}

function NumberControl({ value, onChange }: { value: number; onChange(value: number): void }) {
  // What is typed may be no number yet, as "-" is not.
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      step="any"
      class="control"
      value={typed ?? value}
      onBlur={() => setTyped(undefined)}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        if (Number.isFinite(currentTarget.valueAsNumber)) {
          onChange(currentTarget.valueAsNumber);
        }
      }}
    />
  );
}

export function StateControls({ variables, onChange }: StateProps) {
  const shown = variables.slice(0, MAX_SHOWN);
  return (
    <div class="planner-state">
      {shown
        .filter(({ isFlag }) => !isFlag)
        .map(({ name, value }) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: NumberControl is an input.
          <label key={name}>
            <span class="truncate">{name}</span>
            <NumberControl value={value} onChange={(number) => onChange(name, number)} />
          </label>
        ))}
      {shown
        .filter(({ isFlag }) => isFlag)
        .map(({ name, value }) => (
          <label key={name}>
            <span class="truncate">{name}</span>
            <input
              type="checkbox"
              checked={value !== 0}
              onChange={(event) => onChange(name, event.currentTarget.checked)}
            />
          </label>
        ))}
      {variables.length > MAX_SHOWN && (
        <p class="hint">{variables.length - MAX_SHOWN} more are set in the text.</p>
      )}
    </div>
  );
}
