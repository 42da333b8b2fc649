/**
 * A player's side of the protocol, for one connection. It knows no transport and no clock, and
 * follows lib/wire/play_client.c, as tests/vectors/protocol.jsonl checks. Times are in ms.
 */

import { decodeFrame, type Row, type Snapshot } from "./decoder";
import { PlayLink } from "./play-link";
import {
  type ClientPayload,
  type Controls,
  MAX_CONTROLS_IN_PACKET,
  type OwnState,
  type PlayMessage,
  readMessage,
  readServerPacket,
  type ServerPacket,
  type Welcome,
  writeClientPacket,
} from "./play-packet";

const HISTORY_FRAMES = 32;

export interface Update {
  /** Its transient tables hold each row that came since the update before. */
  snapshot: Snapshot;
  /** As it was after the controls numbered `applied`. Null for a player without a body. */
  own: OwnState | null;
  applied: number;
}

type Events = Extract<PlayMessage, { kind: "events" }>;

export class PlayClient {
  welcome: Welcome | undefined;
  /** The bodies of the critical messages that hold, oldest first. Each change makes a new map. */
  notices: ReadonlyMap<number, Uint8Array> = new Map();
  endReason: string | undefined;

  private readonly link: PlayLink;
  private readonly outgoing: ClientPayload;
  private readonly baselines: ({ number: number; snapshot: Snapshot } | undefined)[] = [];
  private earlyEvents: Events[] = [];
  private latest: Update | undefined;

  constructor(now: number, firstNumber = 1) {
    this.link = new PlayLink(now);
    this.outgoing = { heldFrame: 0, firstNumber, controls: [] };
  }

  get roundTripMs(): number | undefined {
    return this.link.roundTripMs;
  }

  /** Call it once for each tick. */
  push(controls: Controls): void {
    if (this.outgoing.controls.length === MAX_CONTROLS_IN_PACKET) {
      this.forgetControlsThrough(this.outgoing.firstNumber);
    }
    this.outgoing.controls.push({ ...controls });
  }

  write(now: number): Uint8Array<ArrayBuffer> {
    return writeClientPacket(this.link.nextHead(now), this.outgoing);
  }

  /** Gives an update when the packet brought a new frame, and throws when it is damaged. */
  receive(bytes: Uint8Array, now: number): Update | undefined {
    const packet = readServerPacket(bytes);
    const messages = this.link.receive(packet, now);
    if (!messages || this.endReason) {
      return undefined;
    }
    this.forgetControlsThrough(packet.received);
    for (const message of messages.map(readMessage)) {
      if (message.kind === "end") {
        return this.takeEnd(message.reason, message.body);
      }
      this.takeMessage(message);
    }
    const isNew = this.welcome && packet.frame > this.outgoing.heldFrame;
    return isNew ? this.takeFrame(packet) : undefined;
  }

  private forgetControlsThrough(number: number): void {
    const { outgoing } = this;
    outgoing.firstNumber += outgoing.controls.splice(0, number - outgoing.firstNumber + 1).length;
  }

  private takeMessage(message: PlayMessage): void {
    if (message.kind === "welcome") {
      this.welcome = message.welcome;
    } else if (message.kind === "events") {
      this.earlyEvents.push(message);
    } else if (message.kind === "notice" || message.kind === "withdrawal") {
      const notices = new Map(this.notices);
      notices.delete(message.key);
      this.notices = message.kind === "notice" ? notices.set(message.key, message.body) : notices;
    }
  }

  private takeEnd(reason: string, keyframe: Uint8Array): Update | undefined {
    this.endReason = reason;
    if (keyframe.length === 0) {
      return undefined;
    }
    const snapshot = this.withEvents(decodeFrame(keyframe, undefined), Infinity);
    return { own: null, applied: 0, ...this.latest, snapshot };
  }

  private takeFrame(packet: ServerPacket): Update | undefined {
    const { frame, baselineAge, own, applied } = packet;
    const wanted = frame - baselineAge;
    const baseline = baselineAge > 0 ? this.baselines[wanted % HISTORY_FRAMES] : undefined;
    if (baselineAge > 0 && baseline?.number !== wanted) {
      return undefined;
    }
    const snapshot = decodeFrame(packet.frameBytes, baseline?.snapshot);
    this.baselines[frame % HISTORY_FRAMES] = { number: frame, snapshot };
    this.outgoing.heldFrame = frame;
    this.latest = { snapshot: this.withEvents(snapshot, frame), own, applied };
    return this.latest;
  }

  /** An event waits for its frame or a later one, which has any name that it uses. */
  private withEvents(snapshot: Snapshot, number: number): Snapshot {
    const due = this.earlyEvents
      .filter(({ frame }) => frame <= number)
      .map(({ tick, body }) => decodeFrame(body, { ...snapshot, tick }));
    this.earlyEvents = this.earlyEvents.slice(due.length);

    const tables = { ...snapshot.tables };
    for (const { name } of snapshot.schema.filter((shape) => shape.isTransient)) {
      const rows = due.flatMap((events) => events.tables[name]);
      tables[name] = rows.map((row, id): Row => ({ ...row, id }));
    }
    return { ...snapshot, tables, isKeyframe: !this.latest };
  }
}
