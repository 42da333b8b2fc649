import type { Choice } from "./fields";

interface PillsProps {
  label: string;
  /** A choice's `figure` stands out after its label. */
  choices: readonly (Choice & { figure?: string })[];
  value: string;
  onChange(value: string): void;
}

/** A few choices side by side, of which one is pressed. */
export function Pills({ label, choices, value, onChange }: PillsProps) {
  return (
    <fieldset class="pills" aria-label={label}>
      {choices.map((choice) => (
        <button
          key={choice.value}
          type="button"
          aria-pressed={choice.value === value}
          onClick={() => onChange(choice.value)}
        >
          <span class="truncate">{choice.label}</span> {choice.figure && <b>{choice.figure}</b>}
        </button>
      ))}
    </fieldset>
  );
}
