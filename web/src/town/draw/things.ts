/** How each kind of object looks. Each is painted about its own position, in the town's units. */

import { type Context, disc, line, oval, placed, polygon } from "../../canvas/paint";
import { fraction, ORIGIN, type Point, TURN } from "../../math";
import { blend, fade } from "../../theme/colors";
import type { TownObject } from "../model";

export const SHADOW = "#10240f40";
export const WOOD = "#8a5a36";
const DARK_WOOD = "#5c3a24";
const STONE = "#a5a7a6";
const WATER = "#58aed6";
const LAMP = "#ffb64d";
const ROOFS = ["#c4573f", "#d0a04e", "#5f7fa3", "#a8504f", "#6f8f6a"];

export interface Mood {
  /** Tells objects of one kind apart. */
  index: number;
  sway: number;
  isUsed: boolean;
  isDark: boolean;
}

export interface Light extends Point {
  radius: number;
  color: string;
}

export interface Look {
  /** What lies flat, under everyone. It is painted once. */
  ground?(ctx: Context): void;
  body?(ctx: Context, mood: Mood): void;
  lights?: Light[];
  /** Where a slot is, for a `share` from 0 to 1 of the way through them. */
  spot(share: number): Point;
  /** Its users are inside, out of sight. */
  isIndoors?: boolean;
  /** How far below its position its name stands. */
  caption: number;
}

export function box(ctx: Context, x: number, y: number, w: number, h: number, color: string) {
  ctx.fillStyle = color;
  ctx.fillRect(x, y, w, h);
}

const at = (x: number, y: number): Point => ({ x, y });
const lamp = (x: number, y: number, radius: number): Light => ({ x, y, radius, color: LAMP });
const inRow = (width: number, y: number) => (share: number) => at((share - 0.5) * width, y);
const inRing = (radius: number) => (share: number) =>
  at(Math.sin(share * TURN) * radius, Math.cos(share * TURN) * radius * 0.7);

function smoke(ctx: Context, from: Point, sway: number) {
  for (let puff = 0; puff < 3; puff++) {
    const age = fraction(sway * 0.3 + puff / 3);
    const color = fade("#f0f0f0", 0.5 * (1 - age));
    disc(ctx, from.x + age * age * 1.2, from.y - age * 2.2, 0.25 + age * 0.45, color);
  }
}

function house(ctx: Context, half: number, wall: string, roof: string, mood: Mood) {
  oval(ctx, 0.4, -0.4, half + 1, 0.8, SHADOW);
  box(ctx, -half, -3.1, half * 2, 2.7, wall);
  box(ctx, -half, -0.75, half * 2, 0.35, blend(wall, DARK_WOOD, 0.35));
  box(ctx, -half, -3.1, half * 2, 0.45, SHADOW);
  const eaves = half + 0.5;
  polygon(ctx, [at(-eaves, -3), at(eaves, -3), at(half - 0.6, -5.6), at(0.6 - half, -5.6)], roof);
  for (const row of [0, 1, 2]) {
    const reach = eaves - row * 0.37;
    const y = -3 - row * 0.87;
    line(ctx, at(-reach, y), at(reach, y), blend(roof, DARK_WOOD, 0.35), row ? 0.08 : 0.2);
  }
  box(ctx, half - 1.8, -6.2, 0.7, 1.3, "#8d8580");
  box(ctx, -0.5, -2.2, 1, 1.8, DARK_WOOD);
  for (const x of [-1.7, 1.7]) {
    box(ctx, x - 0.6, -2.4, 1.2, 1.15, DARK_WOOD);
    box(ctx, x - 0.48, -2.28, 0.96, 0.91, mood.isDark ? "#ffe9a0" : "#a9d3e6");
    box(ctx, x - 0.04, -2.3, 0.08, 1, DARK_WOOD);
  }
  if (mood.isUsed) {
    smoke(ctx, at(half - 1.45, -6.3), mood.sway + mood.index);
  }
}

const WINDOWS = [lamp(-1.7, -1.8, 2.4), lamp(1.7, -1.8, 2.4), lamp(0, 0, 5)];

export function tree(ctx: Context, leaves: string) {
  oval(ctx, 0.3, 0, 1.8, 0.6, SHADOW);
  box(ctx, -0.3, -1.8, 0.6, 1.8, DARK_WOOD);
  disc(ctx, -0.9, -2.4, 1.2, leaves);
  disc(ctx, 0.9, -2.4, 1.2, blend(leaves, "#10240f", 0.18));
  disc(ctx, 0, -3.3, 1.4, leaves);
  disc(ctx, -0.4, -3.6, 0.8, blend(leaves, "#e6f59a", 0.22));
}

