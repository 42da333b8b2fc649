/**
 * Walls, by look. A wall stands on its true outline, and its top is that outline raised by
 * `WALL_HEIGHT`, with the light coming from the upper left.
 */

import {
  type Context,
  clipped,
  disc,
  fill,
  glow,
  line,
  outline,
  placed,
  polygon,
  sparkle,
} from "../../canvas/paint";
import { dice, distance, mix } from "../../math";
import { blend, fade, INK, WHITE } from "../../theme/colors";
import { paintHazard } from "./decor";
import { edgesOf, inset, pathThrough, type Shape, scatter } from "./shapes";
import type { Theme } from "./themes";

export const WALL_HEIGHT = 0.42;

const LIGHT_ANGLE = -2.2;

interface WallLook {
  color(theme: Theme): string;
  paintTop(ctx: Context, shape: Shape, color: string, theme: Theme): void;
}

function bevel(ctx: Context, { path }: Shape, color: string) {
  fill(ctx, blend(color, WHITE, 0.3), path);
  clipped(ctx, path, () => placed(ctx, { x: 0.06, y: 0.08 }, 1, () => fill(ctx, color, path)));
}

function seedOf({ centre }: Shape): number {
  return Math.round(centre.x * 131 + centre.y * 977);
}

const block: WallLook = {
  color: (theme) => theme.wall,
  paintTop(ctx, shape, color) {
    bevel(ctx, shape, color);
    clipped(ctx, shape.path, () => {
      const roll = dice(seedOf(shape));
      fill(ctx, fade("#16305a", 0.14), pathThrough(inset(shape, 0.4)));
      outline(ctx, color, 0.4, shape.path);
      outline(ctx, fade(WHITE, 0.3), 0.1, shape.path);
      scatter(shape.box, 3, roll, ({ x, y }) => disc(ctx, x, y, roll(0.02, 0.07), fade(INK, 0.1)));
    });
  },
};

const pillar: WallLook = {
  color: (theme) => theme.wall,
  paintTop(ctx, shape, color, theme) {
    const { centre, reach } = shape;
    bevel(ctx, shape, color);
    outline(ctx, fade(INK, 0.25), 0.05, pathThrough(inset(shape, reach * 0.2)));
    for (const corner of inset(shape, reach * 0.2).filter((_, index) => index % 5 === 0)) {
      line(ctx, centre, corner, fade(INK, 0.16), 0.04);
    }
    fill(ctx, blend(color, INK, 0.7), pathThrough(inset(shape, reach * 0.42)));
    fill(ctx, blend(theme.light, INK, 0.3), pathThrough(inset(shape, reach * 0.55)));
    glow(ctx, centre, reach * 1.3, theme.light, 0.6);
    glow(ctx, centre, reach * 0.5, WHITE, 0.6);
  },
};

const crate: WallLook = {
  color: () => "#94703f",
  paintTop(ctx, shape, color) {
    const { box, path } = shape;
    const inner = inset(shape, 0.14);
    fill(ctx, blend(color, INK, 0.28), path);
    clipped(ctx, path, () => {
      for (let y = box.top; y < box.top + box.height; y += 0.3) {
        line(ctx, { x: box.left, y }, { x: box.left + box.width, y }, fade(INK, 0.35), 0.03);
      }
      for (const corner of inner) {
        line(ctx, shape.centre, corner, color, 0.17);
      }
      outline(ctx, fade(INK, 0.3), 0.52, path);
      outline(ctx, blend(color, WHITE, 0.08), 0.42, path);
    });
    for (const { x, y } of inner) {
      disc(ctx, x, y, 0.05, "#33302c");
    }
  },
};

