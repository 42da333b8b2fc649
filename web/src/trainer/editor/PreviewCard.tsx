/** The modelled player's run of the draft, played in a loop, and where its targets fell. */

import { useEffect, useRef, useState } from "preact/hooks";
import { type Context, contextOf } from "../../canvas/paint";
import { animate, pixelDensity, prefersCalm } from "../../canvas/screen";
import { formatDuration, formatPoints } from "../../format";
import { Button } from "../../ui/Button";
import { Card } from "../../ui/Card";
import { Fact, Facts } from "../../ui/Facts";
import { SelectField } from "../../ui/fields";
import { Pills } from "../../ui/Pills";
import { LoadingState } from "../../ui/states";
import { formatShare } from "../results/measures";
import { drawMoment, drawVerdicts, HEIGHT, WIDTH } from "./draw";
import { PREVIEW_SECONDS, type Preview, type Trial } from "./simulate";
import type { Timeline } from "./timeline";

const VIEWS = [
  { value: "run", label: "The run" },
  { value: "fell", label: "Where targets fell" },
];
const PLAYERS = [50, 80, 100].map((percent) => ({
  value: String(percent / 100),
  label: `Player hits ${percent}%`,
}));
/** A hidden tab gets no frames, and should not skip ahead when it is back. */
const LONGEST_STEP_SECONDS = 0.1;

function Screen({ label, draw }: { label: string; draw(context: Context): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => draw(contextOf(canvas.current as HTMLCanvasElement)));
  const density = pixelDensity();
  return (
    <canvas
      ref={canvas}
      class="editor-screen"
      role="img"
      aria-label={label}
      width={WIDTH * density}
      height={HEIGHT * density}
    />
  );
}

function Run({ timeline }: { timeline: Timeline }) {
  const [time, setTime] = useState(0);
  const [playing, setPlaying] = useState(!prefersCalm());

  useEffect(() => {
    if (!playing) {
      return;
    }
    let before: number | undefined;
    return animate((now) => {
      const step = Math.min((now - (before ?? now)) / 1000, LONGEST_STEP_SECONDS);
      before = now;
      setTime((last) => (last + step) % PREVIEW_SECONDS);
    });
  }, [playing]);

  return (
    <>
      <Screen
        label="A modelled player plays the mode"
        draw={(context) => drawMoment(context, timeline, time)}
      />
      <div class="editor-transport">
        <Button
          small
          icon={playing ? "pause" : "play"}
          aria-label={playing ? "Pause the preview" : "Play the preview"}
          onClick={() => setPlaying(!playing)}
        />
        <input
          type="range"
          aria-label="Time in the preview"
          min={0}
          max={PREVIEW_SECONDS}
          step={0.1}
          value={time}
          onInput={(event) => setTime(event.currentTarget.valueAsNumber)}
        />
        <span class="hint">{formatDuration(time)}</span>
      </div>
    </>
  );
}

function Fell({ timeline }: { timeline: Timeline }) {
  const { hits, targets } = timeline.simulation.stats;
  return (
    <>
      <Screen label="Where targets fell" draw={(context) => drawVerdicts(context, timeline)} />
      <p class="editor-transport hint">
        <b class="editor-key-hit">○</b> {hits} hit
        <b class="editor-key-miss">✕</b> {targets - hits} missed
      </p>
    </>
  );
}

interface PreviewCardProps {
  preview: Preview;
  trial: Trial;
  onTrial(trial: Trial): void;
}

export function PreviewCard({ preview, trial, onTrial }: PreviewCardProps) {
  const { timeline, error, busy } = preview;
  const [view, setView] = useState("run");
  const stats = timeline?.simulation.stats;
  return (
    <Card
      title="Preview"
      actions={<Pills label="View" choices={VIEWS} value={view} onChange={setView} />}
    >
      <div class="editor-preview" aria-busy={busy} data-stale={error !== undefined || undefined}>
        {timeline && (view === "run" ? <Run timeline={timeline} /> : <Fell timeline={timeline} />)}
        {!timeline && (
          <div class="editor-screen">
            {error ? <p class="muted">No preview yet</p> : <LoadingState label="Simulating" />}
          </div>
        )}
        {stats && (
          <Facts>
            <Fact label={`Score in ${PREVIEW_SECONDS} s`}>{formatPoints(stats.score)}</Fact>
            <Fact label="Targets">{formatPoints(stats.targets)}</Fact>
            <Fact label="Completion">{formatShare(stats.completion)}</Fact>
          </Facts>
        )}
      </div>
      <div class="editor-trial">
        <SelectField
          hideLabel
          label="Modelled player"
          choices={PLAYERS}
          value={String(trial.hitChance)}
          onChange={(chance) => onTrial({ ...trial, hitChance: Number(chance) })}
        />
        <Button onClick={() => onTrial({ ...trial, seed: trial.seed + 1 })}>Another run</Button>
      </div>
    </Card>
  );
}
