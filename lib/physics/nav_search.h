/* The shortest way between two cells of a NavGrid, by A* over jump points. The jumps live in the
 * region that they were made in and never change, so any number of searches may share them. */
#pragma once

#include "physics/nav_grid.h"

typedef struct NavJumps NavJumps;

typedef struct {
    int start; /* Both cells must be free. */
    int goal;
    int max_expansions;
} NavTrip;

typedef struct {
    const int32_t *cells; /* From the start, joined by straight runs; in the search's workspace. */
    int count;
    float length;
    int expansions;
} NavRoute;

/* The grid must outlive them. */
const NavJumps *nav_jumps_create(const NavGrid *grid, Region *region);

/* The size of the workspace that a search with this bound needs. */
size_t nav_search_words(const NavJumps *jumps, int max_expansions);

/* When the goal is not reached within the bound, the route ends at the nearest cell to it that was
 * seen. Opposite searches of a symmetric grid get opposite routes. */
NavRoute nav_search_run(const NavJumps *jumps, NavTrip trip, uint64_t *workspace);
