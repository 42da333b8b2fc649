/* Finds the overlaps among up to 64 moving circles. */
#pragma once

#include "base/mask.h"
#include "base/random.h"
#include "base/vec2.h"

enum {
    CROWD_MAX_CIRCLES = 64,
    CROWD_MAX_PAIRS = CROWD_MAX_CIRCLES * (CROWD_MAX_CIRCLES - 1) / 2
};

typedef struct {
    Vec2 centre;
    float radius;
} Circle;

typedef struct {
    int first;
    int second;       /* Greater than `first`. */
    Vec2 translation; /* The shortest move that takes `second` out of `first`. */
} CrowdPair;

/* Lists the overlapping pairs among the circles whose indices are in `members`, and returns how
 * many there are. All are measured before any moves, so giving each circle half of each of its
 * translations favours no index. `random` is drawn from only to part circles with one centre. */
int crowd_find_pairs(const Circle *circles, Mask members, Random *random,
                     CrowdPair pairs[CROWD_MAX_PAIRS]);
