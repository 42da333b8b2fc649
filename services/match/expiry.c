#include "expiry.h"

static const char *const deletions[] = {
    "DELETE FROM outbox WHERE subject = $1",
    ("DELETE FROM directives WHERE match_id = $1 AND number IN"
     " (SELECT number FROM directives WHERE match_id = $1" RETENTION_LIMIT ")"),
    ("DELETE FROM event_batches WHERE match_id = $1 AND seq IN"
     " (SELECT seq FROM event_batches WHERE match_id = $1" RETENTION_LIMIT ")"),
    "DELETE FROM reported_matches WHERE match_id = $1",
    "DELETE FROM replays WHERE match_id = $1",
    "DELETE FROM match_setups WHERE match_id = $1",
    "DELETE FROM match_facets WHERE match_number = (SELECT number FROM matches WHERE id = $1)",
    "DELETE FROM matches WHERE id = $1",
    NULL,
};

const RetentionRule match_expiry = {
    .kind = "matches",
    /* A match waits for a webhook that is still being tried. */
    .listing = "SELECT id, number, ended_at, (SELECT 1 FROM outbox"
               " WHERE subject = matches.id AND due_at IS NOT NULL LIMIT 1) IS NOT NULL AS is_held"
               " FROM matches" RETENTION_PAGE,
    .deletions = deletions,
};
