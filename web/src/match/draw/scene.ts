/** One picture's worth of the match: where everything is at the playback time. */

import type { Context } from "../../canvas/paint";
import { between, distance, mix, type Point, radians } from "../../math";
import { type Moment, TICKS_PER_SECOND } from "../../stream/moment";
import type { Badge } from "../badges";
import type { Cast } from "../cast";
import { byId, frameAhead, type MatchFrame, type Vitals } from "../frames";
import type { MarkerRow, PlayerRow } from "../model";

/** Figures are drawn this much larger than their bodies, to be legible in a view of the whole level. */
const FIGURE_SCALE = 1.3;

/** The metres that something carried takes up over its carrier's head. */
export const LOAD_HEIGHT = 1.05;

/** Nothing runs this many metres between two frames, so it was put there. */
const LEAP = 5;

interface Moving extends Point {
  /** Metres a second. */
  velocity: Point;
}

export interface Figure extends Moving {
  row: PlayerRow;
  /** Radians. */
  aim: number;
  radius: number;
  badge: Badge;
  vitals: Vitals | undefined;
}

export interface Marker extends Moving {
  row: MarkerRow;
}

export interface Scene {
  ctx: Context;
  cast: Cast;
  tick: number;
  frame: MatchFrame;
  /** The frame ahead, which already knows of shots and cues that start before it. */
  next: MatchFrame;
  figures: Figure[];
  markers: Marker[];
  /** Seconds, for motion that is mere ornament. It stands still when `isCalm`. */
  idle: number;
  /** The person has asked for reduced motion. */
  isCalm: boolean;
  /** The metres that one CSS pixel covers. */
  pixel: number;
  followed: number | undefined;
}

export function secondsSince(scene: Scene, tick: number | null | undefined): number {
  return (scene.tick - (tick ?? 0)) / TICKS_PER_SECOND;
}

export function figureAt(scene: Scene, seat: number | null): Figure | undefined {
  return scene.figures.find((figure) => figure.row.id === seat);
}

function glide(from: Point, to: Point, { before, after, share }: Moment<MatchFrame>): Moving {
  const end = distance(from, to) < LEAP ? to : from;
  const perSecond = TICKS_PER_SECOND / Math.max(after.tick - before.tick, 1);
  return {
    ...between(from, end, share),
    velocity: { x: (end.x - from.x) * perSecond, y: (end.y - from.y) * perSecond },
  };
}

export function placeFigures(moment: Moment<MatchFrame>, cast: Cast): Figure[] {
  const { before, share } = moment;
  const next = frameAhead(moment);
  return before.players.map((row) => {
    const ahead = byId(next.players, row.id) ?? row;
    const hasDied = byId(next.records, row.id)?.deaths !== byId(before.records, row.id)?.deaths;
    const respawns = ahead.alive && (!row.alive || hasDied);
    const to = respawns ? row : ahead;
    const turn = ((((to.aim - row.aim) % 360) + 540) % 360) - 180;
    return {
      ...glide(row, to, moment),
      row,
      aim: radians(row.aim + turn * share),
      radius: mix(row.radius, to.radius, share) * FIGURE_SCALE,
      badge: cast.playerBadge(before, row.id),
      vitals: before.vitals.get(row.id),
    };
  });
}

export function placeMarkers(moment: Moment<MatchFrame>): Marker[] {
  const next = frameAhead(moment);
  return moment.before.markers.map((row) => {
    const ahead = byId(next.markers, row.id) ?? row;
    const isSameClaim = ahead.claimant === row.claimant;
    const progress = isSameClaim ? mix(row.progress, ahead.progress, moment.share) : row.progress;
    return { ...glide(row, ahead, moment), row: { ...row, progress } };
  });
}
