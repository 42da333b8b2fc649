/* A loop and an empty database for each test of the store. `url` names that database, which is on
 * the server in FRACAS_TEST_POSTGRES when that is set. `path` is always a SQLite file. */
#pragma once

#include "support/unit.h"

#include <ftw.h>
#include <libpq-fe.h>
#include <stdio.h>

#include "store/store.h"

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define MIGRATION(name, sql) ((EmbeddedFile){name, sql, sizeof(sql) - 1})

static uv_loop_t loop;
static char folder[256];
static char path[300];
static char url[300];
static Fault fault;
static Store *store;

static void close_store(void)
{
    if (store) {
        store_close(store);
        store = NULL;
    }
}

static bool open_store(const char *place, const char *service, const EmbeddedFile *files,
                       size_t count)
{
    close_store();
    EmbeddedFolder migrations = {files, count};
    StoreDefinition definition = {place, service, &migrations, .queue_limit = 50};
    store = store_open(&loop, definition, &fault);
    return store != NULL;
}

static void create_database(const char *server, const char *suffix)
{
    char sql[64];
    snprintf(sql, sizeof sql, "CREATE DATABASE \"test_%s\"", suffix);
    PGconn *connection = PQconnectdb(server);
    PQclear(PQexec(connection, sql));
    assert_string_equal(PQerrorMessage(connection), "");
    PQfinish(connection);
    snprintf(url, sizeof url, "%.*s/test_%s", (int)(strrchr(server, '/') - server), server, suffix);
}

static int set_up(void **test_state)
{
    (void)test_state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/fracas-store-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/test.db", folder);
    const char *server = getenv("FRACAS_TEST_POSTGRES");
    if (server) {
        create_database(server, strrchr(folder, '-') + 1);
    } else {
        memcpy(url, path, sizeof url);
    }
    return uv_loop_init(&loop);
}

static int remove_entry(const char *name, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(name);
}

static int tear_down(void **test_state)
{
    (void)test_state;
    close_store();
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop) || nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

/* A job of one or two statements. `number` is the column "n" of the last one's first row. */
typedef struct {
    const char *sql[2];
    bool undo;
    bool is_done;
    int64_t number;
    StoreOutcome outcome;
} Script;

static bool run_script(Database *database, void *context)
{
    Script *script = context;
    for (size_t i = 0; i < COUNT_OF(script->sql) && script->sql[i]; i++) {
        const Row *row = database_query(database, script->sql[i]);
        script->number = row ? row_int(row, "n") : -1;
    }
    return !script->undo;
}

static void finish_script(void *context, const StoreOutcome *outcome)
{
    Script *script = context;
    script->is_done = true;
    script->outcome = *outcome;
}

static bool submit(StoreJobKind kind, Script *script)
{
    return store_submit(store, kind, run_script, finish_script, script);
}

static Script run_alone(StoreJobKind kind, const char *sql)
{
    Script script = {.sql = {sql}};
    assert_true(submit(kind, &script));
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_true(script.is_done);
    return script;
}

/* Opens a store with only the library's tables, and runs one write that must succeed. */
static inline void run_job(StoreWork *work)
{
    Script script = {0};
    assert_true(open_store(url, "test", NULL, 0));
    assert_true(store_submit(store, STORE_WRITE, work, finish_script, &script));
    store_drain(store);
    assert_string_equal(script.outcome.message, "");
}
