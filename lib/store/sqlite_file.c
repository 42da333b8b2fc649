#include "store/sqlite_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "store/driver.h"

/* "FRAC", in the file's header. */
#define APPLICATION_ID "1179795779"
#define WRITE_MARK "PRAGMA application_id = " APPLICATION_ID

/* How long to wait for an operator's own sqlite3 shell. */
enum {
    BUSY_MILLISECONDS = 5000
};

/* Temporary data stays in memory, since a container may have nowhere else to write. */
static const char settings[] = "PRAGMA journal_mode = WAL;"
                               "PRAGMA synchronous = FULL;"
                               "PRAGMA journal_size_limit = 67108864;"
                               "PRAGMA foreign_keys = ON;"
                               "PRAGMA temp_store = MEMORY;";

static bool refuse_unwritable(const char *path, const char *cause, StoreOutcome *outcome)
{
    return store_fail(outcome, STORE_FAILED,
                      "Cannot write %s: %s. Check that its folder exists and that this user may "
                      "write both, or choose another place with --data or --database.",
                      path, cause);
}

bool sqlite_file_explain(const SqliteFile *file, StoreOutcome *outcome)
{
    int reason = errno;
    int code = sqlite3_errcode(file->handle) & 0xFF;
    int detail = sqlite3_extended_errcode(file->handle);
    const char *message = sqlite3_errmsg(file->handle);
    const char *path = sqlite3_db_filename(file->handle, "main");
    bool lacks_room = reason == ENOSPC || reason == EDQUOT || reason == EFBIG;
    if (code == SQLITE_FULL || (code == SQLITE_IOERR && lacks_room)) {
        return store_fail(outcome, STORE_DISK_FULL,
                          "There is no room to write %s. Free some space on its disk.", path);
    }
    if (detail == SQLITE_CONSTRAINT_UNIQUE || detail == SQLITE_CONSTRAINT_PRIMARYKEY) {
        return store_fail(outcome, STORE_CONFLICT, "%s.", message);
    }
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        return store_fail(outcome, STORE_FAILED,
                          "%s is damaged, or is not a SQLite database. Restore it from a backup, "
                          "or move it away to start with an empty one.",
                          path);
    }
    if (code == SQLITE_READONLY || code == SQLITE_CANTOPEN) {
        return refuse_unwritable(path, message, outcome);
    }
    return store_fail(outcome, STORE_FAILED, "SQLite failed on %s: %s.", path, message);
}

static bool open_handle(SqliteFile *file, const char *path, StoreOutcome *outcome)
{
    if (!*path) {
        return store_fail(outcome, STORE_FAILED, "The database needs a path, as in sqlite:PATH.");
    }
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    if (sqlite3_open_v2(path, &file->handle, flags, NULL) != SQLITE_OK) {
        /* After the first refusal SQLite tries to read the file, and reports that attempt. */
        return refuse_unwritable(path, "it cannot be opened or created", outcome);
    }
    if (sqlite3_db_readonly(file->handle, "main")) {
        return refuse_unwritable(path, "it is read-only", outcome);
    }
    sqlite3_busy_timeout(file->handle, BUSY_MILLISECONDS);
    /* Left on, a mistyped "column" would be read as text, which no other database does. */
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    sqlite3_db_config(file->handle, SQLITE_DBCONFIG_DQS_DDL, 0, NULL);
    return true;
}

/* The lock is a file of its own, so that a backup can still read the database. The system
 * releases it however the process ends. */
static bool take_lock(SqliteFile *file, StoreOutcome *outcome)
{
    const char *path = sqlite3_db_filename(file->handle, "main");
    if (!*path) {
        return true; /* ":memory:" is private already. */
    }
    Buffer lock_path = {0};
    buffer_printf(&lock_path, "%s.lock", path);
    file->lock = open(buffer_text(&lock_path), O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    bool locked = file->lock >= 0 && flock(file->lock, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK) {
        store_fail(outcome, STORE_FAILED,
                   "Another Fracas process is using %s. Stop it, or give this one its own --data "
                   "folder.",
                   path);
    } else if (!locked) {
        const char *cause = strerror(errno);
        refuse_unwritable(buffer_text(&lock_path), cause, outcome);
    }
    buffer_free(&lock_path);
    return locked;
}

bool sqlite_file_run(SqliteFile *file, const char *sql, StoreOutcome *outcome)
{
    errno = 0;
    return sqlite3_exec(file->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           sqlite_file_explain(file, outcome);
}

/* A commit that fails after its last write, as at the sync, is whole in the log, where recovery
 * from a crash would find it. A write that changes nothing takes its place there, even if that
 * one's sync fails too. At the start of a log such a write does not get so far, but then cutting
 * the log off needs no sync. */
static void erase_failed_commit(SqliteFile *file)
{
    if (sqlite3_exec(file->handle, WRITE_MARK, NULL, NULL, NULL) != SQLITE_OK) {
        sqlite3_wal_checkpoint_v2(file->handle, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    }
}

bool sqlite_file_commit(SqliteFile *file, StoreOutcome *outcome)
{
    if (sqlite_file_run(file, "COMMIT", outcome)) {
        return true;
    }
    int detail = sqlite3_extended_errcode(file->handle);
    if ((detail & 0xFF) == SQLITE_IOERR && detail != SQLITE_IOERR_WRITE) {
        erase_failed_commit(file);
    }
    return false;
}

/* Marks an empty database as ours, and refuses any other that lacks the mark. */
static bool claim(SqliteFile *file, StoreOutcome *outcome)
{
    const char *sql = "SELECT application_id = " APPLICATION_ID ","
                      " application_id = 0 AND NOT EXISTS (SELECT 1 FROM sqlite_schema)"
                      " FROM pragma_application_id";
    sqlite3_stmt *statement = NULL;
    errno = 0;
    if (sqlite3_prepare_v2(file->handle, sql, -1, &statement, NULL) != SQLITE_OK ||
        sqlite3_step(statement) != SQLITE_ROW) {
        sqlite_file_explain(file, outcome);
        sqlite3_finalize(statement);
        return false;
    }
    bool is_ours = sqlite3_column_int(statement, 0);
    bool is_empty = sqlite3_column_int(statement, 1);
    sqlite3_finalize(statement);
    if (is_empty) {
        return sqlite_file_run(file, WRITE_MARK, outcome);
    }
    return is_ours || store_fail(outcome, STORE_FAILED,
                                 "%s is another program's database. Choose another file with "
                                 "--database, or another folder with --data.",
                                 sqlite3_db_filename(file->handle, "main"));
}

bool sqlite_file_open(SqliteFile *file, const char *path, StoreOutcome *outcome)
{
    *file = (SqliteFile){.lock = -1};
    bool opened = open_handle(file, path, outcome) && take_lock(file, outcome) &&
                  claim(file, outcome) && sqlite_file_run(file, settings, outcome);
    if (!opened) {
        sqlite_file_close(file);
    }
    return opened;
}

void sqlite_file_close(SqliteFile *file)
{
    sqlite3_close(file->handle);
    if (file->lock >= 0) {
        close(file->lock);
    }
}
