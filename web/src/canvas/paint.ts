/** Small tools for painting on a 2D canvas. Colours are `#rrggbb`. */

import { clamp, type Point, TURN } from "../math";
import { fade, INK } from "../theme/colors";

export type Context = CanvasRenderingContext2D;

const GLOW_PIXELS = 96;
const MAX_GLOWS = 256;

const FONT = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';

/** Browsers set tiny fonts badly, so text is set at this size and then scaled to metres. */
const SET_SIZE = 20;

export function createContext(width: number, height: number): Context {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(Math.ceil(width), 1);
  canvas.height = Math.max(Math.ceil(height), 1);
  return contextOf(canvas);
}

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext("2d");
  if (!context) {
    throw new Error("This browser cannot draw on a canvas.");
  }
  return context;
}

export function oval(ctx: Context, x: number, y: number, rx: number, ry: number, color: string) {
  ctx.beginPath();
  ctx.ellipse(x, y, Math.max(rx, 0), Math.max(ry, 0), 0, 0, TURN);
  ctx.fillStyle = color;
  ctx.fill();
}

export function disc(ctx: Context, x: number, y: number, radius: number, color: string) {
  oval(ctx, x, y, radius, radius, color);
}

/** Strokes the current path, or the one given. */
export function outline(ctx: Context, color: string, width: number, path?: Path2D) {
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  if (path) {
    ctx.stroke(path);
  } else {
    ctx.stroke();
  }
}

export function fill(ctx: Context, style: string | CanvasGradient, path: Path2D) {
  ctx.fillStyle = style;
  ctx.fill(path);
}

/** A `share` below 1 gives that much of the circle, clockwise from the top. */
export function ring(
  ctx: Context,
  at: Point,
  radius: number,
  color: string,
  width: number,
  share = 1,
) {
  ctx.beginPath();
  ctx.arc(at.x, at.y, Math.max(radius, 0), -TURN / 4, TURN * (share - 1 / 4));
  outline(ctx, color, width);
}

export function line(ctx: Context, from: Point, to: Point, color: string, width: number) {
  ctx.beginPath();
  ctx.moveTo(from.x, from.y);
  ctx.lineTo(to.x, to.y);
  outline(ctx, color, width);
}

export function polygon(ctx: Context, corners: Point[], color: string) {
  ctx.beginPath();
  for (const corner of corners) {
    ctx.lineTo(corner.x, corner.y);
  }
  ctx.closePath();
  ctx.fillStyle = color;
  ctx.fill();
}

export function slab(ctx: Context, at: Point, width: number, height: number, color: string) {
  ctx.beginPath();
  ctx.roundRect(at.x, at.y, width, height, Math.min(width, height) / 2.5);
  ctx.fillStyle = color;
  ctx.fill();
}

/** A star of four points. */
export function sparkle(ctx: Context, { x, y }: Point, size: number, color: string) {
  ctx.beginPath();
  ctx.moveTo(x, y - size);
  ctx.quadraticCurveTo(x, y, x + size, y);
  ctx.quadraticCurveTo(x, y, x, y + size);
  ctx.quadraticCurveTo(x, y, x - size, y);
  ctx.quadraticCurveTo(x, y, x, y - size);
  ctx.fillStyle = color;
  ctx.fill();
}

const glows = new Map<string, HTMLCanvasElement>();

function glowSprite(color: string): HTMLCanvasElement {
  const known = glows.get(color);
  if (known) {
    return known;
  }
  const ctx = createContext(GLOW_PIXELS, GLOW_PIXELS);
  const middle = GLOW_PIXELS / 2;
  const gradient = ctx.createRadialGradient(middle, middle, 0, middle, middle, middle);
  for (const stop of [0, 0.2, 0.4, 0.6, 0.8, 1]) {
    gradient.addColorStop(stop, fade(color, (1 - stop) ** 2));
  }
  ctx.fillStyle = gradient;
  ctx.fillRect(0, 0, GLOW_PIXELS, GLOW_PIXELS);
  if (glows.size >= MAX_GLOWS) {
    glows.clear();
  }
  glows.set(color, ctx.canvas);
  return ctx.canvas;
}

/** Adds a soft light. It stamps a stored picture, which costs far less than a blur. */
export function glow(ctx: Context, at: Point, radius: number, color: string, strength = 1) {
  const opacity = ctx.globalAlpha;
  ctx.globalAlpha = opacity * clamp(strength, 0, 1);
  ctx.globalCompositeOperation = "lighter";
  ctx.drawImage(glowSprite(color), at.x - radius, at.y - radius, radius * 2, radius * 2);
  ctx.globalCompositeOperation = "source-over";
  ctx.globalAlpha = opacity;
}

/** Runs `paint` with the origin at a point, and afterwards restores the context. */
export function placed(ctx: Context, at: Point, scale: number, paint: () => void) {
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.scale(scale, scale);
  paint();
  ctx.restore();
}

export function clipped(ctx: Context, path: Path2D, paint: () => void) {
  ctx.save();
  ctx.clip(path);
  paint();
  ctx.restore();
}

/** Centred on `at`, with a dark edge that keeps it legible on any floor. */
export function paintText(ctx: Context, text: string, at: Point, height: number, color: string) {
  placed(ctx, at, height / SET_SIZE, () => {
    ctx.font = `700 ${SET_SIZE}px ${FONT}`;
    ctx.textAlign = "center";
    ctx.textBaseline = "middle";
    ctx.lineWidth = 5;
    ctx.strokeStyle = fade(INK, 0.8);
    ctx.strokeText(text, 0, 1);
    ctx.fillStyle = color;
    ctx.fillText(text, 0, 1);
  });
}
