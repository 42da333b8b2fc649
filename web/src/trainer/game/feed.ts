/** A session's stream, turned into what stands at any moment on its clock. */

import { streamUrl, ticketedStreamUrl } from "../../api/client";
import { Store } from "../../store";
import { StreamConnection, type StreamStatus } from "../../stream/connection";
import { SessionClock } from "./clock";
import type { Frame, Reply, Session, SessionEvent, SessionRow } from "./model";
import { TargetBook } from "./targets";
import { AimTrail } from "./trail";
import { Uplink } from "./uplink";

const PLAYER_DELAY = 0.05;
/** The player's aim has to reach the server, and come out again. */
const SPECTATOR_DELAY = 0.2;
const SILENCE_MS = 10000;
/** How far behind the clock a press may be stamped, and an event still be worth showing. */
const MEMORY = 1;

export class Feed {
  readonly standing = new Store<SessionRow | undefined>(undefined);
  readonly status = new Store<StreamStatus>({ state: "connecting" });
  /** Why the server did not take the latest batch. */
  readonly refusal = new Store<string | undefined>(undefined);
  readonly trail = new AimTrail();
  readonly uplink = new Uplink((batch) => this.connection.send(batch));
  readonly clock: SessionClock;
  readonly targets: TargetBook;
  private readonly connection: StreamConnection;
  private events: { due: number; event: SessionEvent }[] = [];

  constructor({ id, setup }: Session, isPlayer: boolean) {
    const path = `/v1/sessions/${id}/stream`;
    this.clock = new SessionClock(isPlayer ? PLAYER_DELAY : SPECTATOR_DELAY);
    this.targets = new TargetBook(setup.layout);
    this.connection = new StreamConnection({
      url: isPlayer ? () => ticketedStreamUrl("trainer", path) : streamUrl("trainer", path),
      silenceMs: SILENCE_MS,
      onSnapshot: ({ tables }) => this.takeFrame(tables as unknown as Frame),
      onMessage: (message) => this.takeReply(message as Reply),
      onStatus: (status) => this.takeStatus(status),
    });
  }

  /** The last frame says so a moment before the stream ends. */
  get isOver(): boolean {
    const state = this.standing.value?.state;
    return state === "finished" || state === "aborted";
  }

  /** Gives each event once, when its time has come. */
  eventsDueAt(time: number): SessionEvent[] {
    const due = this.events.filter(({ due }) => due <= time);
    this.events = this.events.filter(({ due }) => due > time);
    return due.map(({ event }) => event);
  }

  close(): void {
    this.connection.close();
  }

  private takeStatus(status: StreamStatus): void {
    this.status.set(status);
    if (status.state === "live") {
      this.uplink.sendAgain();
    }
  }

  private takeFrame({ session: [standing], targets, events }: Frame): void {
    this.clock.follow(standing.time, standing.state === "running", performance.now());
    // The server removes a target when the shot reaches it. The picture does so at the shot.
    const shotAt = (id: number | null) =>
      events.find(({ name, target }) => name === "shot" && id !== null && target === id)?.at;
    this.targets.take(targets, (id) => shotAt(id) ?? standing.time);
    this.targets.forget(standing.time - MEMORY);
    this.events = [
      ...this.events.filter(({ due }) => due > standing.time - MEMORY),
      ...events.map((event) => ({ event, due: shotAt(event.target) ?? event.at })),
    ];
    this.trail.add(standing);
    this.standing.set(standing);
  }

  private takeReply(reply: Reply): void {
    if (reply.type === "ack") {
      this.uplink.acknowledge(reply.seq);
    }
    // Input that crosses the session's end on its way is no fault.
    this.refusal.set(reply.type === "problem" && reply.status !== 409 ? reply.detail : undefined);
  }
}
