#include "identity.h"

#include "store/ladder.h"

#define BOT_PREFIX "bot:"

const char *identity_of_bot(const char *brain, int skill, Region *region)
{
    return region_format(region, BOT_PREFIX "%s:%d", brain, skill);
}

bool identity_is_bot(const char *id)
{
    return strncmp(id, BOT_PREFIX, strlen(BOT_PREFIX)) == 0;
}

Identity identity_read(Database *database, const char *id)
{
    const char *brain = identity_is_bot(id) ? id + strlen(BOT_PREFIX) : "";
    const char *skill = strchr(brain, ':');
    if (skill) {
        return (Identity){region_format(database_region(database), "Bot %.*s, skill %s",
                                        (int)(skill - brain), brain, skill + 1)};
    }
    const Row *row = database_query(database, "SELECT name, created_at FROM players WHERE id = $1",
                                    sql_text(id));
    return row ? (Identity){row_text(row, "name"), row_int(row, "created_at")} : (Identity){id};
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
