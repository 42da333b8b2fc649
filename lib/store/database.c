#include "store/database.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "store/driver.h"

bool store_fail(StoreOutcome *outcome, StoreStatus status, const char *format, ...)
{
    outcome->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->message, sizeof outcome->message, format, arguments);
    va_end(arguments);
    return false;
}

bool database_failed(const Database *database)
{
    return database->outcome.status != STORE_OK;
}

Region *database_region(Database *database)
{
    return &database->region;
}

static StatementResult execute(Database *database, const char *sql, const SqlValue *values,
                               int count)
{
    if (database_failed(database)) {
        return (StatementResult){0};
    }
    Statement statement = {sql, values, count, database->read_only};
    StatementResult result = database->driver->execute(database->connection, statement,
                                                       &database->region, &database->outcome);
    return database_failed(database) ? (StatementResult){0} : result;
}

int64_t database_run_with(Database *database, const char *sql, const SqlValue *values, int count)
{
    return execute(database, sql, values, count).changed;
}

const Row *database_query_with(Database *database, const char *sql, const SqlValue *values,
                               int count)
{
    return execute(database, sql, values, count).rows;
}

const char *database_dialect(const Database *database, const char *sqlite, const char *postgres)
{
    return database->driver == &postgres_driver ? postgres : sqlite;
}

int64_t database_now(Database *database)
{
    const Row *row = database_query(database, database->driver->select_now);
    return row ? row_int(row, "now") : 0;
}

int64_t database_process(Database *database)
{
    return database->driver->process(database->connection);
}

bool database_process_is_gone(Database *database, int64_t process)
{
    const Driver *driver = database->driver;
    return !database_failed(database) && process != database_process(database) &&
           (!driver->is_shared ||
            driver->process_is_gone(database->connection, process, &database->outcome));
}

bool database_has_company(Database *database)
{
    return !database_failed(database) && database->driver->is_shared &&
           database->driver->has_company(database->connection, &database->outcome);
}

int64_t new_process_number(void)
{
    int64_t number = 0;
    if (uv_random(NULL, NULL, &number, sizeof number, 0, NULL) != 0) {
        abort();
    }
    return number & INT64_MAX;
}

static const SqlValue *find_value(const Row *row, const char *column)
{
    for (int i = 0; i < row->column_count; i++) {
        if (strcmp(row->names[i], column) == 0) {
            return &row->values[i];
        }
    }
    fprintf(stderr, "The query has no column \"%s\".\n", column);
    abort();
}

bool row_is_null(const Row *row, const char *column)
{
    return find_value(row, column)->type == SQL_NULL;
}

bool row_bool(const Row *row, const char *column)
{
    return row_int(row, column) != 0;
}

int64_t row_int(const Row *row, const char *column)
{
    const SqlValue *value = find_value(row, column);
    if (value->type == SQL_REAL && value->real >= -0x1p63 && value->real < 0x1p63) {
        return (int64_t)value->real;
    }
    return value->type == SQL_INTEGER ? value->integer : 0;
}

double row_real(const Row *row, const char *column)
{
    const SqlValue *value = find_value(row, column);
    if (value->type == SQL_INTEGER) {
        return (double)value->integer;
    }
    return value->type == SQL_REAL ? value->real : 0;
}

const char *row_text(const Row *row, const char *column)
{
    return (const char *)row_bytes(row, column).data;
}

Bytes row_bytes(const Row *row, const char *column)
{
    const SqlValue *value = find_value(row, column);
    return value->type == SQL_TEXT || value->type == SQL_BLOB ? value->bytes : (Bytes){0};
}
