/* A task with the bad side of its operators left out: a fact, once true, stays true. An addition
 * makes true every fact that it moves towards. Each plan of the task is a plan of this too, so what
 * this costs is a lower bound. */
#pragma once

#include "ai/goap/task.h"

#define GOAP_DEAD_END INT64_MAX /* The estimate for a state from which there is no plan. */

/* A list of numbers for each of many things. */
typedef struct {
    int *starts; /* And one past the last. */
    int *items;
} GoapLists;

static inline GoapIndexes goap_list(const GoapLists *lists, int owner)
{
    return (GoapIndexes){lists->items + lists->starts[owner],
                         lists->starts[owner + 1] - lists->starts[owner]};
}

/* It has one fact more than the task, which always holds, and one operator more: the goal. */
typedef struct {
    const GoapTask *task;
    int fact_count;
    int operator_count;
    GoapLists needs;     /* For each operator, at least one fact. */
    GoapLists gives;     /* For each operator. */
    GoapLists users;     /* For each fact, the operators that need it. */
    GoapLists achievers; /* For each fact, the operators that give it. */
    int *fact_at_bit;    /* For each bit of a state. */
    GoapIndexes counter_facts;
} GoapRelaxation;

/* False when the scratch or the effort ran out. */
bool goap_relax(GoapRelaxation *relaxation, const GoapDomain *domain, const GoapTask *task,
                GoapScratch *scratch, GoapEffort *effort);

/* Lists the facts that hold in the state, and gives their number. */
int goap_true_facts(const GoapRelaxation *relaxation, const uint64_t *state, int *facts);
