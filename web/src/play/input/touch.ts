/** Two sticks on a touch screen. Each has its centre wherever a finger comes down. */

import type { Point } from "../../math";
import {
  type Aim,
  beyondDeadZone,
  type Device,
  type Intent,
  NO_INTENT,
  StickFlicks,
  sizeOf,
} from "./intent";

const TRAVEL_PIXELS = 48;

/** The aiming stick also holds the first slot, once it is this far out. */
const FIRING_TRAVEL = 0.6;

type Role = "move" | "aim";

export class TouchSticks implements Device {
  readonly name = "touch";
  aim: Aim | undefined;
  private readonly fingers = new Map<number, { role: Role; from: Point; to: Point }>();
  private readonly flicks = new StickFlicks();

  begin(finger: number, role: Role, at: Point): void {
    this.fingers.set(finger, { role, from: at, to: at });
  }

  drag(finger: number, to: Point): void {
    const known = this.fingers.get(finger);
    if (known) {
      known.to = to;
    }
  }

  end(finger: number): void {
    this.fingers.delete(finger);
  }

  take(): Intent {
    const aiming = this.stick("aim");
    this.aim = sizeOf(aiming) > 0 ? { toward: aiming } : this.aim;
    return {
      ...NO_INTENT,
      move: this.stick("move"),
      buttons: Number(sizeOf(aiming) > FIRING_TRAVEL),
      flick: this.flicks.watch(aiming),
    };
  }

  private stick(role: Role): Point {
    const finger = [...this.fingers.values()].find((each) => each.role === role);
    if (!finger) {
      return NO_INTENT.move;
    }
    const { from, to } = finger;
    return beyondDeadZone({
      x: (to.x - from.x) / TRAVEL_PIXELS,
      y: (to.y - from.y) / TRAVEL_PIXELS,
    });
  }
}
