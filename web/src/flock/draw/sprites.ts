/**
 * The creatures and the foods, each painted once in a box from -1 to 1 and then stamped. Horns and a
 * scowl, or a sprout and a smile, say what a creature's colour says.
 */

import { type Context, createContext, disc, fill, outline, oval } from "../../canvas/paint";
import { blend, GOLD, INK, WHITE } from "../../theme/colors";
import type { FoodKind, Regard } from "../model";

const PIXELS = 128;
const LINE = 0.07;
const LEAF = "#4cc46a";

/** The green leans to blue and is far lighter than the red, so no eye confuses the two. */
export const FOE_COLOR = "#e5383b";
const NEUTRAL_COLOR = "#f4f1ea";
export const FRIEND_COLOR = "#35dfa0";

export function friendshipColor(friendship: number): string {
  const end = friendship < 5 ? FOE_COLOR : FRIEND_COLOR;
  return blend(NEUTRAL_COLOR, end, (Math.abs(friendship - 5) / 5) ** 0.7);
}

const sprites = new Map<string, HTMLCanvasElement>();

function sprite(key: string, paint: (ctx: Context) => void): HTMLCanvasElement {
  let known = sprites.get(key);
  if (!known) {
    const ctx = createContext(PIXELS, PIXELS);
    ctx.setTransform(PIXELS / 2, 0, 0, PIXELS / 2, PIXELS / 2, PIXELS / 2);
    ctx.lineCap = "round";
    ctx.lineJoin = "round";
    paint(ctx);
    known = ctx.canvas;
    sprites.set(key, known);
  }
  return known;
}

/** Fills an SVG path, and inks its edge. */
export function shape(ctx: Context, color: string, data: string): void {
  const path = new Path2D(data);
  fill(ctx, color, path);
  outline(ctx, INK, LINE, path);
}

export function stroke(ctx: Context, data: string, color = INK, width = LINE): void {
  outline(ctx, color, width, new Path2D(data));
}

export function paintEyes(ctx: Context, x: number, y: number): void {
  for (const side of [-0.21, 0.21]) {
    oval(ctx, x + side, y, 0.09, 0.125, INK);
    disc(ctx, x + side + 0.03, y - 0.045, 0.036, WHITE);
  }
}

function paintCreature(ctx: Context, color: string, regard: Regard) {
  const shade = blend(color, INK, 0.25);
  if (regard === "foe") {
    shape(ctx, "#ffe2b8", "M-.5-.2Q-.75-.55-.55-.9Q-.4-.55-.15-.45Z");
    shape(ctx, "#ffe2b8", "M.55-.2Q.8-.55.6-.9Q.45-.55.2-.45Z");
  } else if (regard === "friend") {
    shape(ctx, LEAF, "M0-.5Q0-.95.48-.92Q.45-.55 0-.5Z");
    shape(ctx, LEAF, "M0-.5Q-.05-.85-.38-.8Q-.35-.52 0-.5Z");
  }
  shape(ctx, shade, "M-.5.05L-.94-.12Q-.92.42-.5.45Z");
  shape(
    ctx,
    color,
    "M0-.52C.5-.52.72-.1.72.22C.72.6.4.74 0 .74S-.68.6-.68.22C-.68-.1-.48-.52 0-.52Z",
  );
  oval(ctx, -0.2, -0.28, 0.17, 0.08, "#ffffff70");
  paintEyes(ctx, 0.16, 0.1);
  if (regard === "foe") {
    stroke(ctx, "M-.2-.14L.07 0M.52-.14L.25 0M.04.46Q.16.33.28.46", INK, 0.09);
  } else if (regard === "friend") {
    oval(ctx, -0.2, 0.33, 0.11, 0.07, "#ff8fa3");
    oval(ctx, 0.52, 0.33, 0.09, 0.07, "#ff8fa3");
    shape(ctx, INK, "M.05.34Q.16.56.27.34Z");
  } else {
    stroke(ctx, "M.1.38H.22");
  }
}

export function creatureSprite(friendship: number, regard: Regard): HTMLCanvasElement {
  const level = Math.round(friendship * 2) / 2;
  return sprite(`${level} ${regard}`, (ctx) => paintCreature(ctx, friendshipColor(level), regard));
}

const FOOD_PAINTERS: Record<FoodKind, (ctx: Context) => void> = {
  orange(ctx) {
    shape(ctx, "#ff9d2e", "M-.7.1A.7.7 0 1 0 .7.1A.7.7 0 1 0-.7.1Z");
    shape(ctx, LEAF, "M0-.5Q.15-.9.55-.78Q.4-.42 0-.5Z");
    stroke(ctx, "M.3.3v.01M.1.48v.01M.42.05v.01", "#c96a00", 0.09);
    oval(ctx, -0.3, -0.15, 0.15, 0.1, "#ffffff80");
  },
  apple(ctx) {
    stroke(ctx, "M0-.35Q0-.7.2-.85", "#a9743f", 0.13);
    shape(ctx, "#b5e04a", "M0-.4C.9-.85.95.55.3.78Q0 .7-.3.78C-.95.55-.9-.85 0-.4Z");
    oval(ctx, -0.36, -0.12, 0.1, 0.17, "#ffffff90");
  },
  banana(ctx) {
    shape(ctx, "#ffdf4f", "M.42-.8L.64-.78C1.05.4-.05 1.05-.86.42L-.84.22C-.1.36.5.05.42-.8Z");
    stroke(ctx, "M.6-.3C.55.35-.05.62-.55.45", "#d6a400");
  },
  chocolate(ctx) {
    shape(ctx, "#96603a", "M-.5-.8H.5V.3H-.5Z");
    stroke(ctx, "M0-.75V.1M-.45-.45H.45M-.45-.1H.45", "#54301a");
    shape(ctx, "#9b6cf0", "M-.57.2L.57 0V.82H-.57Z");
  },
};

export function foodSprite(kind: FoodKind, isHalf = false): HTMLCanvasElement {
  return sprite(`${kind} ${isHalf}`, (ctx) => {
    FOOD_PAINTERS[kind](ctx);
    if (isHalf) {
      ctx.globalCompositeOperation = "destination-out";
      disc(ctx, 0.1, -0.7, 0.55, INK);
      disc(ctx, 0.45, -0.25, 0.45, INK);
      disc(ctx, 0.8, 0.15, 0.45, INK);
    }
  });
}

const DEED_PAINTERS = {
  dash(ctx: Context) {
    shape(ctx, "#ffc55c", "M.3-.9L-.55.15H-.05L-.3.9L.55-.2H.05Z");
  },
  smile(ctx: Context) {
    shape(ctx, GOLD, "M-.75 0A.75.75 0 1 0 .75 0A.75.75 0 1 0-.75 0Z");
    paintEyes(ctx, 0, -0.18);
    stroke(ctx, "M-.35.18Q0 .6.35.18", INK, 0.1);
  },
  pet(ctx: Context) {
    shape(ctx, "#ff8fb8", "M0 .8C-1.5-.2-.6-1.15 0-.4C.6-1.15 1.5-.2 0 .8Z");
  },
};

export function deedSprite(deed: keyof typeof DEED_PAINTERS): HTMLCanvasElement {
  return sprite(deed, DEED_PAINTERS[deed]);
}

/** A heart, or a bolt. */
export function reactionSprite(isPleased: boolean): HTMLCanvasElement {
  return deedSprite(isPleased ? "pet" : "dash");
}
