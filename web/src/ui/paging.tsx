/** Paging through a list by cursor. The cursor lives in the address, so Back returns to it. */

import { setQuery, useAddress } from "../app/router";
import { Button } from "./Button";

/** A list gives only the next cursor, so the way back is remembered as pages are turned. */
const cursorBefore = new Map<string, string>();

export function useCursor(parameter: string): string | undefined {
  return useAddress().searchParams.get(parameter) ?? undefined;
}

interface PagerProps {
  label: string;
  /** The query parameter that holds the cursor. */
  parameter: string;
  next: string | null;
}

export function Pager({ label, parameter, next }: PagerProps) {
  const cursor = useCursor(parameter) ?? "";
  if (!cursor && !next) {
    return null;
  }

  function goBack() {
    setQuery({ [parameter]: cursorBefore.get(`${parameter} ${cursor}`) ?? "" });
  }

  function goForward() {
    cursorBefore.set(`${parameter} ${next}`, cursor);
    setQuery({ [parameter]: next ?? "" });
  }

  return (
    <nav class="pager" aria-label={label}>
      <Button small icon="left" disabled={!cursor} onClick={goBack}>
        Previous
      </Button>
      <Button small icon="right" disabled={!next} onClick={goForward}>
        Next
      </Button>
    </nav>
  );
}
