/** A side's emblem on the canvas. */

import { type Context, fill, placed } from "../../canvas/paint";
import type { Point } from "../../math";
import type { Badge } from "../badges";

const emblems = new Map<string, Path2D>();

export function paintEmblem(ctx: Context, badge: Badge, at: Point, radius: number, color: string) {
  const path = emblems.get(badge.emblem) ?? new Path2D(badge.emblem);
  emblems.set(badge.emblem, path);
  placed(ctx, at, radius, () => fill(ctx, color, path));
}
