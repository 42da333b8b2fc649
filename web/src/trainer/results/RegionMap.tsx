/** The wall's 5 by 5 regions. Heat is shown by lightness and by a figure, never by hue alone. */

import "./results.css";

const SIDE = 5;
const ROWS = ["Top", "Upper", "Middle", "Lower", "Bottom"];
const COLUMNS = ["far left", "left", "centre", "right", "far right"];

export interface Cell {
  /** From 0 to 1. Absent for a region with nothing to show. */
  heat?: number;
  figure: string;
  detail?: string;
}

export function regionName(region: number): string {
  return `${ROWS[Math.floor(region / SIDE)]} row, ${COLUMNS[region % SIDE]}`;
}

export function heatStyle(heat: number) {
  return {
    background: `color-mix(in oklab, var(--results-hot) ${heat * 100}%, var(--results-cold))`,
    color: heat > 0.5 ? "#000000" : "#ffffff",
  };
}

/** `cells` run row by row, from the top left. */
export function RegionMap({ label, cells }: { label: string; cells: Cell[] }) {
  return (
    <table class="results-map" aria-label={label}>
      <tbody>
        {ROWS.map((name, row) => (
          <tr key={name}>
            {cells.slice(row * SIDE, (row + 1) * SIDE).map(({ heat, figure, detail }, column) => (
              <td
                key={column}
                title={regionName(row * SIDE + column)}
                style={heat === undefined ? undefined : heatStyle(heat)}
              >
                <b>{figure}</b> <small>{detail}</small>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
