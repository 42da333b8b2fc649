import type { ComponentChildren } from "preact";

export interface Column<Row> {
  heading: string;
  cell(row: Row): ComponentChildren;
  /** Aligned to the right. */
  numeric?: boolean;
  /** Left out at phone width. */
  secondary?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
}

function classOf<Row>({ numeric, secondary }: Column<Row>): string {
  return [numeric && "table-numeric", secondary && "table-secondary"].filter(Boolean).join(" ");
}

export function Table<Row>({ label, columns, rows, rowKey }: TableProps<Row>) {
  return (
    <table class="table" aria-label={label}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column.heading} scope="col" class={classOf(column)}>
              {column.heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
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
