/* Keeps this process up with the notices of store/notices.h: all of them before its first request,
 * and new ones twice a second. It reads them from the match service's database and not from that
 * service, which may therefore be down. On PostgreSQL that is this service's database too. */
#pragma once

#include "server/server.h"

/* What a service does about notices, besides revoking tokens. Any member may be NULL. The functions
 * are parts of a store job, and every replica runs them. */
typedef struct {
    const char *match_file; /* Its SQLite file, if that is not match.db in the data folder. */

    void (*rename)(Database *database, const char *player, const char *name);

    /* An erasure has only a digest, so the id is looked for among those that these statements give:
     * rows of `player`, in order, above $1 and at most $2. The list ends with NULL. */
    const char *const *player_lists;
    /* Gives rows of `id`, for rooms to close that have no owner but showed what it deleted. */
    const Row *(*erase)(Database *database, const char *player);
} NoticeHabits;

/* For a service's `start` and `stop`. */
bool notice_follower_start(Server *server, NoticeHabits habits, Fault *fault);
void notice_follower_stop(Server *server);
