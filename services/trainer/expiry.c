#include "expiry.h"

static const char *const deletions[] = {
    "DELETE FROM session_replays WHERE session = $1",
    "DELETE FROM sessions WHERE id = $1",
    NULL,
};

const RetentionRule session_expiry = {
    .kind = "sessions",
    /* A personal best is the proof of a high score, and stays until it is beaten. */
    .listing = "SELECT id, number, ended_at, (SELECT 1 FROM trainee_bests"
               " WHERE session = sessions.id LIMIT 1) IS NOT NULL AS is_held"
               " FROM sessions" RETENTION_PAGE,
    .deletions = deletions,
};
