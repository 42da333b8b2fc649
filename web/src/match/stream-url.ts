import { invitationQuery, streamUrl, ticketedStreamUrl } from "../api/client";
import type { StreamOptions } from "../stream/connection";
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
