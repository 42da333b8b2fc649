/* Finds room for a block of targets among the free areas of a grid. */
#pragma once

#include "trainer/area_set.h"

/* A shape, and the top left corner of every place where all of it is free. */
typedef struct {
    int rows;
    int columns;
    AreaSet corners;
} BlockFit;

/* Gives the factor pair of `count` whose sides differ least among those that fit, in each of its
 * orientations that fits: so 0, 1 or 2. A prime would only ever be a line, so it takes the most
 * compact rectangle that it fills but for part of the last row. */
int block_find(const AreaSet *vacant, int count, BlockFit fits[2]);

/* The corners at which the shape would touch one of `anchors`, by a side or a corner. */
AreaSet block_corners_beside(const BlockFit *fit, const AreaSet *anchors);

/* The first `count` areas of the shape, in reading order. */
AreaSet block_areas(const BlockFit *fit, Area corner, int count);

/* For when no shape fits: up to `count` areas, the nearest to the largest free rectangle. */
AreaSet block_gather(const AreaSet *vacant, int count);
