import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { type Mode, modeLabel } from "../modes";

const POLL_MS = 5000;

/** Shown only while someone plays. */
export function LiveSessions({ modes }: { modes: Mode[] }) {
  const sessions = useResource(
    (signal) => api.trainer.get("/v1/sessions", { query: { state: "running", limit: 12 }, signal }),
    [],
    POLL_MS,
  );
  if (!sessions.data?.items.length) {
    return null;
  }
  return (
    <Card title="On the range now" actions={<Badge tone="live">Live</Badge>}>
      <div class="row">
        {sessions.data.items.map(({ id, name, mode }) => (
          <a key={id} class="button setup-watch" href={`/trainer/sessions/${id}?watch`}>
            <span class="truncate">{`Watch ${name} · ${modeLabel(mode, modes)}`}</span>
          </a>
        ))}
      </div>
    </Card>
  );
}
