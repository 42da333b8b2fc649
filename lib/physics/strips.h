/* The broad phase of a Space: a grid that is stored by strips rather than by cells.
 *
 * The plane is cut into strips in four directions: columns, rows and the two diagonals. Each strip
 * has one bit set of the items that begin in it or before it, and one of those that end in it or
 * after it. The items near a line are then the intersection of eight sets, however long the line
 * is. Each comes out once, in order, and a query writes nothing to the grid. */
#pragma once

#include "base/mask.h"
#include "base/region.h"
#include "physics/shape.h"

enum {
    STRIP_DIRECTIONS = 4,
    STRIP_COUNT = 128
};

/* The sets of 64 items. */
typedef struct {
    Mask begun[STRIP_DIRECTIONS][STRIP_COUNT];
    Mask unended[STRIP_DIRECTIONS][STRIP_COUNT];
} StripSets;

typedef struct {
    /* A point's strip is its dot product with the axis, counted from the middle strip. */
    float axis_x[STRIP_DIRECTIONS];
    float axis_y[STRIP_DIRECTIONS];
    float strips_per_metre[STRIP_DIRECTIONS];
    StripSets *sets;
    int set_count;
} Strips;

typedef struct {
    const Strips *strips;
    int first[STRIP_DIRECTIONS];
    int last[STRIP_DIRECTIONS];
    int set;
    Mask found;
} StripQuery;

/* Covers a rectangle about the origin. What lies beyond it counts as in the outermost strips. */
Strips strips_create(Vec2 size, int capacity, Region *region);

void strips_add(Strips *strips, int item, const Shape *shape);

static inline int strips_index(float from_middle)
{
    return (int)clamp_float(from_middle + STRIP_COUNT / 2.0f, 0, STRIP_COUNT - 1);
}

/* Begins a query for the items that may lie within `radius` of a line. */
static inline StripQuery strips_near(const Strips *strips, Vec2 from, Vec2 to, float radius)
{
    StripQuery query = {.strips = strips, .set = -1};
    for (int i = 0; i < STRIP_DIRECTIONS; i++) {
        float start = from.x * strips->axis_x[i] + from.y * strips->axis_y[i];
        float end = to.x * strips->axis_x[i] + to.y * strips->axis_y[i];
        float margin = radius * strips->strips_per_metre[i];
        query.first[i] = strips_index(min_float(start, end) - margin);
        query.last[i] = strips_index(max_float(start, end) + margin);
    }
    return query;
}

/* The next item, or -1 when none is left. */
static inline int strips_next(StripQuery *query)
{
    while (!query->found) {
        if (query->set + 1 == query->strips->set_count) {
            return -1;
        }
        const StripSets *sets = &query->strips->sets[++query->set];
        Mask found = MASK_ALL;
        for (int i = 0; i < STRIP_DIRECTIONS; i++) {
            found &= sets->begun[i][query->last[i]] & sets->unended[i][query->first[i]];
        }
        query->found = found;
    }
    return query->set * 64 + mask_take(&query->found);
}
