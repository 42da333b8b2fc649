import { useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";

export function CodeSample({ language, text }: { language: string; text: string }) {
  const [outcome, setOutcome] = useState<"Copied" | "Selected">();
  const code = useRef<HTMLPreElement>(null);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // A page on plain HTTP has no clipboard, unless it is on this machine.
      getSelection()?.selectAllChildren(code.current as HTMLPreElement);
      setOutcome("Selected");
    }
  }

  return (
    <figure class="code-sample">
      <figcaption>
        <span class="eyebrow">{language}</span>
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
      </figcaption>
      <pre ref={code}>{text}</pre>
    </figure>
  );
}
