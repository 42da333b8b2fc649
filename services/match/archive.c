#include "archive.h"

#include "announcements.h"
#include "base/text.h"
#include "document.h"
#include "event_log.h"
#include "ledger.h"
#include "match/rated.h"
#include "match/replay.h"
#include "runtime/clock.h"
#include "saves.h"

MatchRecord match_record_take(const Game *game)
{
    MatchRecord record = {.state = game_state(game), .free_seats = game_free_seats(game)};
    memcpy(record.id, game->id, sizeof record.id);
    document_write_summary(&(JsonWriter){.buffer = &record.summary}, game);
    document_write_match(&(JsonWriter){.buffer = &record.document}, game);
    game_encode_keyframe(game, &record.frame);
    return record;
}

void match_record_free(MatchRecord *record)
{
    buffer_free(&record->summary);
    buffer_free(&record->document);
    buffer_free(&record->frame);
}

/* ---- Writing ---- */

static SqlValue sql_json(const Buffer *text)
{
    return sql_text_bytes(buffer_bytes(text));
}

static SqlValue sql_ended_at(Database *database, const MatchRecord *record)
{
    return match_state_is_over(record->state) ? sql_int(database_now(database)) : sql_null();
}

static void add_facet(Database *database, const char *id, const char *facet, const char *name)
{
    database_run(database,
                 "INSERT INTO match_facets (facet, name, match_number)"
                 " SELECT $1, $2, number FROM matches WHERE id = $3 ON CONFLICT DO NOTHING",
                 sql_text(facet), sql_text(name), sql_text(id));
}

void archive_add_player(Database *database, const char *id, const char *player)
{
    add_facet(database, id, "player", player);
}

static void rate(Database *database, const Game *game)
{
    const char *players[MAX_PLAYERS];
    for (int seat = 0; seat < game->setup.player_count; seat++) {
        players[seat] = game_identity(game, seat);
    }
    Mask forfeits = seating_forfeits(game);
    Mask exempt = 0;
    if (game->reported) {
        exempt = reported_exempt_players(game->reported, game->request.exempts_latecomers);
    } else if (seating_was_abandoned(game)) {
        exempt = ~forfeits;
    }
    const Match *match = game_match(game);
    Attendance attendance = game->reported ? game->reported->attendance : attendance_of(match);
    Contest contest;
    if (match_to_contest(match, &attendance, players, exempt, &contest)) {
        FOR_EACH_IN_MASK (seat, forfeits) {
            contest.entrants[seat].left_early = true;
        }
        ledger_rate_match(database, game->request.rating_pool, game->id, &contest,
                          clock_unix_milliseconds());
    }
}

static void put_setup(Database *database, const Game *game)
{
    const MatchConfig *config = &game->setup.config;
    for (const RoundConfig *round = config->rounds; round < config->rounds + config->round_count;
         round++) {
        add_facet(database, game->id, "round_type", round->type->name);
        if (round->level) {
            add_facet(database, game->id, "level", round->level->name);
        }
    }
    /* Who has an open seat may be changing on the loop. Saves and the outcome add them. */
    FOR_EACH_IN_MASK (seat, mask_below(game->setup.player_count) & ~game->seating.open) {
        archive_add_player(database, game->id, game_identity(game, seat));
    }
    Buffer setup = {0};
    setup_write(&game->setup, &setup);
    database_run(database,
                 "INSERT INTO match_setups (match_id, document) VALUES ($1, $2)"
                 " ON CONFLICT (match_id) DO UPDATE SET document = excluded.document",
                 sql_text(game->id), sql_json(&setup));
    buffer_free(&setup);
}

static void add_replay(Database *database, const Game *game)
{
    Buffer setup = {0};
    Buffer file = {0};
    setup_write(&game->setup, &setup);
    replay_write(game->hosted, buffer_bytes(&setup), &file);
    database_run(database, "INSERT INTO replays (match_id, file) VALUES ($1, $2)",
                 sql_text(game->id), sql_blob(buffer_bytes(&file)));
    buffer_free(&setup);
    buffer_free(&file);
}

