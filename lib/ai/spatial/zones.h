/* Faction zones over a navigation grid. Each grows from a seed cell at its own uneven pace, round
 * the obstacles, so each is connected and together they cover all the ground that joins up. */
#pragma once

#include "base/mask.h"
#include "physics/nav_grid.h"

enum {
    MAX_ZONES = 64,
    ZONE_NONE = -1
};

typedef struct {
    Vec2 origin; /* Where it grew from, which is inside it. */
    int cell_count;
} Zone;

/* It lives in the region that it was made in, never changes, and borrows the space and its grid. */
typedef struct {
    const Space *space;
    const NavGrid *grid;
    int8_t *cells; /* ZONE_NONE for one that is blocked, or walled off from the largest area. */
    Zone items[MAX_ZONES];
    int count; /* Fewer than asked for only when there are not that many cells. */
} Zones;

Zones zones_grow(const Space *space, const NavGrid *grid, int count, uint64_t seed, Region *region);

/* The free cell that stands for a point: the nearest on its own side of any wall. -1 for a point
 * that is off the map, deep in an obstacle, or shut in where no cell is free. */
int zones_cell_for(const Zones *zones, Vec2 point);

/* That of the nearest free cell on its side, so that a point against a wall is in a zone too. */
int zones_find(const Zones *zones, Vec2 point);

typedef enum {
    ZONE_PATH_FOUND,
    ZONE_PATH_CUT_SHORT, /* The goal is beyond the zones, and it ends at their nearest place. */
    ZONE_PATH_STARTS_OUTSIDE, /* It has no points. */
} ZonePathStatus;

typedef struct {
    ZonePathStatus status;
    Vec2 *points; /* Centres of cells, from the start, joined by straight runs of cells. */
    int count;
    float length;
} ZonePath;

/* The shortest way over the cells of the given zones. MASK_ALL also allows ground of no zone.
 * A point that is off the map or deep in an obstacle is outside them all. */
ZonePath zones_find_path(const Zones *zones, Mask allowed, Vec2 from, Vec2 to, Region *region);

typedef enum {
    CHASE_PURSUE,    /* The quarry can be reached within the zones. */
    CHASE_TO_BORDER, /* It cannot, and the path leads to the nearest place that can. */
    CHASE_GIVE_UP,   /* The chaser has been to that place, and the path leads home. */
    CHASE_RETURN,    /* The chaser is outside its zones, and the path leads home. */
} ChaseOrder;

typedef struct {
    ChaseOrder order;
    ZonePath path;
} Chase;

/* What a chaser that is bound to some zones does. Home is the nearest of their origins on
 * foot. `last` is the order that it had before, or CHASE_PURSUE at first: one that has turned for
 * home keeps to that until the quarry can be reached again. */
Chase zones_chase(const Zones *zones, Mask allowed, Vec2 chaser, Vec2 quarry, ChaseOrder last,
                  Region *region);

/* The length of the shortest way from a point to each cell, or INFINITY. */
float *zones_measure_ways(const Zones *zones, Mask allowed, Vec2 from, Region *region);
