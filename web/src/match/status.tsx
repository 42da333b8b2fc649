/** How a match's stream is doing. */

import { streamUrl } from "../api/client";
import type { StreamStatus } from "../stream/connection";
import { Badge } from "../ui/Badge";

export function matchStreamUrl(id: string): string {
  return streamUrl("match", `/v1/matches/${encodeURIComponent(id)}/stream`);
}

export function StatusBadge({ status }: { status: StreamStatus }) {
  switch (status.state) {
    case "connecting":
      return <Badge>Connecting</Badge>;
    case "live":
      return <Badge tone="live">Live</Badge>;
    case "reconnecting":
      return <Badge tone="warning">Reconnecting</Badge>;
    default:
      return <Badge>{status.reason === "aborted" ? "Aborted" : "Finished"}</Badge>;
  }
}
