/* What could ever happen from one state, judged a variable at a time and without a search. It errs
 * only towards the possible, so whatever it rules out is proved impossible.
 *
 * A variable that is only set has the values that usable actions give it. One that is added to lies
 * between two bounds, a whole number of strides from where it starts. */
#pragma once

#include "ai/goap/effort.h"
#include "ai/goap/scratch.h"
#include "ai/goap/span.h"

typedef struct GoapNeed {
    GoapSpan span;
    GoapConditions conditions; /* Those that the span joins. */
    int action;                /* Whose precondition it is; the goal's is GOAP_NONE. */
    bool can_be_met;
    struct GoapNeed *next_unmet; /* On the same variable. */
} GoapNeed;

typedef struct {
    GoapValue low;
    GoapValue high;
    GoapValue stride;
    bool is_added_to;
    GoapNeed *unmet;
} GoapExtent;

typedef struct {
    GoapExtent *extents; /* For each variable. */
    GoapNeed *needs;     /* The goal's, and then each action's in turn. */
    int *first_need;     /* For each action, and one past the last. */
    int *unmet_counts;   /* For each action. */
    int goal_unmet_count;
} GoapReach;

/* False when the scratch or the effort ran out. */
bool goap_reach_find(GoapReach *reach, const GoapDomain *domain, GoapConditions goal,
                     const GoapValue *state, GoapScratch *scratch, GoapEffort *effort);

static inline bool goap_reach_allows(const GoapReach *reach, int action)
{
    return reach->unmet_counts[action] == 0;
}

static inline bool goap_reach_is_constant(const GoapReach *reach, int variable)
{
    return reach->extents[variable].low == reach->extents[variable].high;
}
