/** Hooks that tie requests to a component's life. */

import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { useStore } from "../store";
import { ApiError } from "./http";
import { session } from "./session";

const RETRY_MS = 2000;

export interface Resource<T> {
  /** The last good value, which a later failure does not remove. */
  data?: T;
  error?: Error;
  reload(): void;
}

/**
 * Loads a value, and starts afresh when `inputs` change. It tries again by itself while the service
 * is down or busy. With `pollMs` it also loads that long after each reply, while the tab is seen.
 */
export function useResource<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: readonly unknown[],
  pollMs?: number,
): Resource<T> {
  const [result, setResult] = useState<{ subject?: object; data?: T; error?: Error }>({});
  const [reloads, setReloads] = useState(0);
  const reload = useCallback(() => setReloads((count) => count + 1), []);
  const role = useStore(session)?.role;
  const subject = useMemo(() => ({}), inputs);

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;

    function runLater(delay: number | undefined) {
      if (delay !== undefined) {
        timer = setTimeout(() => (document.hidden ? runLater(delay) : run()), delay);
      }
    }

    async function run() {
      const outcome = await load(signal).then(
        (data) => ({ data, error: undefined }),
        (error: Error) => ({ error }),
      );
      if (!signal.aborted) {
        setResult((last) => ({ ...(last.subject === subject && last), subject, ...outcome }));
        runLater(outcome.error instanceof ApiError && outcome.error.transient ? RETRY_MS : pollMs);
      }
    }

    run();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [subject, reloads, role, pollMs]);

  return result.subject === subject
    ? { data: result.data, error: result.error, reload }
    : { reload };
}

export interface Action<Arguments extends unknown[]> {
  /** Does nothing while an earlier run is under way, so a double click acts once. */
  run(...values: Arguments): Promise<void>;
  busy: boolean;
  /** Why the last run failed. */
  error?: Error;
}

/** Follows something that the user starts, such as sending a form. */
export function useAction<Arguments extends unknown[]>(
  act: (...values: Arguments) => Promise<unknown>,
): Action<Arguments> {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const running = useRef(false);

  async function run(...values: Arguments) {
    if (running.current) {
      return;
    }
    running.current = true;
    setState({ busy: true });
    try {
      await act(...values);
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: error as Error });
    } finally {
      running.current = false;
    }
  }

  return { ...state, run };
}
