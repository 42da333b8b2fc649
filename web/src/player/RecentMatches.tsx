import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { MATCH_COLUMNS } from "../home/columns";
import type { MatchSummary } from "../match/summary";
import { PagedTable } from "../ui/PagedTable";
import { useCursor } from "../ui/paging";
import { EmptyState } from "../ui/states";
import type { Column } from "../ui/Table";
import { type RatingChange, RatingDelta } from "./RatingDelta";

const PAGE_SIZE = 10;
const POLL_MS = 10000;

/** `history` is newest first, so a void is found before the match that it undid. */
function ratingColumn(history: readonly RatingChange[]): Column<MatchSummary> {
  function cell({ id }: MatchSummary) {
    const change = history.find(({ match_id }) => match_id === id);
    if (change?.reason === "match") {
      return <RatingDelta change={change} />;
    }
    return <span class="hint">{change ? "Voided" : "·"}</span>;
  }
  return { heading: "Rating", cell, numeric: true };
}

export function RecentMatches({
  player,
  history,
}: {
  player: string;
  history: readonly RatingChange[];
}) {
  const cursor = useCursor("page");
  const matches = useResource(
    (signal) =>
      api.match.get("/v1/matches", { query: { player, limit: PAGE_SIZE, cursor }, signal }),
    [player, cursor],
    POLL_MS,
  );
  const columns = [
    ...MATCH_COLUMNS.filter(({ heading }) => heading !== "Length"),
    ratingColumn(history),
  ];
  return (
    <PagedTable
      title="Recent matches"
      label="Matches"
      class="past-list player-matches"
      parameter="page"
      page={matches}
      columns={columns}
      rowKey={(match) => match.id}
    >
      <EmptyState icon="flag" title="No matches yet">
        <p>Every match that they play is listed here, rated or not.</p>
      </EmptyState>
    </PagedTable>
  );
}
