/* One best-first search of a task, which runs a slice at a time. */
#pragma once

#include "ai/goap/landmarks.h"
#include "ai/goap/shortfall.h"
#include "ai/goap/sketch.h"
#include "ai/goap/stubborn.h"

typedef enum {
    /* Orders states by the weight so far. */
    GOAP_SEARCH_BLIND,
    /* A*, and lazy: a successor is queued with what it inherits from its parent, and gets landmarks
     * of its own only when it comes to the front. */
    GOAP_SEARCH_INFORMED,
    /* Heeds no weights. It orders states by their parents' sketches, and follows those first. */
    GOAP_SEARCH_GREEDY,
} GoapSearchKind;

typedef struct {
    GoapSearchKind kind;
    const GoapTask *task;
    const uint64_t *start;
    const GoapRelaxation *relaxation; /* A blind search needs none. */
    /* For a blind search, counters with windows of their own, or NULL. It then errs towards the
     * possible: its bound holds, but its plan may not work. */
    const GoapCounter *windows;
    double greed; /* For an informed search, how much more than once the estimate counts. */
} GoapSearchDefinition;

typedef enum {
    GOAP_SEARCH_UNDER_WAY,
    GOAP_SEARCH_FOUND,
    GOAP_SEARCH_EXHAUSTED,
    GOAP_SEARCH_FULL,
} GoapSearchState;

typedef struct {
    GoapSearchDefinition definition;
    GoapSearchState state;
    int64_t ceiling; /* Plans of this weight or more are of no interest. The caller may lower it. */
    int64_t bound; /* No plan that is of interest weighs less. GOAP_DEAD_END when there is none. */
    int node_count;
    int64_t least_dropped; /* The weight of the lightest state whose numbers were too large. */

    /* The rest is private. */
    char *nodes;
    size_t node_size;
    int node_capacity;
    uint32_t *slots;
    uint32_t slot_mask;
    GoapHeap open;
    int open_capacity;
    int last; /* The node that reached the goal. */
    GoapLandmarks landmarks;
    GoapSketch sketch;
    GoapShortfall shortfall;
    GoapStubborn stubborn;
    bool is_stubborn;
} GoapSearch;

/* It takes all of the scratch, and is full at once if that is too small or the effort runs out. */
void goap_search_start(GoapSearch *search, const GoapSearchDefinition *definition,
                       GoapScratch scratch, GoapEffort *effort);

/* Goes on for about that much work, or until its state changes or the effort meets a limit. */
void goap_search_run(GoapSearch *search, int64_t work, GoapEffort *effort);

/* How many of an even sample of the search's states the other has met. Both have some. */
int goap_search_overlap(const GoapSearch *search, const GoapSearch *other, int sample_size);

/* The part of its states that it is done with, which nears 1 as it runs out of new ones. */
double goap_search_closed_part(const GoapSearch *search);

/* Writes the operators of the plan that it found, and gives their number; or GOAP_NONE when there
 * are more than `capacity`. */
int goap_search_trace(const GoapSearch *search, uint16_t *operators, int capacity);
