/** The ground: grass and flowers, and the fence round the field. */

import { type Context, createContext, disc, outline } from "../../canvas/paint";
import { dice, TURN } from "../../math";
import { stroke } from "./sprites";

const TILE_METRES = 16;
const TILE_PIXELS = 768;
const POST_METRES = 2;
const PETALS = ["#55629c", "#7f6794", "#74804f"];

export const BEYOND_COLOR = "#0a1214";

function paintTile(): HTMLCanvasElement {
  const ctx = createContext(TILE_PIXELS, TILE_PIXELS);
  const roll = dice(6);
  ctx.scale(TILE_PIXELS / TILE_METRES, TILE_PIXELS / TILE_METRES);
  ctx.fillStyle = "#152a29";
  ctx.fillRect(0, 0, TILE_METRES, TILE_METRES);
  ctx.fillStyle = "#172d2b";
  for (let x = 0; x < TILE_METRES; x += 8) {
    ctx.fillRect(x, 0, 4, TILE_METRES);
  }
  ctx.lineCap = "round";
  const somewhere = () => roll(0.4, TILE_METRES - 0.4);
  for (let tuft = 0; tuft < 46; tuft++) {
    const start = `M${somewhere()} ${somewhere()}`;
    stroke(ctx, `${start}l-.1-.2m.2.2v-.3m.1.3l.1-.2`, "#24453e", 0.06);
  }
  for (let flower = 0; flower < 12; flower++) {
    const [x, y] = [somewhere(), somewhere()];
    for (let angle = 0; angle < TURN; angle += TURN / 5) {
      disc(ctx, x + Math.cos(angle) * 0.1, y + Math.sin(angle) * 0.1, 0.06, PETALS[flower % 3]);
    }
  }
  return ctx.canvas;
}

export function createGrass(ctx: Context): CanvasPattern | string {
  const grass = ctx.createPattern(paintTile(), "repeat");
  grass?.setTransform(new DOMMatrix().scale(TILE_METRES / TILE_PIXELS));
  return grass ?? BEYOND_COLOR;
}

export function drawMeadow(ctx: Context, grass: CanvasPattern | string, size: number[]): void {
  const [width, height] = size.map((length) => length + 1);
  ctx.beginPath();
  ctx.roundRect(-width / 2, -height / 2, width, height, 1);
  ctx.fillStyle = grass;
  ctx.fill();
  outline(ctx, "#4d4034", 0.14);
  ctx.setLineDash([0, POST_METRES]);
  outline(ctx, "#7a654e", 0.42);
  ctx.setLineDash([]);
}
