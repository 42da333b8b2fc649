#include "server/erasure.h"

#include "base/text.h"
#include "server/room.h"
#include "store/ladder.h"
#include "json/parse.h"

#define ERASED_NAME "Erased player"
#define REPLIES "SELECT id, location, body FROM idempotency_keys WHERE "

static bool is_text(const json_t *value, const char *text)
{
    return text && json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

/* Whether a team or a side has a player besides this one. */
static bool has_others(const json_t *group, const char *player)
{
    size_t index;
    const json_t *member;
    json_array_foreach (json_object_get(group, "players"), index, member) {
        const json_t *id = json_is_object(member) ? json_object_get(member, "id") : member;
        if (!is_text(id, player)) {
            return true;
        }
    }
    return false;
}

Anonymity anonymity_in(const json_t *match, const char *player, Region *region)
{
    char random[ID_SIZE];
    id_generate(random);
    Anonymity anonymity = {player, region_format(region, ERASED_PREFIX "%s", random), .seat = -1};
    size_t index;
    const json_t *item;
    json_array_foreach (json_object_get(match, "players"), index, item) {
        if (is_text(json_object_get(item, "id"), player)) {
            anonymity.name = region_text(region, json_string_value(json_object_get(item, "name")));
            anonymity.seat = (int)json_integer_value(json_object_get(item, "seat"));
        }
    }
    const json_t *teams = json_object_get(match, "teams");
    json_array_foreach (teams, index, item) {
        const json_t *name = json_object_get(item, "name");
        /* A hosted match's teams do not list their players, and are never named after one. */
        bool is_shared = has_others(item, player) || !json_object_get(item, "players");
        anonymity.shares_name |=
            is_shared && (is_text(name, anonymity.name) || is_text(name, player));
    }
    return anonymity;
}

/* ---- Rewriting ---- */

static bool is_one_of(const char *key, const char *const *keys)
{
    while (*keys && strcmp(*keys, key) != 0) {
        keys++;
    }
    return *keys != NULL;
}

static bool describes_player(const json_t *object, const Anonymity *who)
{
    static const char *const keys[] = {"id", "player"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *id = json_object_get(object, keys[i]);
        if (is_text(id, who->id)) {
            return true;
        }
    }
    const json_t *seat = json_object_get(object, "seat");
    const json_t *players = json_object_get(object, "players");
    bool is_own_side = json_is_null(json_object_get(object, "team")) &&
                       json_array_size(players) == 1 && !has_others(object, who->id) &&
                       is_text(json_object_get(object, "name"), who->name);
    return is_own_side || (json_is_integer(seat) && json_integer_value(seat) == who->seat);
}

/* What is to replace the text of this member, or NULL. `holder` is the key above its object. */
static const char *replacement(const char *holder, const char *key, const json_t *value,
                               bool is_theirs, bool has_other_players, const Anonymity *who)
{
    static const char *const id_keys[] = {"id",       "player", "players", "victim",
                                          "rated_as", "host",   NULL};
    static const char *const side_keys[] = {"side", "team", NULL};
    static const char *const groups[] = {"teams", "standings", NULL};
    if (is_one_of(key, id_keys)) {
        return is_text(value, who->id) ? who->alias : NULL;
    }
    bool is_name = strcmp(key, "name") == 0;
    bool names_group =
        is_one_of(key, side_keys) || (is_name && is_one_of(holder, groups) && !has_other_players);
    bool is_after_them =
        !who->shares_name && (is_text(value, who->name) || is_text(value, who->id));
    return (is_name && is_theirs) || (names_group && is_after_them) ? ERASED_NAME : NULL;
}

static bool rewrite_object(json_t *object, const char *holder, const Anonymity *who);

static bool rewrite_array(json_t *array, const char *key, const Anonymity *who)
{
    bool is_changed = false;
    size_t index;
    json_t *item;
    json_array_foreach (array, index, item) {
        if (json_is_array(item)) {
            is_changed |= rewrite_array(item, key, who);
        } else if (json_is_object(item)) {
            is_changed |= rewrite_object(item, key, who);
        } else if (strcmp(key, "players") == 0 && is_text(item, who->id)) {
            json_string_set(item, who->alias);
            is_changed = true;
        }
    }
    return is_changed;
}

static bool rewrite_object(json_t *object, const char *holder, const Anonymity *who)
{
    bool is_theirs = describes_player(object, who);
    bool has_other_players = has_others(object, who->id);
    bool is_changed = false;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        const char *text = json_is_string(value)
                               ? replacement(holder, key, value, is_theirs, has_other_players, who)
                               : NULL;
        if (text) {
            json_string_set(value, text);
            is_changed = true;
        } else if (json_is_array(value)) {
            is_changed |= rewrite_array(value, key, who);
        } else if (json_is_object(value)) {
            is_changed |= rewrite_object(value, key, who);
        }
    }
    return is_changed;
}

