/** One board. All that chooses what it shows is kept in the address. */

import "./boards.css";
import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { isNotFound } from "../api/http";
import { useIsOperator } from "../api/session";
import { setQuery, useAddress, useTitle } from "../app/router";
import { formatMoment, formatWait } from "../format";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Fact, Facts } from "../ui/Facts";
import { Found } from "../ui/Found";
import { PageHeading } from "../ui/PageHeading";
import { Pager, useCursor } from "../ui/paging";
import { EmptyState, Loaded } from "../ui/states";
import { BoardFilters } from "./BoardFilters";
import { type Board, boardTitle, describeRules, RATINGS, type Scope } from "./board";
import { Entries, NoEntries } from "./Entries";
import { ScoreForm } from "./ScoreForm";

const PAGE_SIZE = 25;
const WINDOW_SIZE = 11;
const POLL_MS = 5000;

function useScope(name: string): Scope {
  const { searchParams } = useAddress();
  const season = searchParams.get("season") || undefined;
  if (name !== RATINGS) {
    return { season };
  }
  return {
    season,
    pool: searchParams.get("pool") || undefined,
    bots: searchParams.get("bots") === "true",
  };
}

/** The board `ratings` describes the people of the default pool, so another pool is read apart. */
async function loadBoard(name: string, { pool, bots }: Scope, signal: AbortSignal): Promise<Board> {
  const board = await api.match.get("/v1/leaderboards/{name}", { params: { name }, signal });
  if (name !== RATINGS) {
    return board;
  }
  const query = { pool, bots, limit: 1 };
  const { items } = await api.match.get("/v1/leaderboards/{name}/seasons", {
    params: { name },
    query,
    signal,
  });
  return { ...board, season: items[0].id, players: items[0].players };
}

function Heading({ board }: { board: Board }) {
  const reset = board.next_reset_at;
  return (
    <PageHeading title={boardTitle(board)} lead={describeRules(board)}>
      <Facts>
        <Fact label={board.season === null ? "Players" : "Players this season"}>
          {board.players.toLocaleString("en")}
        </Fact>
        {reset && (
          <Fact label="Next reset">
            <time dateTime={reset} title={formatMoment(reset)}>
              {formatWait(new Date(reset))}
            </time>
          </Fact>
        )}
      </Facts>
    </PageHeading>
  );
}

function Ranking({
  board,
  scope,
  reloadBoard,
}: {
  board: Board;
  scope: Scope;
  reloadBoard(): void;
}) {
  const around = useAddress().searchParams.get("around") ?? "";
  const cursor = useCursor("page");
  const isWindow = around !== "" && !cursor;
  const query = {
    ...scope,
    cursor,
    around: isWindow ? around : undefined,
    limit: isWindow ? WINDOW_SIZE : PAGE_SIZE,
  };
  const params = { name: board.name };
  const page = useResource(
    (signal) => api.match.get("/v1/leaderboards/{name}/entries", { params, query, signal }),
    [JSON.stringify(query)],
    POLL_MS,
  );
  const reload = () => {
    page.reload();
    reloadBoard();
  };
  const mayPost = useIsOperator() && !board.builtin;
  const toTop = (around || cursor) && (
    <Button small onClick={() => setQuery({ around: "", page: "" })}>
      Back to the top
    </Button>
  );
  return (
    <div class="board-body">
      <section aria-label="Ranking">
        <BoardFilters board={board} scope={scope} around={around} />
        <div class="card card-flush board-entries">
          {isWindow && isNotFound(page.error) ? (
            <EmptyState icon="search" title="That player is not ranked here">
              <p>
                <bdi>{around}</bdi> has no entry. An id must be given whole, and in its own case.
              </p>
            </EmptyState>
          ) : (
            <Loaded resource={page}>
              {({ items }) =>
                items.length === 0 ? (
                  <NoEntries board={board} scope={scope} />
                ) : (
                  <Entries
                    board={board}
                    scope={scope}
                    around={around}
                    entries={items}
                    onRemoved={reload}
                  />
                )
              }
            </Loaded>
          )}
        </div>
        <div class="board-paging">
          {toTop}
          <Pager label="Pages of entries" parameter="page" next={page.data?.next ?? null} />
        </div>
      </section>
      {mayPost && (
        <Card title="Post a score">
          <ScoreForm board={board} season={scope.season} onPosted={reload} />
        </Card>
      )}
    </div>
  );
}

export function BoardPage({ name }: { name: string }) {
  const scope = useScope(name);
  const resource = useResource((signal) => loadBoard(name, scope, signal), [name], POLL_MS);
  // Reloading in place keeps the filters on the page, and the keyboard in them.
  useEffect(resource.reload, [scope.pool, scope.bots]);
  useTitle(resource.data && boardTitle(resource.data));
  return (
    <Found
      noun={name === RATINGS ? "pool" : "board"}
      reason={resource.error?.message}
      resource={resource}
    >
      {(board) => (
        <div class="page-stack">
          <Heading board={board} />
          <Ranking board={board} scope={scope} reloadBoard={resource.reload} />
        </div>
      )}
    </Found>
  );
}
