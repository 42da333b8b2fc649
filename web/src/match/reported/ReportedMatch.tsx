/** A match that a studio's own server plays: it has scores and news, and no arena or replay. */

import "./reported.css";
import { useIsOperator } from "../../api/session";
import { Badge } from "../../ui/Badge";
import { PageHeading } from "../../ui/PageHeading";
import { StatusBadge } from "../../ui/StatusBadge";
import { Loaded, LoadingState } from "../../ui/states";
import type { Cast } from "../cast";
import type { MatchFrame } from "../frames";
import { Feed } from "../hud/Feed";
import { AbortButton } from "../hud/OperatorControls";
import { MatchRatings } from "../MatchRatings";
import { isOver, type Match } from "../model";
import { matchTitle } from "../summary";
import { useCast, useDocument, useFrames } from "./follow";
import { MatchScore } from "./MatchScore";
import { Roster } from "./Roster";
import { RoundScore } from "./RoundScore";
import { Rounds } from "./Rounds";

function Score({
  match,
  cast,
  frame,
}: {
  match: Match;
  cast: Cast;
  frame: MatchFrame | undefined;
}) {
  if (isOver(match) || frame?.round?.phase === "lobby") {
    return <MatchScore match={match} cast={cast} />;
  }
  return frame?.round ? (
    <RoundScore match={match} cast={cast} frame={frame} round={frame.round} />
  ) : (
    <div class="reported-scorecard">
      <LoadingState label="Joining the match" />
    </div>
  );
}

function Report({ match, cast, reload }: { match: Match; cast: Cast; reload(): void }) {
  const { frame, status } = useFrames(match, cast, reload);
  const isLive = !isOver(match);
  const isOperator = useIsOperator();
  const badges = (
    <span class="row" role="status">
      <StatusBadge status={isLive ? status : { state: "ended", reason: match.state }} />
      <Badge tone="info">Reported</Badge>
    </span>
  );
  return (
    <div class="page reported">
      <PageHeading title={matchTitle(match)} lead={badges}>
        {isLive && isOperator && <AbortButton id={match.id} />}
      </PageHeading>
      <Score match={match} cast={cast} frame={frame} />
      <div class="reported-columns">
        <div class="stack">
          <Roster match={match} cast={cast} frame={isLive ? frame : undefined} />
          <Rounds match={match} cast={cast} />
        </div>
        <div class="stack">
          {!isLive && <MatchRatings match={match} />}
          {frame && <Feed cast={cast} frame={frame} />}
        </div>
      </div>
    </div>
  );
}

export function ReportedMatch({ initial }: { initial: Match }) {
  const { match, reload } = useDocument(initial);
  const cast = useCast(match);
  return (
    <Loaded resource={cast}>
      {(known) => <Report match={match} cast={known} reload={reload} />}
    </Loaded>
  );
}
