#include "fixture.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "runtime/clock.h"

#define INSERT "INSERT INTO items (score) VALUES (1)"
#define INSERT_PAGE "INSERT INTO items (data) VALUES (zeroblob(3000))"
#define COUNT_ITEMS "SELECT count(*) AS n FROM items"

static atomic_int syncs;
static atomic_bool syncs_fail;
static atomic_int spared_syncs;         /* So many succeed first. */
static atomic_int writes_until_failure; /* 0 for never. */
static int write_error;

/* Takes the place of the C library's, so that SQLite's syncs can be counted and failed. */
int fdatasync(int fildes)
{
    syncs++;
    if (syncs_fail && spared_syncs-- <= 0) {
        errno = EIO;
        return -1;
    }
    return (int)syscall(SYS_fdatasync, fildes);
}

static ssize_t faulty_write(int descriptor, const void *data, size_t size, off_t offset)
{
    if (writes_until_failure > 0 && --writes_until_failure == 0) {
        errno = write_error;
        return -1;
    }
    return pwrite(descriptor, data, size, offset);
}

static void open_items(const char *place)
{
    EmbeddedFile items =
        MIGRATION("001_items.sql", "CREATE TABLE items (id {generated_key}, name TEXT UNIQUE,"
                                   " score DOUBLE PRECISION, kept BOOLEAN, data {blob})");
    assert_true(open_store(place, "match", &items, 1));
}

static uv_barrier_t gate;

static bool wait_at_gate(Database *database, void *context)
{
    (void)database;
    (void)context;
    uv_barrier_wait(&gate);
    uv_barrier_wait(&gate);
    return true;
}

/* Keeps the store's thread busy, so that the jobs submitted next form one group. */
static void hold_store(void)
{
    static Script held;
    assert_true(store_submit(store, STORE_READ, wait_at_gate, finish_script, &held));
    uv_barrier_wait(&gate);
}

static void release_store(void)
{
    uv_barrier_wait(&gate);
    uv_run(&loop, UV_RUN_DEFAULT);
}

static bool write_values(Database *database, void *context)
{
    const char *insert = "INSERT INTO items (data, name, kept, score) VALUES ($4, $1, $3, $2)";
    database_run(database, insert, sql_text("it's \u00E9"), sql_real(0.1), sql_bool(true),
                 sql_blob((Bytes){(const uint8_t *)"a\0b", 3}));
    database_run(database, insert, sql_text(NULL), sql_null(), sql_bool(false),
                 sql_blob((Bytes){0}));
    int64_t changed = database_run(database, "UPDATE items SET id = id + $1", sql_int(1LL << 60));
    *(const Row **)context = database_query(database, "SELECT * FROM items ORDER BY id");
    return changed == 2 && database_run(database, "SELECT 1") == 0;
}

static void check_values(void *context, const StoreOutcome *outcome)
{
    assert_int_equal(outcome->status, STORE_OK);
    const Row *row = *(const Row **)context;
    assert_int_equal(row_int(row, "id"), (1LL << 60) + 1);
    assert_string_equal(row_text(row, "name"), "it's \u00E9");
    assert_near(row_real(row, "score"), 0.1, 0);
    assert_true(row_bool(row, "kept"));
    assert_true(bytes_equal(row_bytes(row, "data"), (Bytes){(const uint8_t *)"a\0b", 3}));
    row = row->next;
    assert_null(row_text(row, "name"));
    assert_true(row_is_null(row, "score"));
    assert_false(row_is_null(row, "data"));
    assert_null(row->next);
}

TEST(values_come_back_as_they_went_in)
{
    open_items(url);
    const Row *rows = NULL;
    assert_true(store_submit(store, STORE_WRITE, write_values, check_values, &rows));
    store_drain(store);
    assert_non_null(rows);
}

static bool compare_edges(Database *database, void *context)
{
    (void)context;
    const char *const names[] = {"B", "_", "a", "a-b", "aB", "\u00C9"};
    const double scores[] = {-INFINITY, -DBL_MAX, -0.0, DBL_TRUE_MIN, INFINITY, NAN};
    for (int i = (int)COUNT_OF(names) - 1; i >= 0; i--) {
        database_run(database, "INSERT INTO items (name, score) VALUES ($1, $2)",
                     sql_text(names[i]), sql_real(scores[i]));
    }
    const Row *row = database_query(database, "SELECT name, score FROM items ORDER BY name");
    for (size_t i = 0; i < COUNT_OF(names); i++, row = row->next) {
        assert_string_equal(row_text(row, "name"), names[i]);
        double score = row_real(row, "score");
        assert_true(isnan(scores[i]) ? row_is_null(row, "score") : score == scores[i]);
        assert_true(score != 0 || !signbit(score));
    }
    row = database_query(database, "SELECT SUM($1 + id - id) AS total, AVG(id) AS mean FROM items",
                         sql_int(-(1LL << 60) - 1));
    assert_int_equal(row_int(row, "total"), 6 * (-(1LL << 60) - 1));
    assert_near(row_real(row, "mean"), 3.5, 0);
    row = database_query(database, "SELECT COUNT(*) AS n FROM items WHERE id = $1", sql_bool(true));
    assert_int_equal(row_int(row, "n"), 1);
    assert_near((double)database_now(database), (double)clock_unix_milliseconds(), 60000);
    return true;
}

