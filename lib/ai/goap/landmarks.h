/* The landmark-cut estimate (LM-cut) of the weight from a state to the goal. It is never too high.
 *
 * A landmark is a set of operators of which every plan uses one. Each takes a share of their
 * weights, and the estimate is the sum of the shares. To find one, label each fact with the weight
 * of its dearest chain of preconditions in the relaxation, and cut just outside the zone from which
 * the goal is free. Repeat with what is left of the weights, until the goal is free.
 *
 * A state's landmarks hold for its successor too, except those with the operator between them. So
 * they are kept, and most states need one labelling and a cut or two, rather than dozens. */
#pragma once

#include "ai/goap/heap.h"
#include "ai/goap/relaxation.h"

/* Names the kept landmarks of one state. 0 is none. */
typedef uint32_t GoapLandmarkSet;

typedef struct {
    int64_t weight; /* What no landmark has taken. */
    int unlabelled; /* Of its needs. */
    int dearest;    /* The need with the highest label, once all have one. */
} GoapRelaxedOperator;

typedef struct {
    const GoapRelaxation *relaxation;
    GoapRelaxedOperator *fresh; /* As they are with no landmarks and no labels. */
    GoapRelaxedOperator *operators;
    int64_t *labels;
    int *queue; /* Of facts. */
    int queue_count;
    bool *is_queued;
    GoapHeap later;
    int *cut;
    bool *is_in_cut;
    uint32_t *found; /* The landmarks of the state at hand. */
    int found_count;
    /* Landmarks and sets of them. Once it is full, new states do without inheritance. */
    uint32_t *store;
    uint32_t store_used;
    uint32_t store_capacity;
    int64_t work; /* Done, and not yet counted in the effort. */
} GoapLandmarks;

/* `weights` has one for each operator of the task. All that remains of the scratch becomes the
 * store. False when it is too small. */
bool goap_landmarks_start(GoapLandmarks *landmarks, const GoapRelaxation *relaxation,
                          const int64_t *weights, GoapScratch scratch);

/* Takes up a set, less the landmarks that have the operator, which may be GOAP_NONE. Gives the sum
 * of their shares. */
int64_t goap_landmarks_inherit(GoapLandmarks *landmarks, GoapLandmarkSet set, int taken);

/* How much of the operator's weight the landmarks at hand have taken. */
static inline int64_t goap_landmarks_share(const GoapLandmarks *landmarks, int index)
{
    return landmarks->fresh[index].weight - landmarks->operators[index].weight;
}

typedef struct {
    int64_t weight; /* Beyond what was inherited; or GOAP_DEAD_END. */
    bool is_complete;
    GoapLandmarkSet set;
} GoapCuts;

/* Adds the state's own landmarks to those just inherited. It gives up, with a lower bound and no
 * set, as soon as it sees that they come to more than `enough`. */
GoapCuts goap_landmarks_complete(GoapLandmarks *landmarks, const uint64_t *state, int64_t enough,
                                 GoapEffort *effort);
