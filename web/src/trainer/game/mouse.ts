/** The locked pointer, as an aim and a trigger. */

import { clamp } from "../../math";
import { degreesPerCount, settings } from "../setup/settings";
import { type Aim, wrapDegrees } from "./model";

const STEEPEST_PITCH = 89;

interface MouseListener {
  onLock(locked: boolean): void;
  /** With the moment of the press or release, on the clock of `performance.now`. */
  onTrigger(pressed: boolean, localMs: number): void;
}

export function canLockPointer(): boolean {
  const isTouchOnly = navigator.maxTouchPoints > 0 && !matchMedia("(any-pointer: fine)").matches;
  return "requestPointerLock" in Element.prototype && !isTouchOnly;
}

export class Mouse {
  readonly aim: Aim = { yaw: 0, pitch: 0 };
  pressed = false;
  /** False once the browser has said that it cannot leave out the system's acceleration. */
  raw = true;

  constructor(
    private readonly element: HTMLElement,
    private readonly listener: MouseListener,
    signal: AbortSignal,
  ) {
    document.addEventListener("pointerlockchange", () => this.changeLock(), { signal });
    document.addEventListener("mousemove", (event) => this.move(event), { signal });
    document.addEventListener("mousedown", (event) => this.press(event, true), { signal });
    document.addEventListener("mouseup", (event) => this.press(event, false), { signal });
  }

  get locked(): boolean {
    return document.pointerLockElement === this.element;
  }

  /** Takes a user's gesture. */
  async lock(): Promise<void> {
    try {
      await this.element.requestPointerLock({ unadjustedMovement: this.raw });
    } catch (error) {
      if (this.raw && (error as Error).name === "NotSupportedError") {
        this.raw = false;
        return this.lock();
      }
      throw new Error("The browser did not hand over the mouse. Wait a moment, and try again.");
    }
  }

  unlock(): void {
    if (this.locked) {
      document.exitPointerLock();
    }
  }

  private changeLock(): void {
    this.pressed = false;
    this.listener.onLock(this.locked);
  }

  private move({ movementX, movementY }: MouseEvent): void {
    if (this.locked) {
      const step = degreesPerCount(settings.value);
      const rise = (settings.value.inverted ? movementY : -movementY) * step;
      this.aim.yaw = wrapDegrees(this.aim.yaw + movementX * step);
      this.aim.pitch = clamp(this.aim.pitch + rise, -STEEPEST_PITCH, STEEPEST_PITCH);
    }
  }

  private press(event: MouseEvent, pressed: boolean): void {
    if (this.locked && event.button === 0) {
      this.pressed = pressed;
      this.listener.onTrigger(pressed, event.timeStamp);
    }
  }
}
