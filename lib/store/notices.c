#include "store/notices.h"

#include <errno.h>
#include <sodium.h>
#include <sqlite3.h>
#include <unistd.h>

#include "base/text.h"

#define READ_PAGE(schema)                                                                          \
    "SELECT number, generation, kind, digest, player, name FROM " schema "player_notices"          \
    " WHERE number > $1 ORDER BY number LIMIT $2"

enum {
    BUSY_MILLISECONDS = 1000
};

const char *const notice_kind_names[NOTICE_KIND_COUNT] = {"renamed", "banned", "erased"};

PlayerDigest player_digest(const char *player)
{
    PlayerDigest digest;
    uint8_t bytes[sizeof digest.hex / 2];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)player, strlen(player), NULL, 0);
    sodium_bin2hex(digest.hex, sizeof digest.hex, bytes, sizeof bytes);
    return digest;
}

/* ---- Posting ---- */

/* Numbers follow the clock, so that they go on rising after an older backup has been restored, and
 * no service's mark is left ahead of them. */
static int64_t take_number(Database *database, int64_t now)
{
    const Row *row = database_query(
        database,
        "INSERT INTO player_notice_marks AS mark (service, number) VALUES ('', $1)"
        " ON CONFLICT (service) DO UPDATE SET number = CASE WHEN mark.number < excluded.number"
        " THEN excluded.number ELSE mark.number + 1 END RETURNING number",
        sql_int(now));
    return row ? row_int(row, "number") : 0;
}

static void post(Database *database, const Notice *notice)
{
    database_run(database,
                 "INSERT INTO player_notices (digest, kind, number, generation, player, name)"
                 " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (digest, kind)"
                 " DO UPDATE SET number = $3, generation = $4, name = $6",
                 sql_text(notice->digest.hex), sql_text(notice_kind_names[notice->kind]),
                 sql_int(notice->number), sql_int(notice->generation), sql_text(notice->player),
                 sql_text(notice->name));
}

void notices_post_renaming(Database *database, const char *player, const char *name, int64_t now)
{
    post(database, &(Notice){take_number(database, now), NOTICE_RENAMED, player_digest(player),
                             .player = player, .name = name});
}

Notice notices_post_revocation(Database *database, const char *player, NoticeKind kind, int64_t now)
{
    Notice notice = {take_number(database, now), kind, player_digest(player)};
    notice.generation = notices_generation(database, player) + 1;
    if (kind == NOTICE_ERASED) {
        database_run(database, "DELETE FROM player_notices WHERE digest = $1",
                     sql_text(notice.digest.hex));
    }
    post(database, &notice);
    return notice;
}

uint32_t notices_generation(Database *database, const char *player)
{
    PlayerDigest digest = player_digest(player);
    const Row *row = database_query(
        database, "SELECT MAX(generation) AS generation FROM player_notices WHERE digest = $1",
        sql_text(digest.hex));
    return row ? (uint32_t)row_int(row, "generation") : 0;
}

/* ---- Reading ---- */

/* Copies the notice's text. */
static void add_to_page(NoticePage *page, Notice notice, const char *kind, const char *digest)
{
    while (notice.kind < NOTICE_KIND_COUNT && strcmp(notice_kind_names[notice.kind], kind) != 0) {
        notice.kind++;
    }
    text_copy(notice.digest.hex, sizeof notice.digest.hex, digest);
    notice.player = notice.player ? region_text(&page->region, notice.player) : NULL;
    notice.name = notice.name ? region_text(&page->region, notice.name) : NULL;
    page->items[page->count++] = notice;
}

static void read_page(Database *database, const char *sql, int64_t above, NoticePage *page)
{
    page->count = 0;
    const Row *row = database_query(database, sql, sql_int(above), sql_int(NOTICE_PAGE));
    for (; row; row = row->next) {
        Notice notice = {
            .number = row_int(row, "number"),
            .generation = (uint32_t)row_int(row, "generation"),
            .player = row_text(row, "player"),
            .name = row_text(row, "name"),
        };
        add_to_page(page, notice, row_text(row, "kind"), row_text(row, "digest"));
    }
}

void notices_read_shared(Database *database, int64_t above, NoticePage *page)
{
    page->count = 0;
    if (!database_query(database, "SELECT 1 FROM pg_tables WHERE schemaname = 'fracas_match'"
                                  " AND tablename = 'player_notices'")) {
        return;
    }
    read_page(database, READ_PAGE("fracas_match."), above, page);
}

void notices_read(Database *database, int64_t above, NoticePage *page)
{
    read_page(database, READ_PAGE(""), above, page);
}

static const char *column_text(sqlite3_stmt *statement, int column)
{
    return (const char *)sqlite3_column_text(statement, column);
}

static int read_rows(sqlite3_stmt *statement, int64_t above, NoticePage *page)
{
    sqlite3_bind_int64(statement, 1, above);
    sqlite3_bind_int(statement, 2, NOTICE_PAGE);
    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        Notice notice = {
            .number = sqlite3_column_int64(statement, 0),
            .generation = (uint32_t)sqlite3_column_int64(statement, 1),
            .player = column_text(statement, 4),
            .name = column_text(statement, 5),
        };
        add_to_page(page, notice, column_text(statement, 2), column_text(statement, 3));
    }
    return status;
}

bool notices_read_file(const char *path, int64_t above, NoticePage *page, Fault *fault)
{
    page->count = 0;
    if (access(path, F_OK) != 0 && errno == ENOENT) {
        return true;
    }
    sqlite3 *handle = NULL;
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL);
    if (status == SQLITE_OK) {
        sqlite3_busy_timeout(handle, BUSY_MILLISECONDS);
        status = sqlite3_prepare_v2(handle, READ_PAGE(""), -1, &statement, NULL);
    }
    if (status == SQLITE_OK) {
        status = read_rows(statement, above, page);
    }
    /* SQLITE_ERROR is for the table, which the file lacks until its owner has migrated it. */
    bool is_read = status == SQLITE_DONE || status == SQLITE_ERROR ||
                   fault_set(fault, "", "Cannot read %s: %s.", path, sqlite3_errmsg(handle));
    sqlite3_finalize(statement);
    sqlite3_close(handle);
    return is_read;
}

int64_t notices_mark(Database *database, const char *service)
{
    const Row *row = database_query(
        database, "SELECT number FROM player_notice_marks WHERE service = $1", sql_text(service));
    return row ? row_int(row, "number") : 0;
}

void notices_raise_mark(Database *database, const char *service, int64_t number)
{
    database_run(database,
                 "INSERT INTO player_notice_marks AS mark (service, number) VALUES ($1, $2)"
                 " ON CONFLICT (service) DO UPDATE SET number = $2 WHERE mark.number < $2",
                 sql_text(service), sql_int(number));
}
