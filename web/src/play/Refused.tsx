import { player, type Refusal } from "../api/player";
import { EmptyState } from "../ui/states";

/** For a player who is banned, or a visitor where there are no guests. The service says which. */
export function Refused({ refusal }: { refusal: Refusal }) {
  const title = player.value ? "You cannot play just now" : "This server takes no guests";
  return (
    <div class="tone-warning" role="alert">
      <EmptyState icon="lock" title={title}>
        <p>{refusal.message}</p>
        <a class="button" href="/">
          Watch the matches
        </a>
      </EmptyState>
    </div>
  );
}
