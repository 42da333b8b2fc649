#include "identity.h"

#include "base/text.h"
#include "runtime/clock.h"
#include "server/erasure.h"
#include "store/ladder.h"
#include "store/notices.h"

#define BOT_PREFIX "bot:"

const char *identity_of_bot(const char *brain, int skill, Region *region)
{
    return region_format(region, BOT_PREFIX "%s:%d", brain, skill);
}

bool identity_is_bot(const char *id)
{
    return text_starts_with(id, BOT_PREFIX);
}

bool identity_check_not_reserved(const char *id, Fault *fault)
{
    bool is_reserved = identity_is_bot(id) || text_starts_with(id, "bot-") ||
                       text_starts_with(id, "@") || text_starts_with(id, ERASED_PREFIX) ||
                       strcmp(id, "me") == 0;
    return !is_reserved ||
           fault_set(fault, "",
                     "Fracas keeps \"me\" for itself, and the ids that start with \"@\", "
                     "\"bot:\", \"bot-\" or \"" ERASED_PREFIX "\". Give yours a prefix.");
}

Identity identity_from_row(const Row *row)
{
    Identity identity = {row_text(row, "id"), row_text(row, "name"), row_int(row, "created_at"),
                         row_bool(row, "guest")};
    Ban ban = {row_int(row, "banned_at"), row_int(row, "banned_until"),
               row_text(row, "ban_reason")};
    if (ban.until == 0 || ban.until > clock_unix_milliseconds()) {
        identity.ban = ban;
    }
    return identity;
}

void identity_write_members(JsonWriter *writer, const Identity *identity)
{
    json_write_text(writer, "id", identity->id);
    json_write_text(writer, "name", identity->name);
    json_write_bool(writer, "bot", identity_is_bot(identity->id));
    json_write_bool(writer, "guest", identity->is_guest);
    json_write_optional_time(writer, "created_at", identity->created_at);
}

void identity_write_ban(JsonWriter *writer, const Identity *identity)
{
    if (!identity->ban.since) {
        json_write_null(writer, "ban");
        return;
    }
    json_begin_object(writer, "ban");
    json_write_text(writer, "reason", identity->ban.reason);
    json_write_time(writer, "since", identity->ban.since);
    json_write_optional_time(writer, "until", identity->ban.until);
    json_end_object(writer);
}

Identity identity_read(Database *database, const char *id)
{
    const char *brain = identity_is_bot(id) ? id + strlen(BOT_PREFIX) : "";
    const char *skill = strchr(brain, ':');
    if (skill) {
        return (Identity){id, region_format(database_region(database), "Bot %.*s, skill %s",
                                            (int)(skill - brain), brain, skill + 1)};
    }
    const Row *row = database_query(
        database, "SELECT " IDENTITY_COLUMNS " FROM players WHERE id = $1", sql_text(id));
    return row ? identity_from_row(row) : (Identity){id, id};
}

bool identity_is_banned(Database *database, const char *id)
{
    return identity_read(database, id).ban.since != 0;
}

bool identity_is_known(Database *database, const char *id)
{
    return database_query(database,
                          "SELECT 1 FROM players WHERE id = $1"
                          " UNION ALL SELECT 1 FROM ratings WHERE player = $1"
                          " UNION ALL SELECT 1 FROM match_facets"
                          " WHERE facet = 'player' AND name = $1 LIMIT 1",
                          sql_text(id)) ||
           ladder_knows_player(database, id);
}

Identity identity_keep(Database *database, const char *id)
{
    const Row *row = database_query(
        database,
        "INSERT INTO players (id, name, created_at, guest) VALUES ($1, $1, $2, FALSE)"
        " ON CONFLICT (id) DO UPDATE SET name = players.name RETURNING " IDENTITY_COLUMNS,
        sql_text(id), sql_int(clock_unix_milliseconds()));
    return row ? identity_from_row(row) : (Identity){id, id};
}

void identity_rename(Database *database, Identity *identity, const char *name)
{
    identity->name = name;
    database_run(database, "UPDATE players SET name = $2 WHERE id = $1", sql_text(identity->id),
                 sql_text(name));
    notices_post_renaming(database, identity->id, name, clock_unix_milliseconds());
}
