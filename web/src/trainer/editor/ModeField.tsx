/** The control for one field of a mode, chosen by its schema. */

import { useId } from "preact/hooks";
import { humanize } from "../../format";
import type { Member, Schema } from "../../reference/schema";
import { Checkbox, type FieldProps, SelectField, TextField } from "../../ui/fields";
import type { Binding } from "../../ui/form";
import { explain, isNumeric, isSame, type Value } from "./fields";

/** Over a wider range, a slider is too coarse to be of use. */
const WIDEST_SLIDER = 5000;
const LONG_TEXT = 100;

function stepOf({ type, maximum = 0 }: Schema): number {
  if (type === "integer" || maximum > 60) {
    return 1;
  }
  return maximum > 10 ? 0.1 : 0.025;
}

/** The slider is for the pointer. The keyboard has the text. */
function NumberField({ schema, ...field }: FieldProps & { schema: Schema }) {
  const { minimum = 0, maximum = 0 } = schema;
  const range = `${minimum.toLocaleString("en")} to ${maximum.toLocaleString("en")}.`;
  return (
    <>
      <TextField
        {...field}
        hint={`${field.hint} ${range}`}
        inputMode="decimal"
        placeholder={String(schema.default)}
      />
      {maximum - minimum <= WIDEST_SLIDER && (
        <input
          class="editor-aid"
          type="range"
          tabIndex={-1}
          aria-hidden="true"
          min={minimum}
          max={maximum}
          step={stepOf(schema)}
          value={field.value || String(schema.default)}
          onInput={(event) => field.onChange(event.currentTarget.value)}
        />
      )}
    </>
  );
}

function ColorField({ pattern, ...field }: FieldProps & { pattern: string }) {
  return (
    <>
      <TextField {...field} />
      <input
        class="editor-aid"
        type="color"
        aria-label={`Pick the ${field.label.toLowerCase()} colour`}
        value={new RegExp(pattern).test(field.value) ? field.value : "#000000"}
        onInput={(event) => field.onChange(event.currentTarget.value)}
      />
    </>
  );
}

type Words = Pick<FieldProps, "label" | "hint" | "error">;

function Note({ id, hint, error }: Words & { id?: string }) {
  return (
    <p id={id} class={error ? "field-error" : "hint"}>
      {error ?? hint}
    </p>
  );
}

interface SetFieldProps extends Words {
  names: string[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

function SetField({ names, chosen, onChange, ...words }: SetFieldProps) {
  const noteId = useId();
  const toggle = (name: string, checked: boolean) =>
    onChange(names.filter((other) => (other === name ? checked : chosen.includes(other))));
  return (
    <fieldset aria-describedby={noteId} aria-invalid={words.error !== undefined}>
      <legend>{words.label}</legend>
      <div class="editor-chips">
        {names.map((name) => (
          <Checkbox
            key={name}
            label={humanize(name)}
            checked={chosen.includes(name)}
            onChange={(checked) => toggle(name, checked)}
          />
        ))}
      </div>
      <Note id={noteId} {...words} />
    </fieldset>
  );
}

interface ModeFieldProps {
  member: Member;
  binding: Binding<Value>;
  /** What it held when the editor opened. */
  original: Value;
  disabled?: boolean;
}

function Control({ member: { name, schema }, binding, disabled }: ModeFieldProps) {
  const { value, onChange, fault } = binding;
  const words = { label: humanize(name), hint: explain(schema.description), error: fault?.message };
  if (Array.isArray(value)) {
    const names = schema.items?.enum as string[];
    return <SetField {...words} names={names} chosen={value} onChange={onChange} />;
  }
  if (typeof value === "boolean") {
    return (
      <div>
        <Checkbox label={words.label} checked={value} onChange={onChange} />
        <Note {...words} />
      </div>
    );
  }
  const field = { ...words, value, onChange };
  if (schema.enum) {
    const choices = (schema.enum as string[]).map((one) => ({ value: one, label: humanize(one) }));
    return <SelectField {...field} choices={choices} />;
  }
  if (isNumeric(schema)) {
    return <NumberField {...field} schema={schema} />;
  }
  if (schema.pattern?.startsWith("^#")) {
    return <ColorField {...field} pattern={schema.pattern} />;
  }
  return <TextField {...field} disabled={disabled} />;
}

export function ModeField(props: ModeFieldProps) {
  const { items, maxLength = 0 } = props.member.schema;
  return (
    <div
      class={items || maxLength > LONG_TEXT ? "editor-field editor-field-wide" : "editor-field"}
      data-changed={!isSame(props.binding.value, props.original) || undefined}
      data-refused={props.binding.fault !== undefined || undefined}
    >
      <Control {...props} />
    </div>
  );
}
