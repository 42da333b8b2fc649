/* The SQLite driver: prepared statements, their values and their rows. */
#include <errno.h>

#include "base/hash.h"
#include "base/memory.h"
#include "store/driver.h"
#include "store/sqlite_file.h"

enum {
    CACHE_SIZE = 256
};

struct Connection {
    SqliteFile file;
    int64_t process;
    sqlite3_stmt *cached[CACHE_SIZE];
    uint64_t hashes[CACHE_SIZE]; /* Of their SQL. */
    int oldest;
};

static Connection *open_connection(const StoreDefinition *definition, StoreOutcome *outcome)
{
    SqliteFile file;
    if (!sqlite_file_open(&file, store_sqlite_path(definition->url), outcome)) {
        return NULL;
    }
    Connection *connection = NEW(Connection);
    connection->file = file;
    connection->process = new_process_number();
    return connection;
}

static void close_connection(Connection *connection)
{
    for (int i = 0; i < CACHE_SIZE; i++) {
        sqlite3_finalize(connection->cached[i]);
    }
    sqlite_file_close(&connection->file);
    free(connection);
}

static int64_t process(const Connection *connection)
{
    return connection->process;
}

static sqlite3_stmt *prepare(Connection *connection, const char *sql, StoreOutcome *outcome)
{
    uint64_t hash = hash_text(HASH_START, sql);
    for (int i = 0; i < CACHE_SIZE && connection->cached[i]; i++) {
        if (connection->hashes[i] == hash && strcmp(sqlite3_sql(connection->cached[i]), sql) == 0) {
            return connection->cached[i];
        }
    }
    sqlite3_stmt *prepared = NULL;
    const char *rest = NULL;
    if (sqlite3_prepare_v3(connection->file.handle, sql, -1, SQLITE_PREPARE_PERSISTENT, &prepared,
                           &rest) != SQLITE_OK) {
        sqlite_file_explain(&connection->file, outcome);
        return NULL;
    }
    if (!prepared || *rest) {
        sqlite3_finalize(prepared);
        store_fail(outcome, STORE_FAILED, "Expected exactly one statement: %s", sql);
        return NULL;
    }
    int slot = connection->oldest;
    connection->oldest = (slot + 1) % CACHE_SIZE;
    sqlite3_finalize(connection->cached[slot]);
    connection->cached[slot] = prepared;
    connection->hashes[slot] = hash;
    return prepared;
}

