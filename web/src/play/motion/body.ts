/**
 * One tick of a body's movement, as `move_body` of lib/arena/movement.c has it. The two are held
 * together by tests/vectors/movement.json.
 */

import { TICKS_PER_SECOND } from "../../stream/moment";
import type { Space } from "./space";
import { add, f, limit, scale, subtract, type Vec2, vec2, ZERO } from "./vec2";

const TICK_SECONDS = f(1 / TICKS_PER_SECOND);
/** In metres a second, each tick. */
const MOST_CHANGE = f(45 * TICK_SECONDS);

export interface Body {
  position: Vec2;
  velocity: Vec2;
  /** Metres a second at a full run, less what a load takes off. */
  speed: number;
  radius: number;
  /** Stunned, rooted, or forbidden to move. */
  isHeld: boolean;
  dashVelocity: Vec2;
  dashTicks: number;
  /** The arena's own count of ticks, by which its walls spin. */
  arenaTick: number;
}

export const FULL_MOVE = 127;

/** What the service makes of the whole numbers that travel. */
export function moveOf({ moveX, moveY }: { moveX: number; moveY: number }): Vec2 {
  return vec2(moveX / FULL_MOVE, moveY / FULL_MOVE);
}

/** The length of `move`, up to 1, is the share of full speed. */
export function stepBody(body: Body, move: Vec2, space: Space): Body {
  const arenaTick = body.arenaTick + 1;
  const change = subtract(scale(limit(move, 1), body.speed), body.velocity);
  const velocity = body.isHeld ? ZERO : add(body.velocity, limit(change, MOST_CHANGE));
  const isDashing = body.dashTicks > 0 && !body.isHeld;
  const displacement = scale(isDashing ? body.dashVelocity : velocity, TICK_SECONDS);
  space.setTime(arenaTick / TICKS_PER_SECOND);
  return {
    ...body,
    arenaTick,
    velocity,
    position: space.move(body.position, body.radius, displacement),
    dashTicks: isDashing ? body.dashTicks - 1 : 0,
  };
}
