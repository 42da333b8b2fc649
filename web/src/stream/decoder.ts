/**
 * Decodes frames of `fracas.binary.v1`, whatever their tables. A snapshot never changes and shares
 * its unchanged rows and tables with the one before, so keeping an old one is cheap, and decoding
 * can go on from it at any time.
 */

import { BitReader } from "./bits";

export const MessageKind = { keyframe: 1, delta: 2, end: 3, json: 4 } as const;

const ColumnKind = { number: 0, flag: 1, name: 2, tick: 3, index: 4 } as const;

interface Column {
  name: string;
  kind: number;
  scale: number;
}

interface TableShape {
  name: string;
  isTransient: boolean;
  columns: Column[];
}

/** A row as it travels: its id, and then an integer for each column. */
type Cells = readonly number[];

export type Row = Record<string, number | boolean | string | null>;

export interface Snapshot {
  tick: number;
  isKeyframe: boolean;
  /** Every table by name, with rows as the JSON form has them. */
  tables: Record<string, readonly Row[]>;
  schema: readonly TableShape[];
  names: readonly string[];
  cells: readonly (readonly Cells[])[];
}

/** What the cells of one frame are relative to. */
interface Context {
  bits: BitReader;
  tick: number;
  names: readonly string[];
}

interface Table {
  cells: readonly Cells[];
  rows: readonly Row[];
}

const NO_ROWS: Table = { cells: [], rows: [] };

function readSchema(bits: BitReader): TableShape[] {
  const readColumn = () => ({ name: bits.text(), kind: bits.unsigned(), scale: bits.unsigned() });
  return bits.list(() => ({
    name: bits.text(),
    isTransient: bits.flag(),
    columns: bits.list(readColumn),
  }));
}

function readCell({ bits, tick }: Context, kind: number, old: number): number {
  if (kind === ColumnKind.flag) {
    return old === 0 ? 1 : 0;
  }
  if (kind === ColumnKind.tick) {
    return bits.flag() ? (tick + bits.signed()) | 0 : 0;
  }
  return (old + bits.signed()) | 0;
}

/** Gives `old` itself when nothing changes. */
function readChanges(context: Context, columns: Column[], old: Cells): Cells {
  let cells: number[] | undefined;
  for (let index = 0; context.bits.flag(); index++) {
    while (!context.bits.flag()) {
      index++;
    }
    const column = columns[index];
    if (!column) {
      throw new Error("A frame changes a column that its table lacks.");
    }
    cells ??= old.slice();
    cells[index + 1] = readCell(context, column.kind, old[index + 1]);
  }
  return cells ?? old;
}

function meaningOf(cell: number, column: Column, names: readonly string[]): Row[string] {
  switch (column.kind) {
    case ColumnKind.flag:
      return cell !== 0;
    case ColumnKind.name:
      return names[cell - 1] ?? null;
    case ColumnKind.tick:
      return cell === 0 ? null : cell;
    case ColumnKind.index:
      return cell === -1 ? null : cell;
    default:
      return cell / column.scale;
  }
}

function toRow(cells: Cells, columns: Column[], names: readonly string[]): Row {
  const row: Row = { id: cells[0] };
  columns.forEach((column, index) => {
    row[column.name] = meaningOf(cells[index + 1], column, names);
  });
  return row;
}

function readStep(bits: BitReader): "keep" | "remove" | "add" | "end" {
  if (!bits.flag()) {
    return "keep";
  }
  if (!bits.flag()) {
    return "remove";
  }
  return bits.flag() ? "end" : "add";
}

function readTable(context: Context, { columns, isTransient }: TableShape, old: Table): Table {
  const { bits, names } = context;
  const cells: Cells[] = [];
  const rows: Row[] = [];
  let next = 0;
  for (let step = readStep(bits); step !== "end"; step = readStep(bits)) {
    if (step === "add") {
      const [lastId, ...last] = cells.at(-1) ?? [-1, ...columns.map(() => 0)];
      const id = lastId + 1 + (isTransient ? 0 : bits.unsigned());
      const added = readChanges(context, columns, [id, ...last]);
      cells.push(added);
      rows.push(toRow(added, columns, names));
      continue;
    }
    if (step === "keep" && next < old.cells.length) {
      const kept = readChanges(context, columns, old.cells[next]);
      cells.push(kept);
      rows.push(kept === old.cells[next] ? old.rows[next] : toRow(kept, columns, names));
    }
    next++;
  }
  if (next !== old.cells.length) {
    throw new Error("A frame does not fit the one before it.");
  }
  return { cells, rows };
}

/** Throws when the bytes are no frame, or are a delta that does not follow `previous`. */
export function decodeFrame(bytes: Uint8Array, previous: Snapshot | undefined): Snapshot {
  const bits = new BitReader(bytes);
  const kind = bits.bits(8);
  const isKeyframe = kind === MessageKind.keyframe;
  if (!isKeyframe && (kind !== MessageKind.delta || !previous)) {
    throw new Error("A keyframe was expected.");
  }
  const base = isKeyframe ? undefined : previous;
  const schema = base?.schema ?? readSchema(bits);
  const tick = (base?.tick ?? 0) + bits.unsigned();
  const oldNames = base?.names ?? [];
  const newNames = bits.list(() => bits.text());
  const names = newNames.length > 0 ? [...oldNames, ...newNames] : oldNames;

  const tables: Snapshot["tables"] = {};
  const cells = schema.map((shape, index) => {
    const old =
      base && !shape.isTransient
        ? { cells: base.cells[index], rows: base.tables[shape.name] }
        : NO_ROWS;
    const table = bits.flag() ? readTable({ bits, tick, names }, shape, old) : old;
    tables[shape.name] = table.rows;
    return table.cells;
  });
  return { tick, isKeyframe, tables, schema, names, cells };
}
