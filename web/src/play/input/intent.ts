/** What a person is asking for, whichever device they ask it with. */

import type { Point } from "../../math";

/** Directions are those of the screen. */
export interface Intent {
  /** Its length, up to 1, is the share of full speed. */
  move: Point;
  /** A bit for each of the kit's slots. */
  buttons: number;
  performs: boolean;
  /** The lock was asked for, or let go of. */
  togglesLock: boolean;
  /** A sharp push of whatever aims. */
  flick?: Point;
}

/** A place on the canvas in CSS pixels, or a direction from the player. */
export type Aim = { at: Point } | { toward: Point };

export type DeviceName = "keyboard" | "gamepad" | "touch";

export interface Device {
  readonly name: DeviceName;
  /** Undefined until it has aimed. It is read for each picture, so that turning never lags. */
  readonly aim: Aim | undefined;
  /** Once a tick. A press that began and ended since the last call still counts. */
  take(): Intent;
}

export const NO_INTENT: Intent = {
  move: { x: 0, y: 0 },
  buttons: 0,
  performs: false,
  togglesLock: false,
};

export function isIdle({ move, buttons, performs, togglesLock, flick }: Intent): boolean {
  return move.x === 0 && move.y === 0 && buttons === 0 && !performs && !togglesLock && !flick;
}

export function sizeOf({ x, y }: Point): number {
  return Math.hypot(x, y);
}

export function maskOf(pressed: readonly boolean[]): number {
  return pressed.reduce((mask, isDown, slot) => mask | (Number(isDown) << slot), 0);
}

const DEAD_ZONE = 0.2;

/** A stick's travel beyond its dead zone, stretched so that it still runs from 0 to 1. */
export function beyondDeadZone(stick: Point): Point {
  const size = sizeOf(stick);
  const factor = size > DEAD_ZONE ? Math.min((size - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / size : 0;
  return factor > 0 ? { x: stick.x * factor, y: stick.y * factor } : NO_INTENT.move;
}

const FLICK_OUT = 0.7;
const FLICK_BACK = 0.3;

/** Finds the moment at which a stick is pushed far out. It must come back before the next. */
export class StickFlicks {
  private isOut = false;

  watch(stick: Point): Point | undefined {
    const wasOut = this.isOut;
    this.isOut = sizeOf(stick) > (wasOut ? FLICK_BACK : FLICK_OUT);
    return this.isOut && !wasOut ? stick : undefined;
  }
}
