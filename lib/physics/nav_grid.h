/* Where a round agent can stand in a Space, as square cells. Cells are numbered row by row. One is
 * centred on the origin and the outermost are never free, so the cell opposite `cell` across the
 * origin is `cell_count - 1 - cell`, and a free cell always has eight neighbours.
 *
 * An agent may step from a free cell to a free neighbour, and diagonally only when the two cells
 * beside the step are free as well. No such step touches a collider. */
#pragma once

#include "physics/space.h"

enum {
    NAV_MAX_CELLS = 1 << 20,
    NAV_BLOCKED = 0, /* In place of an area: the cell is not free. */
    NAV_ANY_AREA = -1,
};

typedef struct {
    float cell_size;
    float clearance; /* Between the centre of a free cell and any collider or bound. */
    int columns;
    int rows;
    int cell_count;
    int32_t *areas; /* For each cell, the connected area that it is in, from 1, or NAV_BLOCKED. */
    int area_count;
} NavGrid;

/* A spinning collider blocks the disc that it sweeps. */
NavGrid nav_grid_create(const Space *space, float agent_radius, float cell_size, Region *region);

Vec2 nav_grid_centre(const NavGrid *grid, int cell);

/* The cell that holds a point, free or not. One beyond the grid gets the nearest. */
int nav_grid_cell_at(const NavGrid *grid, Vec2 point);

/* The free cell of an area, or of NAV_ANY_AREA, that is nearest to a point; -1 if it has none. */
int nav_grid_nearest(const NavGrid *grid, Vec2 point, int area);
