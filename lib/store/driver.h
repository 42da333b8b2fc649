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

/* Each function that fails sets the outcome, and touches it at no other time. After STORE_AWAY the
 * transaction is over, and nothing works until `reconnect` has. */
typedef struct {
    bool is_shared;            /* Other processes may use the database at the same time. */
    const char *text;          /* What TEXT means in a migration. */
    const char *blob;          /* What {blob} means. */
    const char *generated_key; /* What {generated_key} means. */
    const char *clustered;     /* What {clustered} means. */
    const char *select_now;

    Connection *(*open)(const StoreDefinition *definition, StoreOutcome *outcome);
    void (*close)(Connection *connection);
    int64_t (*process)(const Connection *connection);
    /* One that writes waits until no other of this service does, in any process. */
    void (*begin)(Connection *connection, bool writes, StoreOutcome *outcome);
    /* After STORE_AWAY, a write may have been committed or not. */
    void (*commit)(Connection *connection, StoreOutcome *outcome);
    StatementResult (*execute)(Connection *connection, Statement statement, Region *region,
                               StoreOutcome *outcome);
    /* Several statements, with no values and no rows. */
    void (*execute_script)(Connection *connection, const char *sql, StoreOutcome *outcome);
    /* The same, with no limit on its time. */
    void (*migrate)(Connection *connection, const char *sql, StoreOutcome *outcome);

    /* Only a shared database has these, and only it gives STORE_AWAY. */
    void (*leave_turns)(Connection *connection); /* Writes wait for nobody from now on. */
    bool (*process_is_gone)(Connection *connection, int64_t process, StoreOutcome *outcome);
    bool (*has_company)(Connection *connection, StoreOutcome *outcome); /* Of the same service. */
    bool (*reconnect)(Connection *connection, StoreOutcome *outcome);
    /* Of the latest commit of a write. It means nothing when it fails. */
    bool (*was_committed)(Connection *connection, StoreOutcome *outcome);
} Driver;

extern const Driver sqlite_driver;
extern const Driver postgres_driver;

/* One job's view of the connection. */
struct Database {
    const Driver *driver;
    Connection *connection;
    bool read_only;
    Region region;
    StoreOutcome outcome;
};

/* For a result too large to hold. The rows have no names. `visit` may empty the region that they
 * are read into, and returns false to stop. */
typedef bool RowVisitor(const Row *row, void *context);
void sqlite_visit_rows(Database *database, const char *sql, RowVisitor *visit, void *context,
                       Region *region);

int64_t new_process_number(void);

/* Returns false. */
bool store_fail(StoreOutcome *outcome, StoreStatus status, const char *format, ...)
    PRINTF_LIKE(3, 4);