/* All that is kept only of a match that is over, once, in the transaction that says so. */
static void add_outcome(Database *database, const Game *game)
{
    if (game->hosted) {
        add_replay(database, game);
        save_discard(database, game->id);
    }
    FOR_EACH_IN_MASK (seat, game->seating.open) {
        archive_add_player(database, game->id, game_identity(game, seat));
        if (mask_has(game->seating.taken, seat)) {
            archive_add_player(database, game->id, game->seating.seats[seat].player);
        }
    }
    bool has_losers = seating_was_abandoned(game) && seating_forfeits(game);
    if (game->request.rating_pool && (game_state(game) == MATCH_FINISHED || has_losers)) {
        rate(database, game);
    }
}

void archive_add(Database *database, const Game *game, const MatchRecord *record)
{
    database_run(database,
                 "INSERT INTO matches (id, state, pace, source, summary, document, frame,"
                 " is_private, invitation, ended_at)"
                 " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
                 sql_text(record->id), sql_text(match_state_names[record->state]),
                 sql_text(pace_names[game->request.pace]),
                 sql_text(match_source_names[game->request.source]), sql_json(&record->summary),
                 sql_json(&record->document), sql_blob(buffer_bytes(&record->frame)),
                 sql_bool(game->request.is_private), sql_text(game->seating.invitation),
                 sql_ended_at(database, record));
    put_setup(database, game);
    if (game->request.source == SOURCE_REPORTED) {
        event_log_begin(database, game);
    }
    if (match_state_is_over(record->state)) {
        add_outcome(database, game);
        announcements_add(database, record);
    }
}

bool archive_update(Database *database, const MatchRecord *record)
{
    bool was_live =
        database_run(database,
                     "UPDATE matches SET state = $2, summary = $3, document = $4, frame = $5,"
                     " free_seats = $6, ended_at = $7 WHERE id = $1 AND " MATCH_IS_LIVE,
                     sql_text(record->id), sql_text(match_state_names[record->state]),
                     sql_json(&record->summary), sql_json(&record->document),
                     sql_blob(buffer_bytes(&record->frame)), sql_int(record->free_seats),
                     sql_ended_at(database, record)) > 0;
    if (was_live) {
        announcements_add(database, record);
    }
    return was_live;
}

void archive_catch_up(Database *database, const Game *game)
{
    MatchRecord record = match_record_take(game);
    bool was_live = archive_update(database, &record);
    if (was_live && game->reported) {
        put_setup(database, game);
    }
    if (was_live && game_is_over(game)) {
        add_outcome(database, game);
    }
    match_record_free(&record);
}

void archive_abort_orphan(Database *database, const char *id)
{
    const Row *row = database_query(
        database, "SELECT summary, document, frame FROM matches WHERE id = $1 AND " MATCH_IS_LIVE,
        sql_text(id));
    if (!row) {
        return;
    }
    int64_t now = clock_unix_milliseconds();
    MatchRecord record = {.state = MATCH_ABORTED};
    text_copy(record.id, sizeof record.id, id);
    document_mark_crashed(row_bytes(row, "summary"), now, &record.summary);
    document_mark_crashed(row_bytes(row, "document"), now, &record.document);
    Bytes frame = row_bytes(row, "frame");
    buffer_append(&record.frame, frame.data, frame.size);
    archive_update(database, &record);
    save_discard(database, id);
    match_record_free(&record);
}

/* ---- Reading ---- */

