/** What lies in the corners of a player's view. */

import { byId } from "../../match/frames";
import { Sentence } from "../../match/hud/Feed";
import { Name, type Shown, tinted } from "../../match/hud/parts";
import { TICKS_PER_SECOND } from "../../stream/moment";
import type { Pilot } from "../pilot";

export type Piloted = Shown & { pilot: Pilot };

const KILL_TICKS = 6 * TICKS_PER_SECOND;
const MOST_KILLS = 4;
const GOOD_PING_MS = 120;
const FAIR_PING_MS = 250;

export function Objective({ cast, frame, pilot }: Piloted) {
  const { title, summary } = cast.rounds[frame.round?.index ?? 0];
  const side = byId(frame.records, pilot.seat)?.side ?? null;
  const badge = cast.sideBadge(frame, side);
  return (
    <section class="play-objective" style={tinted(badge)} aria-label="Objective">
      <h2>
        {title} <span class="hint">for</span>
        <Name badge={badge}>{cast.sideName(frame, side)}</Name>
      </h2>
      <p class="muted">{summary}</p>
    </section>
  );
}

export function Kills({ cast, frame, pilot: { seat } }: Piloted) {
  const kills = frame.feed
    .filter(({ event, tick }) => event.name === "kill" && frame.tick - tick < KILL_TICKS)
    .slice(0, MOST_KILLS);
  return (
    <ol class="play-kills" aria-label="Kills">
      {kills.map((item) => (
        <li key={item.key} data-own={item.event.player === seat || item.event.victim === seat}>
          <Sentence cast={cast} item={item} />
        </li>
      ))}
    </ol>
  );
}

export function Respawn({ frame, pilot }: Piloted) {
  const body = byId(frame.players, pilot.seat);
  if (!body || body.alive || frame.round?.phase !== "play") {
    return null;
  }
  const seconds = Math.max(Math.ceil(((body.respawn_at ?? 0) - frame.tick) / TICKS_PER_SECOND), 1);
  return (
    <p class="play-respawn" role="status">
      {body.respawn_at === null ? "You are out of this round" : `Back in ${seconds}`}
    </p>
  );
}

export function Ping({ milliseconds }: { milliseconds: number | undefined }) {
  if (milliseconds === undefined) {
    return null;
  }
  const tone =
    milliseconds < GOOD_PING_MS ? "good" : milliseconds < FAIR_PING_MS ? "warning" : "bad";
  return (
    <span class={`play-ping tone-${tone}`} title="The round trip to the server">
      {Math.round(milliseconds)} ms
    </span>
  );
}
