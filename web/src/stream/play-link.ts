/**
 * The client's end of a conversation in packets: their numbers and acknowledgements, the reliable
 * messages that come on them, and the round trip. It follows lib/wire/link.c. Times are in ms.
 */

import type { PacketHead, ServerPacket } from "./play-packet";

const ACK_WORD_BITS = 32;
const RELIABLE_WINDOW = 64;
const REMEMBERED_PACKETS = 128;
const ROUND_TRIP_SMOOTHING = 0.125;

/** How far `to` is ahead of `from`, for 16-bit numbers that wrap round. */
function distance(from: number, to: number): number {
  return ((to - from) << 16) >> 16;
}

export class PlayLink {
  roundTripMs: number | undefined;

  private nextSequence = 0;
  private readonly unacknowledged: ({ sequence: number; sentAt: number } | undefined)[] = [];
  private newest = 0;
  private received = 0;
  private nextId = 0;
  private readonly early = new Map<number, Uint8Array>();

  constructor(private heardAt: number) {}

  nextHead(now: number): PacketHead {
    const sequence = this.nextSequence;
    this.nextSequence = (sequence + 1) & 0xffff;
    this.unacknowledged[sequence % REMEMBERED_PACKETS] = { sequence, sentAt: now };
    const ackDelayMs = Math.min(Math.round(now - this.heardAt), 0xffff);
    return { sequence, ack: this.newest, ackWord: this.received, ackDelayMs };
  }

  /** Gives the messages that are now in order, or nothing for a packet to drop. */
  receive(packet: ServerPacket, now: number): Uint8Array[] | undefined {
    if (!this.noteArrival(packet.sequence, now)) {
      return undefined;
    }
    this.takeAcknowledgements(packet, now);
    for (const { id, bytes } of packet.messages) {
      const ahead = distance(this.nextId, id);
      if (ahead >= 0 && ahead < RELIABLE_WINDOW) {
        this.early.set(id, bytes);
      }
    }
    const messages: Uint8Array[] = [];
    for (let next = this.early.get(this.nextId); next; next = this.early.get(this.nextId)) {
      messages.push(next);
      this.early.delete(this.nextId);
      this.nextId = (this.nextId + 1) & 0xffff;
    }
    return messages;
  }

  private noteArrival(sequence: number, now: number): boolean {
    const ahead = this.received ? distance(this.newest, sequence) : ACK_WORD_BITS;
    if (ahead > 0) {
      this.received = (ahead < ACK_WORD_BITS ? this.received << ahead : 0) | 1;
      this.newest = sequence;
      this.heardAt = now;
      return true;
    }
    if (-ahead >= ACK_WORD_BITS || this.received & (1 << -ahead)) {
      return false;
    }
    this.received |= 1 << -ahead;
    return true;
  }

  private takeAcknowledgements({ ack, ackWord, ackDelayMs }: PacketHead, now: number): void {
    for (let age = 0; age < ACK_WORD_BITS; age++) {
      const sequence = (ack - age) & 0xffff;
      const sent = this.unacknowledged[sequence % REMEMBERED_PACKETS];
      if (!(ackWord & (1 << age)) || sent?.sequence !== sequence) {
        continue;
      }
      this.unacknowledged[sequence % REMEMBERED_PACKETS] = undefined;
      if (age === 0) {
        const sample = Math.max(now - sent.sentAt - ackDelayMs, 0);
        const smoothed = this.roundTripMs ?? sample;
        this.roundTripMs = smoothed + ROUND_TRIP_SMOOTHING * (sample - smoothed);
      }
    }
  }
}
