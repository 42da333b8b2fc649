/**
 * lib/base/vec2.h and angle.c, to the bit. C rounds to 32 bits after each operation, and so does
 * `f` here: a sum, product, quotient or root of floats, rounded once from a double, is the float's.
 */

export const f = Math.fround;

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export const ZERO: Vec2 = { x: 0, y: 0 };

const HALF_TURN = f(Math.PI);
export const FULL_TURN = 2 * HALF_TURN;
export const RADIANS_PER_DEGREE = f(HALF_TURN / 180);

export function vec2(x: number, y: number): Vec2 {
  return { x: f(x), y: f(y) };
}

export function add(a: Vec2, b: Vec2): Vec2 {
  return vec2(a.x + b.x, a.y + b.y);
}

export function subtract(a: Vec2, b: Vec2): Vec2 {
  return vec2(a.x - b.x, a.y - b.y);
}

export function scale(v: Vec2, factor: number): Vec2 {
  return vec2(v.x * factor, v.y * factor);
}

export function addScaled(start: Vec2, step: Vec2, factor: number): Vec2 {
  return add(start, scale(step, factor));
}

export function dot(a: Vec2, b: Vec2): number {
  return f(f(a.x * b.x) + f(a.y * b.y));
}

export function cross(a: Vec2, b: Vec2): number {
  return f(f(a.x * b.y) - f(a.y * b.x));
}

export function perpendicular(v: Vec2): Vec2 {
  return { x: -v.y, y: v.x };
}

/** Turns `v` by the angle whose unit vector is `turn`. */
export function rotate(v: Vec2, turn: Vec2): Vec2 {
  return vec2(f(v.x * turn.x) - f(v.y * turn.y), f(v.x * turn.y) + f(v.y * turn.x));
}

export function length(v: Vec2): number {
  return f(Math.sqrt(dot(v, v)));
}

/** Of length 1, or zero when `v` is too short to have a direction. */
export function normalize(v: Vec2): Vec2 {
  const size = length(v);
  return size > f(1e-6) ? scale(v, f(1 / size)) : ZERO;
}

/** Shortened to `most` if it is longer. */
export function limit(v: Vec2, most: number): Vec2 {
  return dot(v, v) > f(most * most) ? scale(v, f(most / length(v))) : v;
}

/** The unit vector of an angle, by the service's own series, since Math.sin may differ from it. */
export function angleToVector(radians: number): Vec2 {
  const exact = radians * (2 / Math.PI);
  const quarters = Math.trunc(exact < 0 ? exact - 0.5 : exact + 0.5);
  const x = radians - quarters * (Math.PI / 2);
  const xx = x * x;
  const sine = x * (1 + xx * (-1 / 6 + xx * (1 / 120 + xx * (-1 / 5040))));
  const cosine = 1 + xx * (-0.5 + xx * (1 / 24 + xx * (-1 / 720 + xx * (1 / 40320))));
  const quadrants = [
    vec2(cosine, sine),
    vec2(-sine, cosine),
    vec2(-cosine, -sine),
    vec2(sine, -cosine),
  ];
  return quadrants[quarters & 3];
}
