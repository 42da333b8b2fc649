/* A connection to a PostgreSQL server that is never waited on without end, and what its errors
 * mean. No message holds the password.
 *
 * A slow statement and a frozen server look alike, so after each spell of silence the server is
 * asked, on a new connection, whether it is there. */
#pragma once

#include <libpq-fe.h>

#include "store/store.h"

enum {
    PATIENCES_PER_STATEMENT = 30
};

typedef struct {
    PGconn *handle; /* NULL while it is down. */
    char *url;
    int patience_seconds;
    bool is_unhurried; /* Statements may take any time. */
    bool was_silent;   /* It went down for want of an answer, rather than being closed. */
    char state[6];     /* The SQLSTATE of the latest statement, or empty. */
} PostgresLink;

/* Checks the URL. On true, release the link with postgres_link_free. */
bool postgres_link_init(PostgresLink *link, const char *url, int patience_seconds,
                        StoreOutcome *outcome);
void postgres_link_free(PostgresLink *link);

/* Drops any connection that it has, and makes another. */
bool postgres_link_connect(PostgresLink *link, StoreOutcome *outcome);

void postgres_link_hang_up(PostgresLink *link);

/* Waits for the answer to a PQsend function, given what that returned. Gives the last result, for
 * the caller to clear, or NULL on failure. STORE_AWAY leaves the link down. */
PGresult *postgres_link_await(PostgresLink *link, int was_sent, StoreOutcome *outcome);

/* Runs statements that take no values. */
bool postgres_link_run(PostgresLink *link, StoreOutcome *outcome, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* The same, and says whether the last gave any row. */
bool postgres_link_finds(PostgresLink *link, StoreOutcome *outcome, const char *format, ...)
    PRINTF_LIKE(3, 4);
