/**
 * Random access to recorded frames. Each is a delta from the one before, so one pass over them
 * keeps a bounded number of checkpoints, and a seek decodes on from the nearest.
 */

import { clamp } from "../math";
import { decodeFrame, type Snapshot } from "./decoder";
import { type FrameBuilder, type Moment, momentAt, type Timed } from "./moment";

const LENGTH_BYTES = 3;
const MAX_CHECKPOINTS = 512;
const FIRST_SPACING = 32;
const SLICE_MS = 30;

/** A decoded frame, and where the next one starts. */
interface Cursor<Frame> {
  snapshot: Snapshot;
  frame: Frame;
  next: number;
}

export interface IndexOptions<Frame> {
  /** Sees every frame once, in order. */
  onFrame?(frame: Frame): void;
  /** From 0 to 1. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

function readNext<Frame>(
  bytes: Uint8Array,
  build: FrameBuilder<Frame>,
  cursor?: Cursor<Frame>,
): Cursor<Frame> {
  const start = (cursor?.next ?? 0) + LENGTH_BYTES;
  const [low = 0, middle = 0, high = 0] = bytes.subarray(start - LENGTH_BYTES, start);
  const next = start + (low | (middle << 8) | (high << 16));
  const snapshot = decodeFrame(bytes.subarray(start, next), cursor?.snapshot);
  return { snapshot, frame: build(snapshot, cursor?.frame), next };
}

export class Recording<Frame extends Timed> {
  private before: Cursor<Frame>;
  private after: Cursor<Frame>;

  private constructor(
    private readonly bytes: Uint8Array,
    private readonly build: FrameBuilder<Frame>,
    private readonly first: Cursor<Frame>,
    private readonly checkpoints: Cursor<Frame>[],
    readonly lastTick: number,
  ) {
    this.before = first;
    this.after = first;
  }

  /** Reads every frame, in slices that keep the page responsive. Throws if one is damaged. */
  static async index<Frame extends Timed>(
    bytes: Uint8Array,
    build: FrameBuilder<Frame>,
    { onFrame, onProgress, signal }: IndexOptions<Frame> = {},
  ): Promise<Recording<Frame>> {
    const first = readNext(bytes, build);
    let checkpoints: Cursor<Frame>[] = [];
    let spacing = FIRST_SPACING;
    let sliceEnds = performance.now() + SLICE_MS;
    for (let cursor = first, count = 0; ; cursor = readNext(bytes, build, cursor), count++) {
      onFrame?.(cursor.frame);
      if (cursor.next >= bytes.length) {
        return new Recording(bytes, build, first, checkpoints, cursor.frame.tick);
      }
      if (count % spacing === 0) {
        checkpoints.push(cursor);
      }
      if (checkpoints.length > MAX_CHECKPOINTS) {
        checkpoints = checkpoints.filter((_, index) => index % 2 === 0);
        spacing *= 2;
      }
      if (performance.now() > sliceEnds) {
        onProgress?.(cursor.next / bytes.length);
        await nextTask();
        signal?.throwIfAborted();
        sliceEnds = performance.now() + SLICE_MS;
      }
    }
  }

  get firstTick(): number {
    return this.first.frame.tick;
  }

  at(wanted: number): Moment<Frame> {
    const tick = clamp(wanted, this.firstTick, this.lastTick);
    const passed = this.checkpoints.filter((cursor) => cursor.frame.tick <= tick);
    const checkpoint = passed.at(-1) ?? this.first;
    if (tick < this.before.frame.tick || checkpoint.next > this.after.next) {
      this.before = checkpoint;
      this.after = checkpoint;
    }
    while (this.after.frame.tick <= tick && this.before.next < this.bytes.length) {
      this.before = this.after;
      if (this.before.next < this.bytes.length) {
        this.after = readNext(this.bytes, this.build, this.before);
      }
    }
    return momentAt(tick, this.before.frame, this.after.frame);
  }
}

/** Unlike a timer, a message is not held back in a hidden tab. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
