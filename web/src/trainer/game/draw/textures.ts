/** The range's few textures, which are painted here so that nothing has to be fetched. */

import { AdditiveBlending, CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { type Context, createContext } from "../../../canvas/paint";

const SIZE = 256;

function paint(draw: (brush: Context) => void): CanvasTexture {
  const brush = createContext(SIZE, SIZE);
  draw(brush);
  const texture = new CanvasTexture(brush.canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** A round gradient over the whole texture, whose middle is at these shares of its size. */
function fillRound(brush: Context, x: number, y: number, stops: object): void {
  const half = SIZE / 2;
  const gradient = brush.createRadialGradient(x * SIZE, y * SIZE, 0, half, half, half);
  for (const [offset, color] of Object.entries(stops)) {
    gradient.addColorStop(Number(offset), color);
  }
  brush.fillStyle = gradient;
  brush.fillRect(0, 0, SIZE, SIZE);
}

/** A panel with a seam round it, to be repeated and tinted. */
export function panelTexture(): CanvasTexture {
  const texture = paint((brush) => {
    brush.fillStyle = "#d8d8d8";
    brush.fillRect(0, 0, SIZE, SIZE);
    brush.fillStyle = "#e4e4e4";
    brush.fillRect(SIZE / 2 - 1, 0, 2, SIZE);
    brush.fillRect(0, SIZE / 2 - 1, SIZE, 2);
    brush.strokeStyle = "#ffffff";
    brush.lineWidth = 5;
    brush.strokeRect(0, 0, SIZE, SIZE);
  });
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.anisotropy = 4;
  return texture;
}

export function glowTexture(): CanvasTexture {
  const stops = { 0: "#ffffffff", 0.3: "#ffffff70", 0.6: "#ffffff1c", 1: "#ffffff00" };
  return paint((brush) => fillRound(brush, 0.5, 0.5, stops));
}

/** A lit ball, with no side so dark that the edge of what can be hit is lost. */
export function ballTexture(): CanvasTexture {
  const stops = { 0: "#ffffff", 0.45: "#ffffff", 1: "#a4a4a4" };
  return paint((brush) => fillRound(brush, 0.38, 0.3, stops));
}

/** What makes a material add its light to the picture. */
export const GLOWING = { transparent: true, depthWrite: false, blending: AdditiveBlending };
