/** Labelled controls. A number is held as its text, so that an empty field can mean "default". */

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: string;
  error?: string;
  value: string;
  onChange(value: string): void;
}

interface ControlProps {
  id: string;
  class: string;
  value: string;
  "aria-invalid": boolean;
  "aria-describedby": string | undefined;
}

function Field(props: FieldProps & { control(props: ControlProps): ComponentChildren }) {
  const { label, hideLabel, hint, error, value } = props;
  const id = useId();
  const note = error ?? hint;
  const noteId = `${id}-note`;
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "visually-hidden" : undefined}>
        {label}
      </label>
      {props.control({
        id,
        value,
        class: "control",
        "aria-invalid": error !== undefined,
        "aria-describedby": note && noteId,
      })}
      {note && (
        <p id={noteId} class={error ? "field-error" : "hint"}>
          {note}
        </p>
      )}
    </div>
  );
}

interface TextFieldProps extends FieldProps {
  type?: "text" | "password" | "search";
  inputMode?: "numeric" | "decimal";
  placeholder?: string;
  autocomplete?: string;
  required?: boolean;
  disabled?: boolean;
}

export function TextField(props: TextFieldProps) {
  const { type = "text", inputMode, placeholder, autocomplete = "off", required, disabled } = props;
  const input = { type, inputMode, placeholder, autocomplete, required, disabled };
  return (
    <Field
      {...props}
      control={(control) => (
        <input
          {...input}
          {...control}
          onInput={(event) => props.onChange(event.currentTarget.value)}
        />
      )}
    />
  );
}

export interface Choice {
  value: string;
  label: string;
}

export function SelectField(props: FieldProps & { choices: readonly Choice[] }) {
  return (
    <Field
      {...props}
      control={(control) => (
        <select {...control} onChange={(event) => props.onChange(event.currentTarget.value)}>
          {props.choices.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    />
  );
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Checkbox({ label, checked, onChange }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input
        type="checkbox"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
