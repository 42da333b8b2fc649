/** The domain's text. A copy of it lies underneath, to number the lines and to mark an error. */

import { useRef } from "preact/hooks";
import type { ApiError } from "../api/http";
import { Button } from "../ui/Button";
import { Notice } from "../ui/states";
import { parseDraft } from "./draft";
import { type Span, spanOf, spanOfLine } from "./json-text";

interface EditorProps {
  text: string;
  onChange(text: string): void;
  /** The service's complaint about this very text. */
  error: ApiError | undefined;
}

function placeOf(text: string, { line, pointer }: ApiError): Span | undefined {
  if (line) {
    return spanOfLine(text, line);
  }
  return pointer && parseDraft(text) ? spanOf(text, pointer) : undefined;
}

export function Editor({ text, onChange, error }: EditorProps) {
  const area = useRef<HTMLTextAreaElement>(null);
  const mark = useRef<HTMLElement>(null);
  const place = error && placeOf(text, error);
  const markStart = place?.keyStart ?? place?.start;
  const lineNumbers = text.split("\n").map((_, index) => index + 1);

  function reveal({ start, end }: Span) {
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(start, end);
    mark.current?.scrollIntoView({ block: "center", inline: "nearest" });
  }

  return (
    <div class="stack">
      <div class="planner-editor">
        <pre class="planner-lines" aria-hidden="true">
          {lineNumbers.join("\n")}
        </pre>
        <div class="planner-sheet">
          <pre aria-hidden="true">
            {text.slice(0, markStart)}
            {place && <mark ref={mark}>{text.slice(markStart, place.end)}</mark>}
            {place && text.slice(place.end)}
            {" \n"}
          </pre>
          <textarea
            ref={area}
            aria-label="Domain as JSON"
            aria-invalid={error !== undefined}
            value={text}
            wrap="off"
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </div>
      </div>
      {error && (
        <div class="planner-error">
          <Notice>
            {error.pointer && <code>{error.pointer}: </code>}
            {error.message}{" "}
            {place && (
              <Button small onClick={() => reveal(place)}>
                Show line {text.slice(0, place.start).split("\n").length}
              </Button>
            )}
          </Notice>
        </div>
      )}
    </div>
  );
}
