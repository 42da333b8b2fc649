/**
 * Leaves out pictures on a machine that is slow to draw them. Drawn back to back, they would keep
 * the page from hearing the stream and the mouse, and it would fall ever further behind.
 */

const SLOW_MS = 60;
const LONGEST_REST_MS = 300;

export class Pacer {
  private drewAt: number | undefined;
  private restUntil = 0;

  /** To be asked at each of the browser's animation frames. */
  mayDraw(localMs: number): boolean {
    const cost = localMs - (this.drewAt ?? localMs);
    if (cost > SLOW_MS) {
      this.restUntil = localMs + Math.min(cost / 2, LONGEST_REST_MS);
    }
    this.drewAt = localMs < this.restUntil ? undefined : localMs;
    return this.drewAt !== undefined;
  }
}
