/** A match. A hosted one is shown live while it runs, and as its replay once it is over. */

import "./match.css";
import "./hud/hud.css";
import "./hud/overlays.css";
import { useState } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useTitle } from "../app/router";
import { Found } from "../ui/Found";
import { Aftermath } from "./Aftermath";
import { LiveMatch } from "./LiveMatch";
import { MatchRatings } from "./MatchRatings";
import { isOver, type Match } from "./model";
import { ReplayMatch } from "./ReplayMatch";
import { ReportedMatch } from "./reported/ReportedMatch";
import { matchTitle } from "./summary";

/** A match that ends while it is watched stays on its standings until the replay is asked for. */
function KnownMatch({ match, reload }: { match: Match; reload(): void }) {
  const [isLive, setIsLive] = useState(!isOver(match));
  useTitle(matchTitle(match));
  if (match.source === "reported") {
    return <ReportedMatch initial={match} />;
  }
  if (isOver(match) && !match.has_replay) {
    return <Aftermath match={match} />;
  }
  return (
    <>
      {isLive ? (
        <LiveMatch match={match} reload={reload} onReplay={() => setIsLive(false)} />
      ) : (
        <ReplayMatch match={match} />
      )}
      {match.state === "finished" && (
        <div class="match-epilogue" tabIndex={-1}>
          <MatchRatings match={match} />
        </div>
      )}
    </>
  );
}

export function MatchPage({ id }: { id: string }) {
  const resource = useResource(
    (signal) => api.match.get("/v1/matches/{id}", { params: { id }, signal }),
    [id],
  );
  return (
    <Found noun="match" resource={resource}>
      {(match) => <KnownMatch match={match} reload={resource.reload} />}
    </Found>
  );
}
