/** Every board, each with its leaders. */

import "./boards.css";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useIsOperator } from "../api/session";
import { setQuery, useAddress } from "../app/router";
import { formatCount, formatWait, humanize } from "../format";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { OperatorOnly } from "../ui/OperatorOnly";
import { PageHeading } from "../ui/PageHeading";
import { Pager, useCursor } from "../ui/paging";
import { Loaded } from "../ui/states";
import { BoardForm } from "./BoardForm";
import { type Board, boardAddress, boardTitle, describeRules, formatScore } from "./board";
import { Rank } from "./Rank";

const PAGE_SIZE = 12;
const POLL_MS = 15000;
const LEADERS = 3;

function Leaders({ board }: { board: Board }) {
  const params = { name: board.name };
  // One more than is shown tells whether the last of them is tied.
  const query = { limit: LEADERS + 1 };
  const { data, error } = useResource(
    (signal) => api.match.get("/v1/leaderboards/{name}/entries", { params, query, signal }),
    [board.name],
    POLL_MS,
  );
  if (!data?.items.length) {
    const note = data ? "The top spot is open." : error && "Its leaders did not load.";
    return <p class="board-vacant hint">{note}</p>;
  }
  return (
    <ol class="board-leaders">
      {data.items.slice(0, LEADERS).map((entry) => (
        <li key={entry.player}>
          <Rank entry={entry} among={data.items} />
          <bdi class="truncate">{entry.name}</bdi>
          <b>{formatScore(board, entry.score, data.items)}</b>
        </li>
      ))}
    </ol>
  );
}

function BoardCard({ board }: { board: Board }) {
  return (
    <li class="card board-card" data-builtin={board.builtin}>
      <header>
        <div class="board-line">
          <h2 class="truncate">
            <a class="covering-link" href={boardAddress(board.name)}>
              {boardTitle(board)}
            </a>
          </h2>
          {board.reset !== "never" && <Badge tone="info">{humanize(board.reset)}</Badge>}
        </div>
        <p class="hint">{describeRules(board)}</p>
      </header>
      <Leaders board={board} />
      <p class="board-line hint">
        <span>{formatCount(board.players, "player")}</span>
        {board.next_reset_at && <span>Resets in {formatWait(new Date(board.next_reset_at))}</span>}
      </p>
    </li>
  );
}

export function BoardsPage() {
  const cursor = useCursor("page");
  const boards = useResource(
    (signal) => api.match.get("/v1/leaderboards", { query: { limit: PAGE_SIZE, cursor }, signal }),
    [cursor],
    POLL_MS,
  );
  const isOperator = useIsOperator();
  const isCreating = useAddress().searchParams.get("panel") === "new";
  return (
    <div class="page-stack">
      <PageHeading
        title="Leaderboards"
        lead="Ratings come from matches. Every other board ranks the scores posted to it."
      >
        {isOperator && (
          <Button
            icon="plus"
            aria-expanded={isCreating}
            onClick={() => setQuery({ panel: isCreating ? "" : "new" })}
          >
            New board
          </Button>
        )}
      </PageHeading>
      {isCreating && (
        <OperatorOnly to="create a board">
          <Card title="New board">
            <BoardForm />
          </Card>
        </OperatorOnly>
      )}
      <section aria-label="Boards">
        <Loaded resource={boards}>
          {({ items }) => (
            <ul class="board-grid">
              {items.map((board) => (
                <BoardCard key={board.name} board={board} />
              ))}
            </ul>
          )}
        </Loaded>
        <Pager label="Pages of boards" parameter="page" next={boards.data?.next ?? null} />
      </section>
    </div>
  );
}
