/** Controls that the trainer's forms share. */

import { useId, useLayoutEffect, useState } from "preact/hooks";
import { humanize } from "../../format";
import { type Choice, TextField } from "../../ui/fields";

interface NumberProps {
  label: string;
  value: number;
  limits: readonly [number, number];
  onChange(value: number): void;
}

export function Slider(props: NumberProps & { unit?: string; step?: number }) {
  const { label, value, limits, unit = "", step = 1, onChange } = props;
  const id = useId();
  return (
    <div class="field setup-slider">
      <label for={id}>{label}</label>
      <span aria-hidden="true">{`${value}${unit}`}</span>
      <input
        id={id}
        type="range"
        min={limits[0]}
        max={limits[1]}
        step={step}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** Passes on only what is within its limits, and leaves the text as it was typed. */
export function NumberField({ label, value, limits: [least, most], onChange }: NumberProps) {
  const [text, setText] = useState(String(value));
  const parse = (typed: string) => Number(typed.replace(",", "."));
  const isGood = (typed: string) => parse(typed) >= least && parse(typed) <= most;
  // A deferred effect would run after the next key, and undo it.
  useLayoutEffect(
    () => setText((typed) => (parse(typed) === value ? typed : String(value))),
    [value],
  );
  function edit(typed: string) {
    setText(typed);
    if (isGood(typed)) {
      onChange(parse(typed));
    }
  }
  const error = isGood(text) ? undefined : `Give a number from ${least} to ${most}.`;
  return <TextField label={label} inputMode="decimal" value={text} error={error} onChange={edit} />;
}

interface SegmentsProps {
  label: string;
  value: string;
  choices: readonly Choice[];
  onChange(value: string): void;
}

export function Segments({ label, value, choices, onChange }: SegmentsProps) {
  const name = useId();
  return (
    <div class="setup-segments" role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.value}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}

export function choicesOf(names: readonly string[]): Choice[] {
  return names.map((value) => ({ value, label: humanize(value) }));
}
