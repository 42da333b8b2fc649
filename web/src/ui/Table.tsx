import type { ComponentChildren } from "preact";

export interface Column<Row> {
  heading: string;
  /** Keeps the heading for screen readers only. */
  hideHeading?: boolean;
  cell(row: Row): ComponentChildren;
  /** Aligned to the right. */
  numeric?: boolean;
  /** Left out at phone width. */
  secondary?: boolean;
}

export interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
  /** The key of a row to single out. */
  current?: string | number;
}

function classOf<Row>({ numeric, secondary }: Column<Row>): string {
  return [numeric && "table-numeric", secondary && "table-secondary"].filter(Boolean).join(" ");
}

export function Table<Row>({ label, columns, rows, rowKey, current }: TableProps<Row>) {
  return (
    <table class="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.heading} scope="col" class={classOf(column)}>
              <span class={column.hideHeading ? "visually-hidden" : undefined}>
                {column.heading}
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)} aria-current={rowKey(row) === current || undefined}>
            {columns.map((column) => (
              <td key={column.heading} class={classOf(column)}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
