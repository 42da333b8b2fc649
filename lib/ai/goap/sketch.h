/* A plan of the relaxation, with every operator taken as early as it can be. Its length may be more
 * than the true number of steps, so it proves nothing, but it leads to some plan quickly. */
#pragma once

#include "ai/goap/relaxation.h"

typedef struct {
    const GoapRelaxation *relaxation;
    int *unmet_counts; /* For each operator. */
    bool *is_used;     /* For each operator, whether the latest sketch has it. */
    int *first_givers; /* For each fact. */
    int *queue;
} GoapSketch;

/* False when the scratch ran out. */
bool goap_sketch_start(GoapSketch *sketch, const GoapRelaxation *relaxation, GoapScratch *scratch);

/* The number of operators in a sketch from the state, and a few more for each unmet part of the
 * goal; or GOAP_DEAD_END. */
int64_t goap_sketch_draw(GoapSketch *sketch, const uint64_t *state, GoapEffort *effort);
