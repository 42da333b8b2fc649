#include "player_data.h"

#include "options.h"
#include "server/export.h"
#include "server/notice_follower.h"

#define DESKS_OF(kind)                                                                             \
    "SELECT number AS place, id, name, created_at, document FROM desks"                            \
    " WHERE owner = $1 AND kind = '" kind "' AND number > $2 ORDER BY number LIMIT $3"

enum {
    DESKS_A_JOB = 4
};

void export_owner(Request *request)
{
    static const ExportSection sections[] = {
        {"towns", DESKS_OF("town"), DESKS_A_JOB},
        {"maps", DESKS_OF("map"), DESKS_A_JOB},
        {0},
    };
    request_export(request, sections);
}

static const Row *erase_desks(Database *database, const char *player)
{
    return database_query(database, "DELETE FROM desks WHERE owner = $1 RETURNING id",
                          sql_text(player));
}

bool player_data_start(Server *server, Fault *fault)
{
    static const char *const player_lists[] = {
        "SELECT DISTINCT owner AS player FROM desks WHERE owner > $1 ORDER BY owner LIMIT $2",
        NULL,
    };
    NoticeHabits habits = {ai_options.match_database, NULL, player_lists, erase_desks};
    return notice_follower_start(server, habits, fault);
}
