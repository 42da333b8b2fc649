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

/* Runs `first` and as many of the jobs linked after it as can share its transaction, and settles
 * their outcomes. Returns the last that it ran. */
StoreJob *jobs_run_group(StoreJob *first);
