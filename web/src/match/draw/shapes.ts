/** The outlines of a level's entities, in metres. */

import { type Point, pointOf, radians, TURN, toward } from "../../math";
import type { LevelEntity } from "../model";

const CIRCLE_CORNERS = 40;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Shape {
  centre: Point;
  angle: number;
  /** Clockwise on the screen, so that overlapping paths fill as one. A circle has many. */
  corners: Point[];
  /** From the centre to the farthest corner. */
  reach: number;
  box: Box;
  path: Path2D;
}

function ownCorners({ radius, size, points }: LevelEntity): Point[] {
  if (points) {
    const corners = points.map(pointOf);
    const area = edgesOf(corners).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0);
    return area < 0 ? corners.reverse() : corners;
  }
  if (size) {
    const [x, y] = size.map((side) => side / 2);
    return [
      { x: -x, y: -y },
      { x, y: -y },
      { x, y },
      { x: -x, y },
    ];
  }
  return Array.from({ length: CIRCLE_CORNERS }, (_, index) =>
    toward({ x: 0, y: 0 }, (index / CIRCLE_CORNERS) * TURN, radius ?? 0),
  );
}

export function edgesOf(corners: Point[]): [Point, Point][] {
  return corners.map((corner, index) => [corner, corners[(index + 1) % corners.length]]);
}

export function pathThrough(corners: Point[]): Path2D {
  const path = new Path2D();
  for (const corner of corners) {
    path.lineTo(corner.x, corner.y);
  }
  path.closePath();
  return path;
}

export function boxAround(points: Point[]): Box {
  const xs = points.map((point) => point.x);
  const ys = points.map((point) => point.y);
  const left = Math.min(...xs);
  const top = Math.min(...ys);
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

export function positionOf(entity: LevelEntity): Point {
  return pointOf(entity.position);
}

/** Where the entity stands `seconds` into its round. */
export function shapeOf(entity: LevelEntity, seconds = 0): Shape {
  const centre = positionOf(entity);
  const angle = radians((entity.angle ?? 0) + (entity.spin ?? 0) * seconds);
  const own = ownCorners(entity);
  const corners = own.map(({ x, y }) => toward(centre, Math.atan2(y, x) + angle, Math.hypot(x, y)));
  const reach = Math.max(...own.map(({ x, y }) => Math.hypot(x, y)));
  return { centre, angle, corners, reach, box: boxAround(corners), path: pathThrough(corners) };
}

export function unionOf(shapes: Shape[]): Path2D {
  const path = new Path2D();
  for (const shape of shapes) {
    path.addPath(shape.path);
  }
  return path;
}

/** The same outline with each corner drawn in toward the centre by `metres`. */
export function inset({ centre, corners }: Shape, metres: number): Point[] {
  return corners.map(({ x, y }) => {
    const distance = Math.hypot(x - centre.x, y - centre.y);
    return toward(centre, Math.atan2(y - centre.y, x - centre.x), Math.max(distance - metres, 0));
  });
}

/** Calls `paint` at about `perSquareMetre` random points for each square metre of a box. */
export function scatter(
  box: Box,
  perSquareMetre: number,
  roll: (least: number, most: number) => number,
  paint: (at: Point) => void,
) {
  for (let left = Math.round(box.width * box.height * perSquareMetre); left > 0; left--) {
    const x = roll(box.left, box.left + box.width);
    paint({ x, y: roll(box.top, box.top + box.height) });
  }
}

/** Calls `paint` with the top left of each cell of a grid about the origin that touches a box. */
export function tile(box: Box, side: number, paint: (at: Point, row: number) => void) {
  for (let row = Math.floor(box.top / side); row * side < box.top + box.height; row++) {
    for (let x = Math.floor(box.left / side) * side; x < box.left + box.width; x += side) {
      paint({ x, y: row * side }, row);
    }
  }
}
