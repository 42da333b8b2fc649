/** Pick-ups on their pads, and the wait for those that were taken. */

import { disc, fill, glow, outline, oval, paintText, placed, ring } from "../../canvas/paint";
import { TICKS_PER_SECOND } from "../../stream/moment";
import { fade, INK } from "../../theme/colors";
import type { PickupRow } from "../model";
import type { Scene } from "./scene";

const OTHER = { color: "#d3a6ff", icon: new Path2D("M0-1 .8 0 0 1-.8 0Z") };

const LOOKS = new Map(
  Object.entries({
    heal: {
      color: "#6ef0a0",
      icon: new Path2D("M-.3-.85H.3V-.3H.85V.3H.3V.85H-.3V.3H-.85V-.3H-.3Z"),
    },
    haste: { color: "#ffe45e", icon: new Path2D("M.35-1.05-.7.2H-.08L-.35 1.05.7-.25H.08Z") },
  }),
);

function drawPickup(scene: Scene, pickup: PickupRow) {
  const { ctx, idle } = scene;
  const { color, icon } = LOOKS.get(pickup.name ?? "") ?? OTHER;
  disc(ctx, pickup.x, pickup.y, 0.7, fade(INK, 0.5));
  outline(ctx, fade(color, pickup.ready_at === null ? 0.7 : 0.2), 0.06);
  if (pickup.ready_at === null) {
    const at = { x: pickup.x, y: pickup.y - 0.2 + Math.sin(idle * 3 + pickup.id) * 0.09 };
    oval(ctx, pickup.x, pickup.y + 0.35, 0.35, 0.13, fade(INK, 0.6));
    glow(ctx, at, 1.6, color, 0.5);
    placed(ctx, at, 0.48, () => {
      outline(ctx, INK, 0.3, icon);
      fill(ctx, color, icon);
    });
    return;
  }
  const left = Math.max(pickup.ready_at - scene.tick, 0);
  const whole = pickup.ready_at - (scene.frame.pickupsTakenAt.get(pickup.id) ?? scene.frame.tick);
  ring(ctx, pickup, 0.7, fade(color, 0.7), 0.09, 1 - left / Math.max(whole, 1));
  paintText(ctx, String(Math.ceil(left / TICKS_PER_SECOND)), pickup, 0.55, fade(color, 0.7));
}

export function drawPickups(scene: Scene) {
  for (const pickup of scene.frame.pickups) {
    drawPickup(scene, pickup);
  }
}
