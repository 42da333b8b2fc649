/** What never moves: grass, footpaths, whatever of an object lies flat, and the woods around. */

import { type Context, disc, line, oval, placed } from "../../canvas/paint";
import { type Bounds, flood, nearest } from "../../desk/canvas";
import { dice, distance, type Point } from "../../math";
import { type Look, tree } from "./things";

const MOST_JOINED = 200;
const FLOWERS = ["#fff6e0", "#ffd666", "#f5a8cc"];
const LEAVES = ["#3f7f42", "#4c9147", "#356f42"];

export interface Site {
  name: string;
  at: Point;
  look: Look;
}

/** Joins each place to the nearest of those that lie further in, which makes a tree. */
function paintPaths(ctx: Context, places: Point[], middle: Point) {
  const outward = [...places].sort((a, b) => distance(a, middle) - distance(b, middle));
  ctx.beginPath();
  outward.slice(0, MOST_JOINED).forEach((from, index) => {
    const to = outward[nearest(outward.slice(0, index).entries(), from, Infinity) ?? 0];
    ctx.moveTo(from.x, from.y);
    ctx.quadraticCurveTo((from.x + to.x) / 2, Math.max(from.y, to.y) + 1.5, to.x, to.y);
  });
  for (const [color, width] of [
    ["#93a95c", 2],
    ["#cdb784", 1.4],
  ] as const) {
    ctx.strokeStyle = color;
    ctx.lineWidth = width;
    ctx.stroke();
  }
}

export function paintLand(ctx: Context, seen: Bounds, sites: Site[]) {
  const roll = dice(7);
  const scatter = (count: number) =>
    Array.from({ length: count }, () => ({
      x: roll(seen.left, seen.right),
      y: roll(seen.top, seen.bottom + 3),
    }));
  const middle = { x: (seen.left + seen.right) / 2, y: (seen.top + seen.bottom) / 2 };
  const places = sites.map(({ at }) => at);

  flood(ctx, seen, "#79ad57");
  for (const { x, y } of scatter(70)) {
    oval(ctx, x, y, roll(2, 6), roll(1, 3), roll() < 0.5 ? "#8cbd6040" : "#659c4f40");
  }
  scatter(420).forEach(({ x, y }, index) => {
    line(ctx, { x, y }, { x: x + roll(-0.15, 0.15), y: y - 0.35 }, "#5c9447", 0.1);
    if (index % 4 === 0) {
      disc(ctx, x, y - 0.4, 0.13, FLOWERS[index % FLOWERS.length]);
    }
  });
  paintPaths(ctx, places, middle);
  for (const { at, look } of sites) {
    placed(ctx, at, 1, () => look.ground?.(ctx));
  }
  const isWild = ({ x, y }: Point) => places.every((at) => distance(at, { x, y: y - 0.5 }) > 8.5);
  const woods = scatter(300).filter(isWild);
  woods.sort((a, b) => a.y - b.y);
  woods.forEach((at, index) => {
    placed(ctx, at, roll(0.7, 1.1), () => tree(ctx, LEAVES[index % LEAVES.length]));
  });
}
