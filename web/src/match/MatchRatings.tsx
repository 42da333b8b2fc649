/** What a finished match did to ratings, and the operator's way to undo it. */

import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useIsOperator } from "../api/session";
import { boardAddress, RATINGS } from "../boards/board";
import { formatCount, formatRating } from "../format";
import { PlayerLink } from "../player/PlayerLink";
import { gainOf, type RatingChange, RatingDelta } from "../player/RatingDelta";
import { Card } from "../ui/Card";
import { Confirm } from "../ui/Confirm";
import { Loaded, Notice } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import type { Match } from "./model";

const RETRY_MS = 1000;

/** The hosted bots of one brain and skill share a rating, so they are named together. */
function nameOf({ players }: Match, id: string): string {
  const seats = players.filter((player) => player.rated_as === id);
  return seats[0]?.id === id ? seats[0].name : `${id} (${formatCount(seats.length, "seat")})`;
}

function Changes({ match, changes }: { match: Match; changes: RatingChange[] }) {
  const columns: Column<RatingChange>[] = [
    {
      heading: "Player",
      cell: ({ player, pool }) => (
        <PlayerLink id={player} name={nameOf(match, player)} pool={pool} />
      ),
    },
    { heading: "Change", cell: (change) => <RatingDelta change={change} />, numeric: true },
    { heading: "Rating", cell: (change) => formatRating(change.estimate), numeric: true },
  ];
  const rows = [...changes].sort((a, b) => gainOf(b) - gainOf(a));
  return (
    <Table
      label="Rating changes"
      columns={columns}
      rows={rows}
      rowKey={(change) => change.player}
    />
  );
}

export function MatchRatings({ match }: { match: Match }) {
  const params = { id: match.id };
  const ratings = useResource(
    (signal) => api.match.get("/v1/matches/{id}/ratings", { params, signal }),
    [match.id],
  );
  // A match can be seen to end before its result is stored.
  useEffect(() => {
    const timer =
      ratings.data?.state === "pending" ? setTimeout(ratings.reload, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [ratings.data]);
  const isOperator = useIsOperator();
  const pool = ratings.data?.changes.at(0)?.pool;
  const poolLink = pool && (
    <a class="hint truncate" href={boardAddress(RATINGS, { pool })}>
      Pool: {pool}
    </a>
  );
  const voidMatch = () => api.match.post("/v1/matches/{id}/void", { params }).then(ratings.reload);
  return (
    <Card title="Ratings" actions={poolLink}>
      <Loaded resource={ratings}>
        {({ state, changes }) => (
          <div class="stack match-ratings" data-state={state}>
            {state === "voided" && (
              <Notice tone="warning">
                The operator voided this match, so these changes were undone.
              </Notice>
            )}
            {changes.length === 0 ? (
              <p class="muted">
                {state === "pending"
                  ? "The result is being stored…"
                  : "This match changed no rating."}
              </p>
            ) : (
              <Changes match={match} changes={changes} />
            )}
            {state === "rated" && isOperator && (
              <Confirm label="Void the match" confirmation="Undo its ratings" act={voidMatch} />
            )}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
