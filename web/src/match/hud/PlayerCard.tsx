/** The player whom the camera follows. */

import { playerAddress } from "../../player/PlayerLink";
import { TICKS_PER_SECOND } from "../../stream/moment";
import { Button } from "../../ui/Button";
import { byId } from "../frames";
import type { Match, PlayerRow } from "../model";
import type { View } from "../view-state";
import { Meter, ModifierBar, Name, type Shown, tinted } from "./parts";

function condition(body: PlayerRow, tick: number): string {
  if (body.alive) {
    return `${body.health} / ${body.max_health}${body.shield > 0 ? ` + ${body.shield}` : ""}`;
  }
  return body.respawn_at === null
    ? "Out of the round"
    : `Back in ${Math.max(Math.ceil((body.respawn_at - tick) / TICKS_PER_SECOND), 0)}`;
}

export function PlayerCard({ match, cast, frame, view }: Shown & { match: Match; view: View }) {
  const { seat } = view;
  const body = byId(frame.players, seat);
  const badge = cast.playerBadge(frame, seat);
  return body ? (
    <section class="match-card" style={tinted(badge)} aria-label="Followed player">
      <ModifierBar cast={cast} frame={frame} seat={seat} />
      <header>
        <a
          class="quiet-link truncate"
          href={playerAddress(match.players[seat].rated_as, match.rating_pool)}
        >
          <Name badge={badge}>{cast.playerName(seat)}</Name>
        </a>
        <span class="hint">Level {body.level}</span>
        <span>{condition(body, frame.tick)}</span>
        <Button
          small
          variant="quiet"
          icon="close"
          aria-label="Stop following"
          onClick={() => view.follow(seat)}
        />
      </header>
      <Meter share={body.health / body.max_health} />
    </section>
  ) : null;
}
