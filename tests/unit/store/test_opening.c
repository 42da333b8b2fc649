#include "fixture.h"

#include <sqlite3.h>
#include <unistd.h>

#define FIRST MIGRATION("001_a.sql", "CREATE TABLE a (n BIGINT); INSERT INTO a VALUES (1);")
#define SECOND MIGRATION("002_b.sql", "INSERT INTO a VALUES (2); -- A comment.\n")

static int64_t sum(void)
{
    return run_alone(STORE_READ, "SELECT sum(n) AS n FROM a").number;
}

TEST(each_migration_runs_once_and_an_older_version_still_opens)
{
    const EmbeddedFile files[] = {FIRST, SECOND};
    assert_true(open_store(url, "match", files, 0));
    assert_true(open_store(url, "match", files, 1));
    assert_int_equal(sum(), 1);
    assert_true(open_store(url, "match", files, 2));
    assert_true(open_store(url, "match", files, 1));
    assert_true(open_store(url, "match", files, 2));
    assert_int_equal(sum(), 3);
}

TEST(services_number_their_migrations_apart)
{
    assert_true(open_store(url, "match", &FIRST, 1));
    assert_true(open_store(url, "ai", &MIGRATION("001_c.sql", "CREATE TABLE c (n BIGINT)"), 1));
    assert_int_equal(run_alone(STORE_READ, "SELECT count(*) AS n FROM c").number, 0);
    assert_true(open_store(url, "match", &FIRST, 1));
    assert_int_equal(sum(), 1);
}

TEST(a_failed_migration_changes_nothing)
{
    const EmbeddedFile files[] = {FIRST, SECOND, MIGRATION("003_bad.sql", "DROP TABLE absent")};
    assert_true(open_store(url, "match", files, 1));
    assert_false(open_store(url, "match", files, 3));
    assert_contains(fault.detail, "003_bad.sql failed");
    assert_contains(fault.detail, "absent");
    assert_true(open_store(url, "match", files, 1));
    assert_int_equal(sum(), 1);
}

TEST(a_breaking_or_different_history_is_refused)
{
    const EmbeddedFile files[] = {FIRST, MIGRATION("002_b.breaking.sql", "DROP TABLE a")};
    assert_true(open_store(url, "match", files, 2));
    assert_true(open_store(url, "match", files, 2));
    assert_false(open_store(url, "match", files, 1));
    assert_contains(fault.detail, "Run the newer version");
    const EmbeddedFile others[] = {MIGRATION("001_other.sql", ""), files[1]};
    assert_false(open_store(url, "match", others, 2));
    assert_contains(fault.detail, "001_a.sql where this build has 001_other.sql");
}

TEST(migrations_need_numbers_of_their_own)
{
    const EmbeddedFile files[] = {FIRST, MIGRATION("001_b.sql", "")};
    assert_false(open_store(url, "match", files, 2));
    assert_contains(fault.detail, "001_b.sql needs a number");
    assert_false(open_store(url, "match", &MIGRATION("1_a.sql", ""), 1));
}

TEST(a_url_or_a_path_names_the_file)
{
    assert_true(open_store(path, "match", &FIRST, 1));
    const char *schemes[] = {"sqlite:", "sqlite://"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        char name[400];
        snprintf(name, sizeof name, "%s%s", schemes[i], path);
        assert_true(open_store(name, "match", NULL, 0));
        assert_int_equal(sum(), 1);
    }
    assert_true(open_store("sqlite::memory:", "match", &FIRST, 1));
    assert_false(open_store("sqlite:", "match", NULL, 0));
    assert_false(open_store("mysql://user:hidden@localhost/db", "match", NULL, 0));
    assert_contains(fault.detail, "\"mysql\" are not supported");
    assert_null(strstr(fault.detail, "hidden"));
}

TEST(no_refusal_of_a_url_shows_its_password)
{
    const char *const urls[] = {
        "postgres:/user:hidden@%2Fabsent/db",
        "postgres://user:a@hidden@%2Fabsent/db",
        "postgres://user:hidden/x@%2Fabsent/db",
        "postgres://user:hidden%zz@%2Fabsent/db",
        "postgres://user:hidden@[%2Fabsent/db",
        "postgres://%2Fabsent:hidden/db",
        "postgres://%2Fabsent?password=hidden@x",
        "postgres://%2Fabsent/db?password=a&hidden",
        "postgresql://user:hidden@%2Fabsent/db",
        "postgre:/user:hidden@host/db",
        "user:hidden@host/db",
        "host=/absent password=hidden",
    };
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        assert_false(open_store(urls[i], "match", NULL, 0));
        assert_null(strstr(fault.detail, "hidden"));
    }
}

TEST(a_file_in_use_is_refused_under_any_name)
{
    assert_true(open_store(path, "match", &FIRST, 1));
    char alias[400];
    snprintf(alias, sizeof alias, "%s/alias.db", folder);
    assert_int_equal(symlink(path, alias), 0);
    StoreDefinition second = {alias, "match", &(EmbeddedFolder){0}, 0};
    assert_null(store_open(&loop, second, &fault));
    assert_contains(fault.detail, "Another Fracas process");
    assert_int_equal(sum(), 1);
}

TEST(a_place_that_cannot_be_written_is_named)
{
    assert_false(open_store(folder, "match", NULL, 0));
    assert_contains(fault.detail, folder);
    snprintf(path, sizeof path, "%s/absent/test.db", folder);
    assert_false(open_store(path, "match", NULL, 0));
    assert_contains(fault.detail, "Check that its folder exists");
}

TEST(a_foreign_or_damaged_file_is_refused_and_left_alone)
{
    sqlite3 *other;
    assert_int_equal(sqlite3_open(path, &other), SQLITE_OK);
    assert_int_equal(sqlite3_exec(other, "CREATE TABLE theirs (x)", NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(other);
    struct stat before;
    struct stat after;
    assert_int_equal(stat(path, &before), 0);
    assert_false(open_store(path, "match", &FIRST, 1));
    assert_contains(fault.detail, "another program's");
    assert_int_equal(stat(path, &after), 0);
    assert_memory_equal(&before.st_mtim, &after.st_mtim, sizeof before.st_mtim);

    assert_int_equal(remove(path), 0);
    assert_true(open_store(path, "match", &FIRST, 1));
    close_store();
    const off_t cuts[] = {5000, 10};
    for (size_t i = 0; i < COUNT_OF(cuts); i++) {
        assert_int_equal(truncate(path, cuts[i]), 0);
        assert_false(open_store(path, "match", &FIRST, 1));
        assert_contains(fault.detail, "Restore it from a backup");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(each_migration_runs_once_and_an_older_version_still_opens),
        STORE_TEST(services_number_their_migrations_apart),
        STORE_TEST(a_failed_migration_changes_nothing),
        STORE_TEST(a_breaking_or_different_history_is_refused),
        STORE_TEST(migrations_need_numbers_of_their_own),
        STORE_TEST(a_url_or_a_path_names_the_file),
        STORE_TEST(no_refusal_of_a_url_shows_its_password),
        STORE_TEST(a_file_in_use_is_refused_under_any_name),
        STORE_TEST(a_place_that_cannot_be_written_is_named),
        STORE_TEST(a_foreign_or_damaged_file_is_refused_and_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