const hedge: WallLook = {
  color: () => "#2f7a44",
  paintTop(ctx, shape, color) {
    const roll = dice(seedOf(shape));
    const leaves = (x: number, y: number, radius: number) => {
      disc(ctx, x + 0.04, y + 0.07, radius, fade("#123a24", 0.55));
      disc(ctx, x, y, radius, blend(color, "#57a84f", roll()));
      disc(ctx, x - radius / 4, y - radius / 3, radius / 2.2, fade("#a5dc72", 0.28));
    };
    fill(ctx, color, shape.path);
    for (const [from, to] of edgesOf(inset(shape, 0.12))) {
      const step = 0.26 / Math.max(distance(from, to), 0.01);
      for (let share = roll(0, step); share < 1; share += step) {
        leaves(mix(from.x, to.x, share), mix(from.y, to.y, share), roll(0.16, 0.25));
      }
    }
    clipped(ctx, shape.path, () => {
      scatter(shape.box, 9, roll, ({ x, y }) => leaves(x, y, roll(0.14, 0.3)));
      scatter(shape.box, 1.1, roll, ({ x, y }) => disc(ctx, x, y, 0.06, "#f7d3e2"));
    });
  },
};

const crystal: WallLook = {
  color: () => "#6db9e3",
  paintTop(ctx, shape, color) {
    const crest = inset(shape, shape.reach * 0.4).map(({ x, y }) => ({ x, y: y - 0.12 }));
    const crestEdges = edgesOf(crest);
    edgesOf(shape.corners).forEach(([from, to], index) => {
      const [near, far] = crestEdges[index];
      const facing = Math.atan2(from.x - to.x, to.y - from.y);
      const lit = Math.cos(facing - LIGHT_ANGLE);
      const shade = lit > 0 ? blend(color, WHITE, lit * 0.7) : blend(color, "#27589c", -lit * 0.7);
      polygon(ctx, [from, to, far, near], shade);
      outline(ctx, fade(WHITE, 0.35), 0.03);
      polygon(ctx, [from, to, near], fade(WHITE, 0.1));
    });
    polygon(ctx, crest, blend(color, WHITE, 0.55));
    sparkle(ctx, crest[0], 0.3, WHITE);
  },
};

const rotor: WallLook = {
  color: () => "#d9a92e",
  paintTop(ctx, { path, box, centre }, color, theme) {
    fill(ctx, color, path);
    clipped(ctx, path, () => {
      paintHazard(ctx, box, "#23242b", 0.62);
      outline(ctx, blend(theme.wall, WHITE, 0.2), 0.16, path);
    });
    disc(ctx, centre.x, centre.y, 0.42, theme.wall);
    outline(ctx, INK, 0.05);
    disc(ctx, centre.x, centre.y, 0.17, theme.light);
  },
};

const LOOKS = new Map(Object.entries({ block, pillar, crate, hedge, crystal, rotor }));

/** The outline swept along an offset, as one path. */
function swept({ corners, path }: Shape, dx: number, dy: number): Path2D {
  const body = new Path2D(path);
  for (const [from, to] of edgesOf(corners)) {
    if ((to.y - from.y) * dx - (to.x - from.x) * dy > 0) {
      const far = [from, to].map(({ x, y }) => ({ x: x + dx, y: y + dy }));
      body.addPath(pathThrough([from, ...far, to]));
    }
  }
  return body;
}

export function paintWallShadows(ctx: Context, shapes: Shape[]) {
  for (const length of [0.9, 0.6, 0.3]) {
    const shadow = new Path2D();
    for (const shape of shapes) {
      shadow.addPath(swept(shape, length * 0.75, length * 0.8));
    }
    fill(ctx, fade(INK, 0.17), shadow);
  }
}

export function paintWallSide(ctx: Context, look: string, shape: Shape, theme: Theme) {
  const color = (LOOKS.get(look) ?? block).color(theme);
  const side = swept(shape, 0, -WALL_HEIGHT);
  outline(ctx, fade(INK, 0.75), 0.1, side);
  fill(ctx, blend(color, theme.surround, 0.58), side);
}

/** Paints on the true outline; the caller raises it. */
export function paintWallTop(ctx: Context, look: string, shape: Shape, theme: Theme) {
  const { color, paintTop } = LOOKS.get(look) ?? block;
  paintTop(ctx, shape, color(theme), theme);
}
