/** A rating through its changes, evenly spaced, since matches come in bursts. */

import "uplot/dist/uPlot.min.css";
import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";
import { formatCount, formatRating } from "../format";
import { Age } from "../ui/Age";
import { estimateOf, type RatingChange, RatingDelta, SIGMAS } from "./RatingDelta";

const HEIGHT = 300;
const MOST_DOTS = 40;
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200];

const REASONS = { match: "Match", void: "Match voided", set: "Set by the operator" };

/** Point 0 is the rating before the first change. */
function columnsOf(changes: readonly RatingChange[]): uPlot.AlignedData {
  const ratings = [changes[0].before, ...changes.map((change) => change.after)];
  return [
    [...ratings.keys()],
    ratings.map(({ mu, sigma }) => mu + SIGMAS * sigma),
    ratings.map(({ mu }) => mu),
    ratings.map(estimateOf),
  ];
}

function optionsFor(
  host: HTMLElement,
  count: number,
  onPoint: (point?: number) => void,
): uPlot.Options {
  const style = getComputedStyle(host);
  const token = (name: string) => style.getPropertyValue(`--${name}`);
  const axis = {
    stroke: token("text-faint"),
    font: `12px ${token("font")}`,
    ticks: { show: false },
  };
  const bare = { show: false };
  return {
    width: host.clientWidth,
    height: HEIGHT,
    padding: [12, 12, 0, 0],
    legend: bare,
    cursor: { y: false, drag: { x: false, y: false }, points: { size: 8 } },
    scales: { x: { time: false } },
    axes: [
      { ...axis, size: 32, grid: bare, incrs: STEPS },
      { ...axis, size: 44, grid: { stroke: token("line"), width: 1 } },
    ],
    series: [
      {},
      { stroke: `${token("info")}40`, points: bare },
      { stroke: token("info"), width: 1.5, dash: [5, 4], points: bare },
      {
        stroke: token("accent"),
        width: 2.5,
        points: { show: count <= MOST_DOTS, size: 6, fill: token("accent") },
      },
    ],
    bands: [{ series: [1, 3], fill: `${token("info")}18` }],
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
  };
}

function Readout({ changes, point }: { changes: readonly RatingChange[]; point: number }) {
  const change = changes[point - 1];
  const rating = change?.after ?? changes[0].before;
  const isNewSeason = point > 1 && changes[point - 2].season !== change.season;
  return (
    <p class="player-readout" role="status">
      <span class="player-key player-key-rating">
        Rating <b>{formatRating(estimateOf(rating))}</b>
        {change && <RatingDelta change={change} />}
      </span>
      <span class="player-key player-key-skill">
        Skill <b>{formatRating(rating.mu)}</b>
      </span>
      <span class="player-key player-key-band">
        Uncertainty <b>± {formatRating(SIGMAS * rating.sigma)}</b>
      </span>
      <span class="hint">
        {change ? (
          <>
            {isNewSeason && `Season ${change.season} begins · `}
            {REASONS[change.reason]} · <Age at={change.at} />
          </>
        ) : (
          "At the start"
        )}
      </span>
    </p>
  );
}

/** `changes` are oldest first, and at least one. */
export function RatingChart({ changes }: { changes: readonly RatingChange[] }) {
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const [pointed, setPointed] = useState<number>();
  const last = changes.length;
  const point = Math.min(pointed ?? last, last);

  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const chart = new uPlot(optionsFor(element, last, setPointed), columnsOf(changes), element);
    const observer = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    observer.observe(element);
    plot.current = chart;
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [last, changes[last - 1].at]);

  function moveTo(target: number) {
    plot.current?.setCursor({ left: plot.current.valToPos(target, "x"), top: 0 });
    setPointed(target);
  }

  return (
    <figure class="player-chart">
      <Readout changes={changes} point={point} />
      <div ref={host} role="img" aria-label={`The rating over ${formatCount(last, "change")}`} />
      <input
        class="visually-hidden"
        type="range"
        aria-label="Point on the chart"
        min={0}
        max={last}
        value={point}
        onFocus={() => moveTo(point)}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
      />
      <figcaption class="hint">
        Each step is a match or a correction. The true skill almost surely lies in the band, whose
        lower edge is the rating.
      </figcaption>
    </figure>
  );
}
