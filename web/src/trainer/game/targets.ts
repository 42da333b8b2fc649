/** Where the targets are at any time, worked out from their courses as the server does it. */

import { mix } from "../../math";
import { mixColors } from "../../theme/colors";
import { type Aim, type Course, type Layout, RADIANS_A_DEGREE } from "./model";

export interface Target {
  course: Course;
  centre: number[];
  radius: number;
  /** 0xRRGGBB. */
  color: number;
}

/** Where something is on one axis, after bouncing to and fro between `low` and `high`. */
export function along(
  start: number,
  speed: number,
  low: number,
  high: number,
  elapsed: number,
): number {
  if (speed === 0) {
    return start;
  }
  const spans = (start - low + speed * elapsed) / (high - low);
  return low + (1 - Math.abs(spans - 2 * Math.floor(spans / 2) - 1)) * (high - low);
}

function lookAt(course: Course, time: number): { radius: number; color: number } {
  const peak = { at: course.peak_at, radius: course.peak_radius, color: course.peak_color };
  const start = { at: course.since, radius: course.start_radius, color: course.start_color };
  const end = { at: course.end_at, radius: course.end_radius, color: course.end_color };
  const [from, to] = time < peak.at ? [start, peak] : [peak, end];
  const share = time >= to.at ? 1 : (time - from.at) / (to.at - from.at);
  return {
    radius: mix(from.radius, to.radius, share),
    color: mixColors(from.color, to.color, share),
  };
}

function targetAt(course: Course, { box }: Layout, time: number): Target {
  const speeds = [course.vx, course.vy, course.vz];
  const centre = [course.x, course.y, course.z].map((start, axis) =>
    along(start, speeds[axis], box.low[axis], box.high[axis], time - course.since),
  );
  return { course, centre, ...lookAt(course, time) };
}

/** The nearest active target on the line of sight. */
export function targetUnder(aim: Aim, targets: Target[], { eye }: Layout): Target | undefined {
  const yaw = aim.yaw * RADIANS_A_DEGREE;
  const pitch = aim.pitch * RADIANS_A_DEGREE;
  const sight = [
    Math.sin(yaw) * Math.cos(pitch),
    Math.sin(pitch),
    -Math.cos(yaw) * Math.cos(pitch),
  ];
  let nearest: Target | undefined;
  let least = Infinity;
  for (const target of targets.filter(({ course }) => course.active)) {
    const [x, y, z] = target.centre.map((value, axis) => value - eye[axis]);
    const ahead = x * sight[0] + y * sight[1] + z * sight[2];
    const inside = target.radius ** 2 - (x * x + y * y + z * z - ahead * ahead);
    if (ahead > 0 && inside >= 0 && ahead - Math.sqrt(inside) < least) {
      least = ahead - Math.sqrt(inside);
      nearest = target;
    }
  }
  return nearest;
}

interface History {
  /** The course that is drawn, and those that have arrived but not yet begun. */
  courses: Course[];
  goneAt: number;
}

/** Frames run ahead of the picture, so a target keeps its old course until the new one is due. */
export class TargetBook {
  private readonly histories = new Map<number, History>();

  constructor(private readonly layout: Layout) {}

  /** `leftAt` gives the time at which a target that is not among the rows went. */
  take(rows: Course[], leftAt: (id: number) => number): void {
    const present = new Set(rows.map(({ id }) => id));
    for (const [id, history] of this.histories) {
      if (!present.has(id)) {
        history.goneAt = Math.min(history.goneAt, leftAt(id));
      }
    }
    for (const row of rows) {
      const earlier = this.histories.get(row.id)?.courses.filter(({ since }) => since < row.since);
      this.histories.set(row.id, { courses: [...(earlier ?? []), row], goneAt: Infinity });
    }
  }

  /** Nothing from before this time will be asked for again. */
  forget(time: number): void {
    for (const [id, { courses, goneAt }] of this.histories) {
      courses.splice(
        0,
        courses.findLastIndex(({ since }) => since <= time),
      );
      if (goneAt <= time) {
        this.histories.delete(id);
      }
    }
  }

  visibleAt(time: number): Target[] {
    return [...this.histories.values()].flatMap(({ courses, goneAt }) => {
      const course = courses.findLast(({ since }) => since <= time);
      return course && !course.hidden && time < goneAt ? [targetAt(course, this.layout, time)] : [];
    });
  }
}
