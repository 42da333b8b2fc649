/**
 * A frame of a match: the stream's tables, and what the page remembers of the frames before. That
 * memory is part of the frame, so a seek finds the feed and the effects just as playing would.
 */

import { clamp } from "../math";
import type { Snapshot } from "../stream/decoder";
import { type FrameBuilder, type Moment, TICKS_PER_SECOND } from "../stream/moment";
import type { Cast } from "./cast";
import type * as model from "./model";

const MAX_FEED_ITEMS = 40;
const MAX_BURSTS = 256;

export interface Lineup {
  sides: readonly model.SideRow[];
  records: readonly model.RecordRow[];
}

export interface FeedItem {
  /** Counts up through the match. */
  key: number;
  tick: number;
  event: model.EventRow;
  /** As they were then, since a later round may deal other sides. */
  lineup: Lineup;
  markerLabel: string | undefined;
}

/** The latest turns in a player's fortunes. */
export interface Vitals {
  hurtAt?: number;
  /** The health that was lost then. */
  wound: number;
  /** When they last died or returned. */
  turnedAt?: number;
}

export interface MatchFrame extends Lineup {
  tick: number;
  round: model.RoundRow | undefined;
  teams: readonly model.TeamRow[];
  markers: readonly model.MarkerRow[];
  players: readonly model.PlayerRow[];
  shots: readonly model.ShotRow[];
  pickups: readonly model.PickupRow[];
  effects: readonly model.EffectRow[];
  cues: readonly model.CueRow[];
  /** Also those of earlier frames that are still playing. */
  bursts: readonly model.CueRow[];
  /** Newest first. */
  feed: readonly FeedItem[];
  /** Undefined when the phase began before the first frame that was seen. */
  phaseBegan: number | undefined;
  vitals: ReadonlyMap<number, Vitals>;
  pickupsTakenAt: ReadonlyMap<number, number>;
}

/** Most tables number their rows from 0, which is tried first. */
export function byId<Row extends { id: number }>(
  rows: readonly Row[],
  id: number | null,
): Row | undefined {
  const guess = rows[id ?? -1];
  return guess?.id === id ? guess : rows.find((row) => row.id === id);
}

/** How much of an effect's time is left, from 1 down to 0. */
export function shareLeft({ started, ends }: model.EffectRow, tick: number): number {
  return ends === null ? 1 : clamp((ends - tick) / Math.max(ends - (started ?? 0), 1), 0, 1);
}

function tableOf<Row>(snapshot: Snapshot, name: string): readonly Row[] {
  return (snapshot.tables[name] ?? []) as readonly Row[];
}

function followVitals(players: readonly model.PlayerRow[], tick: number, last: MatchFrame) {
  let vitals: Map<number, Vitals> | undefined;
  for (const player of players) {
    const old = byId(last.players, player.id) ?? player;
    const wound = old.health - player.health;
    if (old.alive !== player.alive || wound > 0) {
      const hurt = old.alive === player.alive && { ...last.vitals.get(player.id), wound };
      vitals ??= new Map(last.vitals);
      vitals.set(player.id, hurt ? { ...hurt, hurtAt: tick } : { wound: 0, turnedAt: tick });
    }
  }
  return vitals ?? last.vitals;
}

function followPickups(pickups: readonly model.PickupRow[], tick: number, last?: MatchFrame) {
  if (pickups === last?.pickups) {
    return last.pickupsTakenAt;
  }
  const taken = pickups.filter((pickup) => pickup.ready_at !== null);
  return new Map(taken.map(({ id }) => [id, last?.pickupsTakenAt.get(id) ?? tick]));
}

/** One frame of a reported match can end a round and open the next, whose sides and markers differ. */
function followFeed(snapshot: Snapshot, lineup: Lineup, previous?: MatchFrame) {
  const feed = previous?.feed ?? [];
  const markers = tableOf<model.MarkerRow>(snapshot, "markers");
  const events = tableOf<model.EventRow>(snapshot, "events").filter((event) => event.text);
  const isNewRound =
    tableOf<model.RoundRow>(snapshot, "round").at(0)?.index !== previous?.round?.index;
  const ending =
    previous?.round?.phase === "play"
      ? events.findIndex((event) => event.name === "round_end")
      : -1;
  const items = events.map((event, index) => {
    const ended = index <= ending ? previous : undefined;
    return {
      key: (feed[0]?.key ?? 0) + index + 1,
      tick: snapshot.tick,
      event,
      lineup: ended && isNewRound ? { sides: ended.sides, records: ended.records } : lineup,
      markerLabel: byId(ended?.markers ?? markers, event.marker)?.label ?? undefined,
    };
  });
  return items.length > 0 ? [...items.reverse(), ...feed].slice(0, MAX_FEED_ITEMS) : feed;
}

/** A frame's bursts are drawn from the time of the frame before it, so they last until then. */
function followBursts(snapshot: Snapshot, cast: Cast, last?: MatchFrame) {
  const playing = last?.bursts.filter(
    (cue) => (cue.started ?? 0) + cast.cueStyle(cue).seconds * TICKS_PER_SECOND > last.tick,
  );
  return [...(playing ?? []), ...tableOf<model.CueRow>(snapshot, "bursts")].slice(-MAX_BURSTS);
}

export function frameBuilder(cast: Cast): FrameBuilder<MatchFrame> {
  return (snapshot, previous) => {
    const { tick } = snapshot;
    const round = tableOf<model.RoundRow>(snapshot, "round").at(0);
    const players = tableOf<model.PlayerRow>(snapshot, "players");
    const pickups = tableOf<model.PickupRow>(snapshot, "pickups");
    const lineup: Lineup = {
      sides: tableOf(snapshot, "sides"),
      records: tableOf(snapshot, "records"),
    };
    const last = previous?.round?.index === round?.index ? previous : undefined;
    const phaseBegan = last && last.round?.phase === round?.phase ? last.phaseBegan : tick;
    return {
      tick,
      round,
      players,
      pickups,
      sides: lineup.sides,
      records: lineup.records,
      teams: tableOf(snapshot, "teams"),
      markers: tableOf(snapshot, "markers"),
      shots: tableOf(snapshot, "shots"),
      effects: tableOf(snapshot, "effects"),
      cues: tableOf(snapshot, "cues"),
      bursts: followBursts(snapshot, cast, last),
      feed: followFeed(snapshot, lineup, previous),
      phaseBegan: snapshot.isKeyframe ? undefined : phaseBegan,
      vitals: last ? followVitals(players, tick, last) : new Map(),
      pickupsTakenAt: followPickups(pickups, tick, last),
    };
  };
}

/** How many rounds have been ranked by this frame. */
export function roundsClosed({ round }: MatchFrame): number {
  const isClosed = round?.phase === "intermission" || round?.phase === "finished";
  return (round?.index ?? 0) + (isClosed ? 1 : 0);
}

/** The frame that playback is heading for, unless a new round begins with it. */
export function frameAhead({ before, after }: Moment<MatchFrame>): MatchFrame {
  return before.round?.index === after.round?.index ? after : before;
}
