/** What the canvases of a town and an encounter share: the frame loop, the camera and gliding. */

import { useEffect, useRef } from "preact/hooks";
import { type Context, contextOf } from "../canvas/paint";
import { animate, fitCanvas, pixelDensity, prefersCalm } from "../canvas/screen";
import { between, clamp, distance, type Point } from "../math";

export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Holds every point, with a margin. With no points it lies about the origin. */
export function boundsOf(points: Point[], margin: number): Bounds {
  const xs = points.length > 0 ? points.map(({ x }) => x) : [0];
  const ys = points.length > 0 ? points.map(({ y }) => y) : [0];
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

export class Camera {
  /** CSS pixels for each unit of the world. */
  scale = 1;
  /** All that the canvas shows. */
  seen: Bounds = boundsOf([], 1);

  /** Sizes the canvas, and sets the context to draw in the world's units. */
  frame(ctx: Context, { left, top, right, bottom }: Bounds): void {
    const { canvas } = ctx;
    const [width, height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const density = pixelDensity();
    fitCanvas(canvas, density);
    this.scale = Math.min(width / (right - left), height / (bottom - top));
    const x = (left + right - width / this.scale) / 2;
    const y = (top + bottom - height / this.scale) / 2;
    this.seen = { left: x, top: y, right: left + right - x, bottom: top + bottom - y };
    const pixels = this.scale * density;
    ctx.setTransform(pixels, 0, 0, pixels, -x * pixels, -y * pixels);
    ctx.lineCap = "round";
    ctx.lineJoin = "round";
  }

  toWorld({ offsetX, offsetY }: MouseEvent): Point {
    return { x: this.seen.left + offsetX / this.scale, y: this.seen.top + offsetY / this.scale };
  }
}

export function flood(ctx: Context, { left, top, right, bottom }: Bounds, color: string): void {
  ctx.fillStyle = color;
  ctx.fillRect(left, top, right - left, bottom - top);
}

/** A place that is told now and then where it should be, and moves there evenly. */
export class Glide {
  private from: Point;
  private began = 0;

  constructor(
    private to: Point,
    private readonly seconds: number,
  ) {
    this.from = to;
  }

  follow(to: Point, now: number): Point {
    const share = clamp((now - this.began) / this.seconds, 0, 1);
    const at = between(this.from, this.to, share);
    if (distance(to, this.to) > 0) {
      this.from = at;
      this.to = to;
      this.began = now;
    }
    return at;
  }
}

/** The key of the nearest place within reach. */
export function nearest<Key>(places: Iterable<[Key, Point]>, to: Point, reach: number) {
  let best: { key?: Key; gap: number } = { gap: reach };
  for (const [key, at] of places) {
    const gap = distance(at, to);
    best = gap < best.gap ? { key, gap } : best;
  }
  return best.key;
}

export interface Clock {
  /** Seconds. */
  now: number;
  /** The same for ornaments, which stand still when the system asks for reduced motion. */
  sway: number;
}

/** Calls the latest `draw` for each frame. Give the result to a canvas as its `ref`. */
export function useCanvas(draw: (ctx: Context, clock: Clock) => void) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef(draw);
  latest.current = draw;
  useEffect(() => {
    const ctx = contextOf(canvas.current as HTMLCanvasElement);
    return animate((milliseconds) => {
      const now = milliseconds / 1000;
      latest.current(ctx, { now, sway: prefersCalm() ? 0 : now });
    });
  }, []);
  return canvas;
}
