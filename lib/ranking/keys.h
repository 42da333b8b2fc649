/* Scores of several values, ranked by the first key in which they differ. */
#pragma once

#include "ranking/rank.h"

enum {
    MAX_RANK_KEYS = 8
};

typedef enum {
    BEST_HIGH,
    BEST_LOW,
    BEST_COUNT,
} Best;

extern const char *const best_names[BEST_COUNT];

/* The value, turned so that more is better. Turning it twice gives it back. Never -0. */
static inline double best_merit(Best best, double value)
{
    return best == BEST_HIGH ? value + 0.0 : 0.0 - value;
}

typedef struct {
    const char *name;
    Best best;
} RankKey;

/* The key that matters most comes first. */
typedef struct {
    RankKey keys[MAX_RANK_KEYS];
    int key_count;
} RankOrder;

typedef struct {
    double merits[MAX_RANK_KEYS];
} KeyedScore;

/* From one value for each key, none of them NaN. */
KeyedScore keyed_score(const RankOrder *order, const double *values);

/* For rank_scores, over KeyedScores of one order. */
BeatsFunction keyed_score_beats;
