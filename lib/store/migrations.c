#include "store/migrations.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "store/driver.h"

enum {
    NUMBER_DIGITS = 3
};

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* 0 when the name is not of the form 001_name.sql. */
static long number_of(const char *name)
{
    bool is_well_formed = strspn(name, "0123456789") == NUMBER_DIGITS &&
                          name[NUMBER_DIGITS] == '_' && ends_with(name, ".sql");
    return is_well_formed ? strtol(name, NULL, 10) : 0;
}

static bool check_names(const EmbeddedFolder *migrations, StoreOutcome *outcome)
{
    long previous = 0;
    for (size_t i = 0; i < migrations->count; i++) {
        const char *name = migrations->files[i].path;
        if (number_of(name) <= previous) {
            return store_fail(outcome, STORE_FAILED,
                              "The migration %s needs a number of its own, as in 001_name.sql.",
                              name);
        }
        previous = number_of(name);
    }
    return true;
}

static bool check_not_too_new(Database *database, const char *service,
                              const EmbeddedFolder *migrations)
{
    const Row *row = database_query(
        database, "SELECT name, version FROM migrations WHERE service = $1 AND breaking",
        sql_text(service));
    for (; row; row = row->next) {
        if (!embedded_find(migrations, row_text(row, "name"))) {
            return store_fail(&database->outcome, STORE_FAILED,
                              "Fracas %s changed the database (%s) in a way that version %s cannot "
                              "use. Run the newer version, or restore a backup from before it.",
                              row_text(row, "version"), row_text(row, "name"), FRACAS_VERSION);
        }
    }
    return true;
}

static bool skip_word(const char **text, const char *word)
{
    bool found = text_starts_with(*text, word);
    *text += found ? strlen(word) : 0;
    return found;
}

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* Whether the text goes on with the type of a column, as opposed to that of a cast. */
static bool is_at_text_type(const char *before, const char *rest)
{
    return text_starts_with(rest, " TEXT") && !is_in_word(rest[strlen(" TEXT")]) &&
           !ends_with(before, " AS");
}

static void run_in_dialect(Database *database, const EmbeddedFile *migration)
{
    Buffer sql = {0};
    for (const char *rest = migration->data; *rest;) {
        if (skip_word(&rest, "{blob}")) {
            buffer_append_text(&sql, database->driver->blob);
        } else if (skip_word(&rest, "{generated_key}")) {
            buffer_append_text(&sql, database->driver->generated_key);
        } else if (skip_word(&rest, "{clustered}")) {
            buffer_append_text(&sql, database->driver->clustered);
        } else if (is_at_text_type(buffer_text(&sql), rest)) {
            buffer_printf(&sql, " %s", database->driver->text);
            rest += strlen(" TEXT");
        } else {
            buffer_append_byte(&sql, (uint8_t)*rest++);
        }
    }
    StoreOutcome outcome = {0};
    database->driver->migrate(database->connection, buffer_text(&sql), &outcome);
    if (outcome.status != STORE_OK) {
        store_fail(&database->outcome, outcome.status,
                   "The migration %s failed, and nothing was changed. %s", migration->path,
                   outcome.message);
    }
    buffer_free(&sql);
}

static void apply_once(Database *database, const char *service, const EmbeddedFile *migration)
{
    const char *name = migration->path;
    const Row *applied =
        database_query(database, "SELECT name FROM migrations WHERE service = $1 AND number = $2",
                       sql_text(service), sql_int(number_of(name)));
    if (applied && strcmp(row_text(applied, "name"), name) != 0) {
        store_fail(&database->outcome, STORE_FAILED,
                   "The database has the migration %s where this build has %s. Run the build that "
                   "wrote it, or use another database.",
                   row_text(applied, "name"), name);
    }
    if (applied || database_failed(database)) {
        return;
    }
    run_in_dialect(database, migration);
    database_run(database,
                 "INSERT INTO migrations (service, number, name, breaking, version)"
                 " VALUES ($1, $2, $3, $4, $5)",
                 sql_text(service), sql_int(number_of(name)), sql_text(name),
                 sql_bool(ends_with(name, ".breaking.sql")), sql_text(FRACAS_VERSION));
}

bool migrations_apply(Database *database, const char *service, const EmbeddedFolder *migrations)
{
    database_run(database, "CREATE TABLE IF NOT EXISTS migrations ("
                           " service TEXT NOT NULL, number BIGINT NOT NULL, name TEXT NOT NULL,"
                           " breaking BOOLEAN NOT NULL, version TEXT NOT NULL,"
                           " PRIMARY KEY (service, number))");
    if (!check_names(migrations, &database->outcome) ||
        !check_not_too_new(database, service, migrations)) {
        return false;
    }
    for (size_t i = 0; i < migrations->count; i++) {
        apply_once(database, service, &migrations->files[i]);
    }
    return !database_failed(database);
}
