/* The shortest way between two cells of a NavGrid, by A* over jump points. It lives in the region
 * that it was made in, and holds the working memory of one search at a time. */
#pragma once

#include "physics/nav_grid.h"

typedef struct NavSearch NavSearch;

typedef struct {
    const int32_t
        *cells; /* From the start, joined by straight runs; valid until the next search. */
    int count;
    float length;
    int expansions;
} NavRoute;

/* The grid must outlive the search. */
NavSearch *nav_search_create(const NavGrid *grid, Region *region);

/* Both cells must be free. When the goal is not reached within `max_expansions`, the route ends at
 * the nearest cell to it that was seen. Opposite searches of a symmetric grid get opposite routes.
 */
NavRoute nav_search_run(NavSearch *search, int start, int goal, int max_expansions);
