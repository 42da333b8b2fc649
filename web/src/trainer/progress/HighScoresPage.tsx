/** The leaderboard of each mode. `?board=` chooses other terms than the mode's own. */

import "./progress.css";
import type { ComponentChildren } from "preact";
import { api } from "../../api/client";
import { useResource } from "../../api/hooks";
import { isNotFound } from "../../api/http";
import { setQuery, useAddress } from "../../app/router";
import { Rank } from "../../boards/Rank";
import { formatPoints } from "../../format";
import { Age } from "../../ui/Age";
import { Badge } from "../../ui/Badge";
import { Button } from "../../ui/Button";
import { SelectField } from "../../ui/fields";
import { Icon } from "../../ui/Icon";
import { PagedTable } from "../../ui/PagedTable";
import { PageHeading } from "../../ui/PageHeading";
import { useCursor } from "../../ui/paging";
import { EmptyState, Loaded } from "../../ui/states";
import { playAddress, progressAddress, resultAddress } from "../addresses";
import { describeTerms, type Mode, modeLabel, useModes } from "../modes";
import { useVisitor } from "../visitor";

const FIRST_MODE = "multi";
const PAGE_SIZE = 25;
const LARGEST_PAGE = 1000;
const POLL_MS = 10000;

function NoEntries({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="card card-flush">
      <EmptyState icon="search" title={title}>
        {children ?? <p>It is gone, or the address is mistyped. Choose another above.</p>}
      </EmptyState>
    </div>
  );
}

function BackToTop() {
  return (
    <Button small onClick={() => setQuery({ around: "", page: "" })}>
      Back to the top
    </Button>
  );
}

function Entries({ mode, title, board }: { mode: string; title: string; board: string }) {
  const around = useAddress().searchParams.get("around") ?? undefined;
  const cursor = useCursor("page");
  const own = useVisitor().data?.trainee;
  const query = { cursor, around: cursor ? undefined : around, limit: PAGE_SIZE };
  const page = useResource(
    (signal) => api.trainer.get("/v1/high-scores/{board}", { params: { board }, query, signal }),
    [board, cursor, around],
    POLL_MS,
  );
  if (isNotFound(page.error)) {
    return around ? (
      <NoEntries title="That trainee has no score here">
        <BackToTop />
      </NoEntries>
    ) : (
      <NoEntries title="There is no such board" />
    );
  }
  const entries = page.data?.items ?? [];
  const isBelowTop = around && entries.at(0)?.rank !== 1;
  return (
    <PagedTable
      title={title}
      label={title}
      class="progress-table progress-scores"
      parameter="page"
      page={page}
      rowKey={({ player }) => player}
      current={around ?? own}
      actions={isBelowTop && <BackToTop />}
      columns={[
        { heading: "Rank", cell: (entry) => <Rank entry={entry} among={entries} /> },
        {
          heading: "Trainee",
          cell: ({ player, name }) => (
            <>
              <a class="quiet-link" href={progressAddress(player, mode)}>
                <b>
                  <bdi>{name}</bdi>
                </b>
              </a>{" "}
              {player === own && <Badge tone="info">You</Badge>}
            </>
          ),
        },
        {
          heading: "Score",
          numeric: true,
          cell: ({ score, session }) => (
            <a class="quiet-link" href={resultAddress(session)}>
              <b>{formatPoints(score)}</b>
            </a>
          ),
        },
        {
          heading: "Reached",
          numeric: true,
          secondary: true,
          cell: (entry) => <Age at={entry.reached_at} />,
        },
      ]}
    >
      <EmptyState icon="trophy" title="No scores yet">
        <p>The first ranked run takes the top.</p>
      </EmptyState>
    </PagedTable>
  );
}

function Boards({ modes }: { modes: Mode[] }) {
  const { searchParams } = useAddress();
  const mode = searchParams.get("mode") ?? FIRST_MODE;
  const board = searchParams.get("board") ?? "";
  const boards = useResource(
    (signal) =>
      api.trainer.get("/v1/high-scores", { query: { mode, limit: LARGEST_PAGE }, signal }),
    [mode],
  );
  const names = modes.map(({ name }) => name);
  // The boards of a deleted mode remain, but none of them is its own.
  const exists = names.includes(mode);
  const choices = [...new Set([...names, mode])].map((name) => ({
    value: name,
    label: modeLabel(name, modes),
  }));
  const terms = (boards.data?.items ?? []).map((one) => ({
    value: one.id,
    label: `${describeTerms(one)} (${formatPoints(one.players)})`,
  }));
  const choose = (changes: object) => setQuery({ board: "", around: "", page: "", ...changes });
  return (
    <>
      <div class="progress-filters">
        <SelectField
          label="Mode"
          choices={choices}
          value={mode}
          onChange={(mode) => choose({ mode })}
        />
        <SelectField
          label="Board"
          choices={[{ value: "", label: "The mode's own tempo and length" }, ...terms]}
          value={board}
          onChange={(board) => choose({ board })}
        />
        {exists && (
          <a class="button button-primary" href={playAddress(mode)}>
            <Icon name="play" />
            Play
          </a>
        )}
      </div>
      {exists || board ? (
        <Entries mode={mode} title={modeLabel(mode, modes)} board={board || mode} />
      ) : (
        <NoEntries title="There is no such mode" />
      )}
    </>
  );
}

export function HighScoresPage() {
  const modes = useModes();
  return (
    <div class="page-stack">
      <PageHeading
        title="High scores"
        lead="Each trainee's best ranked run, among those with the same rules, beats and length."
      />
      <Loaded resource={modes}>{(all) => <Boards modes={all} />}</Loaded>
    </div>
  );
}
