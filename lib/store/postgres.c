/* The PostgreSQL driver: its transactions and prepared statements. */
#include <stdio.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "store/driver.h"
#include "store/postgres_values.h"
#include "store/postgres_writer.h"

/* What a statement gets once a newer version has changed the columns that it gives. */
#define PLAN_IS_STALE "0A000"

enum {
    CACHE_SIZE = 256
};

typedef struct {
    char name[16];
    char *key; /* The types of its values, and its SQL. NULL while the server has no such name. */
    uint64_t hash;
} Prepared;

struct Connection {
    PostgresWriter writer;
    bool writes; /* The transaction under way does. */
    Prepared cached[CACHE_SIZE];
    int oldest;
};

static void forget_statements(Connection *connection)
{
    for (int i = 0; i < CACHE_SIZE; i++) {
        free(connection->cached[i].key);
        connection->cached[i] = (Prepared){0};
    }
    connection->oldest = 0;
}

static Connection *open_connection(const StoreDefinition *definition, StoreOutcome *outcome)
{
    Connection *connection = NEW(Connection);
    if (!postgres_writer_open(&connection->writer, definition, outcome)) {
        free(connection);
        return NULL;
    }
    return connection;
}

static void close_connection(Connection *connection)
{
    forget_statements(connection);
    postgres_writer_close(&connection->writer);
    free(connection);
}

static bool reconnect(Connection *connection, StoreOutcome *outcome)
{
    forget_statements(connection);
    return postgres_writer_reconnect(&connection->writer, outcome);
}

static void leave_turns(Connection *connection)
{
    postgres_writer_leave_turns(&connection->writer);
}

static int64_t process(const Connection *connection)
{
    return connection->writer.id;
}

static bool process_is_gone(Connection *connection, int64_t other, StoreOutcome *outcome)
{
    return postgres_writer_process_is_gone(&connection->writer, other, outcome);
}

static bool has_company(Connection *connection, StoreOutcome *outcome)
{
    return postgres_writer_has_company(&connection->writer, outcome);
}

/* ---- Transactions ---- */

static bool try_to_begin(Connection *connection, StoreOutcome *outcome)
{
    return connection->writes
               ? postgres_writer_begin(&connection->writer, outcome)
               : postgres_link_run(&connection->writer.link, outcome,
                                   "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY");
}

/* A connection that was closed while it was idle need not cost a job. */
static void begin(Connection *connection, bool writes, StoreOutcome *outcome)
{
    StoreOutcome first = {0};
    connection->writes = writes;
    if (try_to_begin(connection, &first)) {
        return;
    }
    if (first.status != STORE_AWAY || connection->writer.link.was_silent) {
        *outcome = first;
    } else if (reconnect(connection, outcome)) {
        try_to_begin(connection, outcome);
    }
}

static void commit(Connection *connection, StoreOutcome *outcome)
{
    if (connection->writes) {
        postgres_writer_commit(&connection->writer, outcome);
    } else {
        postgres_link_run(&connection->writer.link, outcome, "COMMIT");
    }
}

static bool was_committed(Connection *connection, StoreOutcome *outcome)
{
    return postgres_writer_was_committed(&connection->writer, outcome);
}

/* ---- Statements ---- */

static const char *key_of(Statement statement, Region *region)
{
    char *types = region_alloc(region, (size_t)statement.value_count + 1, 1);
    for (int i = 0; i < statement.value_count; i++) {
        types[i] = (char)('0' + statement.values[i].type);
    }
    return region_format(region, "%s %s", types, statement.sql);
}

static Prepared *find_prepared(Connection *connection, const char *key, uint64_t hash)
{
    for (Prepared *slot = connection->cached; slot < connection->cached + CACHE_SIZE; slot++) {
        if (slot->hash == hash && slot->key && strcmp(slot->key, key) == 0) {
            return slot;
        }
    }
    return NULL;
}

static Prepared *prepare(Connection *connection, Statement statement, const Oid *types,
                         Region *region, StoreOutcome *outcome)
{
    PostgresLink *link = &connection->writer.link;
    const char *key = key_of(statement, region);
    uint64_t hash = hash_text(HASH_START, key);
    Prepared *slot = find_prepared(connection, key, hash);
    if (slot) {
        return slot;
    }
    slot = &connection->cached[connection->oldest];
    if (slot->key && !postgres_link_run(link, outcome, "DEALLOCATE %s", slot->name)) {
        return NULL;
    }
    free(slot->key);
    *slot = (Prepared){0};
    snprintf(slot->name, sizeof slot->name, "s%d", connection->oldest);
    int sent = PQsendPrepare(link->handle, slot->name, statement.sql, statement.value_count, types);
    PGresult *result = postgres_link_await(link, sent, outcome);
    if (!result) {
        return NULL;
    }
    PQclear(result);
    slot->key = memory_copy(key, strlen(key) + 1);
    slot->hash = hash;
    connection->oldest = (connection->oldest + 1) % CACHE_SIZE;
    return slot;
}

static PGresult *run_prepared(Connection *connection, Statement statement, StoreOutcome *outcome)
{
    PostgresLink *link = &connection->writer.link;
    Region scratch = {0};
    PostgresValues values = postgres_values_encode(statement, &scratch);
    Prepared *prepared = prepare(connection, statement, values.types, &scratch, outcome);
    PGresult *result = NULL;
    if (prepared) {
        int sent = PQsendQueryPrepared(link->handle, prepared->name, statement.value_count,
                                       values.values, values.lengths, values.formats, 1);
        result = postgres_link_await(link, sent, outcome);
        if (strcmp(link->state, PLAN_IS_STALE) == 0) {
            prepared->hash++;
        }
    }
    region_free(&scratch);
    return result;
}

static StatementResult execute(Connection *connection, Statement statement, Region *region,
                               StoreOutcome *outcome)
{
    StatementResult result = {0};
    PGresult *answer = run_prepared(connection, statement, outcome);
    if (!answer) {
        return result;
    }
    /* A reading job may be part of a transaction that writes, which then undoes it. */
    bool has_only_read = text_starts_with(PQcmdStatus(answer), "SELECT");
    if (statement.read_only && !has_only_read) {
        store_fail(outcome, STORE_FAILED, "A read-only job tried to write: %s", statement.sql);
    } else {
        result.rows = postgres_rows_decode(answer, region, outcome);
        result.changed = has_only_read ? 0 : strtoll(PQcmdTuples(answer), NULL, 10);
    }
    PQclear(answer);
    return result;
}

static void execute_script(Connection *connection, const char *sql, StoreOutcome *outcome)
{
    postgres_link_run(&connection->writer.link, outcome, "%s", sql);
}

static void migrate(Connection *connection, const char *sql, StoreOutcome *outcome)
{
    PostgresLink *link = &connection->writer.link;
    link->is_unhurried = true;
    postgres_link_run(link, outcome, "SET LOCAL statement_timeout = 0; %s", sql);
    link->is_unhurried = false;
}

const Driver postgres_driver = {
    .is_shared = true,
    .text = "TEXT COLLATE \"C\"",
    .blob = "BYTEA",
    .generated_key = "BIGINT GENERATED BY DEFAULT AS IDENTITY PRIMARY KEY",
    .clustered = "",
    .select_now = "SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT) AS now",
    .open = open_connection,
    .close = close_connection,
    .process = process,
    .begin = begin,
    .commit = commit,
    .execute = execute,
    .execute_script = execute_script,
    .migrate = migrate,
    .leave_turns = leave_turns,
    .process_is_gone = process_is_gone,
    .has_company = has_company,
    .reconnect = reconnect,
    .was_committed = was_committed,
};
