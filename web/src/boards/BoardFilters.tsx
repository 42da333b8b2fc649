/** Chooses what a board shows: a pool, a season, and a player to look around. */

import { useLayoutEffect, useState } from "preact/hooks";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { setQuery } from "../app/router";
import { Button } from "../ui/Button";
import { Checkbox, type Choice, SelectField, TextField } from "../ui/fields";
import { submitting } from "../ui/form";
import { type Board, DEFAULT_POOL, RATINGS, type Scope, seasonTitle } from "./board";

const MOST_CHOICES = 1000;

/** An address may name something that is not listed, and the field must still show it. */
function including(choices: Choice[], value: string): Choice[] {
  const isListed = choices.some((choice) => choice.value === value);
  return isListed ? choices : [...choices, { value, label: value }];
}

function PoolFields({ scope: { pool = DEFAULT_POOL, bots = false } }: { scope: Scope }) {
  const query = { limit: MOST_CHOICES };
  const pools = useResource(
    (signal) => api.match.get("/v1/leaderboards/ratings/pools", { query, signal }),
    [],
  );
  const choices = (pools.data?.items ?? []).map(({ name }) => ({ value: name, label: name }));
  return (
    <>
      <SelectField
        label="Pool"
        choices={including(choices, pool)}
        value={pool}
        onChange={(value) => setQuery({ pool: value, season: "", around: "", page: "" })}
      />
      <Checkbox
        label="Show bots"
        checked={bots}
        onChange={(checked) => setQuery({ bots: checked ? "true" : "", page: "" })}
      />
    </>
  );
}

function SeasonField({ board, scope: { pool, season = "" } }: { board: Board; scope: Scope }) {
  const params = { name: board.name };
  const query = { pool, limit: MOST_CHOICES };
  const seasons = useResource(
    (signal) => api.match.get("/v1/leaderboards/{name}/seasons", { params, query, signal }),
    [pool, board.season],
  );
  const past = (seasons.data?.items ?? [])
    .filter(({ id }) => id !== board.season)
    .map(({ id }) => ({ value: id, label: seasonTitle(board, id) }));
  const current = { value: "", label: `${seasonTitle(board, board.season ?? "")} (current)` };
  return (
    <SelectField
      label="Season"
      choices={including([current, ...past], season)}
      value={season}
      onChange={(value) => setQuery({ season: value, page: "" })}
    />
  );
}

function Finder({ around }: { around: string }) {
  const [typed, setTyped] = useState(around);
  // A deferred effect would wipe what is typed before it runs.
  useLayoutEffect(() => setTyped(around), [around]);

  return (
    <form
      class="board-finder"
      onSubmit={submitting(() => setQuery({ around: typed.trim(), page: "" }))}
    >
      <TextField
        type="search"
        label="Find a player"
        placeholder="Their id"
        value={typed}
        onChange={setTyped}
      />
      <Button type="submit" icon="search" aria-label="Find" />
    </form>
  );
}

export function BoardFilters({
  board,
  scope,
  around,
}: {
  board: Board;
  scope: Scope;
  around: string;
}) {
  return (
    <div class="board-filters">
      {board.season !== null && <SeasonField board={board} scope={scope} />}
      {board.name === RATINGS && <PoolFields scope={scope} />}
      <Finder around={around} />
    </div>
  );
}
