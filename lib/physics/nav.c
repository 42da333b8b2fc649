#include "physics/nav.h"

#include "base/memory.h"
#include "physics/nav_search.h"

/* Lets an agent that leans on a wall count as clear of it. */
#define LEEWAY 0.99f

enum {
    STACK_WORDS = 8192 /* Enough for a search of NAV_USUAL_EXPANSIONS. */
};

struct Nav {
    const Space *footprints;
    float radius;
    NavGrid grid;
    const NavJumps *jumps;
};

static const Space *create_footprints(const Space *space, Region *region)
{
    int count = space_collider_count(space);
    Collider *colliders = NEW_ARRAY(Collider, count);
    for (int i = 0; i < count; i++) {
        colliders[i].shape = collider_footprint(space_collider(space, i));
    }
    const Space *footprints = space_create(space_size(space), colliders, count, region);
    free(colliders);
    return footprints;
}

const Nav *nav_create(const Space *space, float agent_radius, float cell_size, Region *region)
{
    Nav *nav = REGION_NEW(region, Nav);
    nav->footprints = create_footprints(space, region);
    nav->radius = agent_radius * LEEWAY;
    nav->grid = nav_grid_create(space, agent_radius, cell_size, region);
    nav->jumps = nav_jumps_create(&nav->grid, region);
    return nav;
}

const NavGrid *nav_grid(const Nav *nav)
{
    return &nav->grid;
}

Vec2 nav_nearest_free(const Nav *nav, Vec2 point)
{
    if (space_fits(nav->footprints, point, nav->radius)) {
        return point;
    }
    int cell = nav_grid_nearest(&nav->grid, point, NAV_ANY_AREA);
    return cell < 0 ? point : nav_grid_centre(&nav->grid, cell);
}

int nav_area_at(const Nav *nav, Vec2 point)
{
    int cell = nav_grid_nearest(&nav->grid, point, NAV_ANY_AREA);
    return cell < 0 ? NAV_BLOCKED : nav->grid.areas[cell];
}

bool nav_is_clear(const Nav *nav, Vec2 from, Vec2 to)
{
    SpaceHit hit;
    return !space_sweep(nav->footprints, from, to, nav->radius, &hit);
}

/* Pulls a path straight as its points come: one is dropped when the next can be walked to from the
 * last that was kept. */
typedef struct {
    NavPath path;
    Vec2 *waypoints;
    int capacity;
    Vec2 kept;
    Vec2 pending;
} Smoother;

static void keep_pending(Smoother *smoother)
{
    NavPath *path = &smoother->path;
    if (path->count < smoother->capacity) {
        smoother->waypoints[path->count++] = smoother->pending;
    } else {
        path->is_cut = true;
    }
    path->length += vec2_distance(smoother->kept, smoother->pending);
    smoother->kept = smoother->pending;
}

static void pass_through(const Nav *nav, Smoother *smoother, Vec2 point)
{
    if (!nav_is_clear(nav, smoother->kept, point)) {
        keep_pending(smoother);
    }
    smoother->pending = point;
}

static void follow_grid(const Nav *nav, Smoother *smoother, NavQuery query, int start,
                        uint64_t *workspace)
{
    const NavGrid *grid = &nav->grid;
    int goal = nav_grid_nearest(grid, query.to, NAV_ANY_AREA);
    if (grid->areas[goal] != grid->areas[start]) {
        smoother->path.status = NAV_UNREACHABLE;
        goal = nav_grid_nearest(grid, query.to, grid->areas[start]);
    }
    NavRoute route =
        nav_search_run(nav->jumps, (NavTrip){start, goal, query.max_expansions}, workspace);
    smoother->path.expansions = route.expansions;
    smoother->pending = nav_grid_centre(grid, start);
    for (int i = 1; i < route.count; i++) {
        pass_through(nav, smoother, nav_grid_centre(grid, route.cells[i]));
    }
    if (route.cells[route.count - 1] != goal) {
        if (smoother->path.status == NAV_FOUND) {
            smoother->path.status = NAV_PARTIAL;
        }
    } else if (nav_is_clear(nav, smoother->pending, query.to)) {
        pass_through(nav, smoother, query.to);
    }
}

NavPath nav_find_path(const Nav *nav, NavQuery query, Vec2 *waypoints, int capacity)
{
    Smoother smoother = {{.status = NAV_FOUND}, waypoints, capacity, query.from, query.to};
    if (!nav_is_clear(nav, query.from, query.to)) {
        int start = nav_grid_nearest(&nav->grid, query.from, NAV_ANY_AREA);
        if (start < 0) {
            return (NavPath){.status = NAV_UNREACHABLE};
        }
        uint64_t on_stack[STACK_WORDS];
        size_t words = nav_search_words(nav->jumps, query.max_expansions);
        assert(words <= STACK_WORDS || query.max_expansions > NAV_USUAL_EXPANSIONS);
        uint64_t *on_heap =
            words > STACK_WORDS ? memory_resize(NULL, words, sizeof *on_heap) : NULL;
        follow_grid(nav, &smoother, query, start, on_heap ? on_heap : on_stack);
        free(on_heap);
    }
    keep_pending(&smoother);
    return smoother.path;
}
