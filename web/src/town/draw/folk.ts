/** A resident, painted about their feet and facing right, by the label of their animation. */

import { type Context, disc, line, oval, paintText, slab, sparkle } from "../../canvas/paint";
import { fraction, toward } from "../../math";
import { fade, WHITE } from "../../theme/colors";
import { colorOf, type Resident } from "../model";
import { box, SHADOW, WOOD } from "./things";

const SKINS = ["#f6cfa8", "#d9a273", "#a56f47", "#f0bd93"];
const HAIRS = ["#4a2f1e", "#d9a441", "#20191a", "#a8482a", "#d8d4cc"];
const HAND = { x: 0.45, y: -0.85 };

interface Pose {
  /** How high they bounce, and how fast. */
  hop?: [height: number, rate: number];
  /** Radians that they rock by, or lie at. */
  lean?(time: number): number;
  /** What they hold, or what is about them. */
  prop?(ctx: Context, time: number): void;
}

function swung(length: number, rate: number, head: string): Pose {
  return {
    lean: (time) => 0.1 + Math.sin(time * rate) * 0.1,
    prop(ctx, time) {
      const end = toward(HAND, Math.sin(time * rate) * 0.8 - 0.3, length);
      line(ctx, HAND, end, WOOD, 0.13);
      box(ctx, end.x - 0.16, end.y - 0.15, 0.32, 0.45, head);
    },
  };
}

function bite(color: string): Pose {
  return {
    prop: (ctx, time) => oval(ctx, 0.5, -1.15 - Math.sin(time * 4) * 0.25, 0.3, 0.2, color),
  };
}

function rising(paint: (ctx: Context, x: number, y: number, opacity: number) => void) {
  return (ctx: Context, time: number) => {
    for (const side of [-1, 1]) {
      const age = fraction(time * 0.6 + side * 0.25);
      paint(ctx, side * (0.6 + age * 0.3), -1.6 - age * 1.2, 1.2 - age);
    }
  };
}

const bubbles = rising((ctx, x, y, opacity) => disc(ctx, x, y, 0.2, fade("#e3f6ff", opacity)));

const notes = rising((ctx, x, y, opacity) => {
  const color = fade("#fff3b0", opacity);
  disc(ctx, x, y, 0.16, color);
  line(ctx, { x: x + 0.13, y }, { x: x + 0.13, y: y - 0.5 }, color, 0.08);
});

function speech(ctx: Context, time: number) {
  if (fraction(time / 3) < 0.6) {
    slab(ctx, { x: 0.2, y: -3.1 }, 1.3, 0.75, WHITE);
    disc(ctx, 0.4, -2.3, 0.12, WHITE);
    for (const x of [0.5, 0.85, 1.2]) {
      disc(ctx, x, -2.72, 0.09, "#394152");
    }
  }
}

export function snore(ctx: Context, time: number) {
  for (const start of [0, 0.5]) {
    const age = fraction(time * 0.35 + start);
    paintText(ctx, "z", { x: age, y: -1.4 - age * 1.6 }, 0.7 + age * 0.6, WHITE);
  }
}

const LYING: Pose = { lean: () => -1.35 };

const POSES = new Map<string, Pose>(
  Object.entries({
    idle: {},
    wait: { lean: (time) => Math.sin(time * 2) * 0.06 },
    walk: { hop: [0.16, 9], lean: (time) => Math.sin(time * 9) * 0.07 },
    stroll: { hop: [0.06, 3], lean: (time) => Math.sin(time * 1.5) * 0.1 },
    sleep: LYING,
    nap: LYING,
    eat: bite("#e9c07a"),
    snack: bite("#e5483c"),
    wash: { hop: [0.06, 8], prop: bubbles },
    swim: {
      hop: [0.12, 2],
      prop(ctx, time) {
        oval(ctx, 0, -0.25, 0.95, 0.62, "#6dbde0");
        bubbles(ctx, time);
      },
    },
    farm: swung(1.3, 4, "#c9ced6"),
    weed: swung(0.8, 5, "#8fca4f"),
    forge: swung(0.8, 8, "#343944"),
    bake: {
      prop(ctx, time) {
        slab(ctx, { x: -0.38, y: -2.6 }, 0.76, 0.7, WHITE);
        oval(ctx, 0.7 + Math.sin(time * 3) * 0.15, -0.85, 0.42, 0.22, "#d9964a");
      },
    },
    fish: {
      prop(ctx, time) {
        const [tip, float] = [
          { x: 1.7, y: -2.1 },
          { x: 2, y: 1 + Math.sin(time * 2) * 0.1 },
        ];
        line(ctx, HAND, tip, WOOD, 0.1);
        line(ctx, tip, float, "#ffffffaa", 0.04);
        disc(ctx, float.x, float.y, 0.14, "#e5483c");
      },
    },
    read: {
      prop(ctx) {
        box(ctx, -0.2, -1.15, 1, 0.62, "#7a3b3b");
        box(ctx, -0.12, -1.15, 0.84, 0.5, "#fbf1dc");
      },
    },
    chat: { hop: [0.04, 5], prop: speech },
    talk: { hop: [0.04, 5], prop: speech },
    dance: { hop: [0.35, 5], lean: (time) => Math.sin(time * 5) * 0.25, prop: notes },
    cheer: {
      hop: [0.6, 5],
      prop: rising((ctx, x, y, opacity) => sparkle(ctx, { x, y }, 0.35, fade("#ffd666", opacity))),
    },
  } satisfies Record<string, Pose>),
);

export function paintResident(ctx: Context, resident: Resident, facing: number, sway: number) {
  const { id, animation } = resident;
  const pose = POSES.get(animation);
  const time = sway + id * 1.37;
  const [height, rate] = pose?.hop ?? [0, 0];
  oval(ctx, 0, 0, 0.6, 0.22, SHADOW);
  ctx.save();
  ctx.scale(facing, 1);
  ctx.translate(0, -Math.abs(Math.sin(time * rate)) * height);
  if (pose === LYING) {
    ctx.translate(0.7, -0.9);
  }
  ctx.rotate(pose?.lean?.(time) ?? 0);
  const stride = animation === "walk" ? Math.sin(time * 9) * 0.25 : 0;
  for (const side of [-1, 1]) {
    line(ctx, { x: side * 0.17, y: -0.4 }, { x: side * (0.17 + stride), y: -0.1 }, "#3d3238", 0.24);
  }
  slab(ctx, { x: -0.45, y: -1.3 }, 0.9, 1, colorOf(resident));
  disc(ctx, -0.03, -1.7, 0.48, HAIRS[id % HAIRS.length]);
  oval(ctx, 0.08, -1.56, 0.38, 0.34, SKINS[id % SKINS.length]);
  disc(ctx, 0.02, -1.58, 0.05, "#20191a");
  disc(ctx, 0.28, -1.58, 0.05, "#20191a");
  pose?.prop?.(ctx, time);
  ctx.restore();
  if (pose === LYING) {
    snore(ctx, time);
  } else if (!pose) {
    paintText(ctx, animation, { x: 0, y: -2.7 }, 0.7, WHITE);
  }
}
