/* Who waits in the queues at one moment, and the groups that the matchmaker makes of them. */
#pragma once

#include "content/queue.h"
#include "store/database.h"

/* The entries of one queue that may be grouped now. */
typedef struct WaitingLine {
    struct WaitingLine *next;
    const char *name;
    Queue queue;
    const char *closure; /* Why nobody may wait in it, or NULL. */
    bool is_readable;
    int players; /* All who wait. */

    MatchmakerEntry *entries;
    int64_t *numbers; /* Each one's `entry` in queue_players. */
    int entry_count;

    Grouping *groups;
    int group_count;
} WaitingLine;

/* An entry that must leave its queue. */
typedef struct Dismissal {
    struct Dismissal *next;
    int64_t entry;
    const char *reason;
} Dismissal;

/* All of it lies in its region. A zeroed one is empty. */
typedef struct {
    WaitingLine *lines;
    int line_count;
    Dismissal *dismissals;
    Region region;
} Survey;

/* Part of a store job. An entry with a player who has not been seen since `seen_since` is left out,
 * and if `dismisses_unseen` it is dismissed. */
void survey_take(Survey *survey, Database *database, int64_t seen_since, bool dismisses_unseen);

/* Shares `most_groups` among the queues, though each may make one. Any thread may call it. */
void survey_group(Survey *survey, int most_groups);
