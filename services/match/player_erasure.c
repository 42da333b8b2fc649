/* Erases a player in short transactions: first the tokens, then a few matches at a time, and last
 * the rest. The player is known until that last one, so a request that was cut off can be repeated.
 * Matches are other people's history too, and stay, with nobody's name in the seat. */
#include "archive.h"
#include "identity.h"
#include "players.h"
#include "queue_players.h"
#include "runtime/clock.h"
#include "server/erasure.h"
#include "server/revocations.h"
#include "json/parse.h"

#define MATCHES_OF_PLAYER                                                                          \
    " FROM match_facets JOIN matches ON number = match_number"                                     \
    " WHERE facet = 'player' AND name = $1"

enum {
    MATCHES_A_JOB = 8
};

typedef struct {
    const char *player;
    Notice notice;
    bool is_done;
} Erasure;

/* A column of JSON that may name the player of a match. */
typedef struct {
    const char *read;  /* Rows of `place` and `json`, for the match $1. */
    const char *write; /* $2 is the place, and $3 the new JSON. */
    bool is_blob;
} Column;

#define COLUMN(table, column, match, place)                                                        \
    "SELECT " place " AS place, " column " AS json FROM " table " WHERE " match " = $1",           \
        "UPDATE " table " SET " column " = $3 WHERE " match " = $1 AND " place " = $2"

static const Column columns[] = {
    {COLUMN("matches", "document", "id", "number")},
    {COLUMN("matches", "summary", "id", "number")},
    {COLUMN("match_setups", "document", "match_id", "0")},
    {COLUMN("reported_matches", "request", "match_id", "seq")},
    {COLUMN("event_batches", "body", "match_id", "seq"), .is_blob = true},
    {COLUMN("directives", "document", "match_id", "number")},
    {COLUMN("outbox", "body", "subject", "number")},
};

static void anonymize_column(Database *database, const Column *column, SqlValue match,
                             const Anonymity *anonymity)
{
    Buffer json = {0};
    for (const Row *row = database_query(database, column->read, match); row; row = row->next) {
        json.size = 0;
        if (anonymize(row_bytes(row, "json"), anonymity, &json)) {
            Bytes bytes = buffer_bytes(&json);
            database_run(database, column->write, match, sql_int(row_int(row, "place")),
                         column->is_blob ? sql_blob(bytes) : sql_text_bytes(bytes));
        }
    }
    buffer_free(&json);
}

static void anonymize_match(Database *database, const Row *match, const char *player)
{
    Fault never;
    json_t *document = json_parse(row_bytes(match, "document"), JSON_DEFAULT_DEPTH, &never);
    Anonymity anonymity = anonymity_in(document, player, database_region(database));
    json_decref(document);
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        anonymize_column(database, &columns[i], sql_text(row_text(match, "id")), &anonymity);
    }
    database_run(database,
                 "DELETE FROM match_facets WHERE facet = 'player' AND name = $1"
                 " AND match_number = $2",
                 sql_text(player), sql_int(row_int(match, "number")));
}

/* A live match holds its players in memory, and would store them again. */
static bool check_not_playing(Request *request, Database *database, const char *player)
{
    const Row *live = database_query(
        database, "SELECT id" MATCHES_OF_PLAYER " AND " MATCH_IS_LIVE " LIMIT 1", sql_text(player));
    return !live || reply_problem(request, 409,
                                  "The player is in the live match %s. Erase them once it is "
                                  "over, or abort it first. A ban takes effect meanwhile.",
                                  row_text(live, "id"));
}

static void delete_the_rest(Database *database, const char *player)
{
    database_run(database, "DELETE FROM players WHERE id = $1", sql_text(player));
    database_run(database, "DELETE FROM ratings WHERE player = $1", sql_text(player));
    database_run(database, "DELETE FROM rating_changes WHERE player = $1", sql_text(player));
    queue_players_remove(database, player);
    /* Of a lobby that they opened and left. */
    database_run(database, "UPDATE hosted_matches SET founder = $2 WHERE founder = $1",
                 sql_text(player), sql_text(ERASED_PREFIX "founder"));
    erasure_leave_ladders(database, player, "ratings/");
    erasure_leave_ladders(database, player, "scores/");
    erasure_anonymize_replies(database, player);
}

static void erase_some(Request *request, Database *database, void *state)
{
    Erasure *erasure = state;
    if (!check_not_playing(request, database, erasure->player)) {
        return;
    }
    const Row *match =
        database_query(database, "SELECT number, id, document" MATCHES_OF_PLAYER " LIMIT $2",
                       sql_text(erasure->player), sql_int(MATCHES_A_JOB));
    erasure->is_done = match == NULL;
    for (; match; match = match->next) {
        anonymize_match(database, match, erasure->player);
    }
    if (erasure->is_done) {
        delete_the_rest(database, erasure->player);
        /* Again, for a token or a name that the operator has given out in the meantime. */
        erasure->notice = notices_post_revocation(database, erasure->player, NOTICE_ERASED,
                                                  clock_unix_milliseconds());
    }
}

static void carry_on(Request *request, void *state)
{
    Erasure *erasure = state;
    revocations_take(request_server(request), &erasure->notice);
    if (erasure->is_done) {
        reply_empty(request);
    } else {
        request_note_effect(request, "The erasure has begun. Repeat the request to finish it.");
        request_write(request, erase_some, carry_on, erasure);
    }
}

static void revoke_tokens(Request *request, Database *database, void *state)
{
    Erasure *erasure = state;
    if (players_require_person(request, database) &&
        check_not_playing(request, database, erasure->player)) {
        queue_players_remove(database, erasure->player);
        database_run(database, "UPDATE players SET refresh_hash = NULL WHERE id = $1",
                     sql_text(erasure->player));
        erasure->notice = notices_post_revocation(database, erasure->player, NOTICE_ERASED,
                                                  clock_unix_milliseconds());
    }
}

void erase_player(Request *request)
{
    Erasure *erasure = REQUEST_NEW(request, Erasure);
    erasure->player = request_parameter(request, "id");
    request_write(request, revoke_tokens, carry_on, erasure);
}
