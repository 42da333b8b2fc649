/** A button for what cannot be undone. Its first press only asks, and Escape withdraws it. */

import { useRef, useState } from "preact/hooks";
import { useAction } from "../api/hooks";
import { Button } from "./Button";

interface ConfirmProps {
  /** On the button that asks. */
  label: string;
  /** What screen readers call that button, when many have its label. */
  name?: string;
  /** On the button that acts. */
  confirmation: string;
  act(): Promise<unknown>;
}

export function Confirm({ label, name, confirmation, act }: ConfirmProps) {
  const [isAsking, setIsAsking] = useState(false);
  const action = useAction(act);
  const row = useRef<HTMLDivElement>(null);

  function onKeyDown(event: KeyboardEvent) {
    if (isAsking && event.key === "Escape") {
      // The page's own use of the key waits for the next press.
      event.stopPropagation();
      setIsAsking(false);
      row.current?.querySelector("button")?.focus();
    }
  }

  return (
    <div ref={row} class="row confirm">
      <Button
        small
        variant="quiet"
        aria-label={isAsking ? undefined : name}
        onClick={() => setIsAsking(!isAsking)}
        onKeyDown={onKeyDown}
      >
        {isAsking ? "Cancel" : `${label}…`}
      </Button>
      {isAsking && (
        <Button
          small
          variant="danger"
          busy={action.busy}
          onClick={() => action.run()}
          onKeyDown={onKeyDown}
        >
          {confirmation}
        </Button>
      )}
      {isAsking && action.error && (
        <span class="field-error" role="alert">
          {action.error.message}
        </span>
      )}
    </div>
  );
}
