/* Statements, as a job of store/store.h runs them.
 *
 *     database_run(database, "INSERT INTO scores (player, score) VALUES ($1, $2)",
 *                  sql_text(player), sql_real(score));
 *     const Row *top = database_query(database, "SELECT player FROM scores LIMIT $1", sql_int(9));
 *     for (const Row *row = top; row; row = row->next) {
 *         puts(row_text(row, "player"));
 *     }
 *
 * A job need not check for errors. After the first, its statements do nothing and give no rows, it
 * is undone, and its outcome names the cause. To carry on past a repeated key, use ON CONFLICT.
 *
 * Write one statement at a time, in SQL that both SQLite and PostgreSQL take, with $1, $2... for
 * every value. Each text is prepared once. RETURNING gives a generated key. A value must have
 * the type of its column, and text sorts by its bytes. */
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "base/region.h"

typedef struct Database Database;

typedef enum {
    SQL_NULL,
    SQL_BOOLEAN, /* Held in `integer`. A row gives it as SQL_INTEGER. */
    SQL_INTEGER,
    SQL_REAL,
    SQL_TEXT,
    SQL_BLOB,
} SqlType;

typedef struct {
    SqlType type;
    union {
        int64_t integer;
        double real;
        Bytes bytes;
    };
} SqlValue;

/* A result is read whole, so bound it with LIMIT. It lasts until the job's `done` has returned. */
typedef struct Row {
    const struct Row *next;
    const char *const *names;
    int column_count;
    SqlValue values[];
} Row;

/* (database, sql, values...): the number of rows that it inserted, updated or deleted. */
#define database_run(database, ...) database_run_with((database), SQL_STATEMENT(__VA_ARGS__, ))

/* (database, sql, values...): the first row, or NULL when there is none. */
#define database_query(database, ...) database_query_with((database), SQL_STATEMENT(__VA_ARGS__, ))

/* The same, for a number of values that is known only at run time. */
int64_t database_run_with(Database *database, const char *sql, const SqlValue *values, int count);
const Row *database_query_with(Database *database, const char *sql, const SqlValue *values,
                               int count);

/* For the rare statement that SQLite and PostgreSQL cannot both take: the one for this database. */
const char *database_dialect(const Database *database, const char *sqlite, const char *postgres);

/* Whether a statement of this job has failed, for work that would otherwise go on for long. */
bool database_failed(const Database *database);

/* Milliseconds since 1970 by the database's clock, on which all who share it agree. */
int64_t database_now(Database *database);

/* A number for this process, to mark rows that stand for something in its memory. */
int64_t database_process(Database *database);

/* Whether the process of this service that had that number has ended. One that has only lost its
 * connection counts too, except just after the database itself has started. */
bool database_process_is_gone(Database *database, int64_t process);

/* Whether another process of this service is connected. */
bool database_has_company(Database *database);

/* Memory that lasts as long as the job's rows. */
Region *database_region(Database *database);

/* A column is found by its name, so give an expression one with AS. NULL reads as 0, false, a NULL
 * pointer or no bytes. */
bool row_is_null(const Row *row, const char *column);
bool row_bool(const Row *row, const char *column);
int64_t row_int(const Row *row, const char *column);
double row_real(const Row *row, const char *column);
const char *row_text(const Row *row, const char *column);
Bytes row_bytes(const Row *row, const char *column); /* Of a blob or of text. */

/* Values. Text and bytes are borrowed for the length of the statement. */

static inline SqlValue sql_null(void)
{
    return (SqlValue){.type = SQL_NULL};
}

static inline SqlValue sql_int(int64_t integer)
{
    return (SqlValue){.type = SQL_INTEGER, .integer = integer};
}

static inline SqlValue sql_bool(bool truth)
{
    return (SqlValue){.type = SQL_BOOLEAN, .integer = truth};
}

static inline SqlValue sql_real(double real)
{
    return (SqlValue){.type = SQL_REAL, .real = real};
}

static inline SqlValue sql_blob(Bytes bytes)
{
    return (SqlValue){.type = SQL_BLOB, .bytes = bytes};
}

/* Text with no terminator, such as JSON in a Buffer. */
static inline SqlValue sql_text_bytes(Bytes text)
{
    return (SqlValue){.type = SQL_TEXT, .bytes = text};
}

/* A NULL pointer is NULL. */
static inline SqlValue sql_text(const char *text)
{
    return text ? sql_text_bytes((Bytes){(const uint8_t *)text, strlen(text)}) : sql_null();
}

/* The list starts with a spare value, because C has no empty array. */
#define SQL_VALUES(...) ((const SqlValue[]){sql_null(), __VA_ARGS__})
#define SQL_STATEMENT(sql, ...)                                                                    \
    (sql), SQL_VALUES(__VA_ARGS__) + 1, (int)COUNT_OF(SQL_VALUES(__VA_ARGS__)) - 1
