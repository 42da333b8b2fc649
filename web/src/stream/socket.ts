/** A WebSocket in the binary form, which connects again by itself until its room is over. */

import { MessageKind } from "./decoder";

const SUBPROTOCOL = "fracas.binary.v1";
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8000;
/** A replica holds a new stream until its room has an owner again. */
const FIRST_MESSAGE_MS = 5000;
/** A silence is timed in parts, so that a stall of the page itself counts as only one. */
const SILENCE_PARTS = 4;
const FINAL_REASONS = [
  "finished",
  "aborted",
  "deleted",
  "lost",
  "banned",
  "erased",
  "no_seat",
  "replaced",
  "unsupported_version",
];

export type StreamStatus =
  | { state: "connecting" }
  | { state: "live" }
  | { state: "reconnecting"; attempt: number }
  | { state: "ended"; reason: string };

export interface SocketOptions {
  /** A function is asked again for each attempt, as a URL with a ticket needs. */
  url: string | (() => Promise<string>);
  /** For a room that ticks: a silence this long means that the link is dead. */
  silenceMs?: number;
  onStatus(status: StreamStatus): void;
}

interface SocketListener {
  /** Any message but the end. If this throws, the socket connects again. */
  onMessage(message: Uint8Array): void;
  /** A connection is over, and nothing that came by it holds for the next. */
  onDrop(): void;
}

/** The JSON that follows a message's first byte. */
export function parseBody(message: Uint8Array) {
  return JSON.parse(new TextDecoder().decode(message.subarray(1)));
}

export class ReconnectingSocket {
  silenceMs: number | undefined;

  private socket: WebSocket | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private attempt = 0;
  private isLive = false;
  private awaitedUrl: Promise<string> | undefined;

  constructor(
    private readonly options: SocketOptions,
    private readonly listener: SocketListener,
  ) {
    this.silenceMs = options.silenceMs;
    options.onStatus({ state: "connecting" });
    this.open();
  }

  /** It is dropped while there is no connection. */
  send(message: string | Uint8Array<ArrayBuffer>): void {
    if (this.socket?.readyState === WebSocket.OPEN) {
      this.socket.send(message);
    }
  }

  /** Call it for each frame, or whatever else shows that the stream works. */
  noteProgress(): void {
    if (this.isLive) {
      // Only a second frame proves the link: one that drops after each keyframe must back off too.
      this.attempt = 0;
    } else {
      this.isLive = true;
      this.options.onStatus({ state: "live" });
    }
  }

  end(reason: string): void {
    if (FINAL_REASONS.includes(reason)) {
      this.close();
      this.options.onStatus({ state: "ended", reason });
    } else {
      this.retry();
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
    this.isLive = false;
    this.listener.onDrop();
  }

  private open(): void {
    const { url } = this.options;
    const awaited = typeof url === "string" ? Promise.resolve(url) : url();
    this.awaitedUrl = awaited;
    this.watchForSilence(this.silenceMs && Math.max(this.silenceMs, FIRST_MESSAGE_MS));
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
    // A close follows each error. Under Node, an error that nobody hears ends the process.
    this.socket.onerror = () => {};
  }

  private watchForSilence(ms: number | undefined, partsLeft = SILENCE_PARTS): void {
    clearTimeout(this.timer);
    if (partsLeft === 0) {
      this.retry();
    } else if (ms !== undefined) {
      this.timer = setTimeout(() => this.watchForSilence(ms, partsLeft - 1), ms / SILENCE_PARTS);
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
    this.watchForSilence(this.silenceMs);
    try {
      if (message[0] === MessageKind.end) {
        this.end(parseBody(message).reason);
      } else {
        this.listener.onMessage(message);
      }
    } catch (error) {
      console.error(error);
      this.retry();
    }
  }
}
