import { setTimeout as sleep } from "node:timers/promises";

// Only a failing test waits this long, so it can be generous to a loaded machine.
const PATIENCE_MILLISECONDS = 60_000;

/** Calls `check` until it gives something truthy, and gives that. `what` completes "waiting for". */
export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (let pause = 1; ; pause = Math.min(pause * 2, 50)) {
    const result = await check();
    if (result) {
      return result;
    }
    if (Date.now() > deadline) {
      throw new Error(`Gave up waiting for ${what}.`);
    }
    await sleep(pause);
  }
}
