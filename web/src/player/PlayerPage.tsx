/** A player: their rating in each pool, how it came about, and their matches. */

import "./player.css";
import { api } from "../api/client";
import { useResource } from "../api/hooks";
import { useIsOperator } from "../api/session";
import type { MatchSchema } from "../api/types";
import { setQuery, useAddress, useTitle } from "../app/router";
import { boardAddress, RATINGS } from "../boards/board";
import { formatRating } from "../format";
import { Badge } from "../ui/Badge";
import { Fact, Facts } from "../ui/Facts";
import { Found } from "../ui/Found";
import { PageHeading } from "../ui/PageHeading";
import { Pills } from "../ui/Pills";
import { EmptyState, Loaded } from "../ui/states";
import { Moderation } from "./Moderation";
import { RatingChart } from "./RatingChart";
import { RecentMatches } from "./RecentMatches";

type Profile = MatchSchema<"PlayerProfile">;
type Rating = MatchSchema<"PlayerRating">;

const MOST_CHANGES = 200;
const POLL_MS = 10000;

function Heading({ player, rating }: { player: Profile; rating: Rating | undefined }) {
  const identity = player.name !== player.id && (
    <span class="row">
      {player.bot && <Badge>Bot</Badge>}
      <code class="truncate">{player.id}</code>
    </span>
  );
  return (
    <PageHeading title={player.name} lead={identity}>
      {rating && (
        <Facts>
          <Fact label="Rating">{formatRating(rating.estimate)}</Fact>
          <Fact label="Rank">
            {rating.rank === null ? (
              "Unranked"
            ) : (
              <a
                href={boardAddress(RATINGS, {
                  pool: rating.pool,
                  around: player.id,
                  ...(player.bot && { bots: "true" }),
                })}
              >
                #{rating.rank.toLocaleString("en")}
              </a>
            )}
          </Fact>
          <Fact label="Rated matches">{rating.matches.toLocaleString("en")}</Fact>
        </Facts>
      )}
    </PageHeading>
  );
}

function Pools({ ratings, chosen }: { ratings: Rating[]; chosen: Rating }) {
  const choices = ratings.map(({ pool, estimate }) => ({
    value: pool,
    label: pool,
    figure: formatRating(estimate),
  }));
  return (
    <Pills
      label="Rating pools"
      choices={choices}
      value={chosen.pool}
      onChange={(pool) => setQuery({ pool })}
    />
  );
}

function useHistory(id: string, pool: string | undefined) {
  const query = { pool, limit: MOST_CHANGES };
  return useResource(
    async (signal) =>
      pool
        ? (
            await api.match.get("/v1/players/{id}/rating-history", {
              params: { id },
              query,
              signal,
            })
          ).items
        : [],
    [id, pool],
    POLL_MS,
  );
}

function KnownPlayer({ player, reload }: { player: Profile; reload(): void }) {
  const isOperator = useIsOperator();
  const { id, ratings } = player;
  const wanted = useAddress().searchParams.get("pool");
  const busiest = [...ratings].sort((a, b) => b.matches - a.matches).at(0);
  const rating = ratings.find(({ pool }) => pool === wanted) ?? busiest;
  const history = useHistory(id, rating?.pool);
  return (
    <div class="page-stack">
      <Heading player={player} rating={rating} />
      <section class="card" aria-label="Rating">
        {rating && (
          <header class="section-heading">
            <h2>Rating history</h2>
            <Pools ratings={ratings} chosen={rating} />
          </header>
        )}
        <Loaded resource={history}>
          {(changes) =>
            changes.length === 0 ? (
              <EmptyState icon="trophy" title="Not rated yet">
                <p>Their first rated match starts the chart.</p>
              </EmptyState>
            ) : (
              <RatingChart key={rating?.pool} changes={[...changes].reverse()} />
            )
          }
        </Loaded>
      </section>
      <RecentMatches player={id} history={history.data ?? []} />
      {isOperator && !player.bot && <Moderation player={player} reload={reload} />}
    </div>
  );
}

export function PlayerPage({ id }: { id: string }) {
  const player = useResource(
    (signal) => api.match.get("/v1/players/{id}", { params: { id }, signal }),
    [id],
    POLL_MS,
  );
  useTitle(player.data?.name);
  return (
    <Found
      noun="player"
      reason="Nobody with this id has had a match, a rating or a score."
      resource={player}
    >
      {(profile) => <KnownPlayer player={profile} reload={player.reload} />}
    </Found>
  );
}
