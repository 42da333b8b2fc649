#include "identity.h"

#include "arena/bots/bots.h"
#include "store/ladder.h"

#define BOT_PREFIX "bot:"
#define BUILTIN_BOT(skill) [skill] = {BOT_PREFIX "builtin:" #skill, "Bot, skill " #skill}

static const struct {
    const char *id;
    const char *name;
} builtin_bots[] = {
    BUILTIN_BOT(1), BUILTIN_BOT(2), BUILTIN_BOT(3), BUILTIN_BOT(4), BUILTIN_BOT(5),
    BUILTIN_BOT(6), BUILTIN_BOT(7), BUILTIN_BOT(8), BUILTIN_BOT(9), BUILTIN_BOT(10),
};
static_assert(LEAST_SKILL == 1 && COUNT_OF(builtin_bots) == MOST_SKILL + 1,
              "A row for each skill.");

const char *identity_of_bot(int skill)
{
    assert(skill >= LEAST_SKILL && skill <= MOST_SKILL);
    return builtin_bots[skill].id;
}

bool identity_is_bot(const char *id)
{
    return strncmp(id, BOT_PREFIX, strlen(BOT_PREFIX)) == 0;
}

Identity identity_read(Database *database, const char *id)
{
    for (int skill = LEAST_SKILL; skill <= MOST_SKILL; skill++) {
        if (strcmp(builtin_bots[skill].id, id) == 0) {
            return (Identity){builtin_bots[skill].name};
        }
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
