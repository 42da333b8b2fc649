/** How a match's stream is doing. */

import { invitationQuery, streamUrl, ticketedStreamUrl } from "../api/client";
import type { StreamOptions, StreamStatus } from "../stream/connection";
import { Badge } from "../ui/Badge";
import type { Match } from "./model";

/** A private match's stream takes its invitation, or a ticket that says who is asking. */
export function matchStreamUrl(match: Match): StreamOptions["url"] {
  const path = `/v1/matches/${encodeURIComponent(match.id)}/stream`;
  const query = new URLSearchParams(invitationQuery()).toString();
  if (match.private && !query) {
    return () => ticketedStreamUrl("match", path);
  }
  return streamUrl("match", query ? `${path}?${query}` : path);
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