TEST(text_sorts_by_its_bytes_and_numbers_keep_their_edges)
{
    open_items(url);
    Script script = {0};
    assert_true(store_submit(store, STORE_WRITE, compare_edges, finish_script, &script));
    store_drain(store);
    assert_string_equal(script.outcome.message, "");
}

static bool has_no_items(Database *database, void *context)
{
    (void)context;
    return !database_query(database, "SELECT id FROM items");
}

TEST(a_fence_stops_writes_and_lets_reads_by)
{
    open_items(url);
    store_set_fence(store, has_no_items, NULL);
    assert_int_equal(run_alone(STORE_WRITE, INSERT).outcome.status, STORE_OK);
    assert_int_equal(run_alone(STORE_MUST_KEEP, INSERT).outcome.status, STORE_FAILED);
    assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, 1);
}

TEST(a_read_that_writes_is_undone_also_among_writes)
{
    open_items(url);
    Script jobs[] = {{.sql = {INSERT}}, {.sql = {INSERT}}};
    hold_store();
    assert_true(submit(STORE_WRITE, &jobs[0]) && submit(STORE_READ, &jobs[1]));
    release_store();
    assert_contains(jobs[1].outcome.message, "read-only");
    assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, 1);
}

TEST(a_job_that_fails_is_undone_alone)
{
    open_items(url);
    const char *named = "INSERT INTO items (name) VALUES ('a')";
    Script jobs[] = {
        {.sql = {named}},
        {.sql = {INSERT}, .undo = true},
        {.sql = {INSERT, named}},
        {.sql = {"SELECT \"absent\" FROM items", COUNT_ITEMS}},
        {.sql = {INSERT, "SELECT $1 AS n"}},
        {.sql = {INSERT "; " INSERT}},
        {.sql = {INSERT, COUNT_ITEMS}},
    };
    const StoreStatus expected[] = {STORE_OK,     STORE_ROLLED_BACK, STORE_CONFLICT, STORE_FAILED,
                                    STORE_FAILED, STORE_FAILED,      STORE_OK};
    hold_store();
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        assert_true(submit(STORE_WRITE, &jobs[i]));
    }
    release_store();
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        assert_int_equal(jobs[i].outcome.status, expected[i]);
    }
    assert_contains(jobs[3].outcome.message, "absent");
    assert_int_equal(jobs[3].number, -1);
    assert_int_equal(jobs[6].number, 2);
    assert_contains(run_alone(STORE_READ, INSERT).outcome.message, "read-only");
}

TEST(waiting_writes_share_a_sync_and_reads_need_none)
{
    open_items(path);
    Script jobs[40];
    hold_store();
    for (int i = 0; i < 40; i++) {
        jobs[i] = (Script){.sql = {i % 2 ? COUNT_ITEMS : INSERT}};
        assert_true(submit(i % 2 ? STORE_READ : STORE_WRITE, &jobs[i]));
    }
    syncs = 0;
    release_store();
    assert_int_equal(syncs, 1);
    for (int i = 1; i < 40; i += 2) {
        assert_int_equal(jobs[i].number, i / 2 + 1);
    }
    assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, 20);
    assert_int_equal(syncs, 1);
}

TEST(a_full_queue_takes_only_what_must_be_kept_and_closing_drains_it)
{
    open_items(url);
    Script job = {.sql = {INSERT}};
    Script refused = job;
    hold_store();
    for (int i = 1; i < 50; i++) {
        assert_true(submit(STORE_WRITE, &job));
    }
    assert_false(submit(STORE_WRITE, &refused));
    assert_false(submit(STORE_READ, &refused));
    Script kept[300];
    for (int i = 0; i < 300; i++) {
        kept[i] = refused;
        assert_true(submit(STORE_MUST_KEEP, &kept[i]));
    }
    assert_int_equal(store_pending(store), 350);
    uv_barrier_wait(&gate);
    open_items(url);
    assert_true(kept[299].is_done && !refused.is_done);
    assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, 349);
}

TEST(more_statements_than_the_cache_holds_stay_apart)
{
    open_items(url);
    for (int i = 0; i < 900; i++) {
        char sql[32];
        snprintf(sql, sizeof sql, "SELECT %d AS n", i % 300);
        assert_int_equal(run_alone(STORE_READ, sql).number, i % 300);
    }
}

