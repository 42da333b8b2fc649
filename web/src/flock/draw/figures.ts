/** Those who stand on the meadow. Lengths are metres, and `tick` has a fraction. */

import { type Context, glow, outline, oval, placed, ring, sparkle } from "../../canvas/paint";
import { between, easeOut, noise, type Point, radians, TURN, toward } from "../../math";
import { fade, GOLD, WHITE } from "../../theme/colors";
import {
  type CreatureRow,
  type Flock,
  type FoodKind,
  type FoodRow,
  type PlayerRow,
  regardOf,
} from "../model";
import {
  creatureSprite,
  FOE_COLOR,
  foodSprite,
  paintEyes,
  reactionSprite,
  shape,
  stroke,
} from "./sprites";

const CREATURE_SIZE = 0.62;
const FOOD_SIZE = 0.55;
const FLIGHT_TICKS = 12;
const REACTION_TICKS = 36;
const WAVE_TICKS = 16;
const DAZE_TICKS = 12;
const SHADOW = "#00000048";

/** A creature between two frames. `heading` runs from -1, for left, to 1. */
export type Pose = CreatureRow & { heading: number };

function stamp(ctx: Context, image: HTMLCanvasElement, x: number, y: number, size: number) {
  ctx.drawImage(image, x - size, y - size, size * 2, size * 2);
}

/** From 0 to 1 over that many ticks after a moment, and otherwise undefined. */
function progress(since: number | null, tick: number, ticks: number): number | undefined {
  return since !== null && tick >= since && tick < since + ticks
    ? (tick - since) / ticks
    : undefined;
}

export function drawCreature(ctx: Context, pose: Pose, flock: Flock, tick: number): void {
  const { x, y, state, friendship, heading } = pose;
  // The army keeps in step.
  const phase = state === "marching" ? 0 : noise(pose.id, 0) * TURN;
  const hop = Math.abs(Math.sin(tick * (state === "chewing" ? 0.7 : 0.3) + phase));
  const isAttacking = state === "winding_up" || state === "striking";
  const tremble = state === "winding_up" ? Math.sin(tick * 3) * 0.07 : 0;
  oval(ctx, x, y + 0.42, 0.42 - hop * 0.08, 0.14, SHADOW);
  if (isAttacking) {
    glow(ctx, pose, 2.2, FOE_COLOR);
  }
  placed(ctx, { x: x + tremble, y: y - hop * 0.18 }, isAttacking ? 1.3 : 1, () => {
    ctx.rotate(heading * 0.18);
    ctx.scale((heading < 0 ? -1 : 1) * (1.06 - hop * 0.1), 0.94 + hop * 0.1);
    stamp(ctx, creatureSprite(friendship, regardOf(friendship, flock)), 0, 0, CREATURE_SIZE);
  });
}

export function drawReaction(ctx: Context, { x, y, reacted, pleased }: Pose, tick: number): void {
  const share = progress(reacted, tick, REACTION_TICKS);
  if (share !== undefined) {
    ctx.globalAlpha = 1 - share ** 3;
    stamp(ctx, reactionSprite(pleased), x, y - 0.7 - easeOut(share) * 0.7, 0.36);
    ctx.globalAlpha = 1;
  }
}

export function drawFood(ctx: Context, food: FoodRow, thrower: Point, tick: number): void {
  const share = progress(food.dropped, tick, FLIGHT_TICKS) ?? 1;
  const at = between(thrower, food, share);
  const height = Math.sin(share * Math.PI) * 1.6;
  glow(ctx, at, 1.5, GOLD, 0.3);
  oval(ctx, at.x, at.y + 0.42, 0.36, 0.12, SHADOW);
  stamp(
    ctx,
    foodSprite(food.kind as FoodKind, food.state === "half"),
    at.x,
    at.y - height,
    FOOD_SIZE,
  );
}

function paintPlayer(ctx: Context, { state }: PlayerRow, isDazed: boolean) {
  shape(ctx, "#5b8dff", "M-.42.1Q-.62.8-.45.85H.45Q.62.8.42.1Z");
  shape(ctx, isDazed ? WHITE : "#ffd9ae", "M-.56-.15A.56.52 0 1 0 .56-.15A.56.52 0 1 0-.56-.15Z");
  if (isDazed) {
    stroke(ctx, "M-.22-.2l.16.1l-.16.1M.4-.2l-.16.1l.16.1M0 .2h.18");
  } else if (state === "smiling" || state === "petting") {
    stroke(ctx, "M-.22-.08q.1-.18.2 0M.2-.08q.1-.18.2 0");
    shape(ctx, WHITE, "M-.16.06Q.09.48.34.06Z");
  } else {
    paintEyes(ctx, 0.09, -0.1);
    stroke(ctx, "M0 .14q.09.08.18 0");
  }
  shape(ctx, GOLD, "M-.88-.45Q0-.85.88-.45Q0-.2-.88-.45Z");
  shape(ctx, GOLD, "M-.42-.55Q-.4-1.02 0-1.02T.42-.55Q0-.42-.42-.55Z");
  stroke(ctx, "M-.35-.62Q0-.52.35-.62", "#5b8dff", 0.11);
}

export function drawPlayer(ctx: Context, player: PlayerRow, tick: number): void {
  const facing = radians(player.facing);
  const isWalking = player.state === "moving";
  const hop = isWalking ? Math.abs(Math.sin(tick * 0.45)) * 0.16 : Math.sin(tick * 0.1) * 0.03;
  const daze = progress(player.struck, tick, DAZE_TICKS);
  if (player.state === "dashing") {
    for (const behind of [0.7, 1.4, 2.1]) {
      glow(ctx, toward(player, facing, -behind), 1.3, "#7dbcff", 1 - behind / 3);
    }
  }
  oval(ctx, player.x, player.y + 0.75, 0.6, 0.2, SHADOW);
  placed(ctx, { x: player.x, y: player.y - hop }, 0.95, () => {
    ctx.scale(Math.cos(facing) < -0.01 ? -1 : 1, 1);
    paintPlayer(ctx, player, daze !== undefined);
  });
  for (let star = 0; daze !== undefined && star < 5; star++) {
    const at = toward(player, (star * TURN) / 5 + daze, 0.8 + easeOut(daze));
    sparkle(ctx, at, 0.35 * (1 - daze), GOLD);
  }
}

/** A wave that runs out as far as the player's deed reaches. */
export function drawDeed(ctx: Context, player: PlayerRow, { tuning }: Flock, tick: number): void {
  const waves: Record<string, [number, string] | undefined> = {
    dashing: [tuning.player.dash_reach, "#7dbcff"],
    smiling: [tuning.player.smile_reach, GOLD],
    petting: [tuning.player.pet_reach, "#ff8fb8"],
  };
  const wave = waves[player.state ?? ""];
  const share = progress(player.since, tick, WAVE_TICKS);
  if (wave && share !== undefined) {
    const [reach, color] = wave;
    ring(ctx, player, reach * easeOut(share), fade(color, 1 - share), 0.16);
    ctx.fillStyle = fade(color, 0.14 * (1 - share));
    ctx.fill();
  }
}

export function drawLemniscate(ctx: Context, centre: Point, size: number, color: string): void {
  const steps = 72;
  ctx.beginPath();
  for (let step = 0; step <= steps; step++) {
    const sine = Math.sin((step * TURN) / steps);
    const x = (size * Math.cos((step * TURN) / steps)) / (1 + sine * sine);
    ctx.lineTo(centre.x + x, centre.y + x * sine * 1.4);
  }
  outline(ctx, color, 0.09);
}
