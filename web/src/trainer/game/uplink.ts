/** The player's samples on their way to the server, in numbered batches that survive a lost link. */

import type { Aim, Sample } from "./model";

const BATCH_SAMPLES = 200;
/** The server judges nothing that is over a second old, and so many batches take longer. */
const KEPT_BATCHES = 60;
/** The server takes 500 samples a second, which a fast screen would pass. */
const LEAST_GAP = 0.003;

interface Batch {
  type: "input";
  seq: number;
  samples: Sample[];
}

const thousandths = (value: number) => Math.round(value * 1000) / 1000;

export class Uplink {
  private seq = 0;
  private last: Sample | undefined;
  private waiting: Sample[] = [];
  private unanswered: Batch[] = [];

  constructor(private readonly send: (batch: Batch) => void) {}

  /** An earlier page may have sent batches of this session. */
  countFrom(seq: number): void {
    this.seq = Math.max(this.seq, seq);
  }

  add(time: number, { yaw, pitch }: Aim, beam: boolean, shot = false): void {
    const lastAt = this.last?.at ?? -Infinity;
    if (shot || beam !== this.last?.beam || time - lastAt >= LEAST_GAP) {
      const at = Math.max(thousandths(time), lastAt);
      this.last = { at, yaw: thousandths(yaw), pitch: thousandths(pitch), shot, beam };
      this.waiting.push(this.last);
    }
  }

  flush(): void {
    while (this.waiting.length > 0) {
      const samples = this.waiting.splice(0, BATCH_SAMPLES);
      const batch: Batch = { type: "input", seq: ++this.seq, samples };
      this.unanswered = [...this.unanswered.slice(1 - KEPT_BATCHES), batch];
      this.send(batch);
    }
  }

  acknowledge(seq: number): void {
    this.unanswered = this.unanswered.filter((batch) => batch.seq > seq);
  }

  sendAgain(): void {
    for (const batch of this.unanswered) {
      this.send(batch);
    }
  }
}
