/** A seat in a running match: its connection, the frames that come in, and its predicted body. */

import type { Cast } from "../match/cast";
import { frameBuilder, type MatchFrame } from "../match/frames";
import { Store } from "../store";
import type { StreamStatus } from "../stream/connection";
import { JitterBuffer } from "../stream/jitter";
import {
  type Controls,
  type Notice,
  type OwnState,
  PlayConnection,
  type Update,
} from "../stream/play";
import { Abilities } from "./abilities";
import { type Body, moveOf } from "./motion/body";
import { Space } from "./motion/space";
import { Prediction } from "./prediction";

export interface AvatarOptions {
  cast: Cast;
  seat: number;
  /** Of the match's play stream, with a fresh ticket. */
  url(): Promise<string>;
  /** Called when the stream suggests that the match's document has changed. */
  onTurn(): void;
}

function bodyOf(own: OwnState): Body {
  return {
    position: { x: own.x, y: own.y },
    velocity: { x: own.vx, y: own.vy },
    speed: own.speed,
    radius: own.radius,
    isHeld: own.held,
    dashVelocity: { x: own.dashVx, y: own.dashVy },
    dashTicks: own.dashLeft,
    arenaTick: own.arenaTick,
  };
}

export class Avatar {
  readonly status = new Store<StreamStatus>({ state: "connecting" });
  readonly frames = new JitterBuffer<MatchFrame>();
  readonly prediction = new Prediction();
  readonly abilities: Abilities;
  /** The newest frame, which is ahead of the one that is shown. */
  latest: MatchFrame | undefined;
  own: OwnState | undefined;
  /** The numbers of the last input that was made, and of the last that the service applied. */
  made = 0;
  applied = 0;
  private readonly connection: PlayConnection;
  private space: Space | undefined;
  private people = "";

  constructor(private readonly options: AvatarOptions) {
    const { cast, seat, url, onTurn } = options;
    this.abilities = new Abilities(cast.kitOf(seat));
    this.connection = new PlayConnection({
      url,
      onStatus: (status) => {
        this.status.set(status);
        if (status.state === "reconnecting" || status.state === "ended") {
          onTurn();
        }
      },
      onWelcome: () => this.prediction.restart(),
      onUpdate: (update) => this.receive(update),
      onNotices: (notices) => this.notePeople(notices),
    });
  }

  get roundTripMs(): number | undefined {
    return this.connection.roundTripMs;
  }

  /** Once a tick: sends the controls, and acts on them at once. */
  steer(controls: Controls): void {
    if (this.status.value.state !== "live") {
      return;
    }
    const number = this.connection.push(controls);
    const move = moveOf(controls.performs ? { moveX: 0, moveY: 0 } : controls);
    const { body } = this.prediction;
    const dash = body && this.abilities.press(controls, number, move);
    this.made = number;
    this.prediction.advance({ number, move, dash: body?.isHeld ? undefined : dash });
  }

  close(): void {
    this.connection.close();
  }

  /** Someone who comes to the controls may be new to their seat. */
  private notePeople(notices: readonly Notice[]): void {
    const people = notices.flatMap(({ type, seat }) => (type === "present" ? [seat] : [])).join();
    if (people !== this.people) {
      this.people = people;
      this.options.onTurn();
    }
  }

  private receive({ snapshot, own, applied }: Update): void {
    const { cast, onTurn } = this.options;
    const frame = frameBuilder(cast)(snapshot, this.latest);
    const { level, tags } = cast.rounds[frame.round?.index ?? 0];
    if (level && (!this.space || frame.round?.index !== this.latest?.round?.index)) {
      this.space = new Space(level, tags);
    }
    const isNewPhase = frame.round?.phase !== this.latest?.round?.phase;
    this.latest = frame;
    this.own = own ?? undefined;
    this.applied = applied;
    this.frames.push(frame, snapshot.isKeyframe, performance.now());
    if (own && this.space) {
      const body = own.alive ? bodyOf(own) : undefined;
      this.abilities.reconcile(own.slots, applied);
      this.prediction.reconcile(body, applied, this.space);
    }
    if (isNewPhase || snapshot.isKeyframe) {
      onTurn();
    }
  }
}
