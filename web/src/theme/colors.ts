/** Colours for what is drawn, where CSS does not reach. As text they are `#rrggbb`. */

import { clamp, mix } from "../math";

export const INK = "#0a0d14";
export const WHITE = "#ffffff";
export const GOLD = "#ffd666";
/** The same as `--accent` in theme.css. */
export const ACCENT = "#d2f55a";

export function hexColor(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/** Both, and the result, are 0xRRGGBB. */
export function mixColors(from: number, to: number, share: number): number {
  const channel = (shift: number) =>
    Math.round(mix((from >> shift) & 255, (to >> shift) & 255, share)) << shift;
  return channel(16) | channel(8) | channel(0);
}

export function blend(from: string, to: string, share: number): string {
  const rgbOf = (color: string) => Number.parseInt(color.slice(1), 16);
  return hexColor(mixColors(rgbOf(from), rgbOf(to), share));
}

export function fade(color: string, opacity: number): string {
  const alpha = Math.round(clamp(opacity, 0, 1) * 255);
  return color + alpha.toString(16).padStart(2, "0");
}
