/** Values that outlive the page, in the browser's local storage. */

import { Store } from "../../store";

/** For a number its least and greatest, and for a text all that it may be. */
type Allowed = readonly [number, number] | readonly string[];

function isAllowed(value: unknown, allowed: Allowed | undefined): boolean {
  if (allowed && typeof value === "number") {
    return value >= Number(allowed[0]) && value <= Number(allowed[1]);
  }
  return !allowed || allowed.some((choice) => choice === value);
}

function read(item: string): Record<string, unknown> {
  try {
    return JSON.parse(localStorage.getItem(item) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

class KeptStore<T> extends Store<T> {
  constructor(
    private readonly item: string,
    initial: T,
  ) {
    super(initial);
  }

  change(changes: Partial<T>): void {
    this.set({ ...this.value, ...changes });
    localStorage.setItem(this.item, JSON.stringify(this.value));
  }
}

/** A stored value that is missing or makes no sense gives way to its default. */
export function keptStore<T extends object>(
  item: string,
  defaults: T,
  allowed: Record<string, Allowed>,
): KeptStore<T> {
  const stored = read(item);
  const entries = Object.entries(defaults).map(([name, fallback]) => {
    const isGood =
      typeof stored[name] === typeof fallback && isAllowed(stored[name], allowed[name]);
    return [name, isGood ? stored[name] : fallback];
  });
  return new KeptStore(item, Object.fromEntries(entries));
}
