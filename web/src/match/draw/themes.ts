/** What sets one level theme apart: its ground, its paving, its colours and what drifts in its air. */

import { type Context, disc, glow, line, outline, oval, sparkle } from "../../canvas/paint";
import { dice, type Point, TURN, toward } from "../../math";
import { blend, fade, INK, WHITE } from "../../theme/colors";
import { type Box, scatter, tile } from "./shapes";

export interface Theme {
  /** Beyond the level's edge. */
  surround: string;
  ground: string;
  paving: string;
  wall: string;
  water: string;
  /** Of glowing decor and of lamps. */
  light: string;
  /** Specks in the air, with their velocity in metres a second. */
  motes: { color: string; drift: Point; size: number };
  paintGround(ctx: Context, box: Box): void;
  paintPaving(ctx: Context, box: Box): void;
}

function mottle(ctx: Context, box: Box, color: string, strength: number) {
  const roll = dice(3);
  scatter(box, 0.035, roll, (at) => glow(ctx, at, roll(3, 8), color, roll(0, strength)));
}

function cracks(ctx: Context, box: Box, perSquareMetre: number, color: string) {
  const roll = dice(5);
  scatter(box, perSquareMetre, roll, (start) => {
    let at = start;
    let heading = roll(0, TURN);
    for (let width = 0.06; width > 0.015; width -= 0.009) {
      heading += roll(-0.7, 0.7);
      const next = toward(at, heading, roll(0.3, 1));
      line(ctx, at, next, color, width);
      line(ctx, at, toward(at, heading + roll(-1.6, 1.6), roll(0, 0.5)), color, width / 2);
      at = next;
    }
  });
}

export function paintBlades(ctx: Context, box: Box, perSquareMetre: number, color: string) {
  const roll = dice(7);
  ctx.beginPath();
  scatter(box, perSquareMetre, roll, ({ x, y }) => {
    for (const lean of [-0.09, 0, 0.09]) {
      ctx.moveTo(x + lean / 2, y);
      ctx.lineTo(x + lean * 1.5, y - roll(0.1, 0.24));
    }
  });
  outline(ctx, color, 0.035);
}

const foundry: Theme = {
  surround: "#0c0d11",
  ground: "#23252d",
  paving: "#343843",
  wall: "#697083",
  water: "#1c4150",
  light: "#ff7a26",
  motes: { color: "#ff9a4d", drift: { x: 0.25, y: -0.7 }, size: 0.16 },
  paintGround(ctx, box) {
    const roll = dice(1);
    tile(box, 2, ({ x, y }) => {
      ctx.fillStyle = blend("#202229", "#292c35", roll());
      ctx.fillRect(x, y, 2, 2);
      ctx.strokeStyle = "#17181e";
      ctx.lineWidth = 0.06;
      ctx.strokeRect(x, y, 2, 2);
      line(ctx, { x: x + 0.1, y: y + 0.07 }, { x: x + 1.9, y: y + 0.07 }, fade(WHITE, 0.04), 0.04);
      const isVent = roll() < 0.05;
      for (let slot = 0.5; isVent && slot < 1.6; slot += 0.25) {
        line(ctx, { x: x + 0.45, y: y + slot }, { x: x + 1.55, y: y + slot }, "#14151a", 0.11);
      }
      disc(ctx, x + 0.2, y + 0.22, 0.045, "#3a3e4a");
      disc(ctx, x + 1.8, y + 1.8, 0.045, "#3a3e4a");
    });
    mottle(ctx, box, "#8a4a2a", 0.16);
    cracks(ctx, box, 0.008, fade(INK, 0.35));
  },
  paintPaving(ctx, box) {
    ctx.beginPath();
    tile(box, 0.4, ({ x, y }, row) => {
      const lean = (Math.round(x / 0.4) + row) % 2 === 0 ? 0.07 : -0.07;
      ctx.moveTo(x + 0.13, y + 0.2 - lean);
      ctx.lineTo(x + 0.27, y + 0.2 + lean);
    });
    outline(ctx, fade(WHITE, 0.06), 0.05);
  },
};

