/** Draws moments of a match on a canvas, from the floor up. */

import { type Context, contextOf, glow, placed } from "../../canvas/paint";
import { fitCanvas, prefersCalm } from "../../canvas/screen";
import { distance, fraction, noise, ORIGIN, type Point } from "../../math";
import { type Moment, TICKS_PER_SECOND } from "../../stream/moment";
import type { Cast } from "../cast";
import { frameAhead, type MatchFrame } from "../frames";
import { Backdrop, type BackdropPlan, boxOfLevel, LEVEL_MARGIN } from "./backdrop";
import { Camera, type Focus, type Size, targetOf, withHeadroom, zoomFor } from "./camera";
import { drawCues } from "./cues";
import { drawFigure, drawFooting } from "./figures";
import { drawMarkers } from "./markers";
import { drawNameplate } from "./nameplates";
import { drawPickups } from "./pickups";
import { type Figure, placeFigures, placeMarkers, type Scene, secondsSince } from "./scene";
import type { Box } from "./shapes";
import { drawShots } from "./shots";
import type { Steering } from "./steering";
import type { Theme } from "./themes";

const MOTES = 44;
const PICK_PIXELS = 28;

/** A change of size alone repaints the level at most this often, as while a window is dragged. */
const REPAINT_MS = 300;

function drawMotes({ ctx, idle }: Scene, { motes }: Theme, box: Box) {
  for (let index = 0; index < MOTES; index++) {
    const pace = idle * (0.5 + noise(index, 0));
    const sway = Math.sin(idle * 0.9 + index) * 0.5;
    const x = box.left + box.width * fraction(noise(index, 1) + (pace * motes.drift.x) / box.width);
    const y =
      box.top + box.height * fraction(noise(index, 2) + (pace * motes.drift.y) / box.height);
    glow(ctx, { x: x + sway, y }, motes.size, motes.color, 0.55 + 0.4 * Math.sin(pace * 2 + index));
  }
}

function drawWorld(scene: Scene, backdrop: Backdrop, steering?: Steering) {
  const { ctx } = scene;
  const seconds = secondsSince(scene, scene.frame.round?.started);
  const backToFront = [...scene.figures].sort((a, b) => a.y - b.y);
  const eachFigure = (draw: (scene: Scene, figure: Figure) => void) => {
    for (const figure of backToFront) {
      draw(scene, figure);
    }
  };
  backdrop.drawFloor(ctx, seconds);
  drawMarkers(scene, "floor");
  drawPickups(scene);
  eachFigure(drawFooting);
  steering?.paint(scene, "floor");
  backdrop.drawWalls(ctx, seconds);
  drawCues(scene, "floor");
  eachFigure(drawFigure);
  drawShots(scene);
  drawCues(scene, "air");
  drawMarkers(scene, "air");
  if (!scene.isCalm) {
    drawMotes(scene, backdrop.theme, boxOfLevel(backdrop.plan.level));
  }
  eachFigure(drawNameplate);
  steering?.paint(scene, "air");
}

