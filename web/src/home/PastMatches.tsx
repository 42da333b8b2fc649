import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import type { MatchSchema } from "../api/types";
import { setQuery, useAddress } from "../app/router";
import { Button } from "../ui/Button";
import { type Choice, SelectField } from "../ui/fields";
import { PagedTable } from "../ui/PagedTable";
import { useCursor } from "../ui/paging";
import { EmptyState } from "../ui/states";
import { type Catalog, roundTypeChoices } from "./catalog";
import { MATCH_COLUMNS } from "./columns";

const PAGE_SIZE = 10;
const POLL_MS = 5000;
const NO_FILTERS = { state: "", round_type: "", level: "", pace: "", source: "", past: "" };

const STATES: Choice[] = [
  { value: "finished", label: "Finished" },
  { value: "aborted", label: "Aborted" },
];
const PACES: Choice[] = [
  { value: "realtime", label: "Real time" },
  { value: "instant", label: "Instant" },
];
const SOURCES: Choice[] = [
  { value: "hosted", label: "Hosted" },
  { value: "reported", label: "Reported" },
];

function Filter({ name, label, choices }: { name: string; label: string; choices: Choice[] }) {
  return (
    <SelectField
      hideLabel
      label={`Filter by ${label}`}
      choices={[{ value: "", label: `Any ${label}` }, ...choices]}
      value={useAddress().searchParams.get(name) ?? ""}
      onChange={(value) => setQuery({ [name]: value, past: "" })}
    />
  );
}

function NoMatches({ filtered }: { filtered: boolean }) {
  return filtered ? (
    <EmptyState icon="search" title="No match fits">
      <p>No past match passes all of these filters.</p>
      <Button onClick={() => setQuery(NO_FILTERS)}>Clear the filters</Button>
    </EmptyState>
  ) : (
    <EmptyState icon="flag" title="No results yet">
      <p>When a match ends, its standings and its replay are kept here.</p>
    </EmptyState>
  );
}

/** A change of `liveIds` reloads the list, so that a match which has ended moves here at once. */
export function PastMatches({ catalog, liveIds }: { catalog?: Catalog; liveIds: string }) {
  const { searchParams } = useAddress();
  const filter = (name: string) => searchParams.get(name) || undefined;
  const query = {
    state: (filter("state") ?? "finished,aborted").split(",") as MatchSchema<"MatchState">[],
    pace: filter("pace") as MatchSchema<"Pace"> | undefined,
    source: filter("source") as MatchSchema<"Source"> | undefined,
    round_type: filter("round_type"),
    level: filter("level"),
    limit: PAGE_SIZE,
    cursor: useCursor("past"),
  };
  const past = useResource(
    (signal) => api.match.get("/v1/matches", { query, signal }),
    [JSON.stringify(query)],
    POLL_MS,
  );
  useEffect(() => past.data && past.reload(), [liveIds]);

  const filters = (
    <div class="past-filters">
      <Filter name="state" label="ending" choices={STATES} />
      <Filter name="round_type" label="round type" choices={roundTypeChoices(catalog)} />
      <Filter name="level" label="level" choices={catalog?.levels ?? []} />
      <Filter name="pace" label="pace" choices={PACES} />
      <Filter name="source" label="source" choices={SOURCES} />
    </div>
  );
  return (
    <PagedTable
      title="Past matches"
      label="Results"
      class="past-list"
      actions={filters}
      parameter="past"
      page={past}
      columns={MATCH_COLUMNS}
      rowKey={(match) => match.id}
    >
      <NoMatches filtered={Object.keys(NO_FILTERS).some(filter)} />
    </PagedTable>
  );
}
