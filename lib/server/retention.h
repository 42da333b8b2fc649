/* Deletes stored history once it is older than --retention-days. A sweep is a chain of short store
 * jobs, so requests are served between them. Replicas all sweep, and take turns like any writers.
 */
#pragma once

#include "server/server.h"

typedef struct {
    const char *kind; /* For the log, as "matches". */
    /* Rows of `id`, `number`, `ended_at` and `is_held`, by a query that ends in RETENTION_PAGE.
     * What is held stays for now, whatever its age. Do not ask that by EXISTS, for which
     * PostgreSQL reads the whole of the other table in every job. */
    const char *listing;
    const char *const *deletions; /* Of the id $1, each row before those it refers to; then NULL. */
} RetentionRule;

/* The table needs an index on (ended_at, number). */
#define RETENTION_PAGE                                                                             \
    " WHERE (ended_at, number) > ($1, $2) AND ended_at < $3 ORDER BY ended_at, number LIMIT $4"

/* A deletion that may meet many rows takes only this many, and is repeated in the next job. */
#define RETENTION_MOST_ROWS 1000
#define RETENTION_LIMIT " LIMIT " TEXT_OF(RETENTION_MOST_ROWS)

enum {
    MAX_RETENTION_DAYS = 36500
};

/* With 0 days, everything is kept. A process has one rule, which is borrowed. */
void retention_start(Server *server, const RetentionRule *rule, double days);
void retention_stop(void);
