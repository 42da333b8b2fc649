import { useEffect, useMemo, useState } from "preact/hooks";

const REFRESH_MS = 250;

/** The seconds since `message` was first seen, to count on from a time that it holds. */
export function useSecondsSince(message: object): number {
  const seenAt = useMemo(() => performance.now(), [message]);
  const [now, setNow] = useState(seenAt);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return Math.max(now - seenAt, 0) / 1000;
}