bool anonymize(Bytes json, const Anonymity *anonymity, Buffer *out)
{
    Fault fault;
    json_t *document = json_parse(json, JSON_MAX_DEPTH, &fault);
    bool is_changed = json_is_object(document) && rewrite_object(document, "", anonymity);
    if (is_changed) {
        json_write_value(&(JsonWriter){.buffer = out}, NULL, document);
    }
    json_decref(document);
    return is_changed;
}

/* ---- The library's own tables ---- */

void erasure_leave_ladders(Database *database, const char *player, const char *prefix)
{
    const Row *row = database_query(database,
                                    "SELECT board, season FROM ladder_entries JOIN ladders"
                                    " ON ladders.number = ladder WHERE player = $1"
                                    " ORDER BY board DESC, season",
                                    sql_text(player));
    for (; row; row = row->next) {
        LadderName name = {row_text(row, "board"), row_int(row, "season")};
        if (text_starts_with(name.board, prefix)) {
            Ladder ladder = ladder_lock(database, name);
            ladder_remove(&ladder, player);
        }
    }
}

/* That of a score ends in its player's id. */
static const char *anonymize_location(const char *location, const Anonymity *who, Region *region)
{
    if (!location || !strstr(location, "/scores/")) {
        return location;
    }
    int length = (int)(strrchr(location, '/') - location);
    return region_format(region, "%.*s/%s", length, location, who->alias);
}

static void anonymize_reply(Database *database, const Row *row, const char *player)
{
    Bytes body = row_bytes(row, "body");
    Fault fault;
    json_t *reply = json_parse(body, JSON_MAX_DEPTH, &fault);
    Anonymity anonymity = anonymity_in(reply, player, database_region(database));
    /* Such a key was the player's own, so nobody can send it again. */
    bool is_deleted = is_text(json_object_get(reply, "trainee"), player);
    json_decref(reply);
    Buffer out = {0};
    if (is_deleted) {
        database_run(database, "DELETE FROM idempotency_keys WHERE id = $1",
                     sql_blob(row_bytes(row, "id")));
    } else if (anonymize(body, &anonymity, &out)) {
        const char *location =
            anonymize_location(row_text(row, "location"), &anonymity, database_region(database));
        database_run(database, "UPDATE idempotency_keys SET body = $2, location = $3 WHERE id = $1",
                     sql_blob(row_bytes(row, "id")), sql_blob(buffer_bytes(&out)),
                     sql_text(location));
    }
    buffer_free(&out);
}

void erasure_anonymize_replies(Database *database, const char *player)
{
    Buffer quoted = {0};
    json_write_text(&(JsonWriter){.buffer = &quoted}, NULL, player);
    const char *sql = database_dialect(database, REPLIES "instr(body, $1) > 0",
                                       REPLIES "position($1 IN body) > 0");
    const Row *row = database_query(database, sql, sql_blob(buffer_bytes(&quoted)));
    for (; row; row = row->next) {
        anonymize_reply(database, row, player);
    }
    buffer_free(&quoted);
}
