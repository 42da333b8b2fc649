/* Runs jobs in transactions. It knows nothing of threads or the loop. */
#pragma once

#include "store/driver.h"

typedef struct StoreJob {
    struct StoreJob *next;
    StoreWork *work;
    StoreDone *done;
    void *context;
    Database database; /* Holds its outcome, and the rows that it read. */
} StoreJob;

typedef struct {
    StoreWork *check; /* NULL for none. */
    void *context;
} StoreFence;

/* The jobs of one transaction. */
typedef struct {
    StoreJob *first;
    StoreJob *last;
    StoreOutcome failure; /* Of the transaction as a whole. */
    bool is_in_doubt;     /* Its commit was cut off. The jobs' outcomes hold if it took effect. */
} JobGroup;

/* Runs `first` and as many of the jobs linked after it as can share its transaction. */
JobGroup jobs_run_group(StoreJob *first, StoreFence fence);

/* Asks the database, once it is back. If that fails, the group stays in doubt. */
void jobs_settle_doubt(JobGroup *group, StoreOutcome *outcome);

void jobs_abandon_doubt(JobGroup *group);