static int bind_value(sqlite3_stmt *prepared, int index, const SqlValue *value)
{
    /* SQLite takes a NULL pointer for NULL, even with a size of 0. */
    switch (value->type) {
    case SQL_BOOLEAN:
    case SQL_INTEGER:
        return sqlite3_bind_int64(prepared, index, value->integer);
    case SQL_REAL:
        return sqlite3_bind_double(prepared, index, value->real);
    case SQL_TEXT:
        return sqlite3_bind_text64(prepared, index,
                                   value->bytes.size ? (const char *)value->bytes.data : "",
                                   value->bytes.size, SQLITE_STATIC, SQLITE_UTF8);
    case SQL_BLOB:
        return sqlite3_bind_blob64(prepared, index,
                                   value->bytes.size ? (const char *)value->bytes.data : "",
                                   value->bytes.size, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(prepared, index);
    }
}

/* To SQLite "$2" is a name, and its index depends on where it first appears. */
static bool bind_values(Connection *connection, sqlite3_stmt *prepared, Statement statement,
                        StoreOutcome *outcome)
{
    bool fits = sqlite3_bind_parameter_count(prepared) == statement.value_count;
    for (int index = 1; fits && index <= statement.value_count; index++) {
        const char *name = sqlite3_bind_parameter_name(prepared, index);
        long number = name && name[0] == '$' ? strtol(name + 1, NULL, 10) : 0;
        fits = number >= 1 && number <= statement.value_count;
        if (fits && bind_value(prepared, index, &statement.values[number - 1]) != SQLITE_OK) {
            return sqlite_file_explain(&connection->file, outcome);
        }
    }
    return fits || store_fail(outcome, STORE_FAILED, "The %d values do not match $1, $2... in: %s",
                              statement.value_count, statement.sql);
}

static SqlValue read_value(sqlite3_stmt *prepared, int column, Region *region)
{
    int type = sqlite3_column_type(prepared, column);
    if (type == SQLITE_INTEGER) {
        return sql_int(sqlite3_column_int64(prepared, column));
    }
    if (type == SQLITE_FLOAT) {
        return sql_real(sqlite3_column_double(prepared, column));
    }
    if (type == SQLITE_NULL) {
        return sql_null();
    }
    const void *data = sqlite3_column_blob(prepared, column);
    size_t size = (size_t)sqlite3_column_bytes(prepared, column);
    uint8_t *terminated = region_alloc(region, size + 1, 1);
    if (size > 0) {
        memcpy(terminated, data, size);
    }
    Bytes bytes = {terminated, size};
    return type == SQLITE_TEXT ? sql_text_bytes(bytes) : sql_blob(bytes);
}

static const char *const *read_names(sqlite3_stmt *prepared, Region *region)
{
    int count = sqlite3_column_count(prepared);
    const char **names = REGION_ARRAY(region, const char *, count);
    for (int i = 0; i < count; i++) {
        names[i] = region_text(region, sqlite3_column_name(prepared, i));
    }
    return names;
}

static Row *read_row(sqlite3_stmt *prepared, const char *const *names, Region *region)
{
    int count = sqlite3_column_count(prepared);
    Row *row = region_alloc(region, 1, sizeof(Row) + (size_t)count * sizeof(SqlValue));
    row->names = names;
    row->column_count = count;
    for (int i = 0; i < count; i++) {
        row->values[i] = read_value(prepared, i, region);
    }
    return row;
}

static const Row *read_rows(Connection *connection, sqlite3_stmt *prepared, Region *region,
                            StoreOutcome *outcome)
{
    const Row *first = NULL;
    const Row **link = &first;
    const char *const *names = NULL;
    int code = sqlite3_step(prepared);
    for (; code == SQLITE_ROW; code = sqlite3_step(prepared)) {
        names = names ? names : read_names(prepared, region);
        Row *row = read_row(prepared, names, region);
        *link = row;
        link = &row->next;
    }
    if (code != SQLITE_DONE) {
        sqlite_file_explain(&connection->file, outcome);
    }
    return first;
}

void sqlite_visit_rows(Database *database, const char *sql, RowVisitor *visit, void *context,
                       Region *region)
{
    errno = 0;
    sqlite3_stmt *prepared = prepare(database->connection, sql, &database->outcome);
    if (!prepared) {
        return;
    }
    int code = sqlite3_step(prepared);
    while (code == SQLITE_ROW && visit(read_row(prepared, NULL, region), context)) {
        code = sqlite3_step(prepared);
    }
    if (code != SQLITE_ROW && code != SQLITE_DONE) {
        sqlite_file_explain(&database->connection->file, &database->outcome);
    }
    sqlite3_reset(prepared);
}

static StatementResult execute(Connection *connection, Statement statement, Region *region,
                               StoreOutcome *outcome)
{
    StatementResult result = {0};
    errno = 0;
    sqlite3_stmt *prepared = prepare(connection, statement.sql, outcome);
    if (!prepared) {
        return result;
    }
    if (statement.read_only && !sqlite3_stmt_readonly(prepared)) {
        store_fail(outcome, STORE_FAILED, "A read-only job tried to write: %s", statement.sql);
    } else if (bind_values(connection, prepared, statement, outcome)) {
        /* After a statement that changes no row, SQLite still reports the last one that did. */
        sqlite3 *handle = connection->file.handle;
        int64_t before = sqlite3_total_changes64(handle);
        result.rows = read_rows(connection, prepared, region, outcome);
        result.changed = sqlite3_total_changes64(handle) > before ? sqlite3_changes64(handle) : 0;
    }
    sqlite3_reset(prepared);
    sqlite3_clear_bindings(prepared);
    return result;
}

static void execute_script(Connection *connection, const char *sql, StoreOutcome *outcome)
{
    sqlite_file_run(&connection->file, sql, outcome);
}

static void begin(Connection *connection, bool writes, StoreOutcome *outcome)
{
    execute_script(connection, writes ? "BEGIN IMMEDIATE" : "BEGIN", outcome);
}

static void commit(Connection *connection, StoreOutcome *outcome)
{
    sqlite_file_commit(&connection->file, outcome);
}

const Driver sqlite_driver = {
    .text = "TEXT",
    .blob = "BLOB",
    .generated_key = "INTEGER PRIMARY KEY AUTOINCREMENT",
    .clustered = "WITHOUT ROWID",
    .select_now = "SELECT (julianday('now') - julianday('1970-01-01')) * 86400000 + 0.5 AS now",
    .open = open_connection,
    .close = close_connection,
    .process = process,
    .begin = begin,
    .commit = commit,
    .execute = execute,
    .execute_script = execute_script,
    .migrate = execute_script,
};
