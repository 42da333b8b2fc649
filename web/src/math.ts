/** Numbers, points on a plane, and chance that repeats. Angles are radians. */

export interface Point {
  x: number;
  y: number;
}

export const ORIGIN: Point = { x: 0, y: 0 };
export const TURN = Math.PI * 2;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

export function easeOut(share: number): number {
  return 1 - (1 - clamp(share, 0, 1)) ** 3;
}

export function fraction(value: number): number {
  return value - Math.floor(value);
}

export function radians(degrees: number): number {
  return (degrees * TURN) / 360;
}

export function pointOf([x, y]: readonly number[]): Point {
  return { x, y };
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function angleTo(from: Point, to: Point): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

export function toward(from: Point, angle: number, distance: number): Point {
  return { x: from.x + Math.cos(angle) * distance, y: from.y + Math.sin(angle) * distance };
}

export function between(from: Point, to: Point, share: number): Point {
  return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share) };
}

/** From 0 to 1, and always the same for the same two whole numbers, so that a seek redraws alike. */
export function noise(seed: number, index: number): number {
  let hash = Math.imul(seed + 0x9e3779b9, 0x85ebca6b) ^ Math.imul(index + 1, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  hash = Math.imul(hash ^ (hash >>> 12), 0x297a2d39);
  return ((hash ^ (hash >>> 15)) >>> 0) / 2 ** 32;
}

/** Successive values of `noise`. */
export function dice(seed: number): (least?: number, most?: number) => number {
  let index = 0;
  return (least = 0, most = 1) => mix(least, most, noise(seed, index++));
}
