/** The player's own settings, which this browser keeps. */

import { keptStore } from "./kept";

const CENTIMETRES_AN_INCH = 2.54;

/** `yaw` is the degrees that a game turns for one count of the mouse, at a sensitivity of 1. */
export const SCALES = {
  cm: { label: "cm/360", yaw: undefined },
  cs: { label: "Counter-Strike", yaw: 0.022 },
  valorant: { label: "Valorant", yaw: 0.07 },
};
export type Scale = keyof typeof SCALES;

export const CROSSHAIRS = ["cross", "dot", "cross_and_dot", "circle"];

const DEFAULTS = {
  scale: "cm" as Scale,
  /** On that scale. */
  sensitivity: 35,
  dpi: 800,
  inverted: false,
  /** Horizontal degrees on a 16:9 screen. */
  fieldOfView: 90,
  crosshair: "cross",
  crosshairColor: "#5fffb0",
  crosshairSize: 6,
  musicVolume: 70,
  effectsVolume: 60,
  /** Milliseconds by which sound is heard later than the browser says. */
  audioOffset: 0,
};
export type Settings = typeof DEFAULTS;

export const LIMITS = {
  sensitivity: [0.001, 1000],
  dpi: [50, 64000],
  fieldOfView: [60, 130],
  crosshairSize: [2, 16],
  musicVolume: [0, 100],
  effectsVolume: [0, 100],
  audioOffset: [-300, 300],
} as const;

export const settings = keptStore("fracas.trainer-settings.v1", DEFAULTS, {
  ...LIMITS,
  scale: Object.keys(SCALES),
  crosshair: CROSSHAIRS,
});

/** Degrees a count give centimetres a turn, and the other way round. */
function reciprocal(value: number, dpi: number): number {
  return (360 * CENTIMETRES_AN_INCH) / (value * dpi);
}

type Sensitivity = Pick<Settings, "scale" | "sensitivity" | "dpi">;

export function degreesPerCount({ scale, sensitivity, dpi }: Sensitivity): number {
  const { yaw } = SCALES[scale];
  return yaw ? sensitivity * yaw : reciprocal(sensitivity, dpi);
}

/** The number that feels the same on another scale. */
export function sensitivityOn(scale: Scale, given: Sensitivity): number {
  const { yaw } = SCALES[scale];
  const degrees = degreesPerCount(given);
  return Number((yaw ? degrees / yaw : reciprocal(degrees, given.dpi)).toPrecision(4));
}
