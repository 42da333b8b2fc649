/**
 * Plays a seat of a match over WebSocket, and reconnects by itself until the match is over. It
 * needs a global WebSocket and nothing else of a browser, so it runs under Node too.
 */

import { PlayClient, type Update } from "./play-client";
import { type Controls, PLAY_VERSION, type Welcome } from "./play-packet";
import { ReconnectingSocket, type StreamStatus } from "./socket";

export type { Update } from "./play-client";
export type { Controls, OwnState, Welcome } from "./play-packet";

const FIRST_SILENCE_MS = 5000;

/** The critical messages; api/streams.json describes them. Pass over any of another type. */
export type Notice =
  | { type: "spawn"; seat: number; tick: number; x: number; y: number }
  | { type: "present"; seat: number };

export interface PlayOptions {
  /**
   * Gives the URL of the match's /play with a fresh ticket. It is asked for each attempt, and again
   * after it fails, so close the connection when a ticket is refused for good.
   */
  url(): Promise<string>;
  onStatus(status: StreamStatus): void;
  /** Once for each connection, before its first update. */
  onWelcome?(welcome: Welcome): void;
  onUpdate(update: Update): void;
  /** All that hold now, whenever that changes. */
  onNotices?(notices: readonly Notice[]): void;
}

function withVersion(address: string): string {
  const url = new URL(address);
  url.searchParams.set("version", String(PLAY_VERSION));
  return url.href;
}

function parseNotice(body: Uint8Array): Notice {
  return JSON.parse(new TextDecoder().decode(body));
}

export class PlayConnection {
  private readonly socket: ReconnectingSocket;
  private client: PlayClient | undefined;
  private pushed = 0;
  private intervalMs = Infinity;
  private nextPacketAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: PlayOptions) {
    this.socket = new ReconnectingSocket(
      {
        url: () => options.url().then(withVersion),
        silenceMs: FIRST_SILENCE_MS,
        onStatus: (status) => options.onStatus(status),
      },
      {
        onMessage: (message) => this.receive(message),
        onDrop: () => {
          clearTimeout(this.timer);
          this.client = undefined;
        },
      },
    );
  }

  get roundTripMs(): number | undefined {
    return this.client?.roundTripMs;
  }

  /** Call it once for each tick. Gives their number, which rises from 1 across reconnections. */
  push(controls: Controls): number {
    this.client?.push(controls);
    return ++this.pushed;
  }

  close(): void {
    this.socket.close();
  }

  private receive(message: Uint8Array): void {
    this.client ??= new PlayClient(performance.now(), this.pushed + 1);
    const { client, options } = this;
    const { welcome, notices } = client;
    const update = client.receive(message, performance.now());
    if (client.welcome && !welcome) {
      this.intervalMs = 1000 / client.welcome.inputRate;
      // It is back, by another replica if need be, before the server would give up on it.
      this.socket.silenceMs = client.welcome.timeoutMs / 2;
      options.onWelcome?.(client.welcome);
    }
    // The timers of a hidden tab slow to a crawl, while its messages still arrive.
    this.sendIfDue();
    if (client.notices !== notices) {
      options.onNotices?.([...client.notices.values()].map(parseNotice));
    }
    if (update && this.client === client) {
      this.socket.noteProgress();
      options.onUpdate(update);
    }
    if (client.endReason) {
      this.socket.end(client.endReason);
    }
  }

  private sendIfDue(): void {
    clearTimeout(this.timer);
    if (!this.client?.welcome) {
      return;
    }
    const now = performance.now();
    if (now >= this.nextPacketAt) {
      this.socket.send(this.client.write(now));
      this.nextPacketAt = Math.max(this.nextPacketAt, now - this.intervalMs / 2) + this.intervalMs;
    }
    this.timer = setTimeout(() => this.sendIfDue(), this.nextPacketAt - now);
  }
}
