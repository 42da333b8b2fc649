/** A stream in the binary form, which reconnects by itself until its room is over. */

import { decodeFrame, MessageKind, type Snapshot } from "./decoder";

const SUBPROTOCOL = "fracas.binary.v1";
const FINAL_REASONS = ["finished", "aborted", "deleted"];
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;

export type StreamStatus =
  | { state: "connecting" }
  | { state: "live" }
  | { state: "reconnecting"; attempt: number }
  | { state: "ended"; reason: string };

export interface StreamOptions {
  /** A function is asked again for each attempt, as a URL with a ticket needs. */
  url: string | (() => Promise<string>);
  /** For a room that ticks: a silence this long means that the link is dead. */
  silenceMs?: number;
  onSnapshot?(snapshot: Snapshot): void;
  onStatus(status: StreamStatus): void;
  /** For a stream that sends JSON between its frames, or in their place. */
  onMessage?(message: { type: string }): void;
}

function parseBody(message: Uint8Array) {
  return JSON.parse(new TextDecoder().decode(message.subarray(1)));
}

export class StreamConnection {
  private socket: WebSocket | undefined;
  private snapshot: Snapshot | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private attempt = 0;
  private isLive = false;
  private awaitedUrl: Promise<string> | undefined;

  constructor(private readonly options: StreamOptions) {
    options.onStatus({ state: "connecting" });
    this.open();
  }

  /** As JSON. It is dropped while there is no connection. */
  send(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(JSON.stringify(message));
    }
  }

  close(): void {
    this.awaitedUrl = undefined;
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = null;
      this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.snapshot = undefined;
    this.isLive = false;
  }

  private open(): void {
    const { url } = this.options;
    const awaited = typeof url === "string" ? Promise.resolve(url) : url();
    this.awaitedUrl = awaited;
    awaited.then(
      (address) => this.awaitedUrl === awaited && this.connect(address),
      () => this.awaitedUrl === awaited && this.retry(),
    );
  }

  private connect(url: string): void {
    this.socket = new WebSocket(url, SUBPROTOCOL);
    this.socket.binaryType = "arraybuffer";
    this.socket.onmessage = (event) => this.receive(new Uint8Array(event.data));
    this.socket.onclose = () => this.retry();
    this.watchForSilence();
  }

  private watchForSilence(): void {
    clearTimeout(this.timer);
    if (this.options.silenceMs !== undefined) {
      this.timer = setTimeout(() => this.retry(), this.options.silenceMs);
    }
  }

  /** The wait is partly random, so that a restarted service is not met by everyone at once. */
  private retry(): void {
    this.close();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.attempt, LONGEST_RETRY_MS);
    this.attempt++;
    this.timer = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
    this.options.onStatus({ state: "reconnecting", attempt: this.attempt });
  }

  private receive(message: Uint8Array): void {
    this.watchForSilence();
    try {
      if (message[0] === MessageKind.end) {
        this.end(parseBody(message).reason);
      } else if (message[0] === MessageKind.json) {
        this.tell(parseBody(message));
      } else {
        this.show(decodeFrame(message, this.snapshot));
      }
    } catch (error) {
      console.error(error);
      this.retry();
    }
  }

  private noteFrame(): void {
    if (this.isLive) {
      // Only a second frame proves the link: one that drops after each keyframe must back off too.
      this.attempt = 0;
    } else {
      this.isLive = true;
      this.options.onStatus({ state: "live" });
    }
  }

  private show(snapshot: Snapshot): void {
    this.noteFrame();
    this.snapshot = snapshot;
    this.options.onSnapshot?.(snapshot);
  }

  private tell(message: { type: string }): void {
    if (!this.options.onSnapshot) {
      this.noteFrame();
    }
    this.options.onMessage?.(message);
  }

  private end(reason: string): void {
    if (FINAL_REASONS.includes(reason)) {
      this.close();
      this.options.onStatus({ state: "ended", reason });
    } else {
      this.retry();
    }
  }
}
