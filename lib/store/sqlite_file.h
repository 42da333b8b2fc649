/* Opens a SQLite file for one process, and says what its errors mean. */
#pragma once

#include <sqlite3.h>

#include "store/store.h"

typedef struct {
    sqlite3 *handle;
    int lock; /* A descriptor of PATH.lock, or -1. */
} SqliteFile;

/* On false nothing is left open, and a file that is not ours is as it was. */
bool sqlite_file_open(SqliteFile *file, const char *path, StoreOutcome *outcome);
void sqlite_file_close(SqliteFile *file);

/* Runs statements that take no values. */
bool sqlite_file_run(SqliteFile *file, const char *sql, StoreOutcome *outcome);

/* On false the transaction is not in the database, and no crash will bring it back. */
bool sqlite_file_commit(SqliteFile *file, StoreOutcome *outcome);

/* Turns the handle's latest error into an outcome, and returns false. Clear errno before the call
 * that may fail: SQLite does not always record the system's reason. */
bool sqlite_file_explain(const SqliteFile *file, StoreOutcome *outcome);
