import { Badge } from "../ui/Badge";

export function playerAddress(id: string, pool?: string | null): string {
  const query = pool ? `?${new URLSearchParams({ pool })}` : "";
  return `/players/${encodeURIComponent(id)}${query}`;
}

interface PlayerLinkProps {
  id: string;
  name: string;
  /** The rating pool to open the page at. */
  pool?: string | null;
  isBot?: boolean;
}

export function PlayerLink({ id, name, pool, isBot = id.startsWith("bot:") }: PlayerLinkProps) {
  return (
    <span class="player-link">
      <a class="quiet-link truncate" href={playerAddress(id, pool)}>
        <bdi>{name}</bdi>
      </a>
      {isBot && <Badge>Bot</Badge>}
    </span>
  );
}