bool archive_find(Database *database, const char *id, MatchPart part, StoredMatch *found)
{
#define HEAD "SELECT state, is_private, invitation,"
    static const char *const queries[] = {
        [PART_DOCUMENT] = HEAD " document AS part FROM matches WHERE id = $1",
        [PART_FRAME] = HEAD " frame AS part FROM matches WHERE id = $1",
        [PART_SETUP] = HEAD " match_setups.document AS part FROM matches"
                            " JOIN match_setups ON match_id = id WHERE id = $1",
        [PART_REPLAY] = HEAD " file AS part FROM matches"
                             " LEFT JOIN replays ON match_id = id WHERE id = $1",
    };
#undef HEAD
    const Row *row = database_query(database, queries[part], sql_text(id));
    if (!row) {
        return false;
    }
    *found = (StoredMatch){.part = row_bytes(row, "part")};
    found->invitation = row_bool(row, "is_private") ? row_text(row, "invitation") : NULL;
    for (MatchState state = 0; state < MATCH_STATE_COUNT; state++) {
        if (strcmp(match_state_names[state], row_text(row, "state")) == 0) {
            found->state = state;
        }
    }
    return true;
}

bool archive_has_player(Database *database, const char *id, const char *player)
{
    return database_query(
               database,
               "SELECT 1 AS found FROM match_facets JOIN matches ON number = match_number"
               " WHERE facet = 'player' AND name = $1 AND id = $2",
               sql_text(player), sql_text(id)) != NULL;
}

typedef struct {
    Buffer sql;
    SqlValue values[MATCH_STATE_COUNT + 7];
    int count;
} Query;

/* Appends the text, and then the placeholder of the value. */
static void bind_value(Query *query, const char *text, SqlValue value)
{
    assert(query->count < (int)COUNT_OF(query->values));
    query->values[query->count++] = value;
    buffer_printf(&query->sql, "%s$%d", text, query->count);
}

static void join_facet(Query *query, const char *facet, const char *name)
{
    if (name) {
        buffer_printf(&query->sql,
                      " JOIN match_facets AS by_%s ON by_%s.match_number = number"
                      " AND by_%s.facet = '%s' AND by_%s.name",
                      facet, facet, facet, facet, facet);
        bind_value(query, " = ", sql_text(name));
    }
}

const Row *archive_list(Database *database, const MatchFilter *filter, int64_t below, int limit)
{
    /* Ordering by a facet's own column lets the database walk its index and stop at the limit. */
    const char *order = filter->player       ? "by_player.match_number"
                        : filter->round_type ? "by_round_type.match_number"
                        : filter->level      ? "by_level.match_number"
                                             : "number";
    Query query = {0};
    buffer_append_text(&query.sql, "SELECT number, id, summary FROM matches");
    join_facet(&query, "player", filter->player);
    join_facet(&query, "round_type", filter->round_type);
    join_facet(&query, "level", filter->level);
    buffer_printf(&query.sql, " WHERE %s", order);
    bind_value(&query, " < ", sql_int(below));
    if (filter->hides_private) {
        buffer_append_text(&query.sql, " AND NOT is_private");
    }
    if (filter->has_joinable) {
        buffer_printf(&query.sql, " AND %s(free_seats > 0 AND " MATCH_IS_LIVE ")",
                      filter->is_joinable ? "" : "NOT ");
    }
    if (filter->has_pace) {
        bind_value(&query, " AND pace = ", sql_text(pace_names[filter->pace]));
    }
    if (filter->has_source) {
        bind_value(&query, " AND source = ", sql_text(match_source_names[filter->source]));
    }
    FOR_EACH_IN_MASK (state, filter->states) {
        bind_value(&query, state == mask_first(filter->states) ? " AND state IN (" : ", ",
                   sql_text(match_state_names[state]));
    }
    buffer_printf(&query.sql, "%s ORDER BY %s DESC", filter->states ? ")" : "", order);
    bind_value(&query, " LIMIT ", sql_int(limit));
    const Row *rows =
        database_query_with(database, buffer_text(&query.sql), query.values, query.count);
    buffer_free(&query.sql);
    return rows;
}
