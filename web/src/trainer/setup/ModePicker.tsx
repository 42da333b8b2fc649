import { SelectField } from "../../ui/fields";
import type { Mode } from "../modes";

/** Balls as x, y and radius, of which the first is lit, and the path of the aim. */
const ART: Record<string, { balls: number[][]; path?: string }> = {
  single: { balls: [[80, 30, 11]], path: "M44 12h72v36H44z" },
  multi: {
    balls: [
      [78, 22, 10],
      [34, 40, 7],
      [126, 38, 8],
    ],
    path: "M34 40L78 22l48 16",
  },
  grid: { balls: [[80, 30, 8], ...lattice(36, 10, 5, 22, 20)], path: "M58 50V30h22" },
  cluster: { balls: [[110, 30, 7], ...lattice(95, 15, 3, 15, 15), ...lattice(35, 15, 3, 15, 15)] },
  track: { balls: [[120, 26, 11]], path: "M20 40L54 16l30 30 36-20" },
  charged_track: {
    balls: [
      [116, 30, 14],
      [74, 38, 8],
      [38, 22, 5],
    ],
    path: "M38 22l36 16 42-8",
  },
};
const OWN_ART = {
  balls: [
    [80, 30, 9],
    [52, 30, 5],
    [108, 30, 5],
  ],
  path: undefined,
};

function lattice(left: number, top: number, columns: number, across: number, down: number) {
  return Array.from({ length: columns * 3 }, (_, index) => [
    left + (index % columns) * across,
    top + Math.floor(index / columns) * down,
    4.5,
  ]);
}

function ModeArt({ name }: { name: string }) {
  const {
    balls: [[x, y, radius], ...rest],
    path,
  } = Object.hasOwn(ART, name) ? ART[name] : OWN_ART;
  return (
    <svg class="setup-art" viewBox="0 0 160 60" aria-hidden="true">
      <path d={path} />
      {rest.map(([cx, cy, r]) => (
        <circle key={`${cx} ${cy}`} cx={cx} cy={cy} r={r} />
      ))}
      <circle class="setup-art-ring" cx={x} cy={y} r={radius + 4} />
      <circle class="setup-art-lit" cx={x} cy={y} r={radius} />
    </svg>
  );
}

/** The built-in modes once each, from the simplest, and then the stored ones. */
export function menuOf(modes: Mode[]): Mode[] {
  const order = Object.keys(ART);
  const builtIn = modes.filter(({ builtin, difficulty }) => builtin && difficulty === "normal");
  builtIn.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  return [...builtIn, ...modes.filter(({ builtin }) => !builtin)];
}

interface ModePickerProps {
  modes: Mode[];
  chosen: Mode;
  onChange(name: string): void;
}

export function ModePicker({ modes, chosen, onChange }: ModePickerProps) {
  const stored = modes.filter(({ builtin }) => !builtin);
  const cards = modes.filter((mode) => mode.builtin || mode === chosen);
  return (
    <div class="stack">
      <div class="setup-modes" role="radiogroup" aria-label="Mode">
        {cards.map(({ name, title, description }) => (
          <label key={name} class="setup-mode">
            <input
              type="radio"
              name="mode"
              checked={name === chosen.name}
              onChange={() => onChange(name)}
            />
            <ModeArt name={name} />
            <strong>{title}</strong>
            <span class="hint">{description}</span>
          </label>
        ))}
      </div>
      {stored.length > 0 && (
        <SelectField
          label="Or a stored mode"
          value={chosen.builtin ? "" : chosen.name}
          choices={[
            { value: "", label: "None" },
            ...stored.map(({ name, title }) => ({
              value: name,
              label: title === name ? name : `${title} (${name})`,
            })),
          ]}
          onChange={onChange}
        />
      )}
    </div>
  );
}
