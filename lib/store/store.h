/* Durable storage, on a thread of its own. The loop submits a job in two halves:
 *
 *     static bool save_score(Database *database, void *context)   // On the store's thread.
 *     static void reply(void *context, const StoreOutcome *outcome)   // Back on the loop.
 *
 * Jobs run and finish in the order of submission, so a read sees every earlier write. Writes that
 * wait together share one sync. Only the loop's thread may call these functions.
 *
 * Processes that share a database take turns to write, so what a writing job has read stays true
 * until it ends. A reading job sees one moment.
 *
 * While the database is away, jobs end at once with STORE_AWAY and the store tries to reach it. An
 * outcome is never a guess: jobs whose commit was cut off end only when the database is back and
 * has said what became of it, and so after jobs that failed meanwhile. */
#pragma once

#include <uv.h>

#include "base/embedded.h"
#include "base/fault.h"
#include "store/database.h"

typedef struct Store Store;

typedef struct {
    const char *url;                  /* "postgres://...", "sqlite:PATH" or just the path. */
    const char *service;              /* Whose migrations these are, as "match". */
    const EmbeddedFolder *migrations; /* See store/migrations.h. */
    int queue_limit;                  /* Jobs that may be pending. 0 means 1,024. */
    /* How long a silent server, or a stalled writer in another process, is borne. 0 means 2. */
    int patience_seconds;
    /* A service's processes on one database are all replicas, or none is. */
    bool is_replica;
    /* For jobs that must not wait for other writers, and lock their rows. */
    bool writes_out_of_turn;
} StoreDefinition;

typedef enum {
    STORE_READ,      /* May not write, and needs no sync of its own. */
    STORE_WRITE,     /* All of its statements take effect, or none. */
    STORE_MUST_KEEP, /* A write that a full queue still takes; the caller bounds their number. */
} StoreJobKind;

typedef enum {
    STORE_OK,          /* What it wrote, and what it read, is on disk. */
    STORE_ROLLED_BACK, /* The work returned false. */
    STORE_CONFLICT,    /* It would have repeated a unique key. */
    STORE_DISK_FULL,
    STORE_AWAY, /* The database cannot be reached. Try again later, and not from `done`. */
    STORE_FAILED,
} StoreStatus;

typedef struct {
    StoreStatus status;
    /* For the log, since it may name tables and paths. Empty when all is well. */
    char message[512];
} StoreOutcome;

/* Returns false to undo this job alone. A failed statement undoes it whatever it returns. It may
 * touch only its context, which the loop must leave alone until `done`. */
typedef bool StoreWork(Database *database, void *context);

/* Rows that the work kept in the context are valid until this returns. It may submit more jobs. */
typedef void StoreDone(void *context, const StoreOutcome *outcome);

/* Opens or creates the database and brings it up to date, before it returns. On NULL, the fault
 * says what to do. */
Store *store_open(uv_loop_t *loop, StoreDefinition definition, Fault *fault);

/* From now on `fence` runs first in each transaction that writes, and false fails all its jobs with
 * STORE_FAILED. Call this while nothing is pending. */
void store_set_fence(Store *store, StoreWork *fence, void *context);

/* False, with neither function called, when the queue is full. */
bool store_submit(Store *store, StoreJobKind kind, StoreWork *work, StoreDone *done, void *context);

/* Jobs that were submitted and whose `done` has not been called. They keep the loop alive. */
int store_pending(const Store *store);

/* Whether other processes may be using the same database. */
bool store_is_shared(const Store *store);
bool store_url_is_shared(const char *url);

/* The end of a SQLite database's URL that names its file. After "sqlite://", any path is itself. */
const char *store_sqlite_path(const char *url);

bool store_is_away(Store *store);

/* Blocks until nothing is pending, and calls each `done` itself: for starting and stopping. It does
 * not wait for a database that is away, so here alone STORE_AWAY may hide a commit. Neither this
 * nor store_close may be called from a `done`. */
void store_drain(Store *store);

/* Drains and closes. The last of the memory is released on the loop's next turn. */
void store_close(Store *store);
