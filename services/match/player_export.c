/* All that the match service keeps of one player. */
#include "boards.h"
#include "identity.h"
#include "players.h"
#include "server/export.h"
#include "json/parse.h"

enum {
    LINES_A_JOB = 500,
    MATCHES_A_JOB = 8,
};

static void write_profile(JsonWriter *writer, Database *database, const Row *row,
                          const char *player)
{
    (void)database;
    (void)player;
    Identity identity = identity_from_row(row);
    /* A ban that has run out is still stored. */
    identity.ban =
        (Ban){row_int(row, "banned_at"), row_int(row, "banned_until"), row_text(row, "ban_reason")};
    json_begin_object(writer, NULL);
    identity_write_members(writer, &identity);
    identity_write_ban(writer, &identity);
    json_end_object(writer);
}

static void write_score(JsonWriter *writer, Database *database, const Row *row, const char *player)
{
    Board board = board_from_row(row);
    LadderName name = {row_text(row, "board"), row_int(row, "season"), board.best};
    Ladder ladder = ladder_open(database, name);
    LadderEntry entry;
    if (ladder_find(&ladder, player, &entry)) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "leaderboard", board.name);
        board_write_season_id(writer, "season", &board, name.season);
        json_write_double(writer, "score", entry.score);
        json_write_int(writer, "rank", entry.rank);
        json_write_time(writer, "reached_at", entry.reached_at);
        json_end_object(writer);
    }
}

static bool has_member(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

static json_t *parse_column(const Row *row, const char *column)
{
    Fault never;
    return json_parse(row_bytes(row, column), JSON_MAX_DEPTH, &never);
}

static void write_events(JsonWriter *writer, Database *database, SqlValue match, const char *player)
{
    const Row *row = database_query(
        database, "SELECT seq, body FROM event_batches WHERE match_id = $1 ORDER BY seq", match);
    json_begin_array(writer, "events");
    /* A batch may start with events of those before it. */
    for (int64_t taken = 0; row; taken = row_int(row, "seq"), row = row->next) {
        json_t *batch = parse_column(row, "body");
        size_t index;
        const json_t *event;
        json_array_foreach (json_object_get(batch, "events"), index, event) {
            if (json_number_value(json_object_get(event, "seq")) > (double)taken &&
                (has_member(event, "player", player) || has_member(event, "victim", player))) {
                json_write_value(writer, NULL, event);
            }
        }
        json_decref(batch);
    }
    json_end_array(writer);
}

static void write_directives(JsonWriter *writer, Database *database, SqlValue match,
                             const char *player)
{
    const Row *row = database_query(
        database, "SELECT document FROM directives WHERE match_id = $1 ORDER BY number", match);
    json_begin_array(writer, "directives");
    for (; row; row = row->next) {
        json_t *directive = parse_column(row, "document");
        if (has_member(directive, "player", player)) {
            json_write_value(writer, NULL, directive);
        }
        json_decref(directive);
    }
    json_end_array(writer);
}

static void write_match(JsonWriter *writer, Database *database, const Row *row, const char *player)
{
    SqlValue id = sql_text(row_text(row, "id"));
    json_begin_object(writer, NULL);
    export_write_columns(writer, row);
    write_events(writer, database, id, player);
    write_directives(writer, database, id, player);
    json_end_object(writer);
}

#define FROM_PLAYERS_SCORES                                                                        \
    "FROM ladder_entries JOIN ladders ON number = ladder JOIN boards ON name = SUBSTR(board, 8)"   \
    " WHERE player = $1 AND board LIKE 'scores/%'"

static const ExportSection sections[] = {
    {"profiles", "SELECT " IDENTITY_COLUMNS " FROM players WHERE id = $1", .write = write_profile},
    {"ratings", "SELECT pool, CAST(season AS TEXT) AS season, mu, sigma, matches FROM ratings"
                " WHERE player = $1 ORDER BY pool"},
    {"rating_changes",
     "SELECT number AS place, pool, CAST(season AS TEXT) AS season, changed_at, reason, match_id,"
     " mu_before, sigma_before, mu_after, sigma_after FROM rating_changes"
     " WHERE player = $1 AND number > $2 ORDER BY number LIMIT $3",
     LINES_A_JOB},
    {"scores",
     "SELECT ladder AS place, board, season, name, best, keep, reset " FROM_PLAYERS_SCORES
     " AND ladder > $2 ORDER BY ladder LIMIT $3",
     LINES_A_JOB, write_score},
    {"matches",
     "SELECT number AS place, id, document FROM match_facets JOIN matches ON number = match_number"
     " WHERE facet = 'player' AND name = $1 AND match_number > $2 ORDER BY match_number LIMIT $3",
     MATCHES_A_JOB, write_match},
    {"queueing",
     "SELECT state, queue, party, rating, seen_at, entered_at, match_id FROM queue_players"
     " WHERE player = $1"},
    {0},
};

static void check_exportable(Request *request, Database *database, void *state)
{
    (void)state;
    if (!players_require_person(request, database)) {
        return;
    }
    const Row *row =
        database_query(database, "SELECT DISTINCT name, best, keep, reset " FROM_PLAYERS_SCORES,
                       sql_text(request_parameter(request, "id")));
    for (; row && !request_failed(request); row = row->next) {
        Board board = board_from_row(row);
        board_check_rules_known(request, &board);
    }
}

static void begin_export(Request *request, void *state)
{
    (void)state;
    request_export(request, sections);
}

void export_player(Request *request)
{
    request_read(request, check_exportable, begin_export, NULL);
}
