/** A round's level, painted once into pictures that each frame only has to copy. */

import {
  type Context,
  clipped,
  createContext,
  fill,
  glow,
  outline,
  placed,
  ring,
} from "../../canvas/paint";
import { radians } from "../../math";
import { blend, fade, INK } from "../../theme/colors";
import type { Badge } from "../badges";
import type { Level, LevelEntity } from "../model";
import { paintDecor } from "./decor";
import { paintEmblem } from "./emblems";
import { type Box, positionOf, shapeOf } from "./shapes";
import { type Theme, themeNamed } from "./themes";
import { paintWallShadows, paintWallSide, paintWallTop, WALL_HEIGHT } from "./walls";

/** Metres of rim that are shown round a level. */
export const LEVEL_MARGIN = 0.8;

const MAX_LAYER_PIXELS = 12e6;
const MAX_SPINNER_PIXELS = 512;
const RAISED = { x: 0, y: -WALL_HEIGHT };

interface Layer {
  box: Box;
  picture: HTMLCanvasElement;
}

export interface BackdropPlan {
  level: Level;
  /** Those of the round's type. */
  tags: readonly string[];
  /** Whose each home base is, when two sides play. */
  bases: readonly Badge[];
  pixelsPerMetre: number;
}

export function boxOfLevel(level: Level, margin = 0): Box {
  const [width, height] = level.size.map((side) => side + margin * 2);
  return { left: -width / 2, top: -height / 2, width, height };
}

function rectangle({ left, top, width, height }: Box, radius = 0): Path2D {
  const path = new Path2D();
  path.roundRect(left, top, width, height, radius);
  return path;
}

function paintLayer(box: Box, pixelsPerMetre: number, paint: (ctx: Context) => void): Layer {
  const scale = Math.min(pixelsPerMetre, Math.sqrt(MAX_LAYER_PIXELS / (box.width * box.height)));
  const ctx = createContext(box.width * scale, box.height * scale);
  ctx.scale(ctx.canvas.width / box.width, ctx.canvas.height / box.height);
  ctx.translate(-box.left, -box.top);
  ctx.lineJoin = "round";
  ctx.lineCap = "round";
  paint(ctx);
  return { box, picture: ctx.canvas };
}

function drawLayer(ctx: Context, { box, picture }: Layer) {
  ctx.drawImage(picture, box.left, box.top, box.width, box.height);
}

/** Neighbours in the list that share a look, which are painted as one patch. */
function runsOf(entities: LevelEntity[]): LevelEntity[][] {
  const runs: LevelEntity[][] = [];
  for (const entity of entities) {
    const run = runs.at(-1);
    if (run && run[0].look === entity.look) {
      run.push(entity);
    } else {
      runs.push([entity]);
    }
  }
  return runs;
}

function paintHome(ctx: Context, entity: LevelEntity, badge: Badge) {
  if (entity.kind === "spawn") {
    ring(ctx, positionOf(entity), 0.5, fade(badge.color, 0.22), 0.06);
  } else if (entity.kind === "decor") {
    const { path, centre, reach } = shapeOf(entity);
    fill(ctx, fade(badge.color, 0.13), path);
    glow(ctx, centre, reach * 1.4, badge.color, 0.22);
    outline(ctx, fade(badge.color, 0.75), 0.1, path);
    paintEmblem(ctx, badge, centre, reach * 0.45, fade(badge.color, 0.22));
  }
}

export class Backdrop {
  readonly theme: Theme;
  private readonly floor: Layer;
  private readonly walls: Layer;
  private readonly spinners: { entity: LevelEntity; layer: Layer }[];

  constructor(readonly plan: BackdropPlan) {
    const { level, tags, pixelsPerMetre } = plan;
    this.theme = themeNamed(level.theme);
    const present = level.entities.filter(
      (entity) => !entity.tags?.length || entity.tags.some((tag) => tags.includes(tag)),
    );
    const still = present.filter((entity) => !entity.spin);
    const box = boxOfLevel(level, LEVEL_MARGIN);
    this.floor = paintLayer(box, pixelsPerMetre, (ctx) => this.paintFloor(ctx, still));
    this.walls = paintLayer(box, pixelsPerMetre, (ctx) => this.paintWalls(ctx, still));
    this.spinners = present
      .filter((entity) => entity.spin)
      .map((entity) => ({ entity, layer: this.paintSpinner(entity) }));
  }