function pond(ctx: Context, x: number, width: number, height: number) {
  oval(ctx, x, 0, width + 0.5, height + 0.45, "#cdbd8c");
  oval(ctx, x, 0, width, height, WATER);
  oval(ctx, x + 0.3, 0.2, width * 0.7, height * 0.65, "#4a9ccb");
  oval(ctx, x + width * 0.5, height * 0.45, 0.45, 0.25, "#69b35e");
  line(ctx, at(x, -height * 0.6), at(x + 1.2, -height * 0.6), "#b5e2f5", 0.1);
}

function field(crop: (ctx: Context, x: number, y: number) => void): Look {
  return {
    ground(ctx) {
      box(ctx, -4.4, -2.8, 8.8, 5.4, "#8b6541");
      for (let y = -1.9; y < 2.5; y += 1.3) {
        box(ctx, -4.2, y - 0.1, 8.4, 0.4, "#73512f");
        for (let x = -3.7; x < 4; x += 0.92) {
          crop(ctx, x, y);
        }
      }
    },
    spot: (share) => at((share - 0.5) * 8, Math.sin(share * 11) * 1.3 + 0.5),
    caption: 3.5,
  };
}

function basin(ctx: Context, radius: number, height: number) {
  oval(ctx, 0, 0, radius, radius * 0.5, "#7f8384");
  box(ctx, -radius, -height, radius * 2, height, "#7f8384");
  oval(ctx, 0, -height, radius, radius * 0.5, "#c3c5c2");
  oval(ctx, 0, -height, radius - 0.25, radius * 0.5 - 0.18, WATER);
}

function posts(ctx: Context, half: number, height: number) {
  box(ctx, -half, -height, 0.2, height - 0.3, DARK_WOOD);
  box(ctx, half - 0.2, -height, 0.2, height - 0.3, DARK_WOOD);
}

function bonfire(ctx: Context, { sway, isDark, isUsed }: Mood) {
  line(ctx, at(-0.8, 0.2), at(0.8, -0.3), DARK_WOOD, 0.35);
  line(ctx, at(-0.8, -0.3), at(0.8, 0.2), WOOD, 0.35);
  if (isDark || isUsed) {
    ["#f0582b", "#ffa733", "#fff0a0"].forEach((color, layer) => {
      const half = 0.85 - layer * 0.25;
      const tip = at(Math.sin(sway * 7 + layer) * 0.25, -half * 3 + Math.sin(sway * 11) * 0.2);
      polygon(ctx, [at(-half, -0.4), tip, at(half, -0.4)], color);
      oval(ctx, 0, -0.4, half, half * 0.5, color);
    });
    smoke(ctx, at(0, -2.4), sway);
  }
}

