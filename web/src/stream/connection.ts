/** A stream of frames in the binary form, which reconnects by itself until its room is over. */

import { decodeFrame, MessageKind, type Snapshot } from "./decoder";
import { parseBody, ReconnectingSocket, type SocketOptions } from "./socket";

export type { StreamStatus } from "./socket";

/** A hosted match sends frames even while it is paused, and its seats each second in its lobby. */
export const MATCH_SILENCE_MS = 2000;

export interface StreamOptions extends SocketOptions {
  onSnapshot?(snapshot: Snapshot): void;
  /** For a stream that sends JSON between its frames, or in their place. */
  onMessage?(message: { type: string }): void;
}

export class StreamConnection {
  private readonly socket: ReconnectingSocket;
  private snapshot: Snapshot | undefined;

  constructor(private readonly options: StreamOptions) {
    this.socket = new ReconnectingSocket(options, {
      onMessage: (message) => this.receive(message),
      onDrop: () => {
        this.snapshot = undefined;
      },
    });
  }

  /** As JSON. It is dropped while there is no connection. */
  send(message: object): void {
    this.socket.send(JSON.stringify(message));
  }

  close(): void {
    this.socket.close();
  }

  private receive(message: Uint8Array): void {
    if (message[0] === MessageKind.json) {
      this.tell(parseBody(message));
    } else {
      this.show(decodeFrame(message, this.snapshot));
    }
  }

  private show(snapshot: Snapshot): void {
    this.socket.noteProgress();
    this.snapshot = snapshot;
    this.options.onSnapshot?.(snapshot);
  }

  private tell(message: { type: string }): void {
    if (!this.options.onSnapshot) {
      this.socket.noteProgress();
    }
    this.options.onMessage?.(message);
  }
}
