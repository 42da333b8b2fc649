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

/* Does nothing unless the session is stored as live, so a result counts once. */
void session_archive_conclude(Database *database, const SessionResult *result);

/* Aborts the sessions that an earlier process left live. */
bool session_archive_start(Server *server, Fault *fault);
