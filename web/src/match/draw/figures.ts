/** Players. A figure is painted in units of its radius, about its centre. */

import {
  type Context,
  disc,
  fill,
  glow,
  line,
  outline,
  oval,
  placed,
  ring,
  slab,
  sparkle,
} from "../../canvas/paint";
import { clamp, easeOut, fraction, noise, ORIGIN, TURN, toward } from "../../math";
import { blend, fade, GOLD, INK, WHITE } from "../../theme/colors";
import { paintEmblem } from "./emblems";
import { type Figure, type Scene, secondsSince } from "./scene";

export const SHIELD_COLOR = "#9fe8ff";

const EDGE = 0.14;
const FLINCH_SECONDS = 0.16;
const ARRIVAL_SECONDS = 0.45;
const FALL_SECONDS = 0.7;
const RECOIL_SECONDS = 0.14;

/** Horns, an aerial, ears, a crest and a halo, so that sides differ in outline as well as colour. */
const HEADGEAR = [
  "M-.85-.4Q-1.3-.9-.95-1.45Q-.8-.95-.35-.8ZM.85-.4Q1.3-.9.95-1.45Q.8-.95.35-.8Z",
  "M-.07-.9V-1.2A.24.24 0 1 1 .07-1.2V-.9ZM-.9-.4H-1.2V.2H-.9ZM.9-.4H1.2V.2H.9Z",
  "M-.75-.45A.42.42 0 1 1-.4-.8ZM.75-.45A.42.42 0 1 0 .4-.8Z",
  "M-.55-.7-.6-1.3-.25-1.05 0-1.55.25-1.05.6-1.3.55-.7Z",
  "M-.6-.7Q-.85-1.7-.45-1.65Q-.15-1.5-.15-.9ZM.6-.7Q.85-1.7.45-1.65Q.15-1.5.15-.9Z",
].map((outlineText) => new Path2D(outlineText));

function paintGun(ctx: Context, { aim, badge }: Figure, recoil: number) {
  placed(ctx, { x: 0, y: 0.2 }, 1, () => {
    ctx.rotate(aim);
    ctx.translate(-0.3 * recoil, 0);
    slab(ctx, { x: 0.6, y: -0.22 }, 1.15, 0.44, "#c9d0de");
    outline(ctx, INK, EDGE);
    slab(ctx, { x: 1.38, y: -0.15 }, 0.28, 0.3, badge.color);
    disc(ctx, 0.9, 0, 0.27, blend(badge.color, INK, 0.25));
    outline(ctx, INK, EDGE * 0.7);
  });
}

function paintFace(ctx: Context, { aim, row }: Figure, idle: number) {
  const x = Math.cos(aim) * 0.26;
  const y = Math.sin(aim) * 0.18 - 0.2;
  slab(ctx, { x: x - 0.6, y: y - 0.32 }, 1.2, 0.64, INK);
  const isBlinking = fraction(idle / 3.7 + noise(row.id, 0)) > 0.96;
  const isSquinting = isBlinking || row.stunned || row.performing;
  for (const side of [-0.25, 0.25]) {
    oval(ctx, x * 1.35 + side, y, 0.13, isSquinting ? 0.05 : 0.19, WHITE);
  }
}

function paintBody(ctx: Context, figure: Figure, flinch: number) {
  const { badge } = figure;
  const headgear = HEADGEAR[badge.index % HEADGEAR.length];
  outline(ctx, INK, EDGE * 1.8, headgear);
  fill(ctx, blend(badge.color, WHITE, 0.6), headgear);
  const color = blend(badge.color, WHITE, flinch);
  disc(ctx, 0, 0, 1, blend(color, INK, 0.3));
  outline(ctx, INK, EDGE);
  oval(ctx, -0.04, -0.13, 0.86, 0.79, color);
  oval(ctx, -0.3, -0.68, 0.3, 0.13, fade(WHITE, 0.5));
  paintEmblem(ctx, badge, { x: Math.cos(figure.aim) * 0.15, y: 0.54 }, 0.25, fade(WHITE, 0.9));
}

function recoilOf(scene: Scene, seat: number): number {
  const ages = scene.next.shots
    .filter((shot) => shot.player === seat)
    .map((shot) => secondsSince(scene, shot.fired))
    .filter((age) => age >= 0);
  return Math.max(1 - Math.min(...ages) / RECOIL_SECONDS, 0);
}

function paintLiving(scene: Scene, figure: Figure) {
  const { ctx, idle, isCalm } = scene;
  const { row, velocity, vitals, badge } = figure;
  const pace = Math.min(Math.hypot(velocity.x, velocity.y) / 4, 1);
  const step = Math.sin(idle * 17 + row.id) * (row.performing ? 1 : pace);
  const hurtAge = vitals?.hurtAt ? secondsSince(scene, vitals.hurtAt) : Infinity;
  const flinch = isCalm ? 0 : clamp(1 - hurtAge / FLINCH_SECONDS, 0, 0.5);

  for (const side of [-1, 1]) {
    oval(ctx, side * 0.45, 0.82 + side * step * 0.16, 0.32, 0.22, blend(badge.color, INK, 0.55));
    outline(ctx, INK, EDGE * 0.8);
  }
  ctx.translate(0, -0.1 - Math.abs(step) * (row.performing ? 0.3 : 0.09));
  ctx.rotate(row.performing ? Math.sin(idle * 8.5) * 0.4 : clamp(velocity.x * 0.018, -0.3, 0.3));
  const isGunBehind = Math.sin(figure.aim) < 0.2;
  const gun = () => !row.performing && paintGun(ctx, figure, recoilOf(scene, row.id));
  if (isGunBehind) {
    gun();
  }
  paintBody(ctx, figure, flinch);
  paintFace(ctx, figure, idle);
  if (!isGunBehind) {
    gun();
  }
}

