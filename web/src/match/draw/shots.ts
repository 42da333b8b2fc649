/** Projectiles, by look. A frame says only where each was fired; the rest follows from the time. */

import { disc, glow, line, outline, oval, polygon, ring, sparkle } from "../../canvas/paint";
import { type Point, radians, TURN, toward } from "../../math";
import { blend, fade, hexColor, INK, WHITE } from "../../theme/colors";
import type { ShotRow } from "../model";
import { type Scene, secondsSince } from "./scene";

const LOB_HEIGHT_PER_METRE = 0.24;

interface Flight {
  shot: ShotRow;
  color: string;
  /** Metres so far. */
  flown: number;
  /** Where it is drawn after flying that far. */
  pointAt(distance: number): Point;
}

type ShotPainter = (scene: Scene, flight: Flight) => void;

function streak({ ctx }: Scene, { shot, flown, pointAt, color }: Flight, length: number) {
  const head = pointAt(flown);
  const across = radians(shot.angle) + TURN / 4;
  const width = Math.max(shot.radius, 0.11);
  const sides = [toward(head, across, width), toward(head, across, -width)];
  polygon(ctx, [...sides, pointAt(flown - length)], fade(color, 0.35));
  polygon(ctx, [...sides, pointAt(flown - length / 2)], fade(color, 0.7));
}

function puffs({ ctx }: Scene, { flown, pointAt }: Flight, radius: number, color: string) {
  for (let index = 7; index > 0; index--) {
    const { x, y } = pointAt(flown - index * 0.28);
    disc(ctx, x, y, radius * (1 - index / 9), fade(color, 0.45 - index * 0.05));
  }
}

const bolt: ShotPainter = (scene, flight) => {
  const { ctx } = scene;
  const { shot, flown, pointAt, color } = flight;
  const width = Math.max(shot.radius, 0.11);
  streak(scene, flight, 3);
  glow(ctx, pointAt(flown), 1, color, 0.8);
  line(ctx, pointAt(flown - 0.5), pointAt(flown), color, width * 2);
  line(ctx, pointAt(flown - 0.45), pointAt(flown), WHITE, width);
};

const pellet: ShotPainter = (scene, flight) => {
  const head = flight.pointAt(flight.flown);
  streak(scene, flight, 1.3);
  glow(scene.ctx, head, 0.55, flight.color, 0.7);
  disc(
    scene.ctx,
    head.x,
    head.y,
    Math.max(flight.shot.radius, 0.1),
    blend(flight.color, WHITE, 0.7),
  );
};

const orb: ShotPainter = (scene, flight) => {
  const { ctx } = scene;
  const head = flight.pointAt(flight.flown);
  const radius = Math.max(flight.shot.radius, 0.2);
  puffs(scene, flight, radius, flight.color);
  glow(ctx, head, radius * 5, flight.color);
  disc(ctx, head.x, head.y, radius, flight.color);
  disc(ctx, head.x, head.y, radius * 0.6, WHITE);
};

const grenade: ShotPainter = (scene, flight) => {
  const { ctx } = scene;
  const head = flight.pointAt(flight.flown);
  const radius = Math.max(flight.shot.radius, 0.27);
  puffs(scene, flight, radius * 0.8, "#d8dbe4");
  glow(ctx, head, radius * 4, flight.color, 0.7);
  disc(ctx, head.x, head.y, radius, "#262a36");
  outline(ctx, flight.color, 0.09);
  sparkle(ctx, toward(head, scene.idle * 12, radius), radius, "#ffe9a8");
};

const LOOKS = new Map(Object.entries({ bolt, pellet, orb, grenade }));

function drawShot(scene: Scene, shot: ShotRow) {
  const { ctx } = scene;
  const flown = shot.speed * secondsSince(scene, shot.fired);
  if (flown < 0 || flown >= shot.range) {
    return;
  }
  const color =
    shot.color === null
      ? scene.cast.playerBadge(scene.frame, shot.player).color
      : hexColor(shot.color);
  const groundAt = (distance: number) => toward(shot, radians(shot.angle), Math.max(distance, 0));
  const pointAt = (distance: number) => {
    const { x, y } = groundAt(distance);
    const share = Math.max(distance, 0) / shot.range;
    const height = shot.lobbed ? 4 * share * (1 - share) * shot.range * LOB_HEIGHT_PER_METRE : 0;
    return { x, y: y - height };
  };
  if (shot.lobbed) {
    const { x, y } = groundAt(flown);
    oval(ctx, x, y, 0.3, 0.16, fade(INK, 0.5));
    ring(ctx, groundAt(shot.range), 1.1 - (0.6 * flown) / shot.range, fade(color, 0.55), 0.06);
  }
  (LOOKS.get(shot.look ?? "") ?? bolt)(scene, { shot, color, flown, pointAt });
}

export function drawShots(scene: Scene) {
  for (const shot of scene.next.shots) {
    drawShot(scene, shot);
  }
}
