/** A trainee's bests and history, over all modes or in one. */

import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { serviceUrl } from "../../api/session";
import { formatPoints } from "../../format";
import { Age } from "../../ui/Age";
import { Badge } from "../../ui/Badge";
import { Icon } from "../../ui/Icon";
import { PagedTable } from "../../ui/PagedTable";
import { useCursor } from "../../ui/paging";
import { EmptyState } from "../../ui/states";
import type { Column } from "../../ui/Table";
import { highScoresAddress, resultAddress } from "../addresses";
import { describeTerms, type LabelOf, type Terms } from "../modes";
import { formatMilliseconds, formatShare } from "../results/measures";
import type { Run } from "./RunChart";

const PAGE_SIZE = 10;

interface Scope {
  trainee: string;
  mode: string | undefined;
  labelOf: LabelOf;
}

function RunLink({ session, terms, labelOf }: { session: string; terms: Terms; labelOf: LabelOf }) {
  return (
    <>
      <a class="quiet-link" href={resultAddress(session)}>
        <b>{labelOf(terms.mode)}</b>
      </a>
      <p class="hint">{describeTerms(terms)}</p>
    </>
  );
}

export function Bests({ trainee, mode, labelOf }: Scope) {
  const query = { mode, cursor: useCursor("bests"), limit: PAGE_SIZE };
  const page = useResource(
    (signal) =>
      api.trainer.get("/v1/trainees/{id}/bests", { params: { id: trainee }, query, signal }),
    [trainee, mode, query.cursor],
  );
  return (
    <PagedTable
      title="Bests"
      label="Bests"
      class="progress-table"
      parameter="bests"
      page={page}
      rowKey={({ session }) => session}
      columns={[
        {
          heading: "Mode",
          cell: ({ session, board }) => (
            <RunLink session={session} terms={board} labelOf={labelOf} />
          ),
        },
        { heading: "Score", numeric: true, cell: ({ score }) => <b>{formatPoints(score)}</b> },
        {
          heading: "Rank",
          numeric: true,
          cell: ({ rank, board }) => (
            <a href={highScoresAddress(board.mode, board.id, trainee)}>
              #{formatPoints(rank)} of {formatPoints(board.players)}
            </a>
          ),
        },
        {
          heading: "Reached",
          numeric: true,
          secondary: true,
          cell: (best) => <Age at={best.reached_at} />,
        },
      ]}
    >
      <EmptyState icon="trophy" title="No bests yet">
        <p>A ranked run sets one. Play it to the end.</p>
      </EmptyState>
    </PagedTable>
  );
}

function detail(heading: string, cell: (stats: Run["stats"]) => string): Column<Run> {
  return { heading, numeric: true, secondary: true, cell: ({ stats }) => cell(stats) };
}

const RUN_FIGURES: Column<Run>[] = [
  {
    heading: "Score",
    numeric: true,
    cell: ({ stats, unranked }) => (
      <span class="progress-score" title={unranked?.detail}>
        {unranked && <Badge tone="warning">Unranked</Badge>}
        <b>{formatPoints(stats.score)}</b>
      </span>
    ),
  },
  detail("Accuracy", ({ accuracy }) => formatShare(accuracy)),
  detail("Streak", ({ best_streak }) => formatPoints(best_streak)),
  detail("Reaction", ({ reaction_time }) => formatMilliseconds(reaction_time)),
  { heading: "Played", numeric: true, cell: (run) => <Age at={run.created_at} /> },
];

export function History({ trainee, mode, labelOf }: Scope) {
  const query = { mode, cursor: useCursor("history"), limit: PAGE_SIZE };
  const page = useResource(
    (signal) =>
      api.trainer.get("/v1/trainees/{id}/history", { params: { id: trainee }, query, signal }),
    [trainee, mode, query.cursor],
  );
  const file = `/v1/trainees/${encodeURIComponent(trainee)}/history.csv`;
  const download = serviceUrl("trainer", mode ? `${file}?${new URLSearchParams({ mode })}` : file);
  return (
    <PagedTable
      title="History"
      label="History"
      class="progress-table"
      parameter="history"
      page={page}
      rowKey={({ id }) => id}
      columns={[
        {
          heading: "Mode",
          cell: (run) => <RunLink session={run.id} terms={run} labelOf={labelOf} />,
        },
        ...RUN_FIGURES,
      ]}
      actions={
        <a class="button button-small" href={download} download>
          <Icon name="download" />
          Export CSV
        </a>
      }
    >
      <EmptyState icon="flag" title="No runs yet">
        <p>A run is listed here once it is over.</p>
      </EmptyState>
    </PagedTable>
  );
}
