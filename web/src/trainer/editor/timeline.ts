/** A simulation's events, arranged to say how things stood at any time. */

import type { TrainerSchema } from "../../api/types";
import { clamp, easeOut, mix } from "../../math";
import { blend } from "../../theme/colors";
import { along } from "../game/targets";

export type Simulation = TrainerSchema<"Simulation">;
export type Box = TrainerSchema<"RunBox">;
type Course = TrainerSchema<"RunTarget">;
type RunEvent = TrainerSchema<"RunEvent">;

const NEW_COURSE = ["spawned", "activated", "deactivated"];
/** The modelled player's own, by default. */
const REACTION_SECONDS = 0.25;
const FLICK_SECONDS = 0.2;
/** Radii from a target's centre to the aim of a miss. */
const WIDE = 1.6;

export interface Sphere {
  centre: number[];
  radius: number;
}

export interface Target extends Sphere {
  color: string;
  active: boolean;
}

/** A target where something befell it. */
export interface Mark extends Sphere {
  at: number;
  hit: boolean;
}

function centreAt({ position, velocity, since }: Course, { low, high }: Box, time: number) {
  return position.map((start, axis) =>
    along(start, velocity[axis], low[axis], high[axis], time - since),
  );
}

function targetAt(course: Course, box: Box, time: number): Target {
  const [from, to] = course.keys.slice(time < course.keys[1].at ? 0 : 1);
  const share = to.at > from.at ? clamp((time - from.at) / (to.at - from.at), 0, 1) : 1;
  return {
    centre: centreAt(course, box, time),
    radius: mix(from.radius, to.radius, share),
    color: blend(from.color, to.color, share),
    active: course.active,
  };
}

export class Timeline {
  /** Each target at its verdict. */
  readonly verdicts: Mark[];
  private readonly courses = new Map<number, Course[]>();
  private readonly boundsChanges: RunEvent[];
  /** The activations, in the order in which the player comes to them. */
  private readonly visits: { at: number; target: number; hit: boolean | null }[];

  constructor(readonly simulation: Simulation) {
    const { events = [], activations, layout } = simulation;
    this.verdicts = [];
    for (const { type, at, target } of events) {
      if (target && NEW_COURSE.includes(type)) {
        this.courses.set(target.id, [...(this.courses.get(target.id) ?? []), target]);
      } else if (target && (type === "hit" || type === "missed")) {
        this.verdicts.push({ ...targetAt(target, layout.box, at), at, hit: type === "hit" });
      }
    }
    this.boundsChanges = events.filter(({ bounds }) => bounds);
    this.visits = activations
      .map(({ at, beat, target, hit }) => ({
        at: Math.max(beat, at + REACTION_SECONDS),
        target,
        hit,
      }))
      .sort((a, b) => a.at - b.at);
  }

  private courseAt(id: number, time: number): Course {
    const courses = this.courses.get(id) as Course[];
    return courses.findLast(({ since }) => since <= time) ?? courses[0];
  }

  /** Those that can be seen, the farthest first. */
  targetsAt(time: number): Target[] {
    return this.simulation.spawns
      .filter(({ at, until }) => at <= time && time < until)
      .map(({ id }) => this.courseAt(id, time))
      .filter(({ hidden }) => !hidden)
      .map((course) => targetAt(course, this.simulation.layout.box, time))
      .sort((a, b) => a.centre[2] - b.centre[2]);
  }

  boundsAt(time: number): Box {
    const change = this.boundsChanges.findLast(({ at }) => at <= time);
    return (change?.bounds ?? this.simulation.starting_bounds).box;
  }

  private aimFor(index: number, time: number): number[] {
    const visit = this.visits[index];
    if (!visit) {
      return [0, 0, 0];
    }
    const course = this.courseAt(visit.target, time);
    const { centre, radius } = targetAt(course, this.simulation.layout.box, time);
    const [x, y, z] = centre;
    return visit.hit === false ? [x + WIDE * radius, y, z] : centre;
  }

  /** A simulation has no aim of its own. This one flicks from target to target, and follows. */
  aimAt(time: number): number[] {
    const last = this.visits.findLastIndex(({ at }) => at <= time);
    const from = this.aimFor(last, time);
    const wait = (this.visits[last + 1]?.at ?? Infinity) - time;
    const share = easeOut(1 - wait / FLICK_SECONDS);
    const to = this.aimFor(last + 1, time);
    return from.map((start, axis) => mix(start, to[axis], share));
  }
}
