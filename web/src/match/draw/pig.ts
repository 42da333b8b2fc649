/** The glitter pig. It is painted in units of its radius, and looks where it is going. */

import {
  type Context,
  disc,
  glow,
  outline,
  oval,
  placed,
  polygon,
  slab,
  sparkle,
} from "../../canvas/paint";
import { clamp, fraction, noise, ORIGIN, type Point, TURN, toward } from "../../math";
import { fade, GOLD, WHITE } from "../../theme/colors";

const PINK = "#ffb0d4";
const DEEP_PINK = "#f277ad";
const EDGE_COLOR = "#4a1230";
const EDGE = 0.11;
const GLITTER = [WHITE, GOLD, "#ffc9f0", "#b9f2ff"];

function paintTail(ctx: Context, x: number, idle: number) {
  ctx.beginPath();
  for (let step = 0; step <= 14; step++) {
    const curl = toward({ x, y: -0.85 }, step * 0.6 + Math.sin(idle * 9), 0.3 - step * 0.016);
    ctx.lineTo(curl.x, curl.y);
  }
  outline(ctx, EDGE_COLOR, 0.26);
  outline(ctx, PINK, 0.11);
}

function paintFace(ctx: Context, flap: number) {
  for (const side of [-1, 1]) {
    const ear = [
      { x: side * 0.2, y: -0.72 },
      { x: side * (0.82 + flap), y: -1.12 + flap },
      { x: side * 0.72, y: -0.36 },
    ];
    polygon(ctx, ear, DEEP_PINK);
    outline(ctx, EDGE_COLOR, EDGE * 0.8);
    oval(ctx, side * 0.62, 0.2, 0.17, 0.11, fade(DEEP_PINK, 0.7));
    oval(ctx, side * 0.37, -0.17, 0.12, 0.15, EDGE_COLOR);
    disc(ctx, side * 0.37 - 0.04, -0.23, 0.05, WHITE);
  }
  oval(ctx, 0, 0.24, 0.38, 0.28, DEEP_PINK);
  outline(ctx, EDGE_COLOR, EDGE * 0.7);
  for (const side of [-1, 1]) {
    oval(ctx, side * 0.13, 0.24, 0.06, 0.1, EDGE_COLOR);
  }
}

function paintGlitter(ctx: Context, velocity: Point, idle: number) {
  for (let index = 0; index < 16; index++) {
    const life = idle * 0.9 + index / 16 + 0.01;
    const age = fraction(life);
    const seed = Math.floor(life) * 16 + index;
    const start = toward(ORIGIN, noise(seed, 0) * TURN, 0.9 + noise(seed, 1) * 1.1);
    const at = { x: start.x - velocity.x * age * 0.7, y: start.y - velocity.y * age * 0.7 };
    const size = Math.sin(age * Math.PI) * (0.2 + noise(seed, 2) * 0.28);
    sparkle(ctx, at, size, GLITTER[index % GLITTER.length]);
  }
}

export function paintPig(ctx: Context, velocity: Point, idle: number) {
  const heading = clamp(velocity.x / 3, -1, 1);
  const trot = Math.sin(idle * 16) * Math.min(Math.hypot(velocity.x, velocity.y) / 2, 1);
  glow(ctx, ORIGIN, 3.6, "#ff7ac8", 0.6);
  placed(ctx, { x: 0, y: -Math.abs(trot) * 0.2 }, 1, () => {
    paintTail(ctx, -heading * 0.9 - 0.25, idle);
    [-0.8, -0.38, 0.12, 0.52].forEach((x, index) => {
      slab(ctx, { x, y: 0.55 + (index % 2 === 0 ? trot : -trot) * 0.13 }, 0.3, 0.55, DEEP_PINK);
      outline(ctx, EDGE_COLOR, EDGE * 0.8);
    });
    oval(ctx, 0, 0, 1.18, 0.92, PINK);
    outline(ctx, EDGE_COLOR, EDGE);
    oval(ctx, -0.3, -0.55, 0.5, 0.18, fade(WHITE, 0.5));
    placed(ctx, { x: heading * 0.36, y: 0 }, 1, () => paintFace(ctx, trot * 0.1));
  });
  paintGlitter(ctx, velocity, idle);
}
