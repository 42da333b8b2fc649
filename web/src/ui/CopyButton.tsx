import type { RefObject } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button } from "./Button";

/** `shown` is the element that holds the text, which is selected where it cannot be copied. */
export function CopyButton({ text, shown }: { text: string; shown: RefObject<HTMLElement> }) {
  const [outcome, setOutcome] = useState<"Copied" | "Selected">();

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // A page on plain HTTP has no clipboard, unless it is on this machine.
      getSelection()?.selectAllChildren(shown.current as HTMLElement);
      setOutcome("Selected");
    }
  }

  return (
    <Button
      small
      variant="quiet"
      icon={outcome ? "check" : "copy"}
      aria-live="polite"
      onClick={copy}
      onBlur={() => setOutcome(undefined)}
    >
      {outcome ?? "Copy"}
    </Button>
  );
}

/** One line to hand on, such as a link. */
export function CopyLine({ label, text }: { label: string; text: string }) {
  const shown = useRef<HTMLElement>(null);
  return (
    <figure class="copy-line" aria-label={label}>
      <code ref={shown} class="truncate">
        {text}
      </code>
      <CopyButton text={text} shown={shown} />
    </figure>
  );
}
