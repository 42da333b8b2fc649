import { useEffect } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import type { MatchSchema } from "../api/types";
import { setQuery, useAddress } from "../app/router";
import { formatAge, formatDuration, formatPoints, humanize } from "../format";
import { Badge } from "../ui/Badge";
import { Button } from "../ui/Button";
import { type Choice, SelectField } from "../ui/fields";
import { Icon } from "../ui/Icon";
import { Pager, useCursor } from "../ui/paging";
import { EmptyState, Loaded } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import { TeamName } from "../ui/TeamName";
import { type Catalog, roundTypeChoices } from "./catalog";
import { coloredStandings, type MatchSummary, matchAddress, matchTitle } from "./summary";

const PAGE_SIZE = 10;
const POLL_MS = 5000;
const POINTS_SHOWN = 3;
const NO_FILTERS = { state: "", round_type: "", level: "", pace: "", past: "" };

const STATES: Choice[] = [
  { value: "finished", label: "Finished" },
  { value: "aborted", label: "Aborted" },
];
const PACES: Choice[] = [
  { value: "realtime", label: "Real time" },
  { value: "instant", label: "Instant" },
];

function Title({ match }: { match: MatchSummary }) {
  const ended = new Date(match.ended_at ?? match.created_at);
  return (
    <>
      <a class="covering-link truncate" href={matchAddress(match.id)}>
        {matchTitle(match)}
      </a>
      <p class="hint truncate">
        <time dateTime={ended.toISOString()}>{formatAge(ended)}</time>
        {match.pace === "instant" && " · instant"}
      </p>
    </>
  );
}

function Outcome({ match }: { match: MatchSummary }) {
  if (match.state === "aborted") {
    return <Badge tone="warning">Aborted</Badge>;
  }
  const winners = coloredStandings(match).filter((standing) => standing.rank === 1);
  if (winners.length !== 1) {
    return <Badge>Draw</Badge>;
  }
  return (
    <span class="past-winner">
      <TeamName {...winners[0]} />
      <Icon name="trophy" />
    </span>
  );
}

function Points({ match }: { match: MatchSummary }) {
  const standings = coloredStandings(match);
  return (
    <span class="past-points">
      {standings.slice(0, POINTS_SHOWN).map(({ team, name, color, points }) => (
        <b key={team} style={{ borderColor: color }}>
          <span class="visually-hidden">{name} </span>
          {formatPoints(points)}
        </b>
      ))}
      {standings.length > POINTS_SHOWN && "…"}
    </span>
  );
}

function Rounds({ match: { rounds } }: { match: MatchSummary }) {
  const distinct = (names: string[]) => [...new Set(names)].map(humanize).join(", ");
  return (
    <>
      <p class="truncate">{distinct(rounds.map((round) => round.type))}</p>
      <p class="hint truncate">
        {rounds.length} {rounds.length === 1 ? "round" : "rounds"} on{" "}
        {distinct(rounds.map((round) => round.level))}
      </p>
    </>
  );
}

const COLUMNS: Column<MatchSummary>[] = [
  { heading: "Match", cell: (match) => <Title match={match} /> },
  { heading: "Winner", cell: (match) => <Outcome match={match} /> },
  { heading: "Points", cell: (match) => <Points match={match} />, secondary: true },
  { heading: "Rounds", cell: (match) => <Rounds match={match} />, secondary: true },
  {
    heading: "Length",
    cell: (match) => formatDuration(match.elapsed),
    numeric: true,
    secondary: true,
  },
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

  return (
    <section aria-label="Past matches">
      <header class="section-heading">
        <h2>Past matches</h2>
        <div class="past-filters">
          <Filter name="state" label="ending" choices={STATES} />
          <Filter name="round_type" label="round type" choices={roundTypeChoices(catalog)} />
          <Filter name="level" label="level" choices={catalog?.levels ?? []} />
          <Filter name="pace" label="pace" choices={PACES} />
        </div>
      </header>
      <div class="card past-list">
        <Loaded resource={past}>
          {({ items }) =>
            items.length === 0 ? (
              <NoMatches filtered={Object.keys(NO_FILTERS).some(filter)} />
            ) : (
              <Table label="Results" columns={COLUMNS} rows={items} rowKey={(match) => match.id} />
            )
          }
        </Loaded>
      </div>
      <Pager label="Pages of past matches" parameter="past" next={past.data?.next ?? null} />
    </section>
  );
}
