/** JSON as a person edits it: laid out to be read, and with a place for each pointer. */

const LINE_WIDTH = 72;
const TOKEN = /"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s,:{}[\]"]+/g;

export interface Span {
  start: number;
  end: number;
  /** Where its key starts, if it has one. */
  keyStart?: number;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Whatever fits on a line stays on one. `taken` is how much of that line is used already. */
export function layOut(value: unknown, indent = "", taken = 0): string {
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value);
  }
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const parts = Object.entries(value)
    .filter(([, part]) => part !== undefined)
    .map(([key, part]) => {
      const label = isList ? "" : `${JSON.stringify(key)}: `;
      return label + layOut(part, inner, inner.length + label.length);
    });
  const [open, close] = isList ? "[]" : "{}";
  const flat = open + parts.join(", ") + close;
  const fits = taken + flat.length <= LINE_WIDTH && !flat.includes("\n");
  return fits ? flat : `${open}\n${inner}${parts.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** Where the value of each pointer stands in a valid document. */
export function findSpans(text: string): Map<string, Span> {
  const spans = new Map<string, Span>();
  const open: { pointer: string; span: Span; isList: boolean; count: number }[] = [];
  let key: { step: string; start: number } | undefined;
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    const parent = open.at(-1);
    const end = start + token.length;
    if (parent && (token === "}" || token === "]")) {
      parent.span.end = end;
      open.pop();
    } else if (parent && !parent.isList && key === undefined) {
      key = { step: JSON.parse(token).replaceAll("~", "~0").replaceAll("/", "~1"), start };
    } else {
      const pointer = parent ? `${parent.pointer}/${key?.step ?? parent.count++}` : "";
      const span = { start, end, keyStart: key?.start };
      spans.set(pointer, span);
      key = undefined;
      if (token === "{" || token === "[") {
        open.push({ pointer, span, isList: token === "[", count: 0 });
      }
    }
  }
  return spans;
}

/** The span of a pointer or, when it names something missing, of the nearest that holds it. */
export function spanOf(text: string, pointer: string): Span | undefined {
  const spans = findSpans(text);
  let nearest = pointer;
  while (nearest && !spans.has(nearest)) {
    nearest = nearest.slice(0, nearest.lastIndexOf("/"));
  }
  return nearest ? spans.get(nearest) : undefined;
}

/** The whole of a line, which counts from 1. */
export function spanOfLine(text: string, line: number): Span {
  const lines = text.split("\n").slice(0, line);
  const end = lines.join("\n").length;
  return { start: end - (lines.at(-1)?.length ?? 0), end };
}
