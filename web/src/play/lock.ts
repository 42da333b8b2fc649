/**
 * The target lock. The service decides whether it holds, and this keeps to the same rules so that
 * it can answer at once. The camera never turns, so a direction on the screen is one in the level.
 */

import type { Framing, Size } from "../match/draw/camera";
import { between, distance, type Point } from "../math";

/** In metres, as the service has them. */
export const LOCK_RANGE = 24;
export const BREAK_RANGE = 28;

/** A flick takes a target that is at most this far off its direction. */
const FLICK_COSINE = Math.cos((65 * Math.PI) / 180);

/** In choosing the first target, a radian off the aim counts as this many metres away. */
const METRES_PER_RADIAN = 14;

const GLIDE_MS = 55;

/** The metres kept between either player and the edge of the view. */
const VIEW_MARGIN = 3.5;
const LEAN_TO_TARGET = 0.5;

export interface Anchor extends Point {
  radius: number;
}

/** A living enemy. */
export interface Target extends Point {
  seat: number;
  anchor: Anchor;
}

function cosineBetween(from: Point, to: Point, direction: Point): number {
  const along = (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
  return along / (distance(from, to) * Math.hypot(direction.x, direction.y)) || 0;
}

function cheapest(targets: Target[], costOf: (target: Target) => number): Target | undefined {
  return targets.sort((a, b) => costOf(a) - costOf(b)).at(0);
}

/** `offset` is a kit's `lock_anchor`: ahead and to the right, in radii. */
export function anchorOf(body: Anchor & { aim: number }, offset: readonly number[] = []): Anchor {
  const [ahead = 0, right = 0] = offset;
  const [cosine, sine] = [Math.cos(body.aim), Math.sin(body.aim)];
  return {
    x: body.x + (ahead * cosine - right * sine) * body.radius,
    y: body.y + (ahead * sine + right * cosine) * body.radius,
    radius: body.radius,
  };
}

/** Leans toward the target, and zooms out from `zoom` as far as it takes to show both. */
export function framingOfBoth(self: Point, target: Point, view: Size, zoom: number): Framing {
  const width = Math.abs(target.x - self.x) + 2 * VIEW_MARGIN;
  const height = Math.abs(target.y - self.y) + 2 * VIEW_MARGIN;
  return {
    ...between(self, target, LEAN_TO_TARGET),
    zoom: Math.min(zoom, view.width / width, view.height / height),
  };
}

export class TargetLock {
  target: Target | undefined;
  /** Where the icon is on its way to the target's anchor. */
  icon: Anchor | undefined;
  private self: Point | undefined;
  private inRange: Target[] = [];
  /** From the anchor to the icon. Only this shrinks, so that the icon never trails a runner. */
  private gap: Anchor = { x: 0, y: 0, radius: 0 };

  /** For each picture. `self` is undefined while the player is dead. */
  follow(self: Point | undefined, targets: readonly Target[], elapsedMs: number): void {
    const within = (range: number) =>
      targets.filter((target) => self && distance(self, target) <= range);
    this.self = self;
    this.inRange = within(LOCK_RANGE);
    this.target = within(BREAK_RANGE).find(({ seat }) => seat === this.target?.seat);
    const left = Math.exp(-elapsedMs / GLIDE_MS);
    const { x, y, radius } = this.gap;
    this.gap = { x: x * left, y: y * left, radius: radius * left };
    const anchor = this.target?.anchor;
    this.icon = anchor && {
      x: anchor.x + this.gap.x,
      y: anchor.y + this.gap.y,
      radius: anchor.radius + this.gap.radius,
    };
  }

  /** Lets go, or takes the target that is nearest and most in line with the aim, in radians. */
  toggle(aim: number): void {
    const { self } = this;
    if (this.target || !self) {
      this.release();
      return;
    }
    const direction = { x: Math.cos(aim), y: Math.sin(aim) };
    const costOf = (target: Target) =>
      distance(self, target) +
      METRES_PER_RADIAN * Math.acos(Math.min(cosineBetween(self, target, direction), 1));
    this.take(cheapest([...this.inRange], costOf), { ...self, radius: 0 });
  }

  /** Switches to the nearest target in that direction from the present one, if there is any. */
  flick(direction: Point): void {
    const { target: from, icon } = this;
    if (from && icon) {
      const thatWay = this.inRange.filter(
        ({ anchor }) => cosineBetween(from.anchor, anchor, direction) >= FLICK_COSINE,
      );
      this.take(
        cheapest(thatWay, ({ anchor }) => distance(from.anchor, anchor)),
        icon,
      );
    }
  }

  release(): void {
    this.target = undefined;
    this.icon = undefined;
  }

  private take(target: Target | undefined, from: Anchor): void {
    if (target) {
      const { x, y, radius } = target.anchor;
      this.target = target;
      this.icon = from;
      this.gap = { x: from.x - x, y: from.y - y, radius: from.radius - radius };
    }
  }
}
