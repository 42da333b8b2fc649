/* What the store needs from one kind of database. Only lib/store includes this. */
#pragma once

#include "store/store.h"

typedef struct Connection Connection;

typedef struct {
    const char *sql;
    const SqlValue *values;
    int value_count;
    bool read_only; /* Refuse it if it would write. */
} Statement;

typedef struct {
    const Row *rows;
    int64_t changed;
} StatementResult;

/* Each function that fails sets the outcome, and touches it at no other time. */
typedef struct {
    const char *scheme;
    const char *begin_read;
    const char *begin_write;
    const char *blob;          /* What {blob} means in a migration. */
    const char *generated_key; /* What {generated_key} means. */
    const char *clustered;     /* What {clustered} means. */

    Connection *(*open)(const char *url, StoreOutcome *outcome);
    void (*close)(Connection *connection);
    StatementResult (*execute)(Connection *connection, Statement statement, Region *region,
                               StoreOutcome *outcome);
    /* Several statements, with no values and no rows. */
    void (*execute_script)(Connection *connection, const char *sql, StoreOutcome *outcome);
} Driver;

extern const Driver sqlite_driver;

/* One job's view of the connection. */
struct Database {
    const Driver *driver;
    Connection *connection;
    bool read_only;
    Region region;
    StoreOutcome outcome;
};

/* Returns false. */
bool store_fail(StoreOutcome *outcome, StoreStatus status, const char *format, ...)
    PRINTF_LIKE(3, 4);