const garden: Theme = {
  surround: "#08130f",
  ground: "#1e3d2c",
  paving: "#3a4038",
  wall: "#9a9a8a",
  water: "#1b5866",
  light: "#ffd98a",
  motes: { color: "#e3ff8f", drift: { x: 0.2, y: -0.08 }, size: 0.2 },
  paintGround(ctx, box) {
    ctx.fillStyle = fade("#7fd08a", 0.035);
    for (let x = box.left; x < box.left + box.width; x += 4) {
      ctx.fillRect(x, box.top, 2, box.height);
    }
    mottle(ctx, box, "#4f8f45", 0.2);
    paintBlades(ctx, box, 1.1, fade("#5aa565", 0.28));
  },
  paintPaving(ctx, box) {
    const roll = dice(2);
    const wider = { ...box, left: box.left - 1, width: box.width + 1 };
    tile(wider, 1, ({ x, y }, row) => {
      ctx.beginPath();
      ctx.roundRect(x + (row % 2 === 0 ? 0.04 : 0.54), y + 0.04, 0.92, 0.92, roll(0.1, 0.28));
      ctx.fillStyle = blend("#4b5046", "#5d5f52", roll());
      ctx.fill();
    });
    scatter(box, 0.25, roll, ({ x, y }) => {
      oval(ctx, x, y, roll(0.1, 0.4), roll(0.08, 0.2), fade("#3f7045", 0.35));
    });
  },
};

const glacier: Theme = {
  surround: "#070f1c",
  ground: "#172f4a",
  paving: "#24496a",
  wall: "#b9d5ee",
  water: "#0b2747",
  light: "#6fe6ff",
  motes: { color: "#e6f4ff", drift: { x: -0.7, y: 1.1 }, size: 0.15 },
  paintGround(ctx, box) {
    const roll = dice(4);
    mottle(ctx, box, "#2f86a8", 0.3);
    scatter(box, 0.05, roll, (at) => {
      line(ctx, at, toward(at, -0.6, roll(2, 7)), fade("#bfe6ff", 0.03), roll(0.1, 0.9));
    });
    cracks(ctx, box, 0.035, fade("#a8dcff", 0.17));
    scatter(box, 0.25, roll, ({ x, y }) => disc(ctx, x, y, roll(0.02, 0.08), fade(WHITE, 0.1)));
  },
  paintPaving(ctx, box) {
    const roll = dice(6);
    scatter(box, 0.16, roll, (at) => {
      line(ctx, at, toward(at, -0.6, roll(1, 4)), fade(WHITE, 0.05), roll(0.04, 0.5));
    });
    cracks(ctx, box, 0.04, fade("#d5f1ff", 0.2));
    scatter(box, 0.06, roll, (at) => sparkle(ctx, at, roll(0.08, 0.2), fade(WHITE, 0.4)));
  },
};

/** For a theme that a newer service knows and this viewer does not. */
const plain: Theme = {
  surround: "#0b0e15",
  ground: "#1d2331",
  paving: "#2a3245",
  wall: "#6b7794",
  water: "#17405c",
  light: "#9db8ff",
  motes: { color: "#9db8ff", drift: { x: 0.1, y: -0.1 }, size: 0.1 },
  paintGround(ctx, box) {
    ctx.beginPath();
    tile(box, 2, ({ x, y }) => ctx.rect(x, y, 2, 2));
    outline(ctx, fade(WHITE, 0.04), 0.04);
  },
  paintPaving(ctx, box) {
    tile(box, 1, ({ x, y }) => disc(ctx, x, y, 0.05, fade(WHITE, 0.08)));
  },
};

const THEMES = new Map(Object.entries({ foundry, garden, glacier }));

export function themeNamed(name: string | undefined): Theme {
  return THEMES.get(name ?? "") ?? plain;
}
