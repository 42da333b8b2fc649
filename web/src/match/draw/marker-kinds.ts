/** How a marker is drawn when only its kind is known. */

import {
  type Context,
  disc,
  fill,
  glow,
  line,
  outline,
  oval,
  paintText,
  placed,
  polygon,
  ring,
  slab,
  sparkle,
} from "../../canvas/paint";
import { fraction, ORIGIN, type Point, TURN, toward } from "../../math";
import { blend, fade, GOLD, INK, WHITE } from "../../theme/colors";
import type { Badge } from "../badges";
import { boxOfLevel } from "./backdrop";
import { paintEmblem } from "./emblems";
import { figureAt, LOAD_HEIGHT, type Marker, type Scene } from "./scene";
import { tile } from "./shapes";

export const NEUTRAL = "#dfe6f5";
export const STOP = "#ff4d5e";
const GO = "#4fe08a";
const WARNING_PROGRESS = 0.75;

/** A wide bar at the top of the `screen` layer. It fits a phone. */
export const GAUGE = { x: -150, y: 8, width: 300, height: 16 };
export const GAUGE_MIDDLE = { x: 0, y: GAUGE.y + GAUGE.height / 2 };

type Painter = (scene: Scene, marker: Marker) => void;

/** `screen` paints in CSS pixels, with the origin at the middle of the view's top edge. */
export type MarkerLayer = "floor" | "air" | "screen";

export type MarkerLook = Partial<Record<MarkerLayer, Painter>>;

export function badgeOf(scene: Scene, side: number | null): Badge | undefined {
  return side === null ? undefined : scene.cast.sideBadge(scene.frame, side);
}

export function colorOf(scene: Scene, { row }: Marker, unowned = NEUTRAL): string {
  return badgeOf(scene, row.owner)?.color ?? unowned;
}

function areaOf({ x, y, row }: Marker): Path2D {
  const path = new Path2D();
  if (row.width > 0) {
    path.roundRect(x - row.width / 2, y - row.height / 2, row.width, row.height, 0.4);
  } else {
    path.arc(x, y, row.radius, 0, TURN);
  }
  return path;
}

export function paintArea(scene: Scene, marker: Marker, tint: number) {
  const { ctx } = scene;
  const color = colorOf(scene, marker);
  const area = areaOf(marker);
  fill(ctx, fade(color, tint), area);
  outline(ctx, fade(color, 0.16), 0.42, area);
  if (marker.row.contested) {
    ctx.setLineDash([0.55, 0.45]);
    ctx.lineDashOffset = scene.idle * 2.5;
    outline(ctx, GOLD, 0.16, area);
    ctx.setLineDash([]);
  } else {
    outline(ctx, fade(color, 0.85), 0.09, area);
  }
}

export function paintGaugeFrame(ctx: Context) {
  slab(ctx, { x: GAUGE.x - 3, y: GAUGE.y - 3 }, GAUGE.width + 6, GAUGE.height + 6, INK);
  outline(ctx, fade(WHITE, 0.35), 1.5);
}

function paintProgress(scene: Scene, marker: Marker, radius: number) {
  const { ctx } = scene;
  const { progress, claimant } = marker.row;
  if (progress > 0) {
    const color = badgeOf(scene, claimant)?.color ?? WHITE;
    disc(ctx, marker.x, marker.y, radius * progress, fade(color, 0.2));
    ring(ctx, marker, radius, fade(INK, 0.45), 0.36);
    ring(ctx, marker, radius, color, 0.26, progress);
  }
}

function paintLabel(scene: Scene, marker: Marker, height: number) {
  const color = blend(colorOf(scene, marker), WHITE, 0.35);
  paintText(scene.ctx, marker.row.label ?? "", marker, height, color);
}

export const hold: MarkerLook = {
  floor(scene, marker) {
    const { ctx } = scene;
    const { row } = marker;
    const owner = badgeOf(scene, row.owner);
    const radius = row.radius || Math.min(row.width, row.height) / 2;
    paintArea(scene, marker, owner ? 0.17 : 0.05);
    if (owner) {
      const pulse = fraction(scene.idle / 2);
      ring(ctx, marker, radius * pulse, fade(owner.color, 0.5 * (1 - pulse)), 0.08);
      paintEmblem(ctx, owner, toward(marker, TURN / 4, 1.4), 0.3, owner.color);
    }
    paintProgress(scene, marker, radius * 0.88);
    disc(ctx, marker.x, marker.y, 0.85, fade(INK, 0.6));
    outline(ctx, colorOf(scene, marker), 0.07);
    paintLabel(scene, marker, 1.05);
    if (row.contested) {
      paintText(ctx, "CONTESTED", toward(marker, TURN / 4, radius + 0.55), 0.5, GOLD);
    }
  },
};

