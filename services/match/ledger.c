#include "ledger.h"

#define LINE_COLUMNS                                                                               \
    "player, pool, season, changed_at, reason, match_id, mu_before, sigma_before, mu_after,"       \
    " sigma_after"

/* ---- Reading ---- */

LedgerLine ledger_line(const Row *row)
{
    return (LedgerLine){
        .number = row_int(row, "number"),
        .player = row_text(row, "player"),
        .pool = row_text(row, "pool"),
        .season = row_int(row, "season"),
        .changed_at = row_int(row, "changed_at"),
        .reason = row_text(row, "reason"),
        .match_id = row_text(row, "match_id"),
        .before = {row_real(row, "mu_before"), row_real(row, "sigma_before")},
        .after = {row_real(row, "mu_after"), row_real(row, "sigma_after")},
    };
}

const Row *ledger_list_player(const Pool *pool, const char *player, int64_t below, int limit)
{
    return database_query(pool->database,
                          "SELECT number, " LINE_COLUMNS " FROM rating_changes"
                          " WHERE player = $1 AND pool = $2 AND number < $3"
                          " ORDER BY number DESC LIMIT $4",
                          sql_text(player), sql_text(pool->name), sql_int(below), sql_int(limit));
}

const Row *ledger_list_match(Database *database, const char *match_id)
{
    return database_query(database,
                          "SELECT number, " LINE_COLUMNS " FROM rating_changes"
                          " WHERE match_id = $1 AND reason = 'match' ORDER BY number",
                          sql_text(match_id));
}

bool ledger_find_match(Database *database, const char *match_id, int64_t *voided_at)
{
    const Row *row = database_query(
        database, "SELECT voided_at FROM rated_matches WHERE match_id = $1", sql_text(match_id));
    *voided_at = row ? row_int(row, "voided_at") : 0;
    return row != NULL;
}

/* ---- Writing ---- */

typedef struct {
    const char *reason;
    const char *match_id;
    int64_t now;
} Cause;

static void add_line(const Pool *pool, const char *player, Cause cause, Rating before, Rating after)
{
    database_run(pool->database,
                 "INSERT INTO rating_changes (" LINE_COLUMNS ")"
                 " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
                 sql_text(player), sql_text(pool->name), sql_int(pool->season), sql_int(cause.now),
                 sql_text(cause.reason), sql_text(cause.match_id), sql_real(before.mu),
                 sql_real(before.sigma), sql_real(after.mu), sql_real(after.sigma));
}

void ledger_rate_match(Database *database, const char *pool_name, const char *match_id,
                       const Contest *contest, int64_t now)
{
    Pool pool = pool_lock(database, pool_name, now);
    Standing standings[MAX_ENTRANTS];
    Rating ratings[MAX_ENTRANTS];
    for (int i = 0; i < contest->entrant_count; i++) {
        standings[i] = pool_standing(&pool, contest->entrants[i].player);
        ratings[i] = standings[i].rating;
    }
    RatingChange changes[MAX_ENTRANTS];
    int count = contest_rate(contest, ratings, changes);
    if (count == 0 || database_run(database,
                                   "INSERT INTO rated_matches (match_id, pool) VALUES ($1, $2)"
                                   " ON CONFLICT DO NOTHING",
                                   sql_text(match_id), sql_text(pool_name)) == 0) {
        return;
    }
    for (int i = 0; i < count; i++) {
        const char *player = contest->entrants[changes[i].entrant].player;
        Standing before = standings[changes[i].entrant];
        add_line(&pool, player, (Cause){"match", match_id, now}, before.rating, changes[i].after);
        pool_store(&pool, player, (Standing){changes[i].after, before.matches + 1}, true, now);
    }
}

void ledger_set_rating(const Pool *pool, const char *player, Rating rating, int64_t now)
{
    Standing before = pool_standing(pool, player);
    add_line(pool, player, (Cause){"set", NULL, now}, before.rating, rating);
    pool_store(pool, player, (Standing){rating, before.matches}, true, now);
}

static bool was_set_since(const Pool *pool, const LedgerLine *line)
{
    return database_query(pool->database,
                          "SELECT 1 FROM rating_changes WHERE player = $1 AND pool = $2"
                          " AND number > $3 AND reason = 'set' LIMIT 1",
                          sql_text(line->player), sql_text(pool->name), sql_int(line->number));
}

/* Whether anything of this season still stands: a rating that was set, or a match that is good. */
static bool has_earned_place(const Pool *pool, const char *player)
{
    return database_query(pool->database,
                          "SELECT 1 FROM rating_changes AS line"
                          " LEFT JOIN rated_matches ON rated_matches.match_id = line.match_id"
                          " WHERE player = $1 AND line.pool = $2 AND season = $3"
                          " AND voided_at IS NULL ORDER BY number DESC LIMIT 1",
                          sql_text(player), sql_text(pool->name), sql_int(pool->season));
}

static void undo_line(const Pool *pool, const LedgerLine *line, int64_t now)
{
    Standing before = pool_standing(pool, line->player);
    Standing after = {before.rating, before.matches - 1};
    if (!was_set_since(pool, line)) {
        Rating from = pool_carry_forward(pool, line->before, line->season);
        Rating to = pool_carry_forward(pool, line->after, line->season);
        after.rating = rating_undo(before.rating, from, to);
    }
    add_line(pool, line->player, (Cause){"void", line->match_id, now}, before.rating, after.rating);
    pool_store(pool, line->player, after, has_earned_place(pool, line->player), now);
}

bool ledger_void_match(Database *database, const char *match_id, int64_t now)
{
    const Row *voided = database_query(database,
                                       "UPDATE rated_matches SET voided_at = $2"
                                       " WHERE match_id = $1 AND voided_at IS NULL RETURNING pool",
                                       sql_text(match_id), sql_int(now));
    if (!voided) {
        return false;
    }
    Pool pool = pool_lock(database, row_text(voided, "pool"), now);
    for (const Row *row = ledger_list_match(database, match_id); row; row = row->next) {
        LedgerLine line = ledger_line(row);
        undo_line(&pool, &line, now);
    }
    return true;
}
