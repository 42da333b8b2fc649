/** What a moving circle needs of lib/physics/shape.c, to the bit. That file gives the reasons. */

import {
  addScaled,
  angleToVector,
  cross,
  dot,
  f,
  length,
  normalize,
  perpendicular,
  rotate,
  scale,
  subtract,
  type Vec2,
} from "./vec2";

const STRAIGHTNESS = f(1e-5);

export interface Shape {
  position: Vec2;
  /** The unit vector of its rotation. */
  turn: Vec2;
  /** For a polygon, that of the disc which it sweeps as it turns. */
  radius: number;
  /** Relative to `position`, and not yet turned. A circle has none. */
  points: readonly Vec2[];
  normals: readonly Vec2[];
}

export interface Overlap {
  normal: Vec2;
  depth: number;
}

export interface Hit {
  fraction: number;
  normal: Vec2;
}

export function circle(position: Vec2, radius: number): Shape {
  return { position, turn: { x: 1, y: 0 }, radius, points: [], normals: [] };
}

function after(points: readonly Vec2[], index: number): Vec2 {
  return points[(index + 1) % points.length];
}

export function polygon(position: Vec2, corners: readonly Vec2[], angle: number): Shape {
  const spokes = corners.map((corner) => subtract(corner, corners[0]));
  const area = spokes.reduce((sum, spoke, index) => f(sum + cross(spoke, after(spokes, index))), 0);
  const points = area < 0 ? [...corners].reverse() : corners;
  return {
    position,
    turn: angleToVector(angle),
    radius: Math.max(...points.map(length)),
    points,
    normals: points.map((point, index) =>
      perpendicular(normalize(subtract(point, after(points, index)))),
    ),
  };
}

function turnBack({ turn }: Shape, direction: Vec2): Vec2 {
  return rotate(direction, { x: turn.x, y: -turn.y });
}

function toLocal(shape: Shape, point: Vec2): Vec2 {
  return turnBack(shape, subtract(point, shape.position));
}

function heightOverEdge({ normals, points }: Shape, edge: number, local: Vec2): number {
  return dot(normals[edge], subtract(local, points[edge]));
}

function overlapDisc(offset: Vec2, reach: number): Overlap | undefined {
  if (dot(offset, offset) >= f(reach * reach)) {
    return undefined;
  }
  const distance = length(offset);
  const normal = distance > f(1e-12) ? scale(offset, f(1 / distance)) : { x: 1, y: 0 };
  return { normal, depth: f(reach - distance) };
}

function offsetFromOutline({ points, normals }: Shape, local: Vec2): Vec2 {
  let shortest = subtract(local, points[0]);
  for (const [index, start] of points.entries()) {
    const edge = subtract(after(points, index), start);
    let offset = subtract(local, start);
    const along = dot(offset, edge);
    if (along > 0 && along < dot(edge, edge)) {
      offset = scale(normals[index], dot(normals[index], offset));
    }
    if (dot(offset, offset) < dot(shortest, shortest)) {
      shortest = offset;
    }
  }
  return shortest;
}

/** The shortest move that takes a circle out of the shape, if they overlap. */
export function overlapCircle(shape: Shape, centre: Vec2, radius: number): Overlap | undefined {
  if (shape.points.length === 0) {
    return overlapDisc(subtract(centre, shape.position), f(shape.radius + radius));
  }
  const local = toLocal(shape, centre);
  const heights = shape.points.map((_, edge) => heightOverEdge(shape, edge, local));
  const height = Math.max(...heights);
  if (height >= radius) {
    return undefined;
  }
  const overlap =
    height <= STRAIGHTNESS
      ? { normal: shape.normals[heights.indexOf(height)], depth: f(radius - height) }
      : overlapDisc(offsetFromOutline(shape, local), radius);
  return overlap && { ...overlap, normal: rotate(overlap.normal, shape.turn) };
}

function isSeparated(shape: Shape, start: Vec2, end: Vec2, radius: number): boolean {
  const across = perpendicular(subtract(end, start));
  const offset = -dot(across, start);
  const spread = shape.points.map((point) => dot(point, across));
  const gap = Math.max(f(Math.min(...spread) + offset), -f(Math.max(...spread) + offset));
  if (f(gap * Math.abs(gap)) > f(f(radius * radius) * dot(across, across))) {
    return true;
  }
  return shape.points.some(
    (_, edge) =>
      Math.min(heightOverEdge(shape, edge, start), heightOverEdge(shape, edge, end)) > radius,
  );
}

function enterDisc(offset: Vec2, step: Vec2, radius: number, latest = 1): Hit | undefined {
  const squaredStep = dot(step, step);
  const sideways = cross(offset, step);
  const room = f(f(f(radius * radius) * squaredStep) - f(sideways * sideways));
  const approach = -dot(offset, step);
  if (room <= 0 || approach <= 0) {
    return undefined;
  }
  const fraction = Math.max(f(f(approach - f(Math.sqrt(room))) / squaredStep), 0);
  const normal = normalize(addScaled(offset, step, fraction));
  return fraction > latest ? undefined : { fraction, normal };
}

function enterEdge(shape: Shape, edge: number, start: Vec2, step: Vec2, radius: number) {
  const normal = shape.normals[edge];
  const approach = -dot(normal, step);
  const gap = f(heightOverEdge(shape, edge, start) - radius);
  if (approach <= 0 || gap < -STRAIGHTNESS || gap > approach) {
    return undefined;
  }
  const origin = addScaled(start, normal, -radius);
  const first = subtract(shape.points[edge], origin);
  const last = subtract(after(shape.points, edge), origin);
  const misses = cross(step, first) < 0 || cross(step, last) > 0;
  return misses ? undefined : { fraction: Math.max(f(gap / approach), 0), normal };
}

function enterPolygon(shape: Shape, start: Vec2, step: Vec2, radius: number): Hit | undefined {
  let hit: Hit | undefined;
  for (const edge of shape.points.keys()) {
    hit ??= enterEdge(shape, edge, start, step, radius);
  }
  for (const corner of hit ? [] : shape.points) {
    hit = enterDisc(subtract(start, corner), step, radius, hit?.fraction) ?? hit;
  }
  return hit;
}

/** Where a moving circle first touches the shape. One that starts in overlap hits at once. */
export function cast(shape: Shape, from: Vec2, to: Vec2, radius: number): Hit | undefined {
  const start = toLocal(shape, from);
  const isPolygon = shape.points.length > 0;
  if (isPolygon && isSeparated(shape, start, toLocal(shape, to), radius)) {
    return undefined;
  }
  const overlap = overlapCircle(shape, from, radius);
  if (overlap) {
    return { fraction: 0, normal: overlap.normal };
  }
  const step = turnBack(shape, subtract(to, from));
  const hit = isPolygon
    ? enterPolygon(shape, start, step, radius)
    : enterDisc(start, step, f(shape.radius + radius));
  return hit && { ...hit, normal: rotate(hit.normal, shape.turn) };
}
