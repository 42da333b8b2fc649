/* Threads for work that would hold up the loop. Each lane has its own threads and its own bounded
 * queue, so no number of long jobs delays a short one. Workers run at a lower priority than the
 * loop. Only the loop's thread may call these functions. */
#pragma once

#include <uv.h>

#include "base/basics.h"

typedef enum {
    LANE_SHORT, /* Milliseconds: parsing a body, a small plan. */
    LANE_LONG,  /* Up to seconds: a search, an instant match, a song. */
    LANE_COUNT,
} Lane;

typedef struct Workers Workers;

typedef struct {
    int threads;     /* In each lane. */
    int queue_limit; /* Jobs that may wait in each lane, beside those that run. */
} WorkersDefinition;

typedef void WorkFunction(void *context);

Workers *workers_create(uv_loop_t *loop, WorkersDefinition definition);

/* Calls `work` on a worker and then `done` on the loop. False, with neither called, when the
 * lane is full. */
bool workers_submit(Workers *workers, Lane lane, WorkFunction *work, WorkFunction *done,
                    void *context);

/* Jobs that were submitted to the lane and whose `done` has not been called. */
int workers_pending(const Workers *workers, Lane lane);

/* In each lane. */
int workers_thread_count(const Workers *workers);

/* No job may be pending. The memory is released on the loop's next turn. */
void workers_destroy(Workers *workers);
