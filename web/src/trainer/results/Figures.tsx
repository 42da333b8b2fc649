/** A run's figures, each with what it was counted from. */

import type { ComponentChildren } from "preact";
import { formatCount, formatPoints } from "../../format";
import { clamp } from "../../math";
import { formatMilliseconds, formatShare, type Stats } from "./measures";

interface FigureProps {
  label: string;
  value: string;
  note: string;
  children?: ComponentChildren;
}

function Figure({ label, value, note, children }: FigureProps) {
  return (
    <div class="card">
      <dt class="eyebrow">{label}</dt>
      <dd>
        <b>{value}</b>
        {children}
        <span class="hint">{note}</span>
      </dd>
    </div>
  );
}

/** A bar that is filled between two shares of its length. */
function Span({ from = 0, to }: { from?: number; to: number | null }) {
  const [left, right] = [from, to ?? from].sort((a, b) => a - b);
  return (
    <span class="results-span">
      <i style={{ left: `${left * 100}%`, right: `${(1 - right) * 100}%` }} />
    </span>
  );
}

function describeTiming({ timing_offset, timing_error }: Stats): string {
  if (timing_offset === null) {
    return "No shot landed";
  }
  const lean = ["Early", "On the beat", "Late"][Math.sign(Math.round(timing_offset * 1000)) + 1];
  return `${lean}; a shot is ${formatMilliseconds(timing_error)} off on average`;
}

/** `window` is the seconds from the beat at which a shot earns the least. */
export function Figures({ stats, window }: { stats: Stats; window: number }) {
  const { accuracy, completion, shots, hits, targets, best_streak, timing_offset } = stats;
  const lean = clamp((timing_offset ?? 0) / window, -1, 1);
  const basis =
    shots > 0 || accuracy === null
      ? `${formatPoints(stats.shots_landed)} of ${formatCount(shots, "shot")} landed`
      : `${stats.seconds_on_target.toFixed(1)} s on target`;
  return (
    <dl class="results-figures">
      <Figure label="Accuracy" value={formatShare(accuracy)} note={basis}>
        <Span to={accuracy} />
      </Figure>
      <Figure
        label="Completion"
        value={formatShare(completion)}
        note={`${formatPoints(hits)} of ${formatCount(targets, "target")} hit`}
      >
        <Span to={completion} />
      </Figure>
      <Figure label="Best streak" value={formatPoints(best_streak)} note="Hits in a row">
        <Span to={targets && best_streak / targets} />
      </Figure>
      <Figure
        label="Reaction time"
        value={formatMilliseconds(stats.reaction_time)}
        note="From a target lighting up to its first damage"
      />
      <Figure
        label="Timing offset"
        value={formatMilliseconds(timing_offset)}
        note={describeTiming(stats)}
      >
        <Span from={0.5} to={0.5 + lean / 2} />
      </Figure>
    </dl>
  );
}
