/* The routes of rating pools, of a player's ratings, and of what a match did to them. */
#include "ratings.h"

#include "handlers.h"
#include "identity.h"
#include "ledger.h"
#include "lookup.h"
#include "runtime/clock.h"
#include "server/idempotency.h"

enum {
    MAX_PLAYERS_AT_ONCE = 500
};

/* Far from where a double stops taking small changes. */
#define MAX_SET_MU 1e9

static void write_rating_members(JsonWriter *writer, Rating rating)
{
    json_write_double(writer, "mu", rating.mu);
    json_write_double(writer, "sigma", rating.sigma);
}

void ratings_write_standing_members(JsonWriter *writer, const Pool *pool, const char *player)
{
    Standing standing = pool_standing(pool, player);
    write_rating_members(writer, standing.rating);
    json_write_double(writer, "estimate", rating_estimate(standing.rating));
    json_write_int(writer, "matches", standing.matches);
}

void ratings_write(JsonWriter *writer, const Pool *pool, const char *player)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "player", player);
    json_write_text(writer, "pool", pool->name);
    ratings_write_standing_members(writer, pool, player);
    LadderName board = pool_board(pool, pool->season, identity_is_bot(player));
    Ladder ladder = ladder_open(pool->database, board);
    LadderEntry entry;
    if (ladder_find(&ladder, player, &entry)) {
        json_write_int(writer, "rank", entry.rank);
    } else {
        json_write_null(writer, "rank");
    }
    json_end_object(writer);
}

bool ratings_require_pool(Request *request, Database *database, const char *name, Pool *pool)
{
    return pool_open(database, name, pool) ||
           lookup_refuse_name(request, "rating pool", (NearestName){.given = name},
                              pool_list(database, "", NAMES_SUGGESTED_FROM));
}

/* ---- Pools ---- */

static void write_pool(JsonWriter *writer, const Pool *pool)
{
    int64_t people = ladder_open(pool->database, pool_board(pool, pool->season, false)).players;
    int64_t everyone = ladder_open(pool->database, pool_board(pool, pool->season, true)).players;
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", pool->name);
    json_write_text(writer, "name", pool->name);
    pool_write_season_id(writer, "season", pool->season);
    json_write_time(writer, "season_started_at", pool_season_start(pool, pool->season));
    json_write_int(writer, "players", people);
    json_write_int(writer, "bots", everyone - people);
    json_end_object(writer);
}

static void read_pools(Request *request, Database *database, void *state)
{
    (void)request;
    Page *page = state;
    const Row *rows = pool_list(database, page->after ? page->after : "", page->limit + 1);
    for (const Row *row = rows; row; row = row->next) {
        Pool pool;
        if (pool_open(database, row_text(row, "name"), &pool) && page_add(page, "%s", pool.name)) {
            write_pool(page->writer, &pool);
        }
    }
    reply_page(page);
}

void list_pools(Request *request)
{
    Page *page = REQUEST_NEW(request, Page);
    if (request_page(request, NULL, NULL, page)) {
        request_read(request, read_pools, NULL, page);
    }
}

static void read_pool(Request *request, Database *database, void *state)
{
    (void)state;
    Pool pool;
    if (ratings_require_pool(request, database, request_parameter(request, "pool"), &pool)) {
        write_pool(reply_json(request, 200), &pool);
    }
}

void show_pool(Request *request)
{
    request_read(request, read_pool, NULL, NULL);
}

static const JsonField reset_fields[] = {
    FIELD_DOUBLE(SoftReset, keep, RANGE(0, 1), DEFAULT(0.5)),
    FIELD_DOUBLE(SoftReset, least_sigma, KEY("sigma"), RANGE(0, RATING_MAX_SIGMA), DEFAULT(6)),
};
static const JsonShape reset_shape = SHAPE(SoftReset, reset_fields);

static void write_reset(Request *request, Database *database, void *state)
{
    const SoftReset *reset = state;
    Pool pool;
    if (ratings_require_pool(request, database, request_parameter(request, "pool"), &pool)) {
        int64_t now = clock_unix_milliseconds();
        pool = pool_lock(database, pool.name, now);
        pool_reset(&pool, *reset, now);
        write_pool(reply_json(request, 200), &pool);
    }
}

void reset_pool(Request *request)
{
    SoftReset *reset = REQUEST_NEW(request, SoftReset);
    if (request_body(request, &reset_shape, reset)) {
        request_write_once(request, write_reset, NULL, reset);
    }
}

/* ---- Players ---- */

typedef struct {
    const char **ids;
    int count;
} Wanted;

static const JsonField wanted_fields[] = {
    FIELD_ARRAY(Wanted, ids, count, ITEM_NAME(LENGTH(1, MAX_PLAYER_ID_BYTES)), REQUIRED,
                COUNT(1, MAX_PLAYERS_AT_ONCE)),
};
static const JsonShape wanted_shape = SHAPE(Wanted, wanted_fields);

static void read_wanted(Request *request, Database *database, void *state)
{
    const Wanted *wanted = state;
    Pool pool;
    if (!ratings_require_pool(request, database, request_parameter(request, "pool"), &pool)) {
        return;
    }
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_begin_array(writer, "items");
    for (int i = 0; i < wanted->count; i++) {
        ratings_write(writer, &pool, wanted->ids[i]);
    }
    json_end_array(writer);
    json_write_null(writer, "next");
    json_end_object(writer);
}

void list_pool_ratings(Request *request)
{
    Wanted *wanted = REQUEST_NEW(request, Wanted);
    if (request_query(request, &wanted_shape, wanted)) {
        request_read(request, read_wanted, NULL, wanted);
    }
}

