/** A gamepad, in the browser's standard layout. */

import {
  type Aim,
  beyondDeadZone,
  type Device,
  type Intent,
  maskOf,
  NO_INTENT,
  StickFlicks,
  sizeOf,
} from "./intent";

/** By slot. */
export const SLOT_BUTTONS = [
  { index: 7, cap: "RT" },
  { index: 5, cap: "RB" },
  { index: 0, cap: "A" },
  { index: 4, cap: "LB" },
  { index: 6, cap: "LT" },
  { index: 2, cap: "X" },
  { index: 1, cap: "B" },
  { index: 12, cap: "D-pad up" },
];

const PERFORM_BUTTON = 3;
const LOCK_BUTTON = 11;

type Pad = Pick<Gamepad, "axes" | "buttons" | "timestamp">;

export class Gamepads implements Device {
  readonly name = "gamepad";
  aim: Aim | undefined;
  private readonly flicks = new StickFlicks();
  private wasLocking = false;

  constructor(private readonly list: () => readonly (Pad | null)[]) {}

  /** Of several pads, it reads the one that was touched last. */
  take(): Intent {
    const pads = this.list().filter((pad) => pad !== null);
    const pad = pads.sort((a, b) => b.timestamp - a.timestamp).at(0);
    if (!pad) {
      return NO_INTENT;
    }
    const [leftX = 0, leftY = 0, rightX = 0, rightY = 0] = pad.axes;
    const isDown = (index: number) => pad.buttons[index]?.pressed ?? false;
    const right = beyondDeadZone({ x: rightX, y: rightY });
    this.aim = sizeOf(right) > 0 ? { toward: right } : this.aim;
    const togglesLock = isDown(LOCK_BUTTON) && !this.wasLocking;
    this.wasLocking = isDown(LOCK_BUTTON);
    return {
      move: beyondDeadZone({ x: leftX, y: leftY }),
      buttons: maskOf(SLOT_BUTTONS.map(({ index }) => isDown(index))),
      performs: isDown(PERFORM_BUTTON),
      togglesLock,
      flick: this.flicks.watch(right),
    };
  }
}
