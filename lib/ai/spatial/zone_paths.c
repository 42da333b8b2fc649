/* Walking within zones: distances, paths, and the chase. */
#include "ai/spatial/zones.h"

#include "ai/spatial/flood.h"

/* It has no source when the start is -1, or outside the allowed zones. */
static Flood start_walking(const Zones *zones, Mask allowed, int start, Region *region)
{
    const NavGrid *grid = zones->grid;
    bool *is_open = REGION_ARRAY(region, bool, grid->cell_count);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        int zone = zones->cells[cell];
        is_open[cell] = zone != ZONE_NONE ? mask_has(allowed, zone)
                                          : allowed == MASK_ALL && grid->areas[cell] != NAV_BLOCKED;
    }
    Flood flood =
        flood_create((Flood){.grid = grid, .is_open = is_open, .takes_diagonals = true}, region);
    if (start >= 0 && is_open[start]) {
        flood_add_source(&flood, start);
    }
    return flood;
}

float *zones_measure_ways(const Zones *zones, Mask allowed, Vec2 from, Region *region)
{
    Flood flood = start_walking(zones, allowed, zones_cell_for(zones, from), region);
    while (flood_next(&flood) >= 0) {
    }
    return flood.costs;
}

static bool is_turning_point(const Flood *flood, int cell, int next)
{
    int parent = flood->parents[cell];
    return next < 0 || parent < 0 || cell - parent != next - cell;
}

static void trace_back(const Flood *flood, int end, ZonePath *path, Region *region)
{
    for (int cell = end, next = -1; cell >= 0; next = cell, cell = flood->parents[cell]) {
        path->count += is_turning_point(flood, cell, next);
    }
    path->points = REGION_ARRAY(region, Vec2, path->count);
    Vec2 *point = path->points + path->count;
    for (int cell = end, next = -1; cell >= 0; next = cell, cell = flood->parents[cell]) {
        if (is_turning_point(flood, cell, next)) {
            *--point = nav_grid_centre(flood->grid, cell);
        }
    }
    path->length = flood->costs[end];
}

ZonePath zones_find_path(const Zones *zones, Mask allowed, Vec2 from, Vec2 to, Region *region)
{
    Flood flood = start_walking(zones, allowed, zones_cell_for(zones, from), region);
    int goal = zones_cell_for(zones, to);
    int end = -1;
    float least = INFINITY;
    for (int cell = flood_next(&flood); cell >= 0; cell = flood_next(&flood)) {
        float distance = vec2_distance_squared(nav_grid_centre(zones->grid, cell), to);
        if (cell == goal || distance < least) {
            end = cell;
            least = distance;
        }
        if (cell == goal) {
            break;
        }
    }
    if (end < 0) {
        return (ZonePath){.status = ZONE_PATH_STARTS_OUTSIDE};
    }
    ZonePath path = {.status = end == goal ? ZONE_PATH_FOUND : ZONE_PATH_CUT_SHORT};
    trace_back(&flood, end, &path, region);
    return path;
}

static bool is_home(const Zones *zones, Mask homes, int cell)
{
    int zone = zones->cells[cell];
    return zone != ZONE_NONE && mask_has(homes, zone) &&
           cell == nav_grid_cell_at(zones->grid, zones->items[zone].origin);
}

/* To the origin that is the shortest walk away, since no step along that way changes which it is.
 * One who is walled off from them all stays put. */
static ZonePath find_way_home(const Zones *zones, Mask homes, Mask allowed, Vec2 from,
                              Region *region)
{
    int cell = zones_cell_for(zones, from);
    Flood flood =
        start_walking(zones, allowed,
                      cell >= 0 ? cell : nav_grid_nearest(zones->grid, from, NAV_ANY_AREA), region);
    int start = flood_next(&flood);
    if (start < 0) {
        return (ZonePath){.status = ZONE_PATH_STARTS_OUTSIDE};
    }
    int end = start;
    while (end >= 0 && !is_home(zones, homes, end)) {
        end = flood_next(&flood);
    }
    ZonePath path = {.status = end >= 0 ? ZONE_PATH_FOUND : ZONE_PATH_CUT_SHORT};
    trace_back(&flood, end >= 0 ? end : start, &path, region);
    return path;
}

Chase zones_chase(const Zones *zones, Mask allowed, Vec2 chaser, Vec2 quarry, ChaseOrder last,
                  Region *region)
{
    ZonePath path = zones_find_path(zones, allowed, chaser, quarry, region);
    if (path.status == ZONE_PATH_FOUND) {
        return (Chase){CHASE_PURSUE, path};
    }
    if (path.status == ZONE_PATH_STARTS_OUTSIDE) {
        return (Chase){CHASE_RETURN, find_way_home(zones, allowed, MASK_ALL, chaser, region)};
    }
    bool is_homeward = last == CHASE_GIVE_UP || last == CHASE_RETURN;
    if (!is_homeward && path.length > 2 * zones->grid->cell_size) {
        return (Chase){CHASE_TO_BORDER, path};
    }
    return (Chase){CHASE_GIVE_UP, find_way_home(zones, allowed, allowed, chaser, region)};
}
