/** Which part of the level is in view. The camera glides by the wall clock, whatever the speed. */

import { clamp, mix, ORIGIN, type Point } from "../../math";
import type { Figure, Marker } from "./scene";
import type { Box } from "./shapes";

/** The whole level, wherever the fighting is thickest, or one seat. */
export type Focus = "level" | "action" | number;

export interface Size {
  width: number;
  height: number;
}

/** A place to look at, and the CSS pixels that a metre takes there. */
export interface Framing extends Point {
  zoom: number;
}

/** Square metres in view, which suits a tall view as well as a wide one. */
const ACTION_AREA = 620;
const FOLLOW_AREA = 380;
const PLAY_AREA = 860;

const HEADROOM = 0.8;
const FIGHT_RANGE = 9;
const GLIDE_MS = { level: 180, action: 800, player: 130 };

/** Adds room for the nameplate of a player who stands at the top edge. */
export function withHeadroom(box: Box): Box {
  return { ...box, top: box.top - HEADROOM, height: box.height + HEADROOM };
}

/** CSS pixels a metre. */
export function zoomFor(focus: Focus | "play", view: Size, level: Box): number {
  const whole = Math.min(view.width / level.width, view.height / level.height);
  const area = focus === "play" ? PLAY_AREA : focus === "action" ? ACTION_AREA : FOLLOW_AREA;
  return focus === "level" ? whole : Math.max(whole, Math.sqrt((view.width * view.height) / area));
}

/** The mean of the living players, weighted heavily toward those near enemies or a moving prize. */
function centreOfAction(figures: Figure[], markers: Marker[]): Point {
  const living = figures.filter((figure) => figure.row.alive);
  const prizes = markers.filter(({ row }) => row.kind === "carry" || row.contested);
  const sum = { x: 0, y: 0, weight: 1e-9 };
  for (const figure of living) {
    const enemies = living.filter((other) => other.badge.index !== figure.badge.index);
    const heat = [...enemies, ...prizes, ...prizes]
      .map(({ x, y }) => Math.exp(-((Math.hypot(x - figure.x, y - figure.y) / FIGHT_RANGE) ** 2)))
      .reduce((total, each) => total + each, 0.1);
    sum.x += figure.x * heat ** 3;
    sum.y += figure.y * heat ** 3;
    sum.weight += heat ** 3;
  }
  return { x: sum.x / sum.weight, y: sum.y / sum.weight };
}

export function targetOf(focus: Focus, figures: Figure[], markers: Marker[]): Point {
  if (focus === "action") {
    return centreOfAction(figures, markers);
  }
  return figures.find((figure) => figure.row.id === focus) ?? ORIGIN;
}

export class Camera {
  x = 0;
  y = 0;
  /** CSS pixels a metre; 0 until it is first aimed. */
  zoom = 0;

  /** `elapsed` is in milliseconds, and Infinity cuts straight to the target. */
  aim(focus: Focus, target: Framing, view: Size, level: Box, elapsed: number): void {
    const passed = this.zoom === 0 ? Infinity : elapsed;
    const glide = GLIDE_MS[typeof focus === "number" ? "player" : focus];
    const { zoom } = target;
    const isSettled = Math.abs(this.zoom - zoom) < 0.01;
    this.zoom = isSettled ? zoom : mix(this.zoom, zoom, 1 - Math.exp(-passed / GLIDE_MS.level));
    const slackX = Math.max(level.width - view.width / this.zoom, 0) / 2;
    const slackY = Math.max(level.height - view.height / this.zoom, 0) / 2;
    const middle = level.top + level.height / 2;
    const share = 1 - Math.exp(-passed / glide);
    this.x = clamp(mix(this.x, target.x, share), -slackX, slackX);
    this.y = clamp(mix(this.y, target.y, share), middle - slackY, middle + slackY);
  }
}
