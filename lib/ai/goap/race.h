/* Solves one goal. No one search suits every problem, so they take turns, and share the best plan
 * and the best lower bound until those meet.
 *
 * - A small domain first gets a short blind search, on the task that was built with the domain.
 * - An informed search does most of the work.
 * - A blind one gets more turns, the more it is measured to keep up with the informed one. It
 *   forgets counters that leave a window, which makes an endless space finite, and widens the
 *   windows each time that this misleads it.
 * - Once that has gone on for a while, a greedy one looks for any plan, and then for better ones.
 */
#pragma once

#include "ai/goap/effort.h"
#include "ai/goap/scratch.h"

typedef struct {
    const GoapDomain *domain;
    const GoapGoal *goal; /* Unmet in the state. */
    const GoapValue *state;
    double factor; /* At least 1. */
    GoapMethod method;
} GoapProblem;

typedef struct {
    uint16_t *steps; /* Actions, in the scratch. */
    int step_count;  /* 0 when there is no plan. */
    int64_t weight;
    int64_t bound; /* No plan weighs less. */
} GoapSolution;

/* The goal is decided unless the effort has a limit afterwards. An effort that is stopped already
 * gets only the short search. */
GoapSolution goap_race(const GoapProblem *problem, GoapScratch scratch, GoapEffort *effort);
