/* Stubborn sets: which of a state's operators a search has to try.
 *
 * Gathering can be done in any order and to any amount, and a search that tries all of that drowns.
 * The set starts with the operators that can meet one unmet fact of the goal. A member that cannot
 * be taken brings in those that can meet one unmet fact of its guard. A member that can be taken
 * brings in those that it disturbs: it may spoil their guard, or their order matters.
 *
 * Every plan then has a member. Its first member can be taken now, and disturbs no step before it,
 * so it can be moved to the front. Trying only members therefore keeps a lightest plan. */
#pragma once

#include "ai/goap/task.h"

/* A bit for each operator of a task. */
typedef uint64_t GoapOperatorSet;

typedef struct {
    GoapOperatorSet raisers;
    GoapOperatorSet lowerers;
    bool is_exact; /* No addition is ever clamped, so their order does not matter. */
} GoapMovers;

typedef struct {
    const GoapTask *task;
    GoapOperatorSet *setters;   /* For each bit of a state. */
    GoapMovers *movers;         /* For each counter. */
    GoapOperatorSet *disturbed; /* By each operator. */
} GoapStubborn;

/* For the states that can be reached from `start`. False when it is of no use for this task, which
 * takes a counter that can be added to without end and no more operators than a set has bits, or
 * when the scratch ran out. */
bool goap_stubborn_start(GoapStubborn *stubborn, const GoapTask *task, const uint64_t *start,
                         GoapScratch *scratch, GoapEffort *effort);

/* The members that can be taken, in a state that does not meet the goal. */
GoapOperatorSet goap_stubborn_choose(const GoapStubborn *stubborn, const uint64_t *state,
                                     GoapEffort *effort);
