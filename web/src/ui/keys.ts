/** The page's keyboard. One list of bindings both acts and fills the help. */

import { useEffect, useRef } from "preact/hooks";

export interface KeyBinding {
  /** Values of `KeyboardEvent.key`, with letters in lower case. */
  keys: string[];
  /** What the help shows for them, when that differs. */
  caps?: string[];
  label: string;
  /** Is given the place in `keys` of the one that was pressed. */
  act(which: number): void;
}

/** A field keeps its keys, and a button the space bar. The seek bar leaves its own to the page. */
function belongsToTarget({ target, key }: KeyboardEvent): boolean {
  const owners = key === " " ? ", button, summary" : "";
  const selector = `input:not([type="range"]), select, textarea${owners}`;
  return target instanceof Element && target.matches(selector);
}

export function useKeys(bindings: KeyBinding[]): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const binding = latest.current.find(({ keys }) => keys.includes(key));
      const isModified = event.ctrlKey || event.metaKey || event.altKey;
      if (binding && !isModified && !belongsToTarget(event)) {
        event.preventDefault();
        binding.act(binding.keys.indexOf(key));
      }
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
