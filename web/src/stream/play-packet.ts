/** The bytes of the packets between a player and a match; docs/protocol.md defines them. */

export const PLAY_VERSION = 1;
export const MAX_CONTROLS_IN_PACKET = 40;

const PACKET_TAG = 5;
const CLIENT_HEAD_BYTES = 21;
const CONTROLS_BYTES = 7;
const MessageKind = { welcome: 1, events: 2, notice: 3, withdrawal: 4, end: 5 } as const;
const OwnFlag = { present: 1, alive: 2, held: 4 } as const;

/** One tick of a person's input. */
export interface Controls {
  /** From -127 to 127, which is full speed. */
  moveX: number;
  moveY: number;
  /** In 65,536ths of a turn. */
  aim: number;
  buttons: number;
  performs: boolean;
  lock: number | null;
}

/** The player's own body, exactly. Times are in ticks. */
export interface OwnState {
  tick: number;
  arenaTick: number;
  alive: boolean;
  held: boolean;
  x: number;
  y: number;
  vx: number;
  vy: number;
  speed: number;
  radius: number;
  dashVx: number;
  dashVy: number;
  dashLeft: number;
  lock: number | null;
  slots: { cooldownLeft: number; cooldown: number; usable: boolean }[];
}

export interface Welcome {
  seat: number;
  inputRate: number;
  frameRate: number;
  timeoutMs: number;
}

export interface PacketHead {
  sequence: number;
  ack: number;
  ackWord: number;
  ackDelayMs: number;
}

export interface ServerPacket extends PacketHead {
  messages: { id: number; bytes: Uint8Array }[];
  received: number;
  applied: number;
  own: OwnState | null;
  /** 0 when the packet has none. */
  frame: number;
  baselineAge: number;
  frameBytes: Uint8Array;
}

export interface ClientPayload {
  heldFrame: number;
  firstNumber: number;
  controls: Controls[];
}

export type PlayMessage =
  | { kind: "welcome"; welcome: Welcome }
  | { kind: "events"; frame: number; tick: number; body: Uint8Array }
  | { kind: "notice"; key: number; body: Uint8Array }
  | { kind: "withdrawal"; key: number }
  | { kind: "end"; reason: string; body: Uint8Array }
  | { kind: "unknown" };

/** Throws a RangeError past the end. */
class ByteReader {
  private position = 0;
  private readonly view: DataView;

  constructor(private readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  private advance(size: number): number {
    this.position += size;
    if (this.position > this.bytes.length) {
      throw new RangeError("A packet ends too soon.");
    }
    return this.position - size;
  }

  u8(): number {
    return this.view.getUint8(this.advance(1));
  }

  u16(): number {
    return this.view.getUint16(this.advance(2));
  }

  u32(): number {
    return this.view.getUint32(this.advance(4));
  }

  f32(): number {
    return this.view.getFloat32(this.advance(4));
  }

  seat(): number | null {
    const seat = this.view.getInt8(this.advance(1));
    return seat < 0 ? null : seat;
  }

  take(size = this.bytes.length - this.position): Uint8Array {
    return this.bytes.subarray(this.advance(size), this.position);
  }

  list<Item>(read: () => Item): Item[] {
    return Array.from({ length: this.u8() }, read);
  }
}

function readOwn(bytes: ByteReader): OwnState | null {
  const flags = bytes.u8();
  if (!(flags & OwnFlag.present)) {
    return null;
  }
  return {
    alive: (flags & OwnFlag.alive) !== 0,
    held: (flags & OwnFlag.held) !== 0,
    tick: bytes.u32(),
    arenaTick: bytes.u32(),
    x: bytes.f32(),
    y: bytes.f32(),
    vx: bytes.f32(),
    vy: bytes.f32(),
    speed: bytes.f32(),
    radius: bytes.f32(),
    dashVx: bytes.f32(),
    dashVy: bytes.f32(),
    dashLeft: bytes.u16(),
    lock: bytes.seat(),
    slots: bytes.list(() => ({
      cooldownLeft: bytes.u16(),
      cooldown: bytes.u16(),
      usable: (bytes.u8() & 1) !== 0,
    })),
  };
}

/** Throws when it is damaged. */
export function readServerPacket(input: Uint8Array): ServerPacket {
  const bytes = new ByteReader(input);
  if (bytes.u8() !== PACKET_TAG) {
    throw new Error("A packet was expected.");
  }
  return {
    sequence: bytes.u16(),
    ack: bytes.u16(),
    ackWord: bytes.u32(),
    ackDelayMs: bytes.u16(),
    messages: bytes.list(() => ({ id: bytes.u16(), bytes: bytes.take(bytes.u16()) })),
    received: bytes.u32(),
    applied: bytes.u32(),
    own: readOwn(bytes),
    frame: bytes.u32(),
    baselineAge: bytes.u8(),
    frameBytes: bytes.take(),
  };
}

function readWelcome(bytes: ByteReader): Welcome {
  if (bytes.u8() !== PLAY_VERSION) {
    throw new Error("The server speaks another version of the protocol.");
  }
  return { seat: bytes.u8(), inputRate: bytes.u8(), frameRate: bytes.u8(), timeoutMs: bytes.u32() };
}

/** Throws when it is damaged. */
export function readMessage(input: Uint8Array): PlayMessage {
  const bytes = new ByteReader(input);
  switch (bytes.u8()) {
    case MessageKind.welcome:
      return { kind: "welcome", welcome: readWelcome(bytes) };
    case MessageKind.events:
      return { kind: "events", frame: bytes.u32(), tick: bytes.u32(), body: bytes.take() };
    case MessageKind.notice:
      return { kind: "notice", key: bytes.u16(), body: bytes.take() };
    case MessageKind.withdrawal:
      return { kind: "withdrawal", key: bytes.u16() };
    case MessageKind.end: {
      const reason = new TextDecoder().decode(bytes.take(bytes.u8()));
      return { kind: "end", reason, body: bytes.take() };
    }
    default:
      return { kind: "unknown" };
  }
}

/** It has no reliable messages: a client's only one says goodbye, as closing a WebSocket does. */
export function writeClientPacket(head: PacketHead, payload: ClientPayload) {
  const bytes = new Uint8Array(CLIENT_HEAD_BYTES + CONTROLS_BYTES * payload.controls.length);
  const view = new DataView(bytes.buffer);
  view.setUint8(0, PACKET_TAG);
  view.setUint16(1, head.sequence);
  view.setUint16(3, head.ack);
  view.setUint32(5, head.ackWord);
  view.setUint16(9, head.ackDelayMs);
  view.setUint32(12, payload.heldFrame);
  view.setUint32(16, payload.firstNumber);
  view.setUint8(20, payload.controls.length);
  payload.controls.forEach((controls, index) => {
    const at = CLIENT_HEAD_BYTES + CONTROLS_BYTES * index;
    view.setInt8(at, controls.moveX);
    view.setInt8(at + 1, controls.moveY);
    view.setUint16(at + 2, controls.aim);
    view.setUint8(at + 4, controls.buttons);
    view.setUint8(at + 5, controls.performs ? 1 : 0);
    view.setInt8(at + 6, controls.lock ?? -1);
  });
  return bytes;
}
