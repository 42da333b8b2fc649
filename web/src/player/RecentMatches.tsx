import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { MATCH_COLUMNS } from "../home/columns";
import type { MatchSummary } from "../home/summary";
import { Pager, useCursor } from "../ui/paging";
import { EmptyState, Loaded } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import { type RatingChange, RatingDelta } from "./RatingDelta";

const PAGE_SIZE = 10;
const POLL_MS = 10000;

/** `history` is newest first, so a void is found before the match that it undid. */
function ratingColumn(history: readonly RatingChange[]): Column<MatchSummary> {
  function cell({ id }: MatchSummary) {
    const change = history.find(({ match }) => match === id);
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
    <section aria-label="Recent matches">
      <header class="section-heading">
        <h2>Recent matches</h2>
      </header>
      <div class="card card-flush past-list player-matches">
        <Loaded resource={matches}>
          {({ items }) =>
            items.length === 0 ? (
              <EmptyState icon="flag" title="No matches yet">
                <p>Every match that they play is listed here, rated or not.</p>
              </EmptyState>
            ) : (
              <Table label="Matches" columns={columns} rows={items} rowKey={(match) => match.id} />
            )
          }
        </Loaded>
      </div>
      <Pager label="Pages of matches" parameter="page" next={matches.data?.next ?? null} />
    </section>
  );
}