/* Returns how many of a group's writes were acknowledged. The middle one outgrows the cache, so
 * that a failure can strike within a job as well as at the commit. */
static int write_group(StoreStatus failure)
{
    Script jobs[] = {
        {.sql = {INSERT_PAGE}},
        {.sql = {"PRAGMA cache_size = 2", "INSERT INTO items (data) VALUES (zeroblob(30000))"}},
        {.sql = {INSERT_PAGE}},
    };
    hold_store();
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        assert_true(submit(STORE_WRITE, &jobs[i]));
    }
    release_store();
    int acknowledged = 0;
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        assert_true(jobs[i].outcome.status == STORE_OK || jobs[i].outcome.status == failure);
        acknowledged += jobs[i].outcome.status == STORE_OK;
    }
    return acknowledged;
}

TEST(whichever_write_fails_exactly_what_was_acknowledged_is_kept)
{
    const int errors[] = {ENOSPC, EDQUOT, EIO};
    open_items(path);
    int stored = 0;
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        write_error = errors[i];
        int failing = 0;
        int acknowledged = 0;
        while (acknowledged < 3) {
            writes_until_failure = ++failing;
            acknowledged = write_group(write_error == EIO ? STORE_FAILED : STORE_DISK_FULL);
            writes_until_failure = 0;
            stored += acknowledged;
            assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, stored);
            open_items(path);
            assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, stored);
        }
        assert_true(failing > 10);
    }
}

TEST(a_failed_sync_fails_the_whole_group_and_the_store_goes_on)
{
    open_items(path);
    syncs_fail = true;
    assert_int_equal(write_group(STORE_FAILED), 0);
    syncs_fail = false;
    assert_int_equal(write_group(STORE_FAILED), 3);
    assert_int_equal(run_alone(STORE_READ, COUNT_ITEMS).number, 3);
}

static void copy_file(const char *from, const char *to, const char *suffix)
{
    char name[sizeof path + 16];
    snprintf(name, sizeof name, "%s%s", from, suffix);
    FILE *source = fopen(name, "rb");
    snprintf(name, sizeof name, "%s%s", to, suffix);
    FILE *copy = fopen(name, "wb");
    assert_true(source && copy);
    for (int byte; (byte = getc(source)) != EOF;) {
        putc(byte, copy);
    }
    fclose(source);
    assert_int_equal(fclose(copy), 0);
}

/* Copies the files as a crash would leave them, since closing tidies them. */
static int64_t count_items_after_crash(void)
{
    char crashed[sizeof path];
    snprintf(crashed, sizeof crashed, "%s/crashed.db", folder);
    copy_file(path, crashed, "");
    copy_file(path, crashed, "-wal");
    open_items(crashed);
    return run_alone(STORE_READ, COUNT_ITEMS).number;
}

TEST(what_a_failed_sync_refused_does_not_come_back_after_a_crash)
{
    open_items(path);
    assert_int_equal(write_group(STORE_FAILED), 3);
    syncs_fail = true;
    assert_int_equal(write_group(STORE_FAILED), 0);
    syncs_fail = false;
    assert_int_equal(count_items_after_crash(), 3);
}

TEST(nor_does_it_come_back_from_the_start_of_a_new_log)
{
    open_items(path);
    assert_int_equal(write_group(STORE_FAILED), 3);
    sqlite3 *other;
    sqlite3_open(path, &other);
    assert_int_equal(sqlite3_exec(other, "PRAGMA wal_checkpoint", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(other);

    spared_syncs = 1; /* That of the log's header. */
    syncs_fail = true;
    assert_int_equal(run_alone(STORE_WRITE, INSERT).outcome.status, STORE_FAILED);
    syncs_fail = false;
    assert_int_equal(count_items_after_crash(), 3);
}

int main(void)
{
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)faulty_write);
    uv_barrier_init(&gate, 2);
    const struct CMUnitTest tests[] = {
        STORE_TEST(values_come_back_as_they_went_in),
        STORE_TEST(text_sorts_by_its_bytes_and_numbers_keep_their_edges),
        STORE_TEST(a_fence_stops_writes_and_lets_reads_by),
        STORE_TEST(a_read_that_writes_is_undone_also_among_writes),
        STORE_TEST(a_job_that_fails_is_undone_alone),
        STORE_TEST(waiting_writes_share_a_sync_and_reads_need_none),
        STORE_TEST(a_full_queue_takes_only_what_must_be_kept_and_closing_drains_it),
        STORE_TEST(more_statements_than_the_cache_holds_stay_apart),
        STORE_TEST(whichever_write_fails_exactly_what_was_acknowledged_is_kept),
        STORE_TEST(a_failed_sync_fails_the_whole_group_and_the_store_goes_on),
        STORE_TEST(what_a_failed_sync_refused_does_not_come_back_after_a_crash),
        STORE_TEST(nor_does_it_come_back_from_the_start_of_a_new_log),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
