/* Paths for a round agent through a Space, in metres. Spinning colliders block the whole disc that
 * they sweep, so a path is good at any time. A Nav lives in the region that it was made in, keeps
 * no pointer to the Space, and never changes, so matches and threads may share one. */
#pragma once

#include "physics/nav_grid.h"

/* Suits agents from half a metre in radius. */
#define NAV_CELL_SIZE 0.5f

enum {
    NAV_USUAL_EXPANSIONS = 400 /* A search with no higher bound allocates nothing. */
};

typedef struct Nav Nav;

/* Where Navs of NAV_CELL_SIZE are kept for all who need the same one. */
typedef struct {
    const Nav *(*borrow)(const Space *space, float agent_radius);
    void (*give_back)(const Nav *nav); /* It ignores NULL. */
} NavShelf;

typedef struct {
    Vec2 from;
    Vec2 to;
    int max_expansions; /* A path across a built-in level takes up to about 200. */
} NavQuery;

typedef enum {
    NAV_FOUND,       /* It ends at the goal, or as near as the agent can stand. */
    NAV_PARTIAL,     /* The bound was hit, and it leads toward the goal. */
    NAV_UNREACHABLE, /* The goal is walled off, and it ends as near as the agent can get. */
} NavStatus;

typedef struct {
    NavStatus status;
    int count;    /* Waypoints written. The start is not one. */
    bool is_cut;  /* More were left than had room: ask again from the last one. */
    float length; /* Of the whole path, even when it is cut. */
    int expansions;
} NavPath;

/* The Space may need at most NAV_MAX_CELLS cells. */
const Nav *nav_create(const Space *space, float agent_radius, float cell_size, Region *region);

/* The cells and their connected areas. */
const NavGrid *nav_grid(const Nav *nav);

/* The point itself if the agent can stand there or nowhere, else the nearest free cell's centre. */
Vec2 nav_nearest_free(const Nav *nav, Vec2 point);

/* The connected area of the free cell nearest to a point, or NAV_BLOCKED if no cell is free. */
int nav_area_at(const Nav *nav, Vec2 point);

/* Whether the agent can walk straight from one point to the other. */
bool nav_is_clear(const Nav *nav, Vec2 from, Vec2 to);

/* The shortest way over the grid, pulled straight. With no capacity it only measures. */
NavPath nav_find_path(const Nav *nav, NavQuery query, Vec2 *waypoints, int capacity);
