#include "queue_studio.h"

#include <sodium.h>

#include "announcements.h"
#include "match_room.h"
#include "options.h"
#include "queue_handlers.h"
#include "turns.h"

#define TICKET_PREFIX "q1."

/* Completes a statement on queue_matches. */
#define IS_OVER                                                                                    \
    "NOT EXISTS (SELECT 1 FROM matches WHERE id = queue_matches.match_id AND " MATCH_IS_LIVE ")"

enum {
    KEY_BYTES = 32,
    SIGNATURE_LENGTH = 2 * crypto_auth_hmacsha256_BYTES,
    TICKET_PLAYER_AT = sizeof TICKET_PREFIX - 1 + SIGNATURE_LENGTH + 1,
    MOST_ADDRESS_BYTES = 1024,
};

/* The prefix, the HMAC-SHA256 of the player's id in hexadecimal, a dot, and that id. */
static const char *make_ticket(const char *key, const char *player, Region *region)
{
    crypto_auth_hmacsha256_state state;
    uint8_t signature[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_init(&state, (const uint8_t *)key, strlen(key));
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)player, strlen(player));
    crypto_auth_hmacsha256_final(&state, signature);
    char text[SIGNATURE_LENGTH + 1];
    sodium_bin2hex(text, sizeof text, signature, sizeof signature);
    return region_format(region, TICKET_PREFIX "%s.%s", text, player);
}

static const Row *find_live(Database *database, const char *match_id)
{
    return database_query(database,
                          "SELECT queue, state, ticket_key, address FROM queue_matches"
                          " WHERE match_id = $1 AND NOT " IS_OVER,
                          sql_text(match_id));
}

bool queue_studio_admit(Database *database, const char *match_id, const char *player,
                        const char **address, const char **ticket)
{
    const Row *row = match_id ? find_live(database, match_id) : NULL;
    if (!row || row_is_null(row, "address")) {
        return false;
    }
    *address = row_text(row, "address");
    *ticket = make_ticket(row_text(row, "ticket_key"), player, database_region(database));
    return true;
}

/* ---- The announcement ---- */

static void write_players(JsonWriter *writer, const QueueGroup *group)
{
    json_begin_array(writer, "players");
    for (int i = 0; i < group->player_count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "id", group->players[i].id);
        json_write_int(writer, "team", group->players[i].team);
        json_write_int(writer, "party", group->players[i].party);
        json_write_double(writer, "rating", group->players[i].rating);
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void add_webhook(Database *database, const QueueGroup *group, const char *match_id,
                        const char *key, int64_t due_at)
{
    Region *region = database_region(database);
    Caller reporter = {ROLE_REPORTER, match_id};
    StoredMatch match = {0};
    archive_find(database, match_id, PART_DOCUMENT, &match);

    Buffer data = {0};
    JsonWriter writer = {.buffer = &data};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "match_id", match_id);
    json_write_text(&writer, "queue", group->queue_name);
    json_write_text(
        &writer, "reporter_token",
        server_sign_token(group->server, reporter, match_options.token_seconds, region));
    json_write_text(&writer, "ticket_key", key);
    json_write_time(&writer, "address_due_at", due_at);
    json_write_int(&writer, "bot_skill", group->bot_skill);
    write_players(&writer, group);
    json_write_raw(&writer, "match", match.part);
    json_end_object(&writer);
    announcements_add_event(database,
                            (WebhookEvent){"queue.matched", match_id, buffer_bytes(&data)});
    buffer_free(&data);
}

void queue_studio_announce(const QueueChange *change, const QueueGroup *group, const char *match_id)
{
    uint8_t random[KEY_BYTES];
    char key[2 * KEY_BYTES + 1];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(key, sizeof key, random, sizeof random);
    int64_t due_at = change->now + (int64_t)(group->address_seconds * 1000);
    database_run(change->database,
                 "INSERT INTO queue_matches (match_id, queue, state, due_at, ticket_key)"
                 " VALUES ($1, $2, 'awaiting', $3, $4)",
                 sql_text(match_id), sql_text(group->queue_name), sql_int(due_at), sql_text(key));
    database_run(change->database,
                 "UPDATE queue_players SET claim = NULL, match_id = $2"
                 " WHERE state = 'starting' AND claim = $1",
                 sql_int(group->claim), sql_text(match_id));
    add_webhook(change->database, group, match_id, key, due_at);
}

/* ---- When no address comes ---- */

bool queue_studio_is_unsettled(Database *database, int64_t now)
{
    return database_query(database,
                          "SELECT 1 FROM queue_matches"
                          " WHERE (state = 'awaiting' AND due_at <= $1) OR " IS_OVER " LIMIT 1",
                          sql_int(now));
}

