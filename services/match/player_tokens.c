/* The three ways to a player's token: as a new guest, by a refresh token, and from the operator.
 *
 * A refresh token is random, and only its digest is stored, so it outlives a change of the secret.
 * It neither expires nor changes with use, so neither time nor a lost reply strands a guest. */
#include <sodium.h>

#include "identity.h"
#include "options.h"
#include "players.h"
#include "runtime/clock.h"
#include "server/access.h"
#include "store/notices.h"

enum {
    REFRESH_BYTES = 32,
    MAX_TOKEN_SECONDS = 366 * 24 * 3600,
};

typedef struct {
    const char *id;
    const char *name;
    const char *refresh_token;
    bool wants_refresh_token;
    int seconds; /* 0 for --token-seconds. */
} Grant;

static SqlValue sql_refresh_hash(Request *request, const char *token)
{
    uint8_t hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)token, strlen(token), NULL, 0);
    char *text = REGION_ARRAY(request_region(request), char, 2 * sizeof hash + 1);
    return sql_text(sodium_bin2hex(text, 2 * sizeof hash + 1, hash, sizeof hash));
}

static const char *new_refresh_token(Request *request)
{
    uint8_t random[REFRESH_BYTES];
    char text[2 * REFRESH_BYTES];
    randombytes_buf(random, sizeof random);
    sodium_bin2base64(text, sizeof text, random, sizeof random,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    return region_format(request_region(request), "r1.%s", text);
}

static void write_grant(Request *request, JsonWriter *writer, const Identity *identity,
                        uint32_t generation, const Grant *grant)
{
    int64_t seconds = grant->seconds ? grant->seconds : match_options.token_seconds;
    Caller holder = {ROLE_PLAYER, identity->id, generation};
    reply_header(request, "Cache-Control", "no-store");
    json_begin_object(writer, NULL);
    identity_write_members(writer, identity);
    json_write_time(writer, "token_expires_at", clock_unix_milliseconds() + seconds * 1000);
    json_write_text(writer, "token", request_sign_token(request, holder, (double)seconds));
    if (grant->refresh_token) {
        json_write_text(writer, "refresh_token", grant->refresh_token);
    }
    json_end_object(writer);
}

static bool check_guests_are_on(Request *request)
{
    return match_options.guests ||
           reply_problem(request, 403,
                         "Guests are switched off here (--no-guests). Sign in through the game.");
}

static bool check_not_banned(Request *request, const Identity *identity)
{
    Ban ban = identity->ban;
    if (!ban.since) {
        return true;
    }
    Buffer until = {0};
    json_write_time(&(JsonWriter){.buffer = &until}, NULL, ban.until);
    const char *term = ban.until ? region_format(request_region(request), " until %.*s",
                                                 (int)until.size - 2, buffer_text(&until) + 1)
                                 : "";
    buffer_free(&until);
    return reply_problem(request, 403, "This player is banned%s%s%s", term, ban.reason ? ": " : ".",
                         ban.reason ? ban.reason : "");
}

/* ---- A new guest ---- */

static const JsonField guest_fields[] = {FIELD_NAME(Grant, name, DEFAULT_TEXT("Guest"))};
static const JsonShape guest_shape = SHAPE(Grant, guest_fields);

static void write_guest(Request *request, Database *database, void *state)
{
    Grant *grant = state;
    char id[ID_SIZE];
    id_generate(id);
    Identity identity = {id, grant->name, clock_unix_milliseconds(), .is_guest = true};
    grant->refresh_token = new_refresh_token(request);
    database_run(database,
                 "INSERT INTO players (id, name, created_at, refresh_hash) VALUES ($1, $2, $3, $4)",
                 sql_text(id), sql_text(identity.name), sql_int(identity.created_at),
                 sql_refresh_hash(request, grant->refresh_token));
    write_grant(request, reply_created(request, "/v1/players/%s", id), &identity, 0, grant);
}

void create_player(Request *request)
{
    Grant *grant = REQUEST_NEW(request, Grant);
    if (check_guests_are_on(request) && request_body(request, &guest_shape, grant) &&
        access_check_hourly(request, &match_options.guests_per_hour, "new guests")) {
        request_write(request, write_guest, NULL, grant);
    }
}

/* ---- Refreshing ---- */

static const JsonField refresh_fields[] = {
    FIELD_TEXT(Grant, refresh_token, REQUIRED, LENGTH(1, 512)),
};
static const JsonShape refresh_shape = SHAPE(Grant, refresh_fields);

static void read_holder(Request *request, Database *database, void *state)
{
    const Grant *grant = state;
    const Row *row =
        database_query(database, "SELECT " IDENTITY_COLUMNS " FROM players WHERE refresh_hash = $1",
                       sql_refresh_hash(request, grant->refresh_token));
    if (!row) {
        reply_problem(request, 401,
                      "No player has this refresh token. It was replaced, or they were erased.");
        return;
    }
    Identity identity = identity_from_row(row);
    if (check_not_banned(request, &identity) &&
        (!identity.is_guest || check_guests_are_on(request))) {
        write_grant(request, reply_json(request, 200), &identity,
                    notices_generation(database, identity.id), grant);
    }
}

void refresh_player(Request *request)
{
    Grant *grant = REQUEST_NEW(request, Grant);
    if (request_body(request, &refresh_shape, grant)) {
        request_read(request, read_holder, NULL, grant);
    }
}

/* ---- From the operator ---- */

static bool check_not_reserved(Request *request, const char *id)
{
    Fault fault;
    return identity_check_not_reserved(id, &fault) ||
           reply_bad_parameter(request, "id", fault.detail);
}

static const JsonField id_fields[] = {FIELD_NAME(Grant, id, LENGTH(1, MAX_PLAYER_ID_BYTES))};
static const JsonShape id_shape = SHAPE(Grant, id_fields);

static const JsonField issue_fields[] = {
    FIELD_NAME(Grant, name),
    FIELD_INT(Grant, seconds, RANGE(1, MAX_TOKEN_SECONDS)),
    FIELD_BOOL(Grant, wants_refresh_token, KEY("refresh")),
};
static const JsonShape issue_shape = SHAPE(Grant, issue_fields);

static void write_issue(Request *request, Database *database, void *state)
{
    Grant *grant = state;
    Identity identity = identity_keep(database, grant->id);
    if (!check_not_banned(request, &identity)) {
        return;
    }
    if (grant->name && strcmp(grant->name, identity.name) != 0) {
        identity_rename(database, &identity, grant->name);
    }
    if (grant->wants_refresh_token) {
        grant->refresh_token = new_refresh_token(request);
        database_run(database, "UPDATE players SET refresh_hash = $2 WHERE id = $1",
                     sql_text(grant->id), sql_refresh_hash(request, grant->refresh_token));
    }
    write_grant(request, reply_json(request, 200), &identity,
                notices_generation(database, grant->id), grant);
}

void issue_player_token(Request *request)
{
    Grant *grant = REQUEST_NEW(request, Grant);
    if (request_path(request, &id_shape, grant) && check_not_reserved(request, grant->id) &&
        request_body(request, &issue_shape, grant)) {
        request_write(request, write_issue, NULL, grant);
    }
}
