/** The keyboard and the mouse. Keys go by their place, so WASD is a cross on every layout. */

import type { Point } from "../../math";
import { type Aim, type Device, type Intent, maskOf, StickFlicks, sizeOf } from "./intent";

/** By slot, each slot's key or mouse button. The digits press the slots too. */
export const SLOT_KEYS = [
  { code: "Mouse0", cap: "Left click" },
  { code: "Mouse2", cap: "Right click" },
  { code: "Space", cap: "Space" },
  { code: "KeyQ", cap: "Q" },
  { code: "KeyE", cap: "E" },
  { code: "KeyR", cap: "R" },
  { code: "Digit7", cap: "7" },
  { code: "Digit8", cap: "8" },
];

const MOVE_KEYS = ["KeyW", "KeyA", "KeyS", "KeyD"];
const AIM_KEYS = ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"];
const LOCK_KEYS = ["KeyC", "Mouse1"];
const PERFORM_KEY = "KeyX";

const codesOfSlot = (slot: number) => [SLOT_KEYS[slot].code, `Digit${slot + 1}`];
const CODES = new Set([
  ...MOVE_KEYS,
  ...AIM_KEYS,
  ...LOCK_KEYS,
  PERFORM_KEY,
  ...SLOT_KEYS.flatMap((_, slot) => codesOfSlot(slot)),
]);

/** A flick of the mouse covers this many pixels within that time, and then it must rest. */
const FLICK_PIXELS = 70;
const FLICK_MS = 120;
const FLICK_REST_MS = 250;

export class KeyboardAndMouse implements Device {
  readonly name = "keyboard";
  aim: Aim | undefined;
  private readonly held = new Set<string>();
  private readonly struck = new Set<string>();
  private readonly arrowFlicks = new StickFlicks();
  private trail: (Point & { time: number })[] = [];
  private flick: Point | undefined;
  private flickedAt = -Infinity;

  /** Takes a `KeyboardEvent.code`, or "Mouse" and a button. Says whether the game uses it. */
  press(code: string): boolean {
    if (CODES.has(code) && !this.held.has(code)) {
      this.held.add(code);
      this.struck.add(code);
    }
    return CODES.has(code);
  }

  release(code: string): void {
    this.held.delete(code);
  }

  /** For when the window loses the keyboard, and so will hear of no release. */
  releaseAll(): void {
    this.held.clear();
  }

  point(at: Point, time: number): void {
    this.aim = { at };
    this.trail = [...this.trail.filter((past) => time - past.time <= FLICK_MS), { ...at, time }];
    const stroke = { x: at.x - this.trail[0].x, y: at.y - this.trail[0].y };
    if (sizeOf(stroke) >= FLICK_PIXELS && time - this.flickedAt >= FLICK_REST_MS) {
      this.flick = stroke;
      this.flickedAt = time;
    }
  }

  take(): Intent {
    const arrows = this.directionOf(AIM_KEYS);
    const intent = {
      move: this.directionOf(MOVE_KEYS),
      buttons: maskOf(SLOT_KEYS.map((_, slot) => codesOfSlot(slot).some(this.isDown))),
      performs: this.isDown(PERFORM_KEY),
      togglesLock: LOCK_KEYS.some((code) => this.struck.has(code)),
      flick: this.arrowFlicks.watch(arrows) ?? this.flick,
    };
    this.aim = sizeOf(arrows) > 0 ? { toward: arrows } : this.aim;
    this.struck.clear();
    this.flick = undefined;
    return intent;
  }

  private readonly isDown = (code: string) => this.held.has(code) || this.struck.has(code);

  private directionOf(keys: string[]): Point {
    const [up, left, down, right] = keys.map((code) => Number(this.isDown(code)));
    const size = Math.hypot(right - left, down - up) || 1;
    return { x: (right - left) / size, y: (down - up) / size };
  }
}
