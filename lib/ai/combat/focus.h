/* Focus heat: each attacker on a target lowers its priority by one, and the nearest wins a tie. An
 * attacker leaves its own heat out. That keeps it where it is when the numbers cannot be even, and
 * still moves it when they are badly uneven. */
#pragma once

#include <math.h>

#include "base/basics.h"

enum {
    FOCUS_NONE = -1
};

/* The best target so far. Start from focus_begin, and offer each one in turn. */
typedef struct {
    int target;
    float score;
    float distance;
} Focus;

static inline Focus focus_begin(void)
{
    return (Focus){FOCUS_NONE, -INFINITY, INFINITY};
}

/* `others` counts the attackers on the target, apart from the one who is choosing. */
static inline float focus_score(float priority, int others)
{
    return priority - (float)others;
}

static inline void focus_offer(Focus *focus, int target, float score, float distance)
{
    if (score > focus->score || (score == focus->score && distance < focus->distance)) {
        *focus = (Focus){target, score, distance};
    }
}
