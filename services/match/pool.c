#include "pool.h"

#include <stdio.h>

#include "identity.h"

/* ---- Reading ---- */

bool pool_open(Database *database, const char *name, Pool *pool)
{
    const Row *row =
        database_query(database, "SELECT season FROM rating_pools WHERE name = $1", sql_text(name));
    *pool = (Pool){database, name, row ? row_int(row, "season") : 0};
    return row != NULL;
}

const Row *pool_list(Database *database, const char *after, int limit)
{
    return database_query(database,
                          "SELECT name FROM rating_pools WHERE name > $1 ORDER BY name LIMIT $2",
                          sql_text(after), sql_int(limit));
}

const Row *pool_list_of_player(Database *database, const char *player)
{
    return database_query(database,
                          "SELECT pool AS name FROM ratings WHERE player = $1 ORDER BY pool",
                          sql_text(player));
}

int64_t pool_season_start(const Pool *pool, int64_t season)
{
    const Row *row = database_query(
        pool->database, "SELECT started_at FROM rating_seasons WHERE pool = $1 AND season = $2",
        sql_text(pool->name), sql_int(season));
    return row ? row_int(row, "started_at") : 0;
}

LadderName pool_board(const Pool *pool, int64_t season, bool with_bots)
{
    const char *board = region_format(database_region(pool->database), "ratings/%s/%s", pool->name,
                                      with_bots ? "everyone" : "people");
    return (LadderName){board, season, BEST_HIGH};
}

Standing pool_standing(const Pool *pool, const char *player)
{
    const Row *row = database_query(
        pool->database,
        "SELECT season, mu, sigma, matches FROM ratings WHERE player = $1 AND pool = $2",
        sql_text(player), sql_text(pool->name));
    if (!row) {
        return (Standing){{RATING_NEW_MU, RATING_NEW_SIGMA}};
    }
    Rating stored = {row_real(row, "mu"), row_real(row, "sigma")};
    return (Standing){pool_carry_forward(pool, stored, row_int(row, "season")),
                      row_int(row, "matches")};
}

Rating pool_carry_forward(const Pool *pool, Rating rating, int64_t season)
{
    if (season == pool->season) {
        return rating;
    }
    const Row *resets = database_query(pool->database,
                                       "SELECT keep, least_sigma FROM rating_seasons"
                                       " WHERE pool = $1 AND season > $2 ORDER BY season",
                                       sql_text(pool->name), sql_int(season));
    for (const Row *row = resets; row; row = row->next) {
        SoftReset reset = {row_real(row, "keep"), row_real(row, "least_sigma")};
        rating = rating_soften(rating, reset);
    }
    return rating;
}

void pool_write_season_id(JsonWriter *writer, const char *key, int64_t season)
{
    char id[sizeof "-9223372036854775808"];
    snprintf(id, sizeof id, "%lld", (long long)season);
    json_write_text(writer, key, id);
}

/* ---- Writing ---- */

static void add_season(const Pool *pool, SoftReset reset, int64_t now)
{
    database_run(pool->database,
                 "INSERT INTO rating_seasons (pool, season, started_at, keep, least_sigma)"
                 " VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
                 sql_text(pool->name), sql_int(pool->season), sql_int(now), sql_real(reset.keep),
                 sql_real(reset.least_sigma));
}

Pool pool_lock(Database *database, const char *name, int64_t now)
{
    const Row *row = database_query(database,
                                    "INSERT INTO rating_pools (name, season) VALUES ($1, 1)"
                                    " ON CONFLICT (name) DO UPDATE SET season = rating_pools.season"
                                    " RETURNING season",
                                    sql_text(name));
    Pool pool = {database, name, row ? row_int(row, "season") : 0};
    if (pool.season == 1) {
        add_season(&pool, (SoftReset){.keep = 1}, now);
    }
    return pool;
}

void pool_reset(Pool *pool, SoftReset reset, int64_t now)
{
    pool->season++;
    database_run(pool->database, "UPDATE rating_pools SET season = $2 WHERE name = $1",
                 sql_text(pool->name), sql_int(pool->season));
    add_season(pool, reset, now);
}

void pool_store(const Pool *pool, const char *player, Standing standing, bool is_listed,
                int64_t now)
{
    database_run(pool->database,
                 "INSERT INTO ratings (player, pool, season, mu, sigma, matches)"
                 " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (player, pool)"
                 " DO UPDATE SET season = $3, mu = $4, sigma = $5, matches = $6",
                 sql_text(player), sql_text(pool->name), sql_int(pool->season),
                 sql_real(standing.rating.mu), sql_real(standing.rating.sigma),
                 sql_int(standing.matches));
    for (int with_bots = identity_is_bot(player); with_bots <= 1; with_bots++) {
        Ladder ladder = ladder_lock(pool->database, pool_board(pool, pool->season, with_bots));
        if (is_listed) {
            ladder_post(&ladder, player, rating_estimate(standing.rating), KEEP_LATEST, now);
        } else {
            ladder_remove(&ladder, player);
        }
    }
}
