/* What the relaxation cannot see: that an addition must be repeated. A counter that is short of a
 * fact which every plan needs must be raised by that much, and so must each stock that raising it
 * spends. The weight that this accounts for is taken from the operators, so that landmarks over
 * what remains can be added to it. */
#pragma once

#include "ai/goap/rates.h"

typedef struct {
    const GoapTask *task;
    GoapRates rates;           /* Empty when the task has no use for any. */
    GoapIndexes *shared_needs; /* For each fact that may be needed, what all its achievers need. */
    int *needed;
    bool *is_needed;
} GoapShortfall;

/* Lowers `weights`, of which there is one for each operator. False when the scratch or the effort
 * ran out. */
bool goap_shortfall_start(GoapShortfall *shortfall, const GoapRelaxation *relaxation,
                          int64_t *weights, GoapScratch *scratch, GoapEffort *effort);

/* A lower bound on the weight that was taken, of any plan from the state. */
int64_t goap_shortfall_weight(GoapShortfall *shortfall, const uint64_t *state, GoapEffort *effort);
