/** The person at the controls: makes an input for each tick, and their own view of each picture. */

import type { Cast } from "../match/cast";
import type { Framing, Size } from "../match/draw/camera";
import type { Figure, Scene } from "../match/draw/scene";
import type { Box } from "../match/draw/shapes";
import type { Placing, Steering } from "../match/draw/steering";
import { byId, type MatchFrame } from "../match/frames";
import { angleTo, type Point, TURN } from "../math";
import { type Moment, type Playback, TICKS_PER_SECOND, ticksIn } from "../stream/moment";
import { AIM_STEPS } from "./abilities";
import type { Avatar } from "./avatar";
import type { Hands } from "./input/hands";
import { NO_INTENT } from "./input/intent";
import { anchorOf, framingOfBoth, type Target, TargetLock } from "./lock";
import { FULL_MOVE } from "./motion/body";
import { OwnShots } from "./own-shots";
import { paintAim, paintLockIcon, paintPointers, paintWound } from "./paint";

/** After a longer stall than this, the ticks that were missed are let go. */
const MAX_TICKS_AT_ONCE = 8;

const FLASH_TICKS = 3;

/** The CSS pixels at the foot of the view that the HUD covers. On a phone it has two rows. */
function hudPixels({ width }: Size): number {
  return width > 720 ? 96 : 150;
}

export class Pilot implements Playback<MatchFrame>, Steering {
  readonly lock = new TargetLock();
  /** Undefined while a menu has the keys, and the body then stands still. */
  hands: Hands | undefined;
  /** As it was last drawn. */
  self: Figure | undefined;
  private readonly shots = new OwnShots();
  private aim: number | undefined;
  private sight: Box | undefined;
  private view: Size | undefined;
  private advancedAt: number | undefined;
  private elapsedMs = 0;
  /** How far it is into the present tick, from 0 to 1. */
  private share = 0;
  private asked: { lock: number | null; since: number } = { lock: null, since: 0 };

  constructor(
    readonly avatar: Avatar,
    private readonly cast: Cast,
    readonly seat: number,
  ) {}

  advance(now: number): Moment<MatchFrame> | undefined {
    this.elapsedMs = now - (this.advancedAt ?? now);
    this.advancedAt = now;
    this.share = Math.min(this.share + ticksIn(this.elapsedMs), MAX_TICKS_AT_ONCE);
    for (; this.share >= 1; this.share--) {
      this.tick();
    }
    return this.avatar.frames.advance(now);
  }

  restage({ figures, next }: Placing, moment: Moment<MatchFrame>, sight: Box): Placing {
    const told = figures.find(({ row }) => row.id === this.seat);
    const self = told?.row.alive ? this.predicted(told, moment.before) : undefined;
    this.sight = sight;
    this.lock.follow(self, this.targetsAmong(figures, moment.before), this.elapsedMs);
    this.aim = self && (this.aimFrom(self) ?? this.aim ?? self.aim);
    this.self = self && { ...self, aim: this.aim ?? 0 };
    return {
      figures: figures.map((figure) => (figure === told ? (this.self ?? told) : figure)),
      next: { ...next, shots: this.shots.bend(next.shots, this.self, moment.tick) },
    };
  }

  frame(usual: Framing, view: Size, level: Box) {
    const { self, lock } = this;
    const clear = { width: view.width, height: Math.max(view.height - hudPixels(view), 1) };
    const framing =
      self && lock.target ? framingOfBoth(self, lock.target, clear, usual.zoom) : usual;
    const covered = hudPixels(view) / framing.zoom;
    this.view = view;
    return {
      framing: { ...framing, y: framing.y + covered / 2 },
      bounds: { ...level, height: level.height + covered },
    };
  }

  paint(scene: Scene, layer: "floor" | "air"): void {
    const { self, sight, view, avatar, lock } = this;
    if (!self || !sight || !view) {
      return;
    }
    if (layer === "floor") {
      const usedAt = Math.max(...avatar.abilities.slots.map((slot) => slot.usedAt));
      paintAim(scene, self, 1 - (avatar.made + this.share - usedAt) / FLASH_TICKS);
      return;
    }
    paintWound(scene, self, sight);
    paintPointers(scene, self, { ...sight, height: sight.height - hudPixels(view) * scene.pixel });
    if (lock.icon) {
      paintLockIcon(scene, lock.icon);
    }
  }

  private tick(): void {
    const { avatar, lock, aim = 0 } = this;
    const { move, buttons, performs, togglesLock, flick } = this.hands?.take() ?? NO_INTENT;
    if (avatar.applied >= this.asked.since && (avatar.own?.lock ?? null) !== this.asked.lock) {
      lock.release();
    }
    if (togglesLock) {
      lock.toggle(aim);
    } else if (flick) {
      lock.flick(flick);
    }
    const wanted = lock.target?.seat ?? null;
    avatar.steer({
      moveX: Math.round(move.x * FULL_MOVE),
      moveY: Math.round(move.y * FULL_MOVE),
      aim: Math.round((aim / TURN) * AIM_STEPS) & (AIM_STEPS - 1),
      buttons,
      performs,
      lock: wanted,
    });
    if (wanted !== this.asked.lock) {
      this.asked = { lock: wanted, since: avatar.made };
    }
  }

  /** The frames are a little behind, so they may still show a life or a round that is over. */
  private predicted(told: Figure, frame: MatchFrame): Figure {
    const { prediction, latest } = this.avatar;
    const shown = prediction.show(this.share, this.elapsedMs);
    if (!shown || latest?.round?.index !== frame.round?.index) {
      return { ...told, x: this.self?.x ?? told.x, y: this.self?.y ?? told.y };
    }
    const { position, stride } = shown;
    return {
      ...told,
      ...position,
      velocity: { x: stride.x * TICKS_PER_SECOND, y: stride.y * TICKS_PER_SECOND },
      row: { ...told.row, dashing: Boolean(prediction.body?.dashTicks) },
    };
  }

  private targetsAmong(figures: Figure[], { records }: MatchFrame): Target[] {
    const sideOf = (seat: number) => byId(records, seat)?.side;
    return figures
      .filter(({ row }) => row.alive && sideOf(row.id) !== sideOf(this.seat))
      .map((figure) => ({
        seat: figure.row.id,
        x: figure.x,
        y: figure.y,
        anchor: anchorOf(figure, this.cast.kitOf(figure.row.id)?.lock_anchor),
      }));
  }

  /** In radians: at the locked target, or else as the device in use has it. */
  private aimFrom(self: Point): number | undefined {
    const { sight, view, lock } = this;
    const aim = this.hands?.device.aim;
    if (lock.target) {
      return angleTo(self, lock.target);
    }
    if (!aim || !sight || !view) {
      return undefined;
    }
    if ("toward" in aim) {
      return Math.atan2(aim.toward.y, aim.toward.x);
    }
    const metres = sight.width / view.width;
    return angleTo(self, { x: sight.left + aim.at.x * metres, y: sight.top + aim.at.y * metres });
  }
}
