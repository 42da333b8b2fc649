/** One figure: its value now, a note, and its line over the time that the page shows. */

import type { ComponentChildren } from "preact";
import { type Moment, SHOWN_SECONDS } from "./history";

const HEIGHT = 40;
const LONGEST_BOUND = 10;

interface TrendProps {
  label: string;
  value: string;
  /** Marks a value that needs a look. The note should say why. */
  alarming?: boolean;
  moments: Moment[];
  /** Undefined leaves a hole in the line. */
  pick(moment: Moment): number | undefined;
  format(value: number): string;
  children: ComponentChildren;
}

export function Trend({ label, value, alarming, moments, pick, format, children }: TrendProps) {
  const values = moments.map(pick);
  const peak = Math.max(0, ...values.map((each) => each ?? 0));
  const drawn = (each: number) => (each === Infinity ? LONGEST_BOUND : each);
  const start = moments[moments.length - 1].time - SHOWN_SECONDS;
  const steps = moments.map(({ time, activity }, index) => {
    const each = values[index];
    if (each === undefined) {
      return "";
    }
    const y = HEIGHT * (1 - drawn(each) / (drawn(peak) || 1));
    const point = `${(time - start).toFixed(1)} ${y.toFixed(1)}`;
    return activity && values[index - 1] !== undefined ? `L${point}` : `M${point}h0`;
  });
  return (
    <div class={alarming ? "operations-trend operations-alarming" : "operations-trend"}>
      <dt class="eyebrow">{label}</dt>
      <dd class="operations-value">{value}</dd>
      <dd class="hint">{children}</dd>
      <dd class="operations-line">
        <span class="hint">{peak > 0 && `Peak ${format(peak)}`}</span>
        <svg
          viewBox={`0 0 ${SHOWN_SECONDS} ${HEIGHT}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          <path d={steps.join("")} />
        </svg>
      </dd>
    </div>
  );
}
