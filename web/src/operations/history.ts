/** The last two minutes of a service, as the page has seen them. */

import { type Activity, activityBetween, follows, type Reading, total } from "./metrics";

export const SHOWN_SECONDS = 120;
export const RECENT_SECONDS = 10;

export interface Moment {
  time: number;
  rooms: number;
  connections: number;
  /** Since the moment before. There is none at the start, or after a restart or a silence. */
  activity?: Activity;
}

export interface History {
  moments: Moment[];
  /** An unbroken run of the recent ones. The last is the newest. */
  readings: Reading[];
}

export function extend({ moments, readings }: History, reading: Reading): History {
  const { time } = reading;
  const kept = readings.filter((old) => time - old.time <= RECENT_SECONDS);
  const last = kept.at(-1);
  const carriesOn = last && follows(reading, last);
  const moment = {
    time,
    rooms: total(reading, "fracas_rooms"),
    connections: total(reading, "fracas_connections"),
    activity: carriesOn ? activityBetween(last, reading) : undefined,
  };
  return {
    moments: [...moments.filter((old) => time - old.time <= SHOWN_SECONDS), moment],
    readings: carriesOn ? [...kept, reading] : [reading],
  };
}

/** Over the recent seconds. It takes two readings. */
export function recentActivity({ readings }: History): Activity | undefined {
  return readings.length > 1
    ? activityBetween(readings[0], readings[readings.length - 1])
    : undefined;
}
