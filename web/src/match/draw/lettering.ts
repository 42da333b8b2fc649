/** Text and emblems on the canvas. */

import type { Badge } from "../badges";
import { type Context, fade, fill, INK, type Point, placed } from "./paint";

const FONT = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';

/** Browsers set tiny fonts badly, so text is set at this size and then scaled to metres. */
const SET_SIZE = 20;

const emblems = new Map<string, Path2D>();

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

export function paintEmblem(ctx: Context, badge: Badge, at: Point, radius: number, color: string) {
  const path = emblems.get(badge.emblem) ?? new Path2D(badge.emblem);
  emblems.set(badge.emblem, path);
  placed(ctx, at, radius, () => fill(ctx, color, path));
}