  /** `seconds` count from the start of the round. */
  drawFloor(ctx: Context, seconds: number) {
    drawLayer(ctx, this.floor);
    this.drawSpinners(ctx, "decor", seconds);
  }

  drawWalls(ctx: Context, seconds: number) {
    const turning = this.spinners
      .filter(({ entity }) => entity.kind === "wall")
      .map(({ entity }) => ({ look: entity.look ?? "", shape: shapeOf(entity, seconds) }));
    paintWallShadows(
      ctx,
      turning.map(({ shape }) => shape),
    );
    for (const { look, shape } of turning) {
      paintWallSide(ctx, look, shape, this.theme);
    }
    placed(ctx, RAISED, 1, () => this.drawSpinners(ctx, "wall", seconds));
    drawLayer(ctx, this.walls);
  }

  private drawSpinners(ctx: Context, kind: string, seconds: number) {
    for (const { entity, layer } of this.spinners) {
      if (entity.kind === kind) {
        placed(ctx, positionOf(entity), 1, () => {
          ctx.rotate(radians((entity.angle ?? 0) + (entity.spin ?? 0) * seconds));
          drawLayer(ctx, layer);
        });
      }
    }
  }

  private paintSpinner(entity: LevelEntity): Layer {
    const shape = shapeOf({ ...entity, position: [0, 0], angle: 0 });
    const half = shape.reach + 0.5;
    const box = { left: -half, top: -half, width: half * 2, height: half * 2 };
    const scale = Math.min(this.plan.pixelsPerMetre * 1.5, MAX_SPINNER_PIXELS / box.width);
    return paintLayer(box, scale, (ctx) => {
      if (entity.kind === "wall") {
        paintWallTop(ctx, entity.look ?? "", shape, this.theme);
      } else {
        paintDecor(ctx, entity.look ?? "", [shape], this.theme);
      }
    });
  }

  private paintFloor(ctx: Context, entities: LevelEntity[]) {
    const { theme, plan } = this;
    const box = boxOfLevel(plan.level);
    const ground = rectangle(box);
    fill(ctx, theme.ground, ground);
    clipped(ctx, ground, () => {
      theme.paintGround(ctx, box);
      for (const run of runsOf(entities.filter((entity) => entity.kind === "decor"))) {
        const shapes = run.map((entity) => shapeOf(entity));
        paintDecor(ctx, run[0].look ?? "", shapes, theme);
      }
      for (const entity of entities) {
        const badge = plan.bases[entity.base ?? -1];
        if (badge) {
          paintHome(ctx, entity, badge);
        }
      }
      for (let width = 4; width > 0; width -= 0.25) {
        outline(ctx, fade(INK, 0.03), width, ground);
      }
    });
  }

  private paintWalls(ctx: Context, entities: LevelEntity[]) {
    const { theme, plan } = this;
    const walls = entities
      .filter((entity) => entity.kind === "wall")
      .map((entity) => ({ look: entity.look ?? "", shape: shapeOf(entity) }))
      .sort((a, b) => a.shape.centre.y - b.shape.centre.y);
    clipped(ctx, rectangle(boxOfLevel(plan.level)), () => {
      paintWallShadows(
        ctx,
        walls.map(({ shape }) => shape),
      );
      for (const { look, shape } of walls) {
        paintWallSide(ctx, look, shape, theme);
      }
      for (const { look, shape } of walls) {
        placed(ctx, RAISED, 1, () => paintWallTop(ctx, look, shape, theme));
      }
    });
    const rim = rectangle(boxOfLevel(plan.level, 0.18), 0.2);
    outline(ctx, INK, 0.5, rim);
    outline(ctx, blend(theme.wall, theme.surround, 0.55), 0.34, rim);
    outline(ctx, blend(theme.wall, theme.surround, 0.25), 0.07, rim);
  }
}
