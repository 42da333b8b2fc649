/** Lines through numbered points. A pointer or the arrow keys choose the point that is read out. */

import "uplot/dist/uPlot.min.css";
import "./chart.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import uPlot from "uplot";

const HEIGHT = 300;
const STEPS = [1, 2, 5, 10, 20, 50, 100, 200];

/** How the columns are drawn. `token` gives a colour of the theme by its name. */
export type Look = (token: (name: string) => string) => Pick<uPlot.Options, "series" | "bands">;

interface ChartProps {
  label: string;
  /** The first holds the whole numbers along the bottom. */
  columns: uPlot.AlignedData;
  look: Look;
  /** Writes the values up the side, in place of plain numbers. */
  format?(value: number): string;
  /** The index that is read out while none is chosen. The last by default. */
  rest?: number;
  readout(index: number): ComponentChildren;
  /** The caption. */
  children: ComponentChildren;
}

function optionsFor(
  host: HTMLElement,
  { look, format }: ChartProps,
  onPoint: (index?: number) => void,
): uPlot.Options {
  const style = getComputedStyle(host);
  const token = (name: string) => style.getPropertyValue(`--${name}`);
  const axis = {
    stroke: token("text-faint"),
    font: `12px ${token("font")}`,
    ticks: { show: false },
  };
  const side: uPlot.Axis = format
    ? { size: 68, values: (_, ticks) => ticks.map(format) }
    : { size: 44 };
  return {
    width: host.clientWidth,
    height: HEIGHT,
    padding: [12, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { size: 8 } },
    scales: { x: { time: false } },
    axes: [
      { ...axis, size: 32, grid: { show: false }, incrs: STEPS },
      { ...axis, ...side, grid: { stroke: token("line"), width: 1 } },
    ],
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? undefined)] },
    ...look(token),
  };
}

export function Chart(props: ChartProps) {
  const { label, columns, rest, readout, children } = props;
  const host = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();
  const [pointed, setPointed] = useState<number>();
  const last = columns[0].length - 1;
  const index = Math.min(pointed ?? rest ?? last, last);

  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const chart = new uPlot(optionsFor(element, props, setPointed), columns, element);
    const observer = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    observer.observe(element);
    plot.current = chart;
    return () => {
      observer.disconnect();
      chart.destroy();
    };
  }, [label, JSON.stringify(columns)]);

  function moveTo(target: number) {
    plot.current?.setCursor({ left: plot.current.valToPos(columns[0][target], "x"), top: 0 });
    setPointed(target);
  }

  return (
    <figure class="chart">
      <p class="chart-readout" role="status">
        {readout(index)}
      </p>
      <div ref={host} role="img" aria-label={label} />
      <input
        class="visually-hidden"
        type="range"
        aria-label="Point on the chart"
        min={0}
        max={last}
        value={index}
        onFocus={() => moveTo(index)}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
      />
      <figcaption class="hint">{children}</figcaption>
    </figure>
  );
}