export class Renderer {
  private readonly ctx: Context;
  private readonly camera = new Camera();
  private backdrop: Backdrop | undefined;
  private paintedAt = 0;
  private drawnAt = 0;
  private figures: Figure[] = [];
  private shown: unknown[] = [];

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly cast: Cast,
    private readonly steering?: Steering,
  ) {
    this.ctx = contextOf(canvas);
  }

  /** `now` is the wall clock, in milliseconds. */
  draw(moment: Moment<MatchFrame>, focus: Focus, now: number): void {
    const { canvas, ctx, cast, camera, steering } = this;
    const frame = moment.before;
    const round = cast.rounds[frame.round?.index ?? 0];
    const view = { width: canvas.clientWidth, height: canvas.clientHeight };
    fitCanvas(canvas, devicePixelRatio);
    if (!round?.level || view.width === 0 || view.height === 0) {
      return;
    }
    const isCalm = prefersCalm();
    const box = withHeadroom(boxOfLevel(round.level, LEVEL_MARGIN));
    const markers = placeMarkers(moment);
    const placing = { figures: placeFigures(moment, cast), next: frameAhead(moment) };
    const { figures, next } = steering?.restage(placing, moment, this.sight(view)) ?? placing;
    this.figures = figures;
    const elapsed = isCalm && focus !== "action" ? Infinity : now - this.drawnAt;
    const zoom = zoomFor(steering ? "play" : focus, view, box);
    const usual = { ...targetOf(focus, figures, markers), zoom };
    const { framing, bounds } = steering?.frame(usual, view, box) ?? {
      framing: usual,
      bounds: box,
    };
    camera.aim(focus, framing, view, bounds, elapsed);
    this.drawnAt = now;

    const bases = frame.sides.length === 2 ? [0, 1].map((id) => cast.sideBadge(frame, id)) : [];
    const pixelsPerMetre = zoom * devicePixelRatio;
    const plan = { level: round.level, tags: round.tags, bases, pixelsPerMetre };
    const backdrop = this.backdropFor(plan, now);
    const seen = [moment.tick, focus, camera.x.toFixed(3), camera.y.toFixed(3), camera.zoom];
    const { width, height } = canvas;
    if (!steering && !this.isNews([frame, backdrop, width, height, ...seen])) {
      return;
    }
    this.paint(view, backdrop, {
      ctx,
      cast,
      tick: moment.tick,
      frame,
      next,
      figures,
      markers,
      idle: isCalm ? 0 : moment.tick / TICKS_PER_SECOND,
      isCalm,
      pixel: 1 / camera.zoom,
      followed: typeof focus === "number" ? focus : undefined,
    });
  }

  /** The seat of the living player nearest to a point of the canvas, if one is near. */
  seatAt(point: Point): number | undefined {
    const distanceTo = (figure: Figure) => distance(this.toScreen(figure), point);
    return this.figures
      .filter((figure) => figure.row.alive && distanceTo(figure) < PICK_PIXELS)
      .sort((a, b) => distanceTo(a) - distanceTo(b))[0]?.row.id;
  }

  /** Whether any of these differs from the last picture's, so that a still one costs nothing. */
  private isNews(inputs: unknown[]): boolean {
    const isSame = inputs.every((input, index) => input === this.shown[index]);
    this.shown = inputs;
    return !isSame;
  }

  private paint(view: Size, backdrop: Backdrop, scene: Scene): void {
    const { ctx, canvas } = this;
    ctx.setTransform(canvas.width / view.width, 0, 0, canvas.height / view.height, 0, 0);
    ctx.lineJoin = "round";
    ctx.lineCap = "round";
    ctx.fillStyle = backdrop.theme.surround;
    ctx.fillRect(0, 0, view.width, view.height);
    placed(ctx, this.toScreen(ORIGIN), this.camera.zoom, () =>
      drawWorld(scene, backdrop, this.steering),
    );
    placed(ctx, { x: view.width / 2, y: 0 }, 1, () => drawMarkers(scene, "screen"));
  }

  /** The part of the level that is in view. */
  private sight(view: Size): Box {
    const { x, y, zoom } = this.camera;
    const [width, height] = [view.width / (zoom || 1), view.height / (zoom || 1)];
    return { left: x - width / 2, top: y - height / 2, width, height };
  }

  private toScreen({ x, y }: Point): Point {
    const { canvas, camera } = this;
    return {
      x: canvas.clientWidth / 2 + (x - camera.x) * camera.zoom,
      y: canvas.clientHeight / 2 + (y - camera.y) * camera.zoom,
    };
  }

  private backdropFor(plan: BackdropPlan, now: number): Backdrop {
    const old = this.backdrop;
    const isSameRound =
      old?.plan.level === plan.level &&
      old.plan.tags === plan.tags &&
      old.plan.bases.length === plan.bases.length &&
      old.plan.bases.every((badge, index) => badge.index === plan.bases[index]?.index);
    const isSharp = old?.plan.pixelsPerMetre === plan.pixelsPerMetre;
    if (isSameRound && (isSharp || now - this.paintedAt < REPAINT_MS)) {
      return old;
    }
    this.paintedAt = now;
    this.backdrop = new Backdrop(plan);
    return this.backdrop;
  }
}
