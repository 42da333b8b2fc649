/** Draws a moment of a flock, with a camera that follows the player. */

import { type Context, contextOf, glow, ring } from "../../canvas/paint";
import { fitCanvas, pixelDensity } from "../../canvas/screen";
import { between, clamp, type Point } from "../../math";
import type { Moment } from "../../stream/moment";
import { ACCENT, fade, GOLD } from "../../theme/colors";
import type { Flock, FlockFrame } from "../model";
import {
  drawCreature,
  drawDeed,
  drawFood,
  drawLemniscate,
  drawPlayer,
  drawReaction,
  type Pose,
} from "./figures";
import { BEYOND_COLOR, createGrass, drawMeadow } from "./meadow";
import { FOE_COLOR, FRIEND_COLOR } from "./sprites";

const METRES_IN_VIEW = 24;
const METRES_IN_VIEW_OF_CROWD = 38;
const CROWD = 1000;
const LEAST_PIXELS_PER_METRE = 19;
const BORDER_METRES = 1.5;
const CAMERA_MS = 250;

export class Renderer {
  private readonly ctx: Context;
  private readonly grass: CanvasPattern | string;
  private centre: Point = { x: 0, y: 0 };
  private drawnAt = 0;
  pixelsPerMetre = LEAST_PIXELS_PER_METRE;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly flock: Flock,
  ) {
    this.ctx = contextOf(canvas);
    this.grass = createGrass(this.ctx);
  }

  /** The place on the field that is under a point of the canvas. */
  toField({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.canvas.clientWidth / 2) / this.pixelsPerMetre,
      y: this.centre.y + (y - this.canvas.clientHeight / 2) / this.pixelsPerMetre,
    };
  }

  draw(moment: Moment<FlockFrame>, picked: number | undefined, now: number): void {
    const { ctx, flock } = this;
    const { before, after, share, tick } = moment;
    const player = { ...before.player, ...between(before.player, after.player, share) };
    this.follow(player, now);
    this.begin();
    drawMeadow(ctx, this.grass, flock.size);
    glow(ctx, player, 9, GOLD, 0.12);
    this.drawFormations(before, player);
    drawDeed(ctx, player, flock, tick);

    const poses = this.posesInView(moment);
    const chosen = poses.find(({ id }) => id === picked);
    for (const pose of poses) {
      drawCreature(ctx, pose, flock, tick);
    }
    for (const food of before.foods) {
      drawFood(ctx, food, player, tick);
    }
    drawPlayer(ctx, player, tick);
    for (const pose of poses) {
      drawReaction(ctx, pose, tick);
    }
    if (chosen) {
      ring(ctx, chosen, 0.95, ACCENT, 0.1);
    }
  }

  private follow(player: Point, now: number): void {
    const { clientWidth, clientHeight } = this.canvas;
    const metres = this.flock.creatures >= CROWD ? METRES_IN_VIEW_OF_CROWD : METRES_IN_VIEW;
    const fitting = Math.min(clientWidth, clientHeight) / metres;
    this.pixelsPerMetre = Math.max(fitting, LEAST_PIXELS_PER_METRE);
    const within = (wanted: number, field: number, pixels: number) => {
      const slack = Math.max(field / 2 + BORDER_METRES - pixels / 2 / this.pixelsPerMetre, 0);
      return clamp(wanted, -slack, slack);
    };
    const [width, height] = this.flock.size;
    const goal = {
      x: within(player.x, width, clientWidth),
      y: within(player.y, height, clientHeight),
    };
    this.centre = between(this.centre, goal, 1 - Math.exp((this.drawnAt - now) / CAMERA_MS));
    this.drawnAt = now;
  }

  private begin(): void {
    const { canvas, ctx, centre } = this;
    const density = pixelDensity();
    fitCanvas(canvas, density);
    const { width, height } = canvas;
    ctx.resetTransform();
    ctx.fillStyle = BEYOND_COLOR;
    ctx.fillRect(0, 0, width, height);
    const scale = this.pixelsPerMetre * density;
    ctx.setTransform(
      scale,
      0,
      0,
      scale,
      width / 2 - centre.x * scale,
      height / 2 - centre.y * scale,
    );
    ctx.lineCap = "round";
    ctx.lineJoin = "round";
  }

  private drawFormations({ census }: FlockFrame, player: Point): void {
    const { ctx, flock } = this;
    ctx.setLineDash([0.2, 0.35]);
    if (census.spiral > 0) {
      drawLemniscate(ctx, player, flock.tuning.spiral.size, fade(FRIEND_COLOR, 0.3));
    }
    if (census.circle_attack > 0) {
      ring(ctx, player, flock.tuning.circle_attack.radius, fade(FOE_COLOR, 0.5), 0.09);
    }
    ctx.setLineDash([]);
  }

  /** From the back of the field to the front. */
  private posesInView({ before, after, share }: Moment<FlockFrame>): Pose[] {
    const corner = this.toField({ x: 0, y: 0 });
    const isInView = ({ x, y }: Point) =>
      Math.abs(x - this.centre.x) < this.centre.x - corner.x + BORDER_METRES &&
      Math.abs(y - this.centre.y) < this.centre.y - corner.y + BORDER_METRES;
    const poses = [...before.creatures.values()].filter(isInView).map((row) => {
      const next = after.creatures.get(row.id) ?? row;
      return { ...row, ...between(row, next, share), heading: clamp((next.x - row.x) * 3, -1, 1) };
    });
    return poses.sort((a, b) => a.y - b.y);
  }
}
