/* Growing the zones. */
#include "ai/spatial/zones.h"

#include "ai/spatial/flood.h"
#include "base/random.h"

/* Of the noise that bends the borders, over the longer side. */
enum {
    HILLS_ACROSS = 14
};

/* In cells. A grid on which the search would reach further is too fine for a wall to mislead. */
enum {
    MOST_SIGHT_REACH = 8
};

#define TOUCHING 0.005f /* From this near to an obstacle, rounding may hide every cell. */

static int largest_area(const NavGrid *grid, Region *scratch)
{
    int *sizes = REGION_ARRAY(scratch, int, grid->area_count + 1);
    int largest = NAV_BLOCKED;
    for (int cell = 0; cell < grid->cell_count; cell++) {
        int area = grid->areas[cell];
        sizes[area] += area != NAV_BLOCKED;
        largest = sizes[area] > sizes[largest] ? area : largest;
    }
    return largest;
}

static float hill_height(uint64_t seed, int column, int row)
{
    Random random = random_from(seed, (uint64_t)column << 32 | (uint32_t)row);
    return random_unit(&random);
}

static float *make_terrain(const NavGrid *grid, uint64_t seed, Region *scratch)
{
    float *terrain = REGION_ARRAY(scratch, float, grid->cell_count);
    int span = max_int(max_int(grid->columns, grid->rows) / HILLS_ACROSS, 1);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        int column = cell % grid->columns;
        int row = cell / grid->columns;
        float across = (float)(column % span) / (float)span;
        float down = (float)(row % span) / (float)span;
        float height = 0;
        for (int corner = 0; corner < 4; corner++) {
            float weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);
            height +=
                weight * hill_height(seed, column / span + corner % 2, row / span + corner / 2);
        }
        terrain[cell] = 1 + 6 * height * height;
    }
    return terrain;
}

/* The best of a few random cells by distance from the zones so far, which spreads the seeds out
 * without driving them all into corners. -1 when every cell is a seed. */
static int choose_origin(const Flood *flood, const int *open_cells, int open_count, Random *random)
{
    int best = -1;
    for (int tries = 0; open_count > 0 && tries < 12; tries++) {
        int cell = open_cells[random_below(random, open_count)];
        best = best < 0 || flood->costs[cell] > flood->costs[best] ? cell : best;
    }
    for (int i = 0; i < open_count && flood->costs[best] == 0; i++) {
        best = open_cells[i];
    }
    return best >= 0 && flood->costs[best] > 0 ? best : -1;
}

/* A cell is settled after its parent and takes that one's zone, so every zone is connected. */
static void claim_cells(Zones *zones, Flood flood, const int *origins)
{
    for (int zone = 0; zone < zones->count; zone++) {
        flood_add_source(&flood, origins[zone]);
        zones->cells[origins[zone]] = (int8_t)zone;
        zones->items[zone].origin = nav_grid_centre(zones->grid, origins[zone]);
    }
    for (int cell = flood_next(&flood); cell >= 0; cell = flood_next(&flood)) {
        if (flood.parents[cell] >= 0) {
            zones->cells[cell] = zones->cells[flood.parents[cell]];
        }
        zones->items[zones->cells[cell]].cell_count++;
    }
}

Zones zones_grow(const Space *space, const NavGrid *grid, int count, uint64_t seed, Region *region)
{
    Zones zones = {
        .space = space, .grid = grid, .cells = REGION_ARRAY(region, int8_t, grid->cell_count)};
    memset(zones.cells, ZONE_NONE, grid->cell_count);
    Region scratch = {0};
    int area = largest_area(grid, &scratch);
    bool *is_open = REGION_ARRAY(&scratch, bool, grid->cell_count);
    int *open_cells = REGION_ARRAY(&scratch, int, grid->cell_count);
    int open_count = 0;
    for (int cell = 0; area != NAV_BLOCKED && cell < grid->cell_count; cell++) {
        is_open[cell] = grid->areas[cell] == area;
        open_cells[open_count] = cell;
        open_count += is_open[cell];
    }

    const Flood plan = {.grid = grid,
                        .is_open = is_open,
                        .terrain = make_terrain(grid, seed, &scratch),
                        .takes_diagonals = false};
    Flood spacing = flood_create(plan, &scratch);
    Random random = random_from(seed, UINT64_MAX);
    int origins[MAX_ZONES];
    while (zones.count < count &&
           (origins[zones.count] = choose_origin(&spacing, open_cells, open_count, &random)) >= 0) {
        flood_add_source(&spacing, origins[zones.count++]);
        while (flood_next(&spacing) >= 0) {
        }
    }
    claim_cells(&zones, flood_create(plan, &scratch), origins);
    region_free(&scratch);
    return zones;
}

/* How far from a free cell a point may be that is right in a square corner, squared. */
static float squared_allowance(const NavGrid *grid)
{
    float gap = grid->clearance + grid->cell_size;
    return 2 * gap * gap;
}

/* Where cells are wider than a wall, the nearest free one may lie behind it. */
static int nearest_on_own_side(const Zones *zones, Vec2 point)
{
    const NavGrid *grid = zones->grid;
    int nearest = nav_grid_nearest(grid, point, NAV_ANY_AREA);
    float least = squared_allowance(grid);
    int reach = (int)(sqrtf(least) / grid->cell_size) + 1;
    if (nearest < 0 || reach > MOST_SIGHT_REACH ||
        space_line_of_sight(zones->space, nav_grid_centre(grid, nearest), point)) {
        return nearest;
    }
    int seen = -1;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            Vec2 place = vec2_add_scaled(point, (Vec2){(float)column, (float)row}, grid->cell_size);
            int cell = nav_grid_cell_at(grid, place);
            Vec2 centre = nav_grid_centre(grid, cell);
            if (grid->areas[cell] != NAV_BLOCKED && vec2_distance_squared(centre, point) < least &&
                space_line_of_sight(zones->space, centre, point)) {
                seen = cell;
                least = vec2_distance_squared(centre, point);
            }
        }
    }
    return seen >= 0 || space_fits(zones->space, point, TOUCHING) ? seen : nearest;
}

int zones_cell_for(const Zones *zones, Vec2 point)
{
    const NavGrid *grid = zones->grid;
    int cell = nearest_on_own_side(zones, point);
    bool is_near = cell >= 0 && vec2_distance_squared(nav_grid_centre(grid, cell), point) <=
                                    squared_allowance(grid);
    return is_near ? cell : -1;
}

int zones_find(const Zones *zones, Vec2 point)
{
    int cell = nearest_on_own_side(zones, point);
    return cell < 0 ? ZONE_NONE : zones->cells[cell];
}