export const perform: MarkerLook = {
  floor(scene, marker) {
    const { ctx } = scene;
    const { radius, width, height } = marker.row;
    const size = { width: width || radius * 2, height: height || radius * 2 };
    const box = { left: marker.x - size.width / 2, top: marker.y - size.height / 2, ...size };
    const beat = Math.floor(scene.idle * 2);
    paintArea(scene, marker, 0.05);
    ctx.save();
    ctx.clip(areaOf(marker));
    ctx.fillStyle = fade(colorOf(scene, marker), 0.07);
    tile(box, 2, ({ x, y }, row) => {
      if ((x / 2 + row * 2 + beat) % 4 === 0) {
        ctx.fillRect(x + 0.1, y + 0.1, 1.8, 1.8);
      }
    });
    ctx.restore();
    paintLabel(scene, marker, 1);
  },
};

export const go: MarkerLook = {
  floor(scene, marker) {
    const { ctx } = scene;
    ctx.globalAlpha = marker.row.active ? 1 : 0.5;
    paintArea(scene, marker, 0.1);
    paintProgress(scene, marker, marker.row.radius * 0.85);
    paintLabel(scene, marker, marker.row.label?.length === 1 ? 1.1 : 0.55);
    if (marker.row.active) {
      const inward = 1 - fraction(scene.idle);
      const color = fade(colorOf(scene, marker), 0.7 * (1 - inward));
      ring(ctx, marker, marker.row.radius + inward * 0.9, color, 0.09);
    }
    ctx.globalAlpha = 1;
  },
};

/** Something that lies or runs about until a player picks it up, and then rides above them. */
export function carried(paint: (scene: Scene, velocity: Point) => void): MarkerLook {
  return {
    floor(scene, marker) {
      const { ctx } = scene;
      const at = figureAt(scene, marker.row.carrier) ?? marker;
      const pulse = fraction(scene.idle * 0.8 + 0.4);
      ring(ctx, at, 1 + pulse * 1.5, fade(colorOf(scene, marker, GOLD), 1 - pulse), 0.12);
      oval(ctx, at.x, at.y + 0.65, 0.8, 0.3, fade(INK, 0.4));
    },
    air(scene, marker) {
      const carrier = figureAt(scene, marker.row.carrier);
      const at = carrier
        ? { x: carrier.x, y: carrier.y - carrier.radius - LOAD_HEIGHT * 0.55 }
        : marker;
      placed(scene.ctx, at, carrier ? 0.68 : 0.8, () => paint(scene, (carrier ?? marker).velocity));
    },
  };
}

export const carry = carried(({ ctx, idle }) => {
  const gem = [0, 1, 2, 3].map((corner) => toward(ORIGIN, (corner * TURN) / 4, 0.95));
  glow(ctx, ORIGIN, 3, GOLD, 0.6);
  polygon(ctx, gem, GOLD);
  outline(ctx, INK, 0.12);
  sparkle(ctx, { x: -0.2, y: -0.25 }, 0.5 + Math.sin(idle * 5) * 0.15, WHITE);
});

export const hunt: MarkerLook = {
  floor(scene, marker) {
    const { ctx } = scene;
    const quarry = figureAt(scene, marker.row.carrier);
    if (!quarry?.row.alive) {
      return;
    }
    const radius = quarry.radius * 1.5 + 0.3;
    glow(ctx, quarry, radius * 2, STOP, 0.35);
    ring(ctx, quarry, radius, STOP, 0.09);
    for (let arm = 0; arm < 4; arm++) {
      const angle = scene.idle + (arm * TURN) / 4;
      line(
        ctx,
        toward(quarry, angle, radius - 0.2),
        toward(quarry, angle, radius + 0.45),
        STOP,
        0.16,
      );
    }
  },
  screen(scene, marker) {
    const { ctx } = scene;
    const quarry = figureAt(scene, marker.row.carrier);
    if (quarry) {
      const { health, max_health, id } = quarry.row;
      paintGaugeFrame(ctx);
      slab(ctx, GAUGE, (GAUGE.width * health) / max_health, GAUGE.height, STOP);
      paintText(ctx, `${scene.cast.playerName(id)} · ${health}`, GAUGE_MIDDLE, 13, WHITE);
    }
  },
};

export const freeze: MarkerLook = {
  floor({ ctx, cast, frame }, { row }) {
    const level = cast.rounds[frame.round?.index ?? 0].level;
    if (level) {
      const { left, top, width, height } = boxOfLevel(level);
      ctx.beginPath();
      ctx.rect(left, top, width, height);
      for (const band of [0.6, 1.2, 2, 3]) {
        outline(ctx, fade(row.active ? STOP : GO, 0.16), band);
      }
    }
  },
  screen({ ctx }, { row }) {
    const color = row.active ? STOP : row.progress > WARNING_PROGRESS ? GOLD : GO;
    const lamp = { x: -42, y: 33 };
    slab(ctx, { x: -66, y: 12 }, 132, 42, fade(INK, 0.88));
    outline(ctx, color, 2);
    glow(ctx, lamp, 34, color, 0.8);
    disc(ctx, lamp.x, lamp.y, 9, color);
    ring(ctx, lamp, 14, WHITE, 2.5, 1 - row.progress);
    paintText(ctx, row.active ? "FREEZE" : "MOVE", { x: 16, y: lamp.y }, 17, color);
  },
};
