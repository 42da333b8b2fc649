/** A level's walls, and `space_move` of lib/physics/space.c among them, to the bit. */

import type { Level, LevelEntity } from "../../match/model";
import { cast, circle, type Hit, type Overlap, overlapCircle, polygon, type Shape } from "./shape";
import {
  add,
  addScaled,
  angleToVector,
  dot,
  FULL_TURN,
  f,
  length,
  limit,
  RADIANS_PER_DEGREE,
  rotate,
  scale,
  subtract,
  type Vec2,
  vec2,
  ZERO,
} from "./vec2";

const SKIN = f(1e-3);
const VEER = f(1e-4);
const MAX_SLIDES = 4;
const MAX_PUSHES = 4;

/** The broad phase only has to keep every wall that could matter, so it errs by this much. */
const NEARNESS = 0.01;

interface Wall extends Shape {
  /** Radians a second. */
  spin: number;
  firstTurn: Vec2;
}

function cornersOf({ points, size }: LevelEntity): Vec2[] | undefined {
  if (!size) {
    return points?.map(([x, y]) => vec2(x, y));
  }
  const { x, y } = scale(vec2(size[0], size[1]), 0.5);
  return [vec2(-x, -y), vec2(x, -y), vec2(x, y), vec2(-x, y)];
}

function wallOf(entity: LevelEntity): Wall {
  const position = vec2(entity.position[0], entity.position[1]);
  const toRadians = (degrees = 0) => f(f(degrees) * RADIANS_PER_DEGREE);
  const corners = cornersOf(entity);
  const shape = corners
    ? polygon(position, corners, toRadians(entity.angle))
    : circle(position, f(entity.radius ?? 0));
  return { ...shape, spin: toRadians(entity.spin), firstTurn: shape.turn };
}

function boundHit(from: Vec2, to: Vec2, normal: Vec2, bound: number): Hit | undefined {
  const startGap = f(bound + dot(from, normal));
  const endGap = f(bound + dot(to, normal));
  if (startGap < 0) {
    return { fraction: 0, normal };
  }
  return endGap < 0 ? { fraction: f(startGap / f(startGap - endGap)), normal } : undefined;
}

export class Space {
  private readonly size: Vec2;
  private readonly walls: Wall[];

  /** Has the walls that are there in a round with these tags. */
  constructor(level: Level, roundTags: readonly string[]) {
    const fits = ({ tags = [] }: LevelEntity) =>
      tags.length === 0 || tags.some((tag) => roundTags.includes(tag));
    this.size = vec2(level.size[0], level.size[1]);
    this.walls = level.entities.filter((each) => each.kind === "wall" && fits(each)).map(wallOf);
  }

  /** Poses the spinning walls. */
  setTime(seconds: number): void {
    for (const wall of this.walls) {
      if (wall.spin !== 0) {
        const turns = (wall.spin * seconds) / FULL_TURN;
        wall.turn = rotate(wall.firstTurn, angleToVector(f(f(turns % 1) * FULL_TURN)));
      }
    }
  }

  /** Pushes a circle out of whatever overlaps it, and then moves it, sliding along what it meets. */
  move(centre: Vec2, radius: number, displacement: Vec2): Vec2 {
    let position = centre;
    for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
      const { normal, depth } = this.deepestOverlap(position, radius);
      if (depth === 0) {
        break;
      }
      position = this.slide(position, radius, scale(normal, f(depth + SKIN)));
    }
    return this.slide(position, radius, limit(displacement, f(this.size.x + this.size.y)));
  }

  private near({ x, y }: Vec2, reach: number): Wall[] {
    return this.walls.filter(
      ({ position, radius }) =>
        Math.hypot(position.x - x, position.y - y) <= radius + reach + NEARNESS,
    );
  }

  private centreLimits(radius: number): Vec2 {
    return vec2(Math.max(this.size.x / 2 - radius, 0), Math.max(this.size.y / 2 - radius, 0));
  }

  private deepestOverlap(centre: Vec2, radius: number): Overlap {
    const limits = this.centreLimits(radius);
    const beyond = vec2(Math.abs(centre.x) - limits.x, Math.abs(centre.y) - limits.y);
    const inward = (place: number) => (place > 0 ? -1 : 1);
    let deepest: Overlap = {
      normal: beyond.x > beyond.y ? vec2(inward(centre.x), 0) : vec2(0, inward(centre.y)),
      depth: Math.max(beyond.x, beyond.y, 0),
    };
    for (const wall of this.near(centre, radius)) {
      const overlap = overlapCircle(wall, centre, radius);
      deepest = overlap && overlap.depth > deepest.depth ? overlap : deepest;
    }
    return deepest;
  }

  /** The first hit, of those that the circle is not moving away from. */
  private sweep(from: Vec2, to: Vec2, radius: number): Hit | undefined {
    const step = subtract(to, from);
    const limits = this.centreLimits(radius);
    const hits = [
      ...this.near(from, radius + length(step)).map((wall) => cast(wall, from, to, radius)),
      boundHit(from, to, vec2(1, 0), limits.x),
      boundHit(from, to, vec2(-1, 0), limits.x),
      boundHit(from, to, vec2(0, 1), limits.y),
      boundHit(from, to, vec2(0, -1), limits.y),
    ];
    let first: Hit | undefined;
    for (const hit of hits) {
      if (hit && dot(step, hit.normal) < 0 && hit.fraction < (first?.fraction ?? Infinity)) {
        first = hit;
      }
    }
    return first;
  }

  private slide(start: Vec2, radius: number, displacement: Vec2): Vec2 {
    let position = start;
    let wanted = displacement;
    let step = displacement;
    let lastNormal = ZERO;
    for (let slides = 0; slides < MAX_SLIDES; slides++) {
      const end = add(position, step);
      const hit = this.sweep(position, end, radius);
      if (!hit) {
        return end;
      }
      const { normal } = hit;
      const approach = Math.max(-dot(step, normal), SKIN);
      const fraction = Math.max(f(hit.fraction - f(SKIN / approach)), 0);
      position = addScaled(position, step, fraction);

      wanted = scale(wanted, f(1 - fraction));
      step = addScaled(wanted, normal, f(Math.max(-dot(wanted, normal), 0) + VEER));
      if (dot(step, lastNormal) < 0) {
        break;
      }
      lastNormal = normal;
    }
    return position;
  }
}
