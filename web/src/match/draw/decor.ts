/** Decor on the floor, by look. Shapes that are painted together merge into one patch. */

import {
  type Context,
  clipped,
  disc,
  fill,
  glow,
  line,
  outline,
  oval,
  sparkle,
} from "../../canvas/paint";
import { dice, toward } from "../../math";
import { blend, fade, INK, WHITE } from "../../theme/colors";
import { type Box, boxAround, type Shape, scatter, tile, unionOf } from "./shapes";
import { paintBlades, type Theme } from "./themes";

interface Patch {
  shapes: Shape[];
  path: Path2D;
  box: Box;
}

type DecorPainter = (ctx: Context, patch: Patch, theme: Theme) => void;

const LEAF_REACH = 0.75;
const PETALS = ["#f4e6b0", "#e9a3c3", "#c9b8f5", "#f5f5ee"];

function patchOf(shapes: Shape[]): Patch {
  const box = boxAround(shapes.flatMap((shape) => shape.corners));
  return { shapes, path: unionOf(shapes), box };
}

/** Strokes outward in ever fainter bands, which softens an edge without a blur. */
function feather(ctx: Context, path: Path2D, color: string, width: number, opacity: number) {
  for (let band = 6; band > 0; band--) {
    outline(ctx, fade(color, opacity / 6), (width * band) / 3, path);
  }
}

export function paintHazard(ctx: Context, box: Box, color: string, pitch: number) {
  const bottom = box.top + box.height;
  for (let x = box.left - box.height; x < box.left + box.width; x += pitch) {
    line(ctx, { x, y: bottom }, { x: x + box.height, y: box.top }, color, pitch / 2.9);
  }
}

const plate: DecorPainter = (ctx, { path, box }, theme) => {
  outline(ctx, fade(INK, 0.35), 0.34, path);
  outline(ctx, blend(theme.paving, WHITE, 0.17), 0.16, path);
  fill(ctx, theme.paving, path);
  clipped(ctx, path, () => theme.paintPaving(ctx, box));
};

const stripe: DecorPainter = (ctx, { path, box }) => {
  fill(ctx, "#191a1f", path);
  clipped(ctx, path, () => paintHazard(ctx, box, "#8f7426", 0.7));
};

const water: DecorPainter = (ctx, { path, box }, theme) => {
  const roll = dice(11);
  outline(ctx, fade(INK, 0.3), 0.36, path);
  outline(ctx, blend(theme.water, "#9fe0f5", 0.5), 0.12, path);
  fill(ctx, blend(theme.water, INK, 0.45), path);
  clipped(ctx, path, () => {
    ctx.translate(0.1, 0.25);
    fill(ctx, theme.water, path);
    scatter(box, 0.08, roll, (at) => glow(ctx, at, roll(1, 2.5), "#3fb6c9", 0.13));
    scatter(box, 0.7, roll, (at) => {
      line(
        ctx,
        at,
        { x: at.x + roll(0.15, 0.6), y: at.y },
        fade("#bff3ff", roll(0.06, 0.24)),
        0.04,
      );
    });
  });
};

function paintLilyPad(ctx: Context, { centre, reach, path }: Shape) {
  outline(ctx, fade(INK, 0.3), 0.1, path);
  fill(ctx, "#4c9a58", path);
  line(ctx, centre, toward(centre, centre.x, reach), "#1d4f45", 0.07);
  sparkle(ctx, toward(centre, centre.x + 2, reach / 3), reach * 0.6, "#f7c9de");
}

/** A patch too small to be a lawn is a single broad leaf. */
const grass: DecorPainter = (ctx, { shapes }) => {
  for (const leaf of shapes.filter((shape) => shape.reach < LEAF_REACH)) {
    paintLilyPad(ctx, leaf);
  }
  const lawns = shapes.filter((shape) => shape.reach >= LEAF_REACH);
  if (lawns.length > 0) {
    paintLawn(ctx, patchOf(lawns));
  }
};

function paintLawn(ctx: Context, { path, box }: Patch) {
  const roll = dice(12);
  feather(ctx, path, "#27523a", 0.5, 1);
  fill(ctx, "#28543a", path);
  clipped(ctx, path, () => {
    paintBlades(ctx, box, 2.6, fade("#6cb870", 0.3));
    scatter(box, 0.3, roll, ({ x, y }) => {
      const color = PETALS[Math.floor(roll(0, PETALS.length))];
      for (let bloom = 0; bloom < 3; bloom++) {
        disc(ctx, x + roll(-0.25, 0.25), y + roll(-0.25, 0.25), 0.05, fade(color, 0.7));
      }
    });
  });
}

const snow: DecorPainter = (ctx, { path, box }) => {
  const roll = dice(13);
  feather(ctx, path, "#476585", 0.7, 1.5);
  fill(ctx, "#476585", path);
  clipped(ctx, path, () => {
    scatter(box, 0.16, roll, ({ x, y }) => {
      const width = roll(0.7, 2.2);
      oval(ctx, x, y + 0.12, width, width / 4, fade("#22395a", 0.1));
      oval(ctx, x, y, width, width / 4, fade("#7495b5", 0.16));
    });
    scatter(box, 0.35, roll, (at) => sparkle(ctx, at, roll(0.04, 0.13), fade(WHITE, 0.45)));
  });
};

/** A thin shape is a glowing channel under a grating, and a wide one a pool of light. */
const light: DecorPainter = (ctx, { shapes }, theme) => {
  for (const { path, box, centre, reach } of shapes) {
    if (Math.min(box.width, box.height) < 1) {
      feather(ctx, path, theme.light, 0.8, 0.28);
      outline(ctx, fade(INK, 0.7), 0.14, path);
      fill(ctx, blend(theme.light, INK, 0.4), path);
      const roll = dice(14);
      clipped(ctx, path, () => {
        scatter(box, 3, roll, (at) => glow(ctx, at, 0.7, theme.light, 0.5));
        ctx.beginPath();
        tile(box, 0.3, ({ x, y }) => ctx.rect(x, y, 0.3, 0.3));
        outline(ctx, fade(INK, 0.7), 0.09);
      });
    } else {
      glow(ctx, centre, reach * 2.2, theme.light, 0.55);
      outline(ctx, fade(theme.light, 0.3), 0.06, path);
    }
  }
};

const LOOKS = new Map(Object.entries({ plate, stripe, water, grass, snow, glow: light }));

export function paintDecor(ctx: Context, look: string, shapes: Shape[], theme: Theme) {
  (LOOKS.get(look) ?? plate)(ctx, patchOf(shapes), theme);
}
