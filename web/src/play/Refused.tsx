import { player, type Refusal } from "../api/player";
import { EmptyState } from "../ui/states";

const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:[\d.]+Z/;

function withLocalTime(text: string): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return text.replace(TIMESTAMP, (time) => new Date(time).toLocaleString("en", style));
}

/** For a player who is banned, or a visitor where there are no guests. The service says which. */
export function Refused({ refusal }: { refusal: Refusal }) {
  const title = player.value ? "You cannot play just now" : "This server takes no guests";
  return (
    <div class="tone-warning" role="alert">
      <EmptyState icon="lock" title={title}>
        <p>{withLocalTime(refusal.message)}</p>
        <a class="button" href="/">
          Watch the matches
        </a>
      </EmptyState>
    </div>
  );
}
