/* Puts a journal's entries to a run. A live session and the check of its replay both go through
 * here, which is why they agree. */
#pragma once

#include "trainer/run.h"
#include "trainer/session/journal.h"

typedef void RunListener(void *context, const RunEvent *event);

typedef struct {
    Run *run;
    SessionEntry last;
    uint64_t hash;         /* Of every event so far. */
    RunListener *listener; /* May be NULL. */
    void *context;
} Referee;

/* The caller destroys its run. */
Referee referee_start(RunDefinition definition);

void referee_advance(Referee *referee, Millis to);

/* Advances to the entry, and says whether it was in time to count. */
bool referee_apply(Referee *referee, const SessionEntry *entry);
