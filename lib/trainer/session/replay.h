/* A session's replay file; docs/trainer.md gives its sections. Any later version can show its
 * frames, and the same rules can run its journal again. */
#pragma once

#include "trainer/session/session.h"

typedef struct {
    int64_t score;
    uint64_t hash;
} SessionOutcome;

/* The parts of a file, as views into it. */
typedef struct {
    uint32_t rules;
    SessionOutcome outcome;
    Bytes setup; /* JSON, from which the caller reads the RunDefinition. */
    Bytes journal;
    Bytes frames;
} SessionReplay;

/* Appends the replay of a session that is over. */
void session_replay_write(const Session *session, Bytes setup, Buffer *file);

/* Refuses what cannot be run again: a damaged file, or one from a later format or other rules. */
bool session_replay_read(Bytes file, SessionReplay *replay, Fault *fault);

SessionOutcome session_replay_run(const SessionReplay *replay, RunDefinition definition);
