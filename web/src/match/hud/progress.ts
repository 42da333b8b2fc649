/** How the sides are getting on, in figures and words. Like drawing, it goes by the markers. */

import { formatCount, formatPoints, humanize } from "../../format";
import { byId, type MatchFrame } from "../frames";
import type { MarkerRow, RoundRow, SideRow } from "../model";
import type { Shown } from "./parts";

interface Progress {
  /** From 0 to 1. */
  share: number;
  note?: string;
}

export function wholeScore(side: SideRow): number {
  return Math.trunc(side.score);
}

/** Two sides keep their places, and more are listed best first. */
export function sidesInOrder(sides: readonly SideRow[]): readonly SideRow[] {
  return sides.length > 2 ? [...sides].sort((a, b) => a.rank - b.rank) : sides;
}

/** What the round's score counts, such as "kills". Empty when it has no better name than "score". */
export function countedIn({ score_name: name }: RoundRow): string {
  return name === "score" ? "" : humanize(name ?? "").toLowerCase();
}

/** The side's second score, in words. Undefined when it has nothing to say. */
export function describeDetail({ round }: MatchFrame, { detail }: SideRow): string | undefined {
  const name = round?.detail_name;
  if (name === "lives") {
    return formatCount(detail, "life", "lives");
  }
  if (!name || name === "prevails" || detail === 0) {
    return undefined;
  }
  const value = formatPoints(detail);
  return name === "seconds" ? `at ${value} s` : `${humanize(name)} ${value}`;
}

function inHunt(frame: MatchFrame, side: SideRow, hunt: MarkerRow): Progress | undefined {
  const quarry = byId(frame.players, hunt.carrier);
  if (!quarry) {
    return undefined;
  }
  const left = quarry.health / quarry.max_health;
  return side.id === hunt.owner
    ? { share: left, note: `${Math.ceil(left * 100)}% health` }
    : { share: 1 - left, note: `${100 - Math.ceil(left * 100)}% dealt` };
}

function onCourse({ cast, frame }: Shown, { score }: SideRow): Progress {
  const { laps } = cast.rounds[frame.round?.index ?? 0];
  const lapsRun = score / frame.markers.length;
  const note = lapsRun < laps ? `Lap ${Math.floor(lapsRun) + 1} of ${laps}` : "Finished";
  return { share: lapsRun / laps, note };
}

export function progressOf({ cast, frame }: Shown, side: SideRow): Progress {
  const marker = frame.markers.at(0);
  if (marker?.look === "checkpoint") {
    return onCourse({ cast, frame }, side);
  }
  const full = frame.round?.target || Math.max(...frame.sides.map((each) => each.score));
  const note = frame.round?.detail_name === "lives" ? describeDetail(frame, side) : undefined;
  const hunted = marker?.kind === "hunt" ? inHunt(frame, side, marker) : undefined;
  return hunted ?? { share: side.score / full, note };
}
