import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { formatCount } from "../../format";
import { matchTitle, seatAddress } from "../../match/summary";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/states";

const MOST_MATCHES = 5;
const POLL_MS = 3000;

export function OpenMatches() {
  const open = useResource(
    (signal) =>
      api.match.get("/v1/matches", { query: { joinable: true, limit: MOST_MATCHES }, signal }),
    [],
    POLL_MS,
  );
  return (
    <Card title="Free seats">
      <Loaded resource={open}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="muted">No match has a free seat just now. One that does will show here.</p>
          ) : (
            <ul class="play-members">
              {items.map((match) => (
                <li key={match.id}>
                  <a class="quiet-link truncate" href={seatAddress(match.id)}>
                    {matchTitle(match)}
                  </a>
                  <span class="hint">
                    {match.state === "lobby" ? "In the lobby" : `Round ${match.round + 1}`} ·{" "}
                    {formatCount(match.free_seats ?? 0, "seat")}
                  </span>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
