/** Paints a step's outcome from above. It knows nothing of the game behind it. */

import {
  type Context,
  disc,
  glow,
  line,
  outline,
  paintText,
  placed,
  polygon,
  ring,
} from "../canvas/paint";
import { type Bounds, boundsOf, Camera, type Clock, flood, Glide, nearest } from "../desk/canvas";
import {
  angleTo,
  between,
  distance,
  easeOut,
  ORIGIN,
  type Point,
  pointOf,
  TURN,
  toward,
} from "../math";
import { ACCENT, blend, fade, GOLD, INK, WHITE } from "../theme/colors";
import {
  actionTokenOf,
  costOf,
  type Order,
  type Outcome,
  type Rules,
  STANCE_COLORS,
  TARGET_COLOR,
  type Target,
  thiefOf,
} from "./model";

const SPECIAL = "#e59bff";
const GLIDE_SECONDS = 0.14;
const FLASH_SECONDS = 0.9;
const MOST_FLASHES = 100;
const MOST_NAMED = 40;
const MOST_COINS = 12;
const PICK_PIXELS = 28;
/** Figures are sized for a view this many units across, and keep that size in any other. */
const USUAL_SPAN = 34;

/** Something that flies from one body to another, with a word over the first. */
interface Flash {
  from: Point;
  to: Point;
  word: string;
  color: string;
  began: number;
}

/** A game may give an enemy and a target the same id. */
export interface Picked {
  side: "enemy" | "target";
  id: string;
}

function contains(outer: Bounds, inner: Bounds): boolean {
  const isAcross = outer.left <= inner.left && outer.right >= inner.right;
  return isAcross && outer.top <= inner.top && outer.bottom >= inner.bottom;
}

function paintCoins(ctx: Context, count: number, full: number, y: number, radius: number) {
  const shown = Math.min(count, MOST_COINS);
  for (let index = 0; index < shown; index++) {
    const at = { x: (index - (shown - 1) / 2) * radius * 2.7, y };
    disc(ctx, at.x, at.y, radius, index < full ? GOLD : INK);
    ring(ctx, at, radius, index < full ? INK : GOLD, 0.06);
  }
}

function paintTarget(ctx: Context, { heat, tokens, tokens_held }: Target) {
  glow(ctx, ORIGIN, 2.5 + Math.min(heat, 10) * 0.45, STANCE_COLORS.engage, heat * 0.12);
  disc(ctx, 0, 0, 0.85, TARGET_COLOR);
  ring(ctx, ORIGIN, 0.85, WHITE, 0.12);
  paintText(ctx, String(heat), ORIGIN, 0.9, WHITE);
  paintCoins(ctx, tokens, tokens - tokens_held, 1.35, 0.22);
}

/** Each type has its own number of corners, and one that costs more is larger. */
function paintEnemy(ctx: Context, rules: Rules, order: Order, heading: number, sway: number) {
  const cost = costOf(rules, order);
  const corners = [4, 3, 6, 5, 8][Object.keys(rules.types).indexOf(order.type) % 5];
  const size = 0.5 + Math.min(cost, 3) * 0.22;
  const turn = heading + (order.stance === "taunt" ? Math.sin(sway * 10) * 0.35 : 0);
  const color = STANCE_COLORS[order.stance];
  const points = Array.from({ length: corners }, (_, index) =>
    toward(ORIGIN, turn + (index * TURN) / corners, size),
  );
  polygon(ctx, points, order.engaged ? color : blend(color, INK, 0.65));
  outline(ctx, color, 0.1);
  if (order.engaged) {
    paintCoins(ctx, cost, cost, 0, 0.2);
  }
}

export class Renderer {
  readonly camera = new Camera();
  private bounds?: Bounds;
  private shown?: Outcome;
  private flashes: Flash[] = [];
  private glides = new Map<string, Glide>();
  private places = { enemy: new Map<string, Point>(), target: new Map<string, Point>() };
  private unit = 1;

  /** With no arena, the view holds whoever is there. */
  constructor(private readonly arena?: Bounds) {}

  pickAt(event: MouseEvent): Picked | undefined {
    const bodies = (["target", "enemy"] as const).flatMap((side) =>
      [...this.places[side]].map(([id, at]): [Picked, Point] => [{ side, id }, at]),
    );
    return nearest(bodies, this.camera.toWorld(event), PICK_PIXELS / this.camera.scale);
  }