int queue_studio_settle(const QueueChange *change)
{
    Database *database = change->database;
    const Row *rows = database_query(database,
                                     "UPDATE queue_matches SET state = 'given_up'"
                                     " WHERE state = 'awaiting' AND (due_at <= $1 OR " IS_OVER ")"
                                     " RETURNING match_id",
                                     sql_int(change->now));
    int count = 0;
    for (const Row *row = rows; row; row = row->next, count++) {
        database_run(database,
                     "UPDATE queue_players SET state = 'waiting', reason = 'no_address',"
                     " match_id = NULL, due_at = 0, revision = $2 WHERE match_id = $1",
                     sql_text(row_text(row, "match_id")), sql_int(change->revision));
    }
    rows =
        database_query(database, "DELETE FROM queue_matches WHERE " IS_OVER " RETURNING match_id");
    for (const Row *row = rows; row; row = row->next) {
        database_run(database,
                     "UPDATE queue_players SET match_id = NULL, revision = $2 WHERE match_id = $1",
                     sql_text(row_text(row, "match_id")), sql_int(change->revision));
    }
    return count;
}

const Row *queue_studio_list_given_up(Database *database)
{
    return database_query(database, "SELECT match_id FROM queue_matches WHERE state = 'given_up'");
}

void queue_studio_abort(Server *server, const Row *given_up)
{
    for (const Row *row = given_up; row; row = row->next) {
        Game *game = match_room_find_game(server, row_text(row, "match_id"));
        if (game && !turns_is_taken(game->id)) {
            game_abort(game, "no_address");
            match_room_notice_change(server, game);
        }
    }
}

/* ---- The studio's routes ---- */

typedef struct {
    const char *address;
    const char *ticket;
} StudioBody;

static const JsonField address_fields[] = {
    FIELD_NAME(StudioBody, address, REQUIRED, LENGTH(1, MOST_ADDRESS_BYTES)),
};
static const JsonShape address_shape = SHAPE(StudioBody, address_fields);

static const JsonField ticket_fields[] = {FIELD_TEXT(StudioBody, ticket, REQUIRED)};
static const JsonShape ticket_shape = SHAPE(StudioBody, ticket_fields);

/* NULL after replying. */
static const Row *require_match(Request *request, Database *database)
{
    const char *id = request_parameter(request, "id");
    const char *queue = request_parameter(request, "name");
    const Row *row = find_live(database, id);
    StoredMatch stored;
    if (row ? strcmp(row_text(row, "state"), "given_up") == 0
            : archive_find(database, id, PART_DOCUMENT, &stored) &&
                  match_state_is_over(stored.state)) {
        reply_problem(request, 409,
                      "It is too late: the match is over, or got no address in time.");
    } else if (!row || strcmp(row_text(row, "queue"), queue) != 0) {
        reply_problem(request, 404, "The queue \"%s\" has announced no match with the id \"%s\".",
                      queue, id);
    }
    return request_failed(request) ? NULL : row;
}

static void write_address(Request *request, Database *database, void *state)
{
    const StudioBody *body = state;
    const char *id = request_parameter(request, "id");
    QueueChange change = queue_change_begin(database);
    if (require_match(request, database)) {
        database_run(database,
                     "UPDATE queue_matches SET state = 'addressed', address = $2"
                     " WHERE match_id = $1",
                     sql_text(id), sql_text(body->address));
        database_run(database,
                     "UPDATE queue_players SET state = 'idle', entry = NULL, revision = $2"
                     " WHERE match_id = $1",
                     sql_text(id), sql_int(change.revision));
        reply_empty(request);
    }
}

void post_match_address(Request *request)
{
    StudioBody *body = REQUEST_NEW(request, StudioBody);
    if (request_body(request, &address_shape, body)) {
        request_write(request, write_address, NULL, body);
    }
}

static void read_ticket(Request *request, Database *database, void *state)
{
    const char *ticket = ((const StudioBody *)state)->ticket;
    const Row *match = require_match(request, database);
    if (!match) {
        return;
    }
    size_t length = strlen(ticket);
    const char *player = length > TICKET_PLAYER_AT ? ticket + TICKET_PLAYER_AT : "";
    const char *right = make_ticket(row_text(match, "ticket_key"), player, request_region(request));
    if (length != strlen(right) || sodium_memcmp(ticket, right, length) != 0) {
        Fault fault;
        fault_set(&fault, "/ticket", "This is not a ticket for this match.");
        reply_fault(request, 422, &fault);
    } else if (!database_query(database,
                               "SELECT 1 FROM queue_players WHERE player = $1 AND match_id = $2",
                               sql_text(player), sql_text(request_parameter(request, "id")))) {
        reply_problem(request, 409, "This ticket's player has left the match, or has been banned.");
    } else {
        JsonWriter *writer = reply_json(request, 200);
        json_begin_object(writer, NULL);
        json_write_text(writer, "player", player);
        json_end_object(writer);
    }
}

void check_match_ticket(Request *request)
{
    StudioBody *body = REQUEST_NEW(request, StudioBody);
    if (request_body(request, &ticket_shape, body)) {
        request_read(request, read_ticket, NULL, body);
    }
}
