/** The session's clock, followed from a little behind so that a frame arrives before it is due. */

/** Makes up for a local clock that gains. */
const DECAY_A_FRAME = 0.00001;

export class SessionClock {
  /** From the local clock to the server's, as the quickest frame since the last pause had it. */
  private offset = -Infinity;
  private stoppedAt = -Infinity;

  constructor(private readonly delay: number) {}

  get running(): boolean {
    return this.offset > -Infinity;
  }

  follow(time: number, running: boolean, localMs: number): void {
    if (running) {
      this.offset = Math.max(this.offset - DECAY_A_FRAME, time - localMs / 1000);
    } else {
      this.offset = -Infinity;
      this.stoppedAt = time;
    }
  }

  /** What to draw and to stamp. Just after a resume it waits for the delay to pass. */
  at(localMs: number): number {
    return Math.max(this.stoppedAt, this.flowingAt(localMs));
  }

  /** The same without that wait, for sound, which is scheduled ahead. */
  flowingAt(localMs: number): number {
    return localMs / 1000 + this.offset - this.delay;
  }
}
