/** Every control, for one device at a time. */

import { useState } from "preact/hooks";
import { humanize } from "../format";
import { Pills } from "../ui/Pills";
import { SLOT_BUTTONS } from "./input/gamepad";
import type { DeviceName } from "./input/intent";
import { SLOT_KEYS } from "./input/keyboard";

const DEVICES = [
  { value: "keyboard", label: "Keyboard and mouse" },
  { value: "gamepad", label: "Gamepad" },
  { value: "touch", label: "Touch" },
];

interface Caps {
  move: string[];
  aim: string[];
  slots: string[];
  lock: string[];
  flick: string[];
  perform: string[];
}

export const CAPS: Record<DeviceName, Caps> = {
  keyboard: {
    move: ["W", "A", "S", "D"],
    aim: ["Mouse", "Arrows"],
    slots: SLOT_KEYS.map(({ cap }) => cap),
    lock: ["C", "Middle click"],
    flick: ["Flick the mouse"],
    perform: ["X"],
  },
  gamepad: {
    move: ["Left stick"],
    aim: ["Right stick"],
    slots: SLOT_BUTTONS.map(({ cap }) => cap),
    lock: ["R3"],
    flick: ["Flick the right stick"],
    perform: ["Y"],
  },
  touch: {
    move: ["Drag on the left"],
    aim: ["Drag on the right"],
    slots: ["Aim far out", ...SLOT_KEYS.slice(1).map(() => "Tap")],
    lock: ["Tap"],
    flick: ["Flick on the right"],
    perform: ["Tap"],
  },
};

interface Props {
  /** The abilities of the player's kit. */
  slots: readonly string[];
  device?: DeviceName;
}

export function ControlsHelp({ slots, device }: Props) {
  const usual = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  const [chosen, setChosen] = useState<DeviceName>(device ?? usual);
  const caps = CAPS[chosen];
  const rows: [string, string[]][] = [
    ["Move", caps.move],
    ["Aim", caps.aim],
    ...slots.map((name, slot): [string, string[]] => [humanize(name), [caps.slots[slot]]]),
    ["Lock on, or let go", caps.lock],
    ["Switch target", caps.flick],
    ["Dance", caps.perform],
  ];
  return (
    <div class="play-controls">
      <Pills
        label="Device"
        choices={DEVICES}
        value={chosen}
        onChange={(name) => setChosen(name as DeviceName)}
      />
      <dl>
        {rows.map(([label, keys], index) => (
          <div key={index}>
            <dt class="truncate">{label}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
