/** How one person has chosen to watch: the camera, the chosen player, sound and the open panels. */

import { useState } from "preact/hooks";
import type { KeyBinding } from "../ui/keys";
import type { Focus } from "./draw/camera";

const CAMERAS = ["level", "action", "player"] as const;
export const DEBUG_PAGES = ["Attributes", "Tags", "Effects", "Abilities"] as const;

/** At this width the whole level would make the players too small to read. */
const NARROW = "(max-width: 720px)";

interface Choices {
  camera: (typeof CAMERAS)[number];
  /** Whom the camera follows and the debug panel shows. */
  seat: number;
  hasSound: boolean;
  showsHelp: boolean;
  showsDebug: boolean;
  debugPage: (typeof DEBUG_PAGES)[number];
}

export interface View extends Choices {
  focus: Focus;
  change(changes: Partial<Choices>): void;
  toggle(name: "hasSound" | "showsHelp" | "showsDebug"): void;
  /** Follows a player, or lets go of the one who is followed. */
  follow(seat: number): void;
  stepSeat(step: number): void;
  nextCamera(): void;
}

function following<Item>(items: readonly Item[], item: Item): Item {
  return items[(items.indexOf(item) + 1) % items.length];
}

function usualCamera(): Choices["camera"] {
  return matchMedia(NARROW).matches ? "action" : "level";
}

export function useView(seatCount: number): View {
  const [choices, setChoices] = useState<Choices>(() => ({
    camera: usualCamera(),
    seat: 0,
    hasSound: false,
    showsHelp: false,
    showsDebug: false,
    debugPage: "Attributes",
  }));
  const { camera, seat, showsDebug } = choices;
  const focus = camera === "player" ? seat : camera;
  const change = (changes: Partial<Choices>) => setChoices((last) => ({ ...last, ...changes }));
  return {
    ...choices,
    focus,
    change,
    toggle: (name) => change({ [name]: !choices[name] }),
    follow: (chosen) =>
      change({ seat: chosen, camera: chosen === focus ? usualCamera() : "player" }),
    stepSeat: (step) =>
      change({
        seat: (seat + step + seatCount) % seatCount,
        camera: showsDebug ? camera : "player",
      }),
    nextCamera: () => change({ camera: following(CAMERAS, camera) }),
  };
}

export function viewBindings(view: View, onFullScreen: () => void): KeyBinding[] {
  const nextPage = () =>
    view.change({ showsDebug: true, debugPage: following(DEBUG_PAGES, view.debugPage) });
  const close = () => view.change({ showsHelp: false, showsDebug: false, camera: usualCamera() });
  return [
    { keys: ["c"], label: "Change the camera", act: view.nextCamera },
    {
      keys: ["p", "n"],
      label: "Previous or next player",
      act: (which) => view.stepSeat(which === 0 ? -1 : 1),
    },
    { keys: ["i"], label: "Debug panel", act: () => view.toggle("showsDebug") },
    { keys: ["o"], label: "Next debug page", act: nextPage },
    { keys: ["m"], label: "Sound", act: () => view.toggle("hasSound") },
    { keys: ["f"], label: "Full screen", act: onFullScreen },
    { keys: ["?"], label: "These keys", act: () => view.toggle("showsHelp") },
    { keys: ["Escape"], caps: ["Esc"], label: "Close panels and stop following", act: close },
  ];
}
