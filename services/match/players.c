/* Reading, renaming and banning players. */
#include "players.h"

#include <inttypes.h>

#include "identity.h"
#include "lookup.h"
#include "queue_players.h"
#include "ratings.h"
#include "runtime/clock.h"
#include "server/revocations.h"

bool players_require_person(Request *request, Database *database)
{
    if (identity_is_bot(request_parameter(request, "id"))) {
        return reply_problem(request, 409, "This id stands for bots, and not for a person.");
    }
    return lookup_player(request, database);
}

static bool is_operator(const Request *request)
{
    return request_caller(request).role == ROLE_OPERATOR;
}

static void write_player(JsonWriter *writer, const Identity *identity, bool with_ban)
{
    json_begin_object(writer, NULL);
    identity_write_members(writer, identity);
    if (with_ban) {
        identity_write_ban(writer, identity);
    }
    json_end_object(writer);
}

/* ---- Reading ---- */

static void read_player(Request *request, Database *database, void *state)
{
    (void)state;
    if (!lookup_player(request, database)) {
        return;
    }
    Identity identity = identity_read(database, request_parameter(request, "id"));
    JsonWriter *writer = reply_json(request, 200);
    json_begin_object(writer, NULL);
    identity_write_members(writer, &identity);
    if (is_operator(request)) {
        identity_write_ban(writer, &identity);
    }
    json_begin_array(writer, "ratings");
    for (const Row *row = pool_list_of_player(database, identity.id); row; row = row->next) {
        Pool pool;
        pool_open(database, row_text(row, "name"), &pool);
        ratings_write(writer, &pool, identity.id);
    }
    json_end_array(writer);
    json_end_object(writer);
}

void show_player(Request *request)
{
    request_read(request, read_player, NULL, NULL);
}

typedef struct {
    const char *name;
    bool banned;
    bool has_banned;
    Page page;
} Listing;

static const JsonField listing_fields[] = {
    FIELD_NAME(Listing, name, DEFAULT_TEXT("")),
    FIELD_BOOL(Listing, banned, GIVEN(Listing, has_banned)),
};
static const JsonShape listing_shape = SHAPE(Listing, listing_fields);

static const char *pattern_containing(const char *text, Region *region)
{
    char *escaped = REGION_ARRAY(region, char, 2 * strlen(text) + 1);
    for (char *end = escaped; *text; text++) {
        if (strchr("%_!", *text)) {
            *end++ = '!';
        }
        *end++ = *text;
    }
    return region_format(region, "%%%s%%", escaped);
}

static void read_players(Request *request, Database *database, void *state)
{
    Listing *listing = state;
    Page *page = &listing->page;
    const char *after_id = page->after ? strchr(page->after, ' ') : NULL;
    const Row *row = database_query(
        database,
        "SELECT " IDENTITY_COLUMNS " FROM players WHERE (created_at, id) < ($1, $2)"
        " AND LOWER(name) LIKE LOWER($3) ESCAPE '!'"
        " AND CASE WHEN banned_at IS NULL OR banned_until <= $4 THEN 'no' ELSE 'yes' END <> $5"
        " ORDER BY created_at DESC, id DESC LIMIT $6",
        sql_int(page->below), sql_text(after_id ? after_id + 1 : ""),
        sql_text(pattern_containing(listing->name, request_region(request))),
        sql_int(clock_unix_milliseconds()),
        sql_text(listing->has_banned ? (listing->banned ? "no" : "yes") : ""),
        sql_int(page->limit + 1));
    for (; row; row = row->next) {
        Identity identity = identity_from_row(row);
        if (page_add(page, "%" PRId64 " %s", identity.created_at, identity.id)) {
            write_player(page->writer, &identity, true);
        }
    }
    reply_page(page);
}

void list_players(Request *request)
{
    Listing *listing = REQUEST_NEW(request, Listing);
    if (request_page(request, &listing_shape, listing, &listing->page)) {
        request_read(request, read_players, NULL, listing);
    }
}

/* ---- Renaming ---- */

static const JsonField renaming_fields[] = {FIELD_NAME(Identity, name, REQUIRED)};
static const JsonShape renaming_shape = SHAPE(Identity, renaming_fields);

static void write_renaming(Request *request, Database *database, void *state)
{
    const Identity *wanted = state;
    if (players_require_person(request, database)) {
        Identity identity = identity_keep(database, request_parameter(request, "id"));
        if (!identity.is_guest && !is_operator(request)) {
            reply_problem(request, 403, "Your name is the studio's to change.");
            return;
        }
        identity_rename(database, &identity, wanted->name);
        write_player(reply_json(request, 200), &identity, is_operator(request));
    }
}

void rename_player(Request *request)
{
    Identity *wanted = REQUEST_NEW(request, Identity);
    if (!is_operator(request) &&
        strcmp(request_caller(request).subject, request_parameter(request, "id")) != 0) {
        reply_problem(request, 403, "A player may rename nobody else.");
    } else if (request_body(request, &renaming_shape, wanted)) {
        request_write(request, write_renaming, NULL, wanted);
    }
}

/* ---- Banning ---- */

typedef struct {
    const char *reason;
    double seconds; /* 0 for good. */
    Notice notice;
} Sentence;

static const JsonField sentence_fields[] = {
    FIELD_TEXT(Sentence, reason, LENGTH(1, 500)),
    FIELD_DOUBLE(Sentence, seconds, RANGE(1, 100.0 * 366 * 24 * 3600)),
};
static const JsonShape sentence_shape = SHAPE(Sentence, sentence_fields);

static void store_ban(Database *database, const char *id, Ban ban)
{
    database_run(database,
                 "UPDATE players SET banned_at = $2, banned_until = $3, ban_reason = $4"
                 " WHERE id = $1",
                 sql_text(id), ban.since ? sql_int(ban.since) : sql_null(),
                 ban.until ? sql_int(ban.until) : sql_null(), sql_text(ban.reason));
}

static void write_ban(Request *request, Database *database, void *state)
{
    Sentence *sentence = state;
    if (!players_require_person(request, database)) {
        return;
    }
    int64_t now = clock_unix_milliseconds();
    Identity identity = identity_keep(database, request_parameter(request, "id"));
    identity.ban = (Ban){
        .since = identity.ban.since ? identity.ban.since : now,
        .until = sentence->seconds > 0 ? now + (int64_t)(sentence->seconds * 1000) : 0,
        .reason = sentence->reason,
    };
    store_ban(database, identity.id, identity.ban);
    queue_players_remove(database, identity.id);
    sentence->notice = notices_post_revocation(database, identity.id, NOTICE_BANNED, now);
    write_player(reply_json(request, 200), &identity, true);
}

static void enforce_ban(Request *request, void *state)
{
    const Sentence *sentence = state;
    revocations_take(request_server(request), &sentence->notice);
}

void ban_player(Request *request)
{
    Sentence *sentence = REQUEST_NEW(request, Sentence);
    if (request_body(request, &sentence_shape, sentence)) {
        request_write(request, write_ban, enforce_ban, sentence);
    }
}

/* No other process need hear of it: the old tokens stay revoked, and new ones never were. */
static void write_pardon(Request *request, Database *database, void *state)
{
    (void)state;
    if (players_require_person(request, database)) {
        store_ban(database, request_parameter(request, "id"), (Ban){0});
        reply_empty(request);
    }
}

void unban_player(Request *request)
{
    request_write(request, write_pardon, NULL, NULL);
}
