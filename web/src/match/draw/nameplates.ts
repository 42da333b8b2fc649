/** What floats over a player: health and shield, level, name and the modifier bar. */

import { disc, outline, paintText, placed, polygon, ring, slab } from "../../canvas/paint";
import { clamp } from "../../math";
import { blend, fade, GOLD, hexColor, INK, WHITE } from "../../theme/colors";
import { shareLeft } from "../frames";
import type { EffectRow } from "../model";
import { SHIELD_COLOR } from "./figures";
import { type Figure, LOAD_HEIGHT, type Scene, secondsSince } from "./scene";

/* In CSS pixels, before the plate is scaled to the zoom. */
const BAR_WIDTH = 34;
const BAR_HEIGHT = 4;
const CHIP_PITCH = 13;

/** Metres for each of those pixels. In a small view plates shrink, rather than hide the play. */
const USUAL_SIZE = 1 / 22;
const LARGEST_SIZE = 1 / 14;

const MAX_CHIPS = 6;
const MAX_NAME_LETTERS = 14;
const MAX_NAMED_FIGURES = 24;
const WOUND_SECONDS = 0.6;
const LOW_HEALTH = 0.3;

function paintBars(scene: Scene, { row, badge, vitals }: Figure) {
  const { ctx } = scene;
  const start = { x: -BAR_WIDTH / 2, y: -BAR_HEIGHT };
  const widthOf = (amount: number) => BAR_WIDTH * clamp(amount / Math.max(row.max_health, 1), 0, 1);
  slab(ctx, { x: start.x - 1, y: start.y - 1 }, BAR_WIDTH + 2, BAR_HEIGHT + 2, fade(INK, 0.85));
  if (vitals?.hurtAt) {
    const lingering = clamp(1 - secondsSince(scene, vitals.hurtAt) / WOUND_SECONDS, 0, 1);
    slab(ctx, start, widthOf(row.health + vitals.wound * lingering), BAR_HEIGHT, WHITE);
  }
  const isLow = row.health < row.max_health * LOW_HEALTH;
  slab(ctx, start, widthOf(row.health), BAR_HEIGHT, blend(badge.color, WHITE, isLow ? 0.45 : 0));
  if (row.shield > 0) {
    slab(ctx, { x: start.x, y: 1 }, widthOf(row.shield), 2.5, SHIELD_COLOR);
  }
  if (row.level > 1) {
    const at = { x: start.x - 6, y: -BAR_HEIGHT / 2 };
    disc(ctx, at.x, at.y, 5.5, INK);
    outline(ctx, GOLD, 1);
    paintText(ctx, String(row.level), at, 8, GOLD);
  }
}

/** A chip's ring runs down with its time, and its arrow points down when the effect is harmful. */
function paintChip(scene: Scene, effect: EffectRow, x: number, sideColor: string) {
  const { ctx } = scene;
  const color = effect.color === null ? sideColor : hexColor(effect.color);
  const tip = effect.harmful ? 2.6 : -2.6;
  disc(ctx, x, 0, 6, fade(INK, 0.85));
  ring(ctx, { x, y: 0 }, 5, color, 1.5, shareLeft(effect, scene.tick));
  if (effect.stacks > 1) {
    paintText(ctx, String(effect.stacks), { x, y: 0 }, 8, color);
  } else {
    const base = -tip * 0.6;
    polygon(
      ctx,
      [
        { x, y: tip },
        { x: x - 2.4, y: base },
        { x: x + 2.4, y: base },
      ],
      color,
    );
  }
}

function shortName(name: string): string {
  const letters = [...name];
  return letters.length > MAX_NAME_LETTERS
    ? `${letters.slice(0, MAX_NAME_LETTERS - 1).join("")}…`
    : name;
}

export function drawNameplate(scene: Scene, figure: Figure) {
  const { ctx, pixel } = scene;
  const { row, x, y, radius, badge } = figure;
  if (!row.alive) {
    return;
  }
  const size = Math.min(clamp(USUAL_SIZE, pixel * 0.95, pixel * 1.3), LARGEST_SIZE);
  const hasRoom = scene.figures.length <= MAX_NAMED_FIGURES && pixel < LARGEST_SIZE;
  const isNamed = hasRoom || row.id === scene.followed;
  const isLaden = scene.markers.some(
    (each) => each.row.kind === "carry" && each.row.carrier === row.id,
  );
  placed(ctx, { x, y: y - radius * 1.85 - (isLaden ? LOAD_HEIGHT : 0) }, size, () => {
    paintBars(scene, figure);
    if (isNamed) {
      const name = shortName(scene.cast.playerName(row.id));
      paintText(ctx, name, { x: 0, y: -12 }, 10.5, blend(badge.color, WHITE, 0.7));
    }
  });
  const effects = scene.frame.effects.filter((each) => each.player === row.id).slice(0, MAX_CHIPS);
  placed(ctx, { x, y: y + radius * 1.25 + size * 7 }, size, () => {
    effects.forEach((effect, index) => {
      paintChip(scene, effect, (index - (effects.length - 1) / 2) * CHIP_PITCH, badge.color);
    });
  });
}
