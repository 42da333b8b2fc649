/* Dijkstra's search over the free cells of a navigation grid, from any number of sources. */
#pragma once

#include "physics/nav_grid.h"

typedef struct {
    const NavGrid *grid;
    const bool *is_open;  /* By cell. */
    const float *terrain; /* By cell, what a step into it is multiplied by; NULL for 1. */
    bool takes_diagonals; /* Only between two open cells, so that no corner is cut. */

    float *costs;     /* By cell; INFINITY until it is reached. */
    int32_t *parents; /* By cell; -1 for a source. */
    int32_t *heap;
    int32_t *heap_places;
    int heap_count;
} Flood;

/* Takes the first four members from `flood`, and makes the rest. */
Flood flood_create(Flood flood, Region *region);

/* A source may be added at any time, and takes over the cells that are nearer to it. */
void flood_add_source(Flood *flood, int cell);

/* Settles and returns the cheapest cell that is waiting, or -1 when none is. */
int flood_next(Flood *flood);