  draw(ctx: Context, rules: Rules, outcome: Outcome, picked: Picked | undefined, clock: Clock) {
    this.move(outcome, clock.now);
    const bounds = this.arena ?? this.fit();
    this.camera.frame(ctx, bounds);
    this.unit = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) / USUAL_SPAN;
    if (outcome !== this.shown) {
      this.shown = outcome;
      this.noteFlashes(rules, outcome, clock.now);
    }
    this.paintFloor(ctx);
    this.paintBodies(ctx, rules, outcome, clock.sway);
    this.paintFlashes(ctx, clock.now);
    const at = picked && this.places[picked.side].get(picked.id);
    if (at) {
      ring(ctx, at, 1.25 * this.unit, ACCENT, 0.1 * this.unit);
    }
  }

  private move({ orders, targets }: Outcome, now: number): void {
    const before = this.glides;
    this.glides = new Map();
    const follow = (side: Picked["side"], id: string, position: number[]): [string, Point] => {
      const key = `${side} ${id}`;
      const glide = before.get(key) ?? new Glide(pointOf(position), GLIDE_SECONDS);
      this.glides.set(key, glide);
      return [id, glide.follow(pointOf(position), now)];
    };
    this.places = {
      enemy: new Map(orders.map(({ enemy, position }) => follow("enemy", enemy, position))),
      target: new Map(targets.map(({ id, position }) => follow("target", id, position))),
    };
  }

  /** The view stands still until somebody leaves it, or everyone is huddled in a part of it. */
  private fit(): Bounds {
    const points = [...this.places.enemy.values(), ...this.places.target.values()];
    const tight = boundsOf(points, 0);
    const span = Math.max(tight.right - tight.left, tight.bottom - tight.top, 10);
    const isRoomy = span * 4 < this.unit * USUAL_SPAN;
    if (!this.bounds || isRoomy || !contains(this.bounds, boundsOf(points, span * 0.08))) {
      this.bounds = boundsOf(points, span * 0.5);
    }
    return this.bounds;
  }

  private noteFlashes(rules: Rules, outcome: Outcome, began: number): void {
    for (const order of outcome.orders) {
      const from = pointOf(order.position);
      const target = this.places.target.get(order.target ?? "") ?? from;
      if (order.attack) {
        const color = actionTokenOf(rules, order) ? SPECIAL : WHITE;
        this.flashes.push({ from, to: target, word: order.attack, color, began });
      } else if (order.why.tokens === "stolen") {
        const to = pointOf((thiefOf(rules, order, outcome) ?? order).position);
        this.flashes.push({ from, to, word: "robbed", color: GOLD, began });
      } else if (order.why.tokens === "damage") {
        this.flashes.push({ from, to: target, word: "hurt", color: GOLD, began });
      }
    }
    this.flashes = this.flashes.slice(-MOST_FLASHES);
  }

  private paintFloor(ctx: Context): void {
    const { left, top, right, bottom } = this.camera.seen;
    const gap = this.unit * 2;
    flood(ctx, this.camera.seen, "#131824");
    for (let x = left + gap / 2; x < right; x += gap) {
      line(ctx, { x, y: top }, { x, y: bottom }, "#1b2233", gap / 40);
    }
    for (let y = top + gap / 2; y < bottom; y += gap) {
      line(ctx, { x: left, y }, { x: right, y }, "#1b2233", gap / 40);
    }
  }

  private paintBodies(ctx: Context, rules: Rules, { orders, targets }: Outcome, sway: number) {
    const { unit, places } = this;
    const enemies = orders.map((order) => {
      const at = places.enemy.get(order.enemy) as Point;
      return { order, at, to: places.target.get(order.target ?? "") ?? at };
    });
    for (const { order, at, to } of enemies) {
      ctx.setLineDash(order.engaged ? [] : [0.1 * unit, 0.35 * unit]);
      const color = fade(STANCE_COLORS[order.stance], order.engaged ? 0.7 : 0.4);
      line(ctx, at, to, color, (order.engaged ? 0.12 : 0.07) * unit);
    }
    ctx.setLineDash([]);
    for (const { order, at, to } of enemies) {
      const heading = angleTo(at, to);
      placed(ctx, at, unit, () => paintEnemy(ctx, rules, order, heading, sway));
    }
    for (const target of targets) {
      placed(ctx, places.target.get(target.id) as Point, unit, () => paintTarget(ctx, target));
    }
    for (const [id, at] of orders.length <= MOST_NAMED ? places.enemy : []) {
      paintText(ctx, id, { x: at.x, y: at.y + 1.55 * unit }, 10 / this.camera.scale, "#a3adbf");
    }
    for (const [id, at] of places.target) {
      paintText(ctx, id, { x: at.x, y: at.y - 1.4 * unit }, 13 / this.camera.scale, WHITE);
    }
  }

  private paintFlashes(ctx: Context, now: number): void {
    this.flashes = this.flashes.filter(({ began }) => now - began < FLASH_SECONDS);
    for (const { from, to, word, color, began } of this.flashes) {
      const age = (now - began) / FLASH_SECONDS;
      const flown = easeOut(age * 2);
      const head = between(from, to, flown);
      ctx.globalAlpha = 1 - age ** 3;
      if (flown < 1 && distance(from, to) > 0) {
        disc(ctx, head.x, head.y, 0.22 * this.unit, color);
      } else {
        ring(ctx, to, age * (color === SPECIAL ? 3 : 1.5) * this.unit, color, 0.1 * this.unit);
      }
      const over = { x: from.x, y: from.y - (1.1 + age * 0.6) * this.unit };
      paintText(ctx, word, over, 12 / this.camera.scale, color);
    }
    ctx.globalAlpha = 1;
  }
}
