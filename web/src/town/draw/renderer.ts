/** Paints a town: the land, then objects and residents from back to front, then the light. */

import {
  type Context,
  createContext,
  glow,
  line,
  outline,
  paintText,
  placed,
} from "../../canvas/paint";
import { boundsOf, Camera, type Clock, flood, Glide, nearest } from "../../desk/canvas";
import { clamp, distance, type Point, pointOf, TURN } from "../../math";
import { ACCENT, blend, WHITE } from "../../theme/colors";
import { nameOf, type Resident, type Town } from "../model";
import { paintResident, snore } from "./folk";
import { paintLand, type Site } from "./land";
import { lookOf } from "./things";

const MARGIN = 6.5;
const PICK_PIXELS = 24;
const MOST_CAPTIONS = 60;
/** A little longer than the gap between keyframes, so that a late one makes no stutter. */
const GLIDE_SECONDS = 0.3;

/** The colour of the light, by the hour. */
const SKY: [hour: number, color: string][] = [
  [0, "#505ea8"],
  [4.5, "#505ea8"],
  [6, "#e0aca8"],
  [8, WHITE],
  [17.5, WHITE],
  [19.3, "#f5b088"],
  [21, "#616bb3"],
  [24, "#505ea8"],
];

function skyAt(hour: number): string {
  const next = SKY.findIndex(([from]) => from > hour % 24);
  const [[from, before], [to, after]] = [SKY[next - 1], SKY[next]];
  return blend(before, after, ((hour % 24) - from) / (to - from));
}

/** From 0 by day to 1 at night. */
function darknessAt(hour: number): number {
  return clamp(Math.max((6.5 - hour) / 1.5, (hour - 18.8) / 2), 0, 1);
}

interface Figure {
  resident: Resident;
  glide: Glide;
  at: Point;
  facing: number;
  isHidden: boolean;
}

/** The service spaces an object's slots in a ring, and the picture of it has places of its own. */
function spotOf(town: Town, { object, slot, position, destination }: Resident): Point {
  const at = pointOf(position);
  if (object === null) {
    return at;
  }
  const used = town.objects[object];
  const [centre, end] = [pointOf(used.position), pointOf(destination)];
  const aside = lookOf(used).spot(((slot ?? 0) + 0.5) / (used.slots ?? 1));
  const share = clamp(1 - distance(at, end) / 8, 0, 1);
  return {
    x: at.x + (centre.x + aside.x - end.x) * share,
    y: at.y + (centre.y + aside.y - end.y) * share,
  };
}

export class Renderer {
  private readonly camera = new Camera();
  private figures = new Map<number, Figure>();
  private land?: { key: string; picture: HTMLCanvasElement };

  residentAt(event: MouseEvent): number | undefined {
    const chests = [...this.figures].map(([id, { at }]): [number, Point] => [
      id,
      { x: at.x, y: at.y - 1 },
    ]);
    return nearest(chests, this.camera.toWorld(event), PICK_PIXELS / this.camera.scale);
  }

  draw(ctx: Context, town: Town, picked: number | undefined, { now, sway }: Clock): void {
    const sites = Object.entries(town.objects).map(([name, object]) => ({
      name,
      at: pointOf(object.position),
      look: lookOf(object),
    }));
    const places = sites.map(({ at }) => at);
    this.camera.frame(ctx, boundsOf(places, MARGIN));
    this.figures = new Map(town.residents.map((each) => [each.id, this.move(town, each, now)]));
    this.paintLand(ctx, sites);
    this.paintUpright(ctx, town, sites, sway);
    this.paintLight(ctx, town.hour, sites, sway);
    for (const { name, at, look } of sites.length <= MOST_CAPTIONS ? sites : []) {
      paintText(ctx, name, { x: at.x, y: at.y + look.caption }, 10 / this.camera.scale, "#f3f0e0");
    }
    const figure = picked === undefined ? undefined : this.figures.get(picked);
    if (figure) {
      this.paintPicked(ctx, figure);
    }
  }

  private move(town: Town, resident: Resident, now: number): Figure {
    const { id, state, object, position, destination } = resident;
    const spot = spotOf(town, resident);
    const glide = this.figures.get(id)?.glide ?? new Glide(spot, GLIDE_SECONDS);
    const at = glide.follow(spot, now);
    const used = object === null ? undefined : town.objects[object];
    const toFace = used ? used.position[0] - spot.x : destination[0] - position[0];
    const isIndoors = state === "doing" && used && lookOf(used).isIndoors;
    return { resident, glide, at, facing: toFace < 0 ? -1 : 1, isHidden: Boolean(isIndoors) };
  }

  /** Objects are only ever added, so their count tells when the picture is stale. */
  private paintLand(ctx: Context, sites: Site[]): void {
    const { width, height } = ctx.canvas;
    const key = `${width} ${height} ${sites.length}`;
    if (this.land?.key !== key) {
      const land = createContext(width, height);
      land.setTransform(ctx.getTransform());
      land.lineCap = "round";
      paintLand(land, this.camera.seen, sites);
      this.land = { key, picture: land.canvas };
    }
    ctx.save();
    ctx.resetTransform();
    ctx.drawImage(this.land.picture, 0, 0);
    ctx.restore();
  }

  private paintUpright(ctx: Context, town: Town, sites: Site[], sway: number): void {
    const busy = town.residents.filter(({ state }) => state === "doing");
    const used = new Set(busy.map(({ object }) => object));
    const isDark = darknessAt(town.hour) > 0.2;
    const layers = sites.map(({ name, at, look }, index) => ({
      at,
      paint: () => look.body?.(ctx, { index, sway, isDark, isUsed: used.has(name) }),
    }));
    for (const { resident, at, facing, isHidden } of this.figures.values()) {
      if (!isHidden) {
        layers.push({ at, paint: () => paintResident(ctx, resident, facing, sway) });
      } else if (resident.animation === "sleep") {
        const roof = { x: (resident.slot ?? 0) - 2.2, y: -3 };
        const paint = () => placed(ctx, roof, 1, () => snore(ctx, sway + resident.id));
        layers.push({ at: { x: at.x, y: at.y + 0.1 }, paint });
      }
    }
    for (const { at, paint } of layers.sort((a, b) => a.at.y - b.at.y)) {
      placed(ctx, at, 1, paint);
    }
  }

  private paintLight(ctx: Context, hour: number, sites: Site[], sway: number): void {
    const sky = skyAt(hour);
    if (sky === WHITE) {
      return;
    }
    ctx.globalCompositeOperation = "multiply";
    flood(ctx, this.camera.seen, sky);
    ctx.globalCompositeOperation = "source-over";
    for (const { at, look } of sites) {
      for (const { x, y, radius, color } of look.lights ?? []) {
        const strength = (radius < 4 ? 0.85 : 0.45) + Math.sin(sway * 6 + at.x) * 0.03;
        glow(ctx, { x: at.x + x, y: at.y + y }, radius, color, strength * darknessAt(hour));
      }
    }
  }

  private paintPicked(ctx: Context, { resident, at }: Figure): void {
    if (resident.state === "walking") {
      ctx.setLineDash([0.1, 0.6]);
      line(ctx, at, pointOf(resident.destination), ACCENT, 0.2);
      ctx.setLineDash([]);
    }
    placed(ctx, at, 1, () => {
      ctx.beginPath();
      ctx.ellipse(0, 0, 1.1, 0.55, 0, 0, TURN);
      outline(ctx, ACCENT, 0.16);
      paintText(ctx, nameOf(resident), { x: 0, y: -3.6 }, 14 / this.camera.scale, ACCENT);
    });
  }
}
