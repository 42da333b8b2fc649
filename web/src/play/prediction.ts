/**
 * Where the player's own body is by now. Each input moves it at once. When the service says where
 * some input left it, the later inputs are played again from there, and the picture makes up any
 * difference gradually.
 */

import { mix, ORIGIN, type Point } from "../math";
import { type Body, stepBody } from "./motion/body";
import type { Space } from "./motion/space";
import type { Vec2 } from "./motion/vec2";

/** Past this many ticks with no answer the body stops, since the service is not hearing either. */
const MAX_PENDING = 60;

/** A difference of this many metres is a spawn, and is not smoothed. */
const LEAP = 5;
const SMOOTHING_MS = 90;

export interface Step {
  /** Of the input. */
  number: number;
  move: Vec2;
  /** A dash that is expected to begin as this tick ends. */
  dash?: Pick<Body, "dashVelocity" | "dashTicks">;
}

export class Prediction {
  /** After the latest input. Undefined while the player has no living body. */
  body: Body | undefined;
  private space: Space | undefined;
  private pending: Step[] = [];
  private previous: Point = ORIGIN;
  private error: Point = ORIGIN;

  advance(step: Step): void {
    this.previous = this.body?.position ?? ORIGIN;
    if (this.pending.length < MAX_PENDING) {
      this.pending.push(step);
      this.play(step);
    }
  }

  /** `body` is as input number `applied` left it. */
  reconcile(body: Body | undefined, applied: number, space: Space): void {
    const guess = this.body?.position;
    this.pending = this.pending.filter(({ number }) => number > applied);
    this.space = space;
    this.body = body;
    for (const step of this.pending) {
      this.play(step);
    }
    const position = this.body?.position ?? ORIGIN;
    const off = guess && body ? { x: guess.x - position.x, y: guess.y - position.y } : undefined;
    if (off && Math.hypot(off.x, off.y) < LEAP) {
      this.previous = { x: this.previous.x - off.x, y: this.previous.y - off.y };
      this.error = { x: this.error.x + off.x, y: this.error.y + off.y };
    } else {
      this.previous = position;
      this.error = ORIGIN;
    }
  }

  /** Forgets the inputs that a lost connection will never deliver. */
  restart(): void {
    this.pending = [];
  }

  /** Where to draw the body, `share` of the way through the tick, and its metres in that tick. */
  show(share: number, elapsedMs: number): { position: Point; stride: Point } | undefined {
    const left = Math.exp(-elapsedMs / SMOOTHING_MS);
    this.error = { x: this.error.x * left, y: this.error.y * left };
    const { previous: from, error } = this;
    const to = this.body?.position;
    return (
      to && {
        position: { x: mix(from.x, to.x, share) + error.x, y: mix(from.y, to.y, share) + error.y },
        stride: { x: to.x - from.x, y: to.y - from.y },
      }
    );
  }

  private play({ move, dash }: Step): void {
    if (this.body && this.space) {
      this.body = { ...stepBody(this.body, move, this.space), ...dash };
    }
  }
}
