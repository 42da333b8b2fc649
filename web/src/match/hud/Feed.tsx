/** Kills and news, newest first. */

import { formatDuration } from "../../format";
import { TICKS_PER_SECOND } from "../../stream/moment";
import { Icon } from "../../ui/Icon";
import type { Cast } from "../cast";
import type { FeedItem } from "../frames";
import { Name, type Shown } from "./parts";

const SLOT = /(\{(?:player|victim|side|marker)\})/;

/** An event's sentence, with names in its slots. */
export function Sentence({ cast, item }: { cast: Cast; item: FeedItem }) {
  const { event, lineup, markerLabel } = item;
  const player = (seat: number | null) => (
    <Name badge={cast.playerBadge(lineup, seat)}>{cast.playerName(seat)}</Name>
  );
  const fill = (part: string) => {
    switch (part) {
      case "{player}":
        return player(event.player);
      case "{victim}":
        return player(event.victim);
      case "{side}":
        return (
          <Name badge={cast.sideBadge(lineup, event.side)}>
            {cast.sideName(lineup, event.side)}
          </Name>
        );
      case "{marker}":
        return <b>{markerLabel ?? "the objective"}</b>;
      default:
        return part;
    }
  };
  return <span class="match-sentence">{event.text?.split(SLOT).map(fill)}</span>;
}

export function Feed({ cast, frame }: Shown) {
  // The ticks of a reported match count the time that its frames were sent at, not that of its game.
  const hasTimes = cast.setup.match.source !== "reported";
  return (
    <section class="match-panel match-feed" aria-label="Feed">
      <header class="eyebrow">
        <h2>Feed</h2>
      </header>
      {frame.feed.length === 0 && <p class="hint">Kills and news will show here.</p>}
      <ol>
        {frame.feed.map((item) => (
          <li key={item.key} data-news={item.event.name !== "kill"}>
            <Icon name={item.event.name === "kill" ? "target" : "flag"} />
            <Sentence cast={cast} item={item} />
            {hasTimes && <time>{formatDuration(item.tick / TICKS_PER_SECOND)}</time>}
          </li>
        ))}
      </ol>
    </section>
  );
}
