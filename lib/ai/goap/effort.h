/* What the search for one goal has spent, and whether it may go on. Work is counted in units of
 * about a nanosecond or two. It stands in for time, so that every choice is repeatable. */
#pragma once

#include "ai/goap/plan.h"

enum {
    GOAP_WORK_BETWEEN_ASKING = 40000
};

typedef struct {
    int64_t work;
    int64_t asked_at; /* The work when should_stop was last asked. */
    int64_t expanded;
    int64_t max_expanded;
    bool (*should_stop)(void *context);
    void *context;
    GoapLimit limit; /* Why it had to end. */
} GoapEffort;

/* False once a limit has been met. */
static inline bool goap_spend(GoapEffort *effort, int64_t work)
{
    effort->work += work;
    if (effort->work - effort->asked_at >= GOAP_WORK_BETWEEN_ASKING) {
        effort->asked_at = effort->work;
        if (effort->should_stop && effort->should_stop(effort->context)) {
            effort->limit = GOAP_LIMIT_STOPPED;
        }
    }
    return effort->limit == GOAP_LIMIT_NONE;
}
