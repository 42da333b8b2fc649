import { player, type Refusal } from "../api/player";
import { formatMoment } from "../format";
import { EmptyState } from "../ui/states";

const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:[\d.]+Z/;

/** For a player who is banned, or a visitor where there are no guests. The service says which. */
export function Refused({ refusal }: { refusal: Refusal }) {
  const title = player.value ? "You cannot play just now" : "This server takes no guests";
  return (
    <div class="tone-warning" role="alert">
      <EmptyState isPage icon="lock" title={title}>
        <p>{refusal.message.replace(TIMESTAMP, formatMoment)}</p>
        <a class="button" href="/">
          Watch the matches
        </a>
      </EmptyState>
    </div>
  );
}