/** By kind, or by kind and the object's own animation. */
const LOOKS = new Map<string, Look>(
  Object.entries({
    cottage: {
      body: (ctx, mood) => house(ctx, 2.8, "#f1e3c6", ROOFS[mood.index % ROOFS.length], mood),
      lights: WINDOWS,
      spot: () => ORIGIN,
      isIndoors: true,
      caption: 0.8,
    },
    table: {
      body(ctx, mood) {
        placed(ctx, at(0, -0.6), 1, () => house(ctx, 3.8, "#e8cfa0", "#7a4a68", mood));
        box(ctx, -3.3, -0.5, 6.6, 0.6, WOOD);
      },
      lights: [lamp(-1.7, -2.4, 2.4), lamp(1.7, -2.4, 2.4), lamp(0, 0, 8)],
      spot: inRow(8, 1.4),
      caption: 2.3,
    },
    "table snack": {
      body(ctx) {
        posts(ctx, 1.9, 3);
        box(ctx, -2, -1.3, 4, 1.1, WOOD);
        for (let stripe = 0; stripe < 6; stripe++) {
          const x = -2.25 + stripe * 0.75;
          const color = stripe % 2 ? "#fbf1dc" : "#d9534a";
          box(ctx, x, -3.9, 0.76, 1.1, color);
          disc(ctx, x + 0.375, -2.8, 0.375, color);
          disc(ctx, x * 0.8 + 0.3, -1.4, 0.26, ["#e5483c", "#f5b73a", "#8fca4f"][stripe % 3]);
        }
      },
      lights: [lamp(0, -1.5, 4)],
      spot: inRow(4.5, 1.2),
      caption: 2.1,
    },
    water: {
      body(ctx) {
        basin(ctx, 1.1, 0.8);
        posts(ctx, 1.1, 2.6);
        polygon(ctx, [at(-1.6, -2.3), at(1.6, -2.3), at(0, -3.4)], ROOFS[0]);
      },
      spot: inRow(7.4, 0.4),
      caption: 1.4,
    },
    "water swim": { ground: (ctx) => pond(ctx, 0, 3.4, 2.1), spot: inRow(5, 0.6), caption: 3.3 },
    field: field((ctx, x, y) => {
      for (const lean of [-0.25, 0, 0.25]) {
        line(ctx, at(x, y + 0.1), at(x + lean, y - 0.7), lean ? "#e2b94f" : "#f4d878", 0.16);
      }
    }),
    "field weed": field((ctx, x, y) => {
      disc(ctx, x, y - 0.1, 0.38, "#4f9a4c");
      disc(ctx, x, y - 0.17, 0.22, "#a8d98a");
    }),
    oven: {
      body(ctx, mood) {
        house(ctx, 2.7, "#e3b08a", "#9c6238", mood);
        oval(ctx, 0, -4.2, 0.85, 0.45, "#f3d394");
      },
      lights: WINDOWS,
      spot: inRow(5, 1),
      caption: 1.9,
    },
    anvil: {
      body(ctx, mood) {
        house(ctx, 2.7, STONE, "#4c5361", mood);
        box(ctx, -0.3, 0.2, 0.6, 0.7, "#343944");
        polygon(ctx, [at(-0.9, -0.1), at(0.7, -0.1), at(0.6, 0.4), at(-0.4, 0.4)], "#4f5766");
      },
      lights: WINDOWS,
      spot: inRow(6.4, 1),
      caption: 1.9,
    },
    jetty: {
      ground(ctx) {
        pond(ctx, 1.5, 4, 3.2);
        for (let x = -3.4; x < 1.8; x += 0.6) {
          box(ctx, x, -0.8, 0.54, 1.6, "#a9794a");
        }
      },
      spot: (share) => at(share * 4.6 - 2.6, 0.3),
      caption: 4.4,
    },
    bench: {
      body(ctx) {
        posts(ctx, 1.4, 1.5);
        box(ctx, -1.6, -1.6, 3.2, 0.4, WOOD);
        box(ctx, -1.6, -0.95, 3.2, 0.45, "#a9794a");
      },
      spot: inRow(3.2, 0.05),
      caption: 0.9,
    },
    "meeting place": {
      ground: (ctx) => oval(ctx, 0, 0, 3.7, 2.5, "#c9c2b2"),
      body(ctx) {
        oval(ctx, 0, 0, 0.6, 0.3, "#7f8384");
        line(ctx, ORIGIN, at(0, -3.2), "#343944", 0.2);
        box(ctx, -0.3, -3.8, 0.6, 0.7, "#ffe9a0");
        polygon(ctx, [at(-0.55, -3.75), at(0.55, -3.75), at(0, -4.3)], "#343944");
      },
      lights: [lamp(0, -3.4, 2), lamp(0, -0.5, 6.5)],
      spot: inRing(2.2),
      caption: 3.1,
    },
    bonfire: {
      ground(ctx) {
        oval(ctx, 0, 0, 4.4, 3, "#b79c6c");
        for (let stone = 0; stone < 10; stone++) {
          const { x, y } = inRing(1.35)(stone / 10);
          oval(ctx, x, y, 0.34, 0.26, STONE);
        }
      },
      body: bonfire,
      lights: [lamp(0, -0.8, 3.5), { ...lamp(0, -0.5, 11), color: "#ff8a3c" }],
      spot: (share) => inRing(3.3)(share * 3),
      caption: 3.7,
    },
    tree: {
      body(ctx, { index }) {
        placed(ctx, ORIGIN, 1.2, () => tree(ctx, index % 2 ? "#5ba34a" : "#43893f"));
        for (const fruit of index % 2 ? [at(-1.3, -2.8), at(0.2, -4.3), at(1.2, -3)] : []) {
          disc(ctx, fruit.x, fruit.y, 0.22, "#e5483c");
        }
      },
      spot: inRow(6, 0.9),
      caption: 1.7,
    },
  } satisfies Record<string, Look>),
);

const SIGNPOST: Look = {
  ground: (ctx) => oval(ctx, 0, 0, 2.8, 1.9, "#c9c2b2"),
  body(ctx, { index }) {
    line(ctx, ORIGIN, at(0, -2.6), DARK_WOOD, 0.22);
    box(ctx, -0.9, -2.7, 1.8, 1, ROOFS[index % ROOFS.length]);
  },
  lights: [lamp(0, -1, 4)],
  spot: inRing(2),
  caption: 2.6,
};

export function lookOf({ kind, animation }: TownObject): Look {
  return LOOKS.get(`${kind} ${animation}`) ?? LOOKS.get(kind) ?? SIGNPOST;
}
