/** For the debug overlay: the spawn areas on the wall, and the box of the present bounds. */

import {
  Box3,
  Box3Helper,
  CanvasTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  NearestFilter,
  PlaneGeometry,
  SRGBColorSpace,
} from "three";
import { contextOf } from "../../../canvas/paint";
import { ACCENT } from "../../../theme/colors";
import type { Debug, Layout } from "../model";

/** By the character that the stream has for it. An unused area is left clear. */
export const AREA_STATES: Record<string, { label: string; color: string }> = {
  ".": { label: "Free", color: "#3d5a80" },
  A: { label: "Activated", color: ACCENT },
  D: { label: "Deactivated", color: "#b79cff" },
  R: { label: "Recent", color: "#ff9d4d" },
  C: { label: "Too close", color: "#8a4a5e" },
};

const CELL = 8;

export class Areas extends Group {
  private readonly canvas = document.createElement("canvas");
  private readonly map: CanvasTexture;
  private readonly bounds = new Box3();

  constructor({ rows, columns, area_size: size, box }: Layout) {
    super();
    this.canvas.width = columns * CELL;
    this.canvas.height = rows * CELL;
    this.map = new CanvasTexture(this.canvas);
    this.map.colorSpace = SRGBColorSpace;
    this.map.magFilter = NearestFilter;
    const look = { map: this.map, transparent: true, opacity: 0.75, depthWrite: false };
    const sheet = new Mesh(
      new PlaneGeometry(columns * size, rows * size),
      new MeshBasicMaterial(look),
    );
    // Each cell is centred on its area's vertex, where a target would be.
    const [left, bottom, wall] = box.low;
    sheet.position.set(
      left + ((columns - 1) * size) / 2,
      bottom + ((rows - 1) * size) / 2,
      wall - 1,
    );
    this.add(sheet, new Box3Helper(this.bounds, "#ffffff"));
    this.visible = false;
  }

  show(debug: Debug | undefined): void {
    this.visible = debug !== undefined;
    if (debug) {
      this.bounds.min.fromArray(debug.bounds.box.low);
      this.bounds.max.fromArray(debug.bounds.box.high);
      this.bounds.expandByScalar(1);
      this.paint(debug.areas);
    }
  }

  private paint(areas: string[]): void {
    const brush = contextOf(this.canvas);
    brush.clearRect(0, 0, this.canvas.width, this.canvas.height);
    for (const [row, states] of areas.entries()) {
      for (const [column, state] of [...states].entries()) {
        brush.fillStyle = AREA_STATES[state]?.color ?? "transparent";
        brush.fillRect(column * CELL, row * CELL, CELL - 1, CELL - 1);
      }
    }
    this.map.needsUpdate = true;
  }
}