typedef struct {
    const char *id;
    const char *pool;
    Rating rating;
    bool has_mu;
    bool has_sigma;
} Correction;

static const JsonField correction_path_fields[] = {
    FIELD_NAME(Correction, id, LENGTH(1, MAX_PLAYER_ID_BYTES)),
    FIELD_IDENTIFIER(Correction, pool),
};
static const JsonShape correction_path_shape = SHAPE(Correction, correction_path_fields);

static const JsonField correction_fields[] = {
    FIELD_DOUBLE(Correction, rating.mu, RANGE(-MAX_SET_MU, MAX_SET_MU), GIVEN(Correction, has_mu)),
    FIELD_DOUBLE(Correction, rating.sigma, RANGE(0, RATING_MAX_SIGMA),
                 GIVEN(Correction, has_sigma)),
};

static bool check_correction(void *object, Region *region, Fault *fault)
{
    (void)region;
    const Correction *correction = object;
    return correction->has_mu || correction->has_sigma ||
           fault_set(fault, "", "Give \"mu\", \"sigma\" or both.");
}

static const JsonShape correction_shape =
    SHAPE(Correction, correction_fields, .check = check_correction);

static void write_correction(Request *request, Database *database, void *state)
{
    const Correction *correction = state;
    int64_t now = clock_unix_milliseconds();
    Pool pool = pool_lock(database, correction->pool, now);
    Rating rating = pool_standing(&pool, correction->id).rating;
    rating.mu = correction->has_mu ? correction->rating.mu : rating.mu;
    rating.sigma = correction->has_sigma ? correction->rating.sigma : rating.sigma;
    ledger_set_rating(&pool, correction->id, rating, now);
    ratings_write(reply_json(request, 200), &pool, correction->id);
}

void set_rating(Request *request)
{
    Correction *correction = REQUEST_NEW(request, Correction);
    if (request_path(request, &correction_path_shape, correction) &&
        request_body(request, &correction_shape, correction)) {
        request_write(request, write_correction, NULL, correction);
    }
}

/* ---- History ---- */

static void write_line(JsonWriter *writer, const LedgerLine *line)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "player", line->player);
    json_write_text(writer, "pool", line->pool);
    pool_write_season_id(writer, "season", line->season);
    json_write_time(writer, "changed_at", line->changed_at);
    json_write_text(writer, "reason", line->reason);
    json_write_text(writer, "match_id", line->match_id);
    json_begin_object(writer, "before");
    write_rating_members(writer, line->before);
    json_end_object(writer);
    json_begin_object(writer, "after");
    write_rating_members(writer, line->after);
    json_end_object(writer);
    json_write_double(writer, "estimate", rating_estimate(line->after));
    json_end_object(writer);
}

typedef struct {
    const char *pool;
    Page page;
} History;

static const JsonField history_fields[] = {
    FIELD_IDENTIFIER(History, pool, DEFAULT_TEXT(USUAL_RATING_POOL)),
};
static const JsonShape history_shape = SHAPE(History, history_fields);

static void read_history(Request *request, Database *database, void *state)
{
    History *history = state;
    Page *page = &history->page;
    Pool pool;
    if (!lookup_player(request, database) ||
        !ratings_require_pool(request, database, history->pool, &pool)) {
        return;
    }
    const Row *rows =
        ledger_list_player(&pool, request_parameter(request, "id"), page->below, page->limit + 1);
    for (const Row *row = rows; row; row = row->next) {
        LedgerLine line = ledger_line(row);
        if (page_add(page, "%lld", (long long)line.number)) {
            write_line(page->writer, &line);
        }
    }
    reply_page(page);
}

void list_rating_history(Request *request)
{
    History *history = REQUEST_NEW(request, History);
    if (request_page(request, &history_shape, history, &history->page)) {
        request_read(request, read_history, NULL, history);
    }
}

/* ---- Matches ---- */

static const char *rating_state(Database *database, const char *id, MatchState match_state,
                                int64_t *voided_at)
{
    if (ledger_find_match(database, id, voided_at)) {
        return *voided_at ? "voided" : "rated";
    }
    return match_state_is_over(match_state) ? "unrated" : "pending";
}

static void read_match_ratings(Request *request, Database *database, void *state)
{
    (void)state;
    StoredMatch stored;
    if (!lookup_stored(request, database, PART_FRAME, &stored)) {
        return;
    }
    const char *id = request_parameter(request, "id");
    int64_t voided_at;
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    json_write_text(writer, "match_id", id);
    json_write_text(writer, "state", rating_state(database, id, stored.state, &voided_at));
    json_write_optional_time(writer, "voided_at", voided_at);
    json_begin_array(writer, "changes");
    for (const Row *row = ledger_list_match(database, id); row; row = row->next) {
        LedgerLine line = ledger_line(row);
        write_line(writer, &line);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void show_match_ratings(Request *request)
{
    if (lookup_check_query(request)) {
        request_read(request, read_match_ratings, NULL, NULL);
    }
}

static void write_void(Request *request, Database *database, void *state)
{
    const char *id = request_parameter(request, "id");
    StoredMatch stored;
    int64_t voided_at;
    if (ledger_void_match(database, id, clock_unix_milliseconds())) {
        read_match_ratings(request, database, state);
    } else if (lookup_stored(request, database, PART_FRAME, &stored)) {
        reply_problem(request, 409, "Only a rated match can be voided, and this one is %s.",
                      rating_state(database, id, stored.state, &voided_at));
    }
}

void void_match(Request *request)
{
    request_write(request, write_void, NULL, NULL);
}
