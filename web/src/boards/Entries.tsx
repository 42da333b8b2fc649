/** A page of a board, or the window around a player. */

import { api } from "../api/client";
import { useIsOperator } from "../api/session";
import { setQuery } from "../app/router";
import { formatRating } from "../format";
import { PlayerLink } from "../player/PlayerLink";
import { SIGMAS } from "../player/RatingDelta";
import { Age } from "../ui/Age";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Confirm";
import { EmptyState } from "../ui/states";
import { type Column, Table } from "../ui/Table";
import { type Board, type Entry, formatScore, RATINGS, type Scope } from "./board";
import { Rank } from "./Rank";

interface EntriesProps {
  board: Board;
  scope: Scope;
  around: string;
  entries: Entry[];
  onRemoved(): void;
}

const RATING_COLUMNS: Column<Entry>[] = [
  {
    heading: "Skill",
    cell: ({ rating }) =>
      rating && (
        <span class="muted">
          {formatRating(rating.mu)}{" "}
          <span class="hint">± {formatRating(SIGMAS * rating.sigma)}</span>
        </span>
      ),
    numeric: true,
    secondary: true,
  },
  {
    heading: "Matches",
    cell: ({ rating }) => <span class="muted">{rating?.matches}</span>,
    numeric: true,
    secondary: true,
  },
];

function removalColumn({ board, scope, around, onRemoved }: EntriesProps): Column<Entry> {
  async function remove(player: string) {
    await api.match.delete("/v1/leaderboards/{name}/scores/{player}", {
      params: { name: board.name, player },
      query: { season: scope.season },
    });
    if (player === around) {
      setQuery({ around: "", page: "" });
    }
    onRemoved();
  }
  return {
    heading: "Removal",
    hideHeading: true,
    cell: ({ player, name }) => (
      <Confirm
        label="Remove"
        name={`Remove the score of ${name}`}
        confirmation="Remove"
        act={() => remove(player)}
      />
    ),
    numeric: true,
  };
}

export function Entries(props: EntriesProps) {
  const { board, scope, around, entries } = props;
  const mayRemove = useIsOperator() && !board.builtin;
  const columns: Column<Entry>[] = [
    { heading: "Rank", cell: (entry) => <Rank entry={entry} among={entries} /> },
    {
      heading: "Player",
      cell: ({ player, name }) => <PlayerLink id={player} name={name} pool={scope.pool} />,
    },
    ...(entries[0].rating ? RATING_COLUMNS : []),
    {
      heading: "Reached",
      cell: (entry) => <Age at={entry.reached_at} />,
      numeric: true,
      secondary: true,
    },
    {
      heading: board.name === RATINGS ? "Rating" : "Score",
      cell: (entry) => <b>{formatScore(board, entry.score, entries)}</b>,
      numeric: true,
    },
    ...(mayRemove ? [removalColumn(props)] : []),
  ];
  return (
    <Table
      label="Entries"
      columns={columns}
      rows={entries}
      rowKey={(entry) => entry.player}
      current={around}
    />
  );
}

export function NoEntries({ board, scope }: { board: Board; scope: Scope }) {
  if (board.name !== RATINGS) {
    return (
      <EmptyState icon="trophy" title="No scores here">
        <p>
          {scope.season
            ? "None are kept for this season."
            : "The first to be posted takes the top spot."}
        </p>
      </EmptyState>
    );
  }
  return (
    <EmptyState icon="trophy" title="Nobody is ranked here">
      <p>Players enter a season's board with their first rated match in it.</p>
      {!scope.bots && <Button onClick={() => setQuery({ bots: "true" })}>Show the bots</Button>}
    </EmptyState>
  );
}
