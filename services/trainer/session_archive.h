/* Stores sessions, and all that follows from their results. Each function is part of a store job.
 */
#pragma once

#include "session_record.h"

/* With its trainee, its board and an empty Q-table, where those are new. */
void session_archive_add(Database *database, const SessionRecord *record);

void session_archive_note_state(Database *database, const char *id, SessionState state,
                                Millis time);

typedef struct {
    const SessionRecord *record;
    const Session *session;
    Bytes run_setup; /* For the replay. */
    int64_t resets;  /* Of the Q-table, as it was read for this session. */
} SessionResult;

/* A result counts once. It replaces the ending of a session that was taken for an orphan while its
 * process was only cut off from the database. */
void session_archive_conclude(Database *database, const SessionResult *result);

/* Aborts the live sessions of processes that are gone. */
void session_archive_abort_orphans(Database *database);

/* Does that now, and every few seconds on a database that is shared. These are no store jobs. */
bool session_archive_start(Server *server, Fault *fault);
void session_archive_stop(Server *server);