function paintStates({ ctx, idle }: Scene, { row, badge }: Figure) {
  if (row.shield > 0) {
    disc(ctx, 0, -0.1, 1.55, fade(SHIELD_COLOR, 0.1));
    outline(ctx, fade(SHIELD_COLOR, 0.8), 0.08);
    ring(ctx, { x: 0, y: -0.1 }, 1.32, fade(WHITE, 0.6), 0.1, 0.14);
  }
  if (row.invulnerable) {
    ctx.setLineDash([0.45, 0.4]);
    ctx.lineDashOffset = idle * 3;
    ring(ctx, ORIGIN, 1.5, fade(WHITE, 0.75), 0.1);
    ctx.setLineDash([]);
  }
  for (let index = 0; index < 3; index++) {
    if (row.stunned) {
      const angle = idle * 6 + (index * TURN) / 3;
      sparkle(ctx, { x: Math.cos(angle) * 1.1, y: Math.sin(angle) * 0.35 - 1.05 }, 0.45, GOLD);
    }
    if (row.performing) {
      const rise = fraction(idle * 0.8 + index / 3);
      const note = { x: (index - 1) * 1.4, y: -0.2 - rise * 1.6 };
      const color = fade(blend(badge.color, WHITE, 0.6), 1 - rise);
      oval(ctx, note.x - 0.14, note.y, 0.2, 0.15, color);
      line(ctx, note, { x: note.x + 0.08, y: note.y - 0.6 }, color, 0.1);
    }
  }
}

function drawAfterimages({ ctx }: Scene, { x, y, velocity, radius, badge }: Figure) {
  for (let ghost = 4; ghost > 0; ghost--) {
    const lag = ghost * 0.028;
    const color = fade(badge.color, 0.42 - ghost * 0.08);
    disc(ctx, x - velocity.x * lag, y - velocity.y * lag, radius * (1 - ghost * 0.1), color);
  }
}

function drawLiving(scene: Scene, figure: Figure) {
  const { ctx } = scene;
  const { row, radius, badge, vitals } = figure;
  const age = vitals?.turnedAt ? secondsSince(scene, vitals.turnedAt) : Infinity;
  const arrival = scene.isCalm ? 1 : easeOut(age / ARRIVAL_SECONDS);
  if (row.dashing) {
    drawAfterimages(scene, figure);
  }
  if (arrival < 1) {
    ring(ctx, figure, radius * (3.2 - arrival * 2), fade(badge.color, 1 - arrival), 0.14);
    glow(ctx, figure, radius * 4, badge.color, 1 - arrival);
  }
  placed(ctx, figure, radius * (0.3 + arrival * 0.7), () => {
    placed(ctx, ORIGIN, 1, () => paintLiving(scene, figure));
    paintStates(scene, figure);
  });
}

function drawFall(scene: Scene, { x, y, radius, badge, row, vitals }: Figure) {
  const { ctx } = scene;
  const share = vitals?.turnedAt ? secondsSince(scene, vitals.turnedAt) / FALL_SECONDS : 1;
  if (share >= 1 || scene.isCalm) {
    return;
  }
  const spread = easeOut(share);
  placed(ctx, { x, y }, radius, () => {
    glow(ctx, ORIGIN, 5, badge.color, 1 - share);
    glow(ctx, ORIGIN, 2.5, WHITE, 1 - share * 3);
    ring(ctx, ORIGIN, 1 + spread * 2.6, fade(badge.color, 1 - share), 0.35 * (1 - share));
    for (let index = 0; index < 12; index++) {
      const distance = spread * (1.4 + noise(row.id, index) * 2.8);
      const shard = toward(ORIGIN, index * 2.4 + row.id, distance);
      disc(ctx, shard.x, shard.y, 0.34 * (1 - share), index % 3 === 0 ? WHITE : badge.color);
    }
  });
}

/** What lies on the floor: a living player's shadow and light, or a dead one's remains. */
export function drawFooting(scene: Scene, figure: Figure) {
  const { ctx } = scene;
  const { row, badge, vitals } = figure;
  placed(ctx, figure, figure.radius, () => {
    if (row.id === scene.followed) {
      ring(ctx, ORIGIN, 1.9, fade(WHITE, 0.55), 0.07);
    }
    if (row.alive) {
      glow(ctx, { x: 0, y: 0.4 }, 2.7, badge.color, 0.36);
      oval(ctx, 0.12, 0.85, 1.05, 0.48, fade(INK, 0.45));
      return;
    }
    const color = fade(badge.color, 0.6);
    disc(ctx, 0, 0, 0.85, fade(INK, 0.45));
    line(ctx, { x: -0.3, y: -0.3 }, { x: 0.3, y: 0.3 }, color, 0.18);
    line(ctx, { x: 0.3, y: -0.3 }, { x: -0.3, y: 0.3 }, color, 0.18);
    if (row.respawn_at !== null && vitals?.turnedAt) {
      const waited = (scene.tick - vitals.turnedAt) / Math.max(row.respawn_at - vitals.turnedAt, 1);
      ring(ctx, ORIGIN, 0.85, color, 0.1, clamp(waited, 0, 1));
    }
  });
}

export function drawFigure(scene: Scene, figure: Figure) {
  (figure.row.alive ? drawLiving : drawFall)(scene, figure);
}
