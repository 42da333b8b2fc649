/** What only the player sees in the arena. Everything is in metres. */

import { disc, glow, line, outline, paintText, placed, polygon, ring } from "../canvas/paint";
import { colorOf, STOP } from "../match/draw/marker-kinds";
import { type Figure, type Scene, secondsSince } from "../match/draw/scene";
import type { Box } from "../match/draw/shapes";
import { clamp, ORIGIN, TURN, toward } from "../math";
import { ACCENT, fade, INK } from "../theme/colors";
import type { Anchor } from "./lock";

const WOUND_SECONDS = 0.45;
const POINTER_INSET_PIXELS = 26;

/** A ring that says which figure is theirs, and a line of aim. `flash` answers a press at once. */
export function paintAim({ ctx }: Scene, self: Figure, flash: number) {
  const at = (metres: number) => toward(self, self.aim, self.radius * 1.9 + metres);
  ring(ctx, self, self.radius * 1.9, fade(ACCENT, 0.9), 0.07);
  for (let dash = 0; dash < 5; dash++) {
    line(ctx, at(0.3 + dash * 0.6), at(0.6 + dash * 0.6), fade(ACCENT, 0.75 - dash * 0.14), 0.08);
  }
  if (flash > 0) {
    glow(ctx, at(0), 1.3, ACCENT, flash);
  }
}

/** Four corners that close on the anchor. */
export function paintLockIcon({ ctx, idle }: Scene, icon: Anchor) {
  const reach = icon.radius * 1.45 + 0.2 + Math.sin(idle * 6) * 0.04;
  placed(ctx, icon, 1, () => {
    disc(ctx, 0, 0, 0.09, ACCENT);
    outline(ctx, INK, 0.04);
    for (let corner = 0; corner < 4; corner++) {
      ctx.rotate(TURN / 4);
      ctx.beginPath();
      ctx.lineTo(reach * 0.55, reach);
      ctx.lineTo(reach, reach);
      ctx.lineTo(reach, reach * 0.55);
      outline(ctx, INK, 0.22);
      outline(ctx, ACCENT, 0.11);
    }
  });
}

/** The edges of the view redden for a moment after a hit. */
export function paintWound(scene: Scene, { vitals }: Figure, sight: Box) {
  const { ctx } = scene;
  const left = vitals?.hurtAt ? 1 - secondsSince(scene, vitals.hurtAt) / WOUND_SECONDS : 0;
  if (left <= 0 || scene.isCalm) {
    return;
  }
  const centre = { x: sight.left + sight.width / 2, y: sight.top + sight.height / 2 };
  placed(ctx, centre, 1, () => {
    ctx.scale(sight.width / 2, sight.height / 2);
    const gradient = ctx.createRadialGradient(0, 0, 0.8, 0, 0, 1.5);
    gradient.addColorStop(0, fade(STOP, 0));
    gradient.addColorStop(1, fade(STOP, 0.5 * left));
    ctx.fillStyle = gradient;
    ctx.fillRect(-1.2, -1.2, 2.4, 2.4);
  });
}

/** At the edge of the view, a pointer to each marker that calls from beyond it. */
export function paintPointers(scene: Scene, self: Figure, { left, top, width, height }: Box) {
  const { ctx, pixel } = scene;
  const inset = POINTER_INSET_PIXELS * pixel;
  for (const marker of scene.markers) {
    const { active, kind, carrier, label } = marker.row;
    const x = clamp(marker.x, left + inset, left + width - inset);
    const y = clamp(marker.y, top + inset, top + height - inset);
    const isBeyond = Math.hypot(marker.x - x, marker.y - y) > inset + marker.row.radius / 2;
    if (active && isBeyond && kind !== "freeze" && carrier !== self.row.id) {
      const color = colorOf(scene, marker);
      const angle = Math.atan2(marker.y - y, marker.x - x);
      const corners = [toward(ORIGIN, angle, 22), toward(ORIGIN, angle + 0.7, 12)];
      placed(ctx, { x, y }, pixel, () => {
        polygon(ctx, [...corners, toward(ORIGIN, angle - 0.7, 12)], color);
        disc(ctx, 0, 0, 12, INK);
        outline(ctx, color, 2);
        paintText(ctx, label && label.length <= 2 ? label : "!", ORIGIN, 13, color);
      });
    }
  }
}
