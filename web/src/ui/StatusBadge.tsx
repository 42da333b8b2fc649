import type { StreamStatus } from "../stream/connection";
import { Badge } from "./Badge";

/** How a stream is doing. */
export function StatusBadge({ status }: { status: StreamStatus }) {
  switch (status.state) {
    case "connecting":
      return <Badge>Connecting</Badge>;
    case "live":
      return <Badge tone="live">Live</Badge>;
    case "reconnecting":
      return <Badge tone="warning">Reconnecting</Badge>;
    default:
      return status.reason === "aborted" ? (
        <Badge tone="warning">Aborted</Badge>
      ) : (
        <Badge>Finished</Badge>
      );
  }
}
