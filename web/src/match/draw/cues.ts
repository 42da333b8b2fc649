/** Cues, by the look that their kit gives them. Each is painted about its place, in metres. */

import { type Context, disc, glow, line, paintText, placed, ring } from "../../canvas/paint";
import { easeOut, fraction, noise, ORIGIN, TURN, toward } from "../../math";
import { blend, fade, WHITE } from "../../theme/colors";
import type { CueStyle } from "../cue-styles";
import type { CueRow } from "../model";
import { type Figure, figureAt, type Scene, secondsSince } from "./scene";

/** How often a cue that lasts plays again. */
const SHORTEST_LOOP_SECONDS = 0.6;

interface Play {
  style: CueStyle;
  color: string;
  size: number;
  /** Through one playing, from 0 to 1. */
  share: number;
  /** Full for a cue that lasts, and fading for a burst. */
  presence: number;
  idle: number;
  seed: number;
  figure: Figure | undefined;
}

type CuePainter = (ctx: Context, play: Play) => void;

const sparks: CuePainter = (ctx, { color, size, share, seed }) => {
  glow(ctx, ORIGIN, size * 1.2, color, 0.5 * (1 - share));
  for (let index = 0; index < 8; index++) {
    const angle = noise(seed, index) * TURN;
    const reach = size * (0.6 + noise(seed, index + 8) * 0.8);
    const head = toward(ORIGIN, angle, reach * easeOut(share));
    const tail = toward(ORIGIN, angle, reach * share);
    line(ctx, tail, head, fade(blend(color, WHITE, 0.4), 1.4 - share * 1.4), 0.08);
  }
};

const shockwave: CuePainter = (ctx, { color, size, share }) => {
  const radius = size * (0.25 + 0.75 * easeOut(share));
  disc(ctx, 0, 0, radius, fade(color, 0.14 * (1 - share)));
  ring(ctx, ORIGIN, radius, fade(color, 1 - share), 0.05 + 0.2 * (1 - share));
};

const burst: CuePainter = (ctx, play) => {
  const { color, size, share, seed } = play;
  const spread = easeOut(share);
  for (let index = 0; index < 9; index++) {
    const puff = toward(
      ORIGIN,
      index * 2.4 + seed,
      size * spread * (0.3 + noise(seed, index) * 0.4),
    );
    disc(ctx, puff.x, puff.y, size * 0.36 * (1 - share), fade(color, 0.55 * (1 - share)));
  }
  glow(ctx, ORIGIN, size * 1.8, color, 1 - share);
  glow(ctx, ORIGIN, size, WHITE, 0.7 - share * 2);
  shockwave(ctx, play);
  sparks(ctx, play);
};

const aura: CuePainter = (ctx, { color, size, presence, idle, seed }) => {
  glow(ctx, ORIGIN, size * 1.8, color, (0.4 + 0.08 * Math.sin(idle * 7)) * presence);
  for (let index = 0; index < 7; index++) {
    const rise = fraction(idle * 1.3 + index / 7);
    const x = (noise(seed, index) - 0.5) * size * 1.7;
    const mote = fade(blend(color, WHITE, 0.3), presence * (1 - rise));
    disc(ctx, x, size * (0.5 - rise * 1.5), 0.13 * (1 - rise / 2), mote);
  }
};

const trail: CuePainter = (ctx, { color, size, presence, figure, idle }) => {
  const { x, y } = figure?.velocity ?? ORIGIN;
  const back = Math.atan2(-y, -x);
  const length = Math.min(Math.hypot(x, y) * 0.2, 3);
  for (const lane of [-1, 0, 1]) {
    const beside = toward(ORIGIN, back + TURN / 4, lane * size * 0.4);
    const start = toward(beside, back, 0.7);
    const reach = length * (0.75 + 0.25 * Math.sin(idle * 20 + lane * 2));
    line(ctx, start, toward(start, back, reach), fade(color, presence * length * 0.35), 0.09);
  }
};

/** On a player it is a muzzle flash, so it sits along the aim. */
const flash: CuePainter = (ctx, { color, size, share, figure }) => {
  const at = figure ? toward({ x: 0, y: 0.08 }, figure.aim, figure.radius * 1.8) : ORIGIN;
  glow(ctx, at, size * 2, color, 1 - share);
  glow(ctx, at, size * 0.9, WHITE, 1 - share);
};

const slash: CuePainter = (ctx, { color, size, share, figure }) => {
  const sweep = -1.1 + 2.2 * easeOut(share * 1.4);
  ctx.rotate(figure?.aim ?? 0);
  for (const [depth, shade] of [
    [0.5, color],
    [0.15, WHITE],
  ] as const) {
    ctx.beginPath();
    ctx.arc(0, 0, size, -1.1, sweep);
    ctx.arc(-size * depth * 0.6, 0, size * (1 + depth * 0.1), sweep * 0.85, -0.95, true);
    ctx.fillStyle = fade(shade, 0.9 * (1 - share * share));
    ctx.fill();
  }
};

const text: CuePainter = (ctx, { style, color, size, share, figure }) => {
  const y = -(figure ? figure.radius * 1.85 + 1 : 0) - easeOut(share) * 0.9;
  ctx.globalAlpha = Math.min((1 - share) * 3, 1);
  paintText(ctx, style.text, { x: 0, y }, Math.max(size * 0.6, 0.55), color);
};

const LOOKS = new Map(
  Object.entries({ burst, ring: shockwave, sparks, aura, trail, flash, slash, text }),
);

/** These go under the players, whose colours they would otherwise wash out. */
const FLOOR_LOOKS = ["aura", "trail", "ring"];

function drawCue(scene: Scene, cue: CueRow, lasts: boolean) {
  const style = scene.cast.cueStyle(cue);
  const age = secondsSince(scene, cue.started);
  const figure = cue.placed ? undefined : figureAt(scene, cue.player);
  const at = cue.placed ? cue : figure;
  const paint = style.look === "none" ? undefined : (LOOKS.get(style.look) ?? burst);
  if (!at || !paint || age < 0 || (!lasts && age >= style.seconds)) {
    return;
  }
  const share = lasts
    ? fraction(age / Math.max(style.seconds, SHORTEST_LOOP_SECONDS))
    : age / style.seconds;
  const play: Play = {
    style,
    color: style.color ?? scene.cast.playerBadge(scene.frame, cue.player).color,
    size: style.size,
    share: scene.isCalm ? 0.5 : share,
    presence: lasts ? 1 : 1 - share,
    idle: scene.idle,
    seed: (cue.started ?? 0) * 64 + (cue.player ?? 0),
    figure,
  };
  placed(scene.ctx, at, 1, () => paint(scene.ctx, play));
}

export function drawCues(scene: Scene, layer: "floor" | "air") {
  const isInLayer = (cue: CueRow) =>
    FLOOR_LOOKS.includes(scene.cast.cueStyle(cue).look) === (layer === "floor");
  for (const cue of scene.frame.cues.filter(isInLayer)) {
    drawCue(scene, cue, true);
  }
  for (const cue of scene.next.bursts.filter(isInLayer)) {
    drawCue(scene, cue, false);
  }
}
