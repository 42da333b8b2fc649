/** Draws a simulation as the player would see it, looking straight at the wall. */

import type { Context } from "../../canvas/paint";
import { ACCENT } from "../../theme/colors";
import type { Box, Mark, Sphere, Target, Timeline } from "./timeline";

/** Drawing is in these units, whatever the canvas's size. */
export const WIDTH = 640;
export const HEIGHT = 320;

const MARGIN = 16;
const WALL_SQUARE = 200;
const MARK_SECONDS = 0.45;
const COLORS = {
  grid: "#171b24",
  bounds: "#4a5468",
  hit: "#7dbcff",
  miss: "#ffc55c",
  aim: ACCENT,
};

type Project = (sphere: Sphere) => { x: number; y: number; radius: number };

/** Fits the nearest corner of the box, with the largest target on it. */
function projectionOf({ simulation: { layout, spawns } }: Timeline): Project {
  const distance = layout.eye[2];
  const nearness = (z: number) => distance / (distance - z);
  const largest = spawns.reduce((most, { radius }) => Math.max(most, radius), 0);
  const [right, top, front] = layout.box.high;
  const fit = (room: number, reach: number) => (room / 2 - MARGIN) / (reach + 1.5 * largest + 50);
  const zoom = Math.min(fit(WIDTH, right), fit(HEIGHT, top)) / nearness(front);
  return ({ centre: [x, y, z], radius }) => {
    const scale = zoom * nearness(z);
    return { x: WIDTH / 2 + x * scale, y: HEIGHT / 2 - y * scale, radius: radius * scale };
  };
}

function drawWall(context: Context, project: Project): void {
  const step = project({ centre: [0, 0, 0], radius: WALL_SQUARE }).radius;
  context.fillStyle = COLORS.grid;
  for (let x = (WIDTH / 2) % step; x < WIDTH; x += step) {
    context.fillRect(x, 0, 1, HEIGHT);
  }
  for (let y = (HEIGHT / 2) % step; y < HEIGHT; y += step) {
    context.fillRect(0, y, WIDTH, 1);
  }
}

function drawBounds(context: Context, project: Project, { low, high }: Box): void {
  context.strokeStyle = COLORS.bounds;
  context.lineWidth = 1;
  context.setLineDash([4, 4]);
  for (const z of new Set([low[2], high[2]])) {
    const from = project({ centre: [low[0], low[1], z], radius: 0 });
    const to = project({ centre: [high[0], high[1], z], radius: 0 });
    context.strokeRect(from.x, from.y, to.x - from.x, to.y - from.y);
  }
  context.setLineDash([]);
}

function drawTarget(context: Context, project: Project, target: Target): void {
  const { x, y, radius } = project(target);
  const shade = context.createRadialGradient(x - radius / 3, y - radius / 3, 0, x, y, radius * 1.1);
  shade.addColorStop(0, "#ffffff30");
  shade.addColorStop(0.55, "#00000000");
  shade.addColorStop(1, "#00000070");
  context.globalAlpha = target.active ? 1 : 0.7;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  for (const fill of [target.color, shade]) {
    context.fillStyle = fill;
    context.fill();
  }
  context.globalAlpha = 1;
}

/** A ring for a hit and a cross for a miss, so that colour is not all that tells them apart. */
function drawMark(context: Context, project: Project, mark: Mark, size: number): void {
  const { x, y, radius } = project({ ...mark, radius: mark.radius * size });
  context.beginPath();
  if (mark.hit) {
    context.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    for (const lean of [-0.7, 0.7]) {
      context.moveTo(x - lean * radius, y - 0.7 * radius);
      context.lineTo(x + lean * radius, y + 0.7 * radius);
    }
  }
  context.strokeStyle = mark.hit ? COLORS.hit : COLORS.miss;
  context.lineWidth = 2;
  context.stroke();
}

function drawCrosshair(context: Context, project: Project, centre: number[]): void {
  const { x, y } = project({ centre, radius: 0 });
  context.beginPath();
  for (const side of [-1, 1]) {
    context.rect(x + side * 7 - 3.5, y - 1, 7, 2);
    context.rect(x - 1, y + side * 7 - 3.5, 2, 7);
  }
  context.strokeStyle = "#000000";
  context.lineWidth = 2;
  context.stroke();
  context.fillStyle = COLORS.aim;
  context.fill();
}

function begin(context: Context, timeline: Timeline, bounds: Box): Project {
  const project = projectionOf(timeline);
  const { width, height } = context.canvas;
  context.setTransform(width / WIDTH, 0, 0, height / HEIGHT, 0, 0);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  drawWall(context, project);
  drawBounds(context, project, bounds);
  return project;
}

export function drawMoment(context: Context, timeline: Timeline, time: number): void {
  const project = begin(context, timeline, timeline.boundsAt(time));
  for (const target of timeline.targetsAt(time)) {
    drawTarget(context, project, target);
  }
  for (const mark of timeline.verdicts) {
    const age = (time - mark.at) / MARK_SECONDS;
    if (age >= 0 && age < 1) {
      context.globalAlpha = 1 - age;
      drawMark(context, project, mark, 1 + age / 2);
    }
  }
  context.globalAlpha = 1;
  drawCrosshair(context, project, timeline.aimAt(time));
}

export function drawVerdicts(context: Context, timeline: Timeline): void {
  const project = begin(context, timeline, timeline.simulation.layout.box);
  for (const mark of timeline.verdicts) {
    drawMark(context, project, mark, 0.5);
  }
}
