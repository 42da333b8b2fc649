#include "physics/nav_grid.h"

#include <float.h>

#include "base/memory.h"

enum {
    UNLABELLED = -1
};

/* Rounds away from the middle on both sides, so that opposite points get opposite cells. */
static int line_at(const NavGrid *grid, float coordinate, int lines)
{
    int middle = lines / 2;
    return middle + round_to_int(clamp_float(coordinate / grid->cell_size, -middle, middle));
}

static Vec2 centre_at(const NavGrid *grid, int column, int row)
{
    int across = column - grid->columns / 2;
    int down = row - grid->rows / 2;
    return (Vec2){across * grid->cell_size, down * grid->cell_size};
}

Vec2 nav_grid_centre(const NavGrid *grid, int cell)
{
    return centre_at(grid, cell % grid->columns, cell / grid->columns);
}

int nav_grid_cell_at(const NavGrid *grid, Vec2 point)
{
    return line_at(grid, point.y, grid->rows) * grid->columns +
           line_at(grid, point.x, grid->columns);
}

/* The part of a row that comes within `reach` of a shape. False when none does. */
static bool find_span(const Shape *shape, Interval across, float y, float reach, Interval *span)
{
    Vec2 left = {across.low - reach, y};
    Vec2 right = {across.high + reach, y};
    Hit first;
    Hit last;
    if (!shape_cast(shape, left, right, reach, &first) ||
        !shape_cast(shape, right, left, reach, &last)) {
        return false;
    }
    float length = right.x - left.x;
    *span = (Interval){left.x + first.fraction * length, right.x - last.fraction * length};
    return true;
}

/* A long slanting wall covers little of the box round it, so each row is first narrowed to a span,
 * with room to spare for rounding. */
static void block_shape(NavGrid *grid, const Shape *shape, float clearance)
{
    Interval across = shape_project(shape, (Vec2){1, 0});
    Interval down = shape_project(shape, (Vec2){0, 1});
    float reach = clearance + grid->cell_size / 2;
    int last_row = line_at(grid, down.high + clearance, grid->rows);
    for (int row = line_at(grid, down.low - clearance, grid->rows); row <= last_row; row++) {
        Interval span;
        if (!find_span(shape, across, centre_at(grid, 0, row).y, reach, &span)) {
            continue;
        }
        int32_t *areas = &grid->areas[(size_t)row * (size_t)grid->columns];
        int last_column = line_at(grid, span.high, grid->columns);
        for (int column = line_at(grid, span.low, grid->columns); column <= last_column; column++) {
            Overlap overlap;
            if (areas[column] != NAV_BLOCKED &&
                shape_overlap_circle(shape, centre_at(grid, column, row), clearance, &overlap)) {
                areas[column] = NAV_BLOCKED;
            }
        }
    }
}

/* A diagonal step needs the cells beside it, so straight steps alone connect an area. */
static void label_area(NavGrid *grid, int first, int32_t *queue)
{
    const int steps[] = {-1, 1, -grid->columns, grid->columns};
    int32_t area = ++grid->area_count;
    int count = 0;
    queue[count++] = first;
    grid->areas[first] = area;
    while (count > 0) {
        int cell = queue[--count];
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            if (grid->areas[cell + steps[i]] == UNLABELLED) {
                grid->areas[cell + steps[i]] = area;
                queue[count++] = cell + steps[i];
            }
        }
    }
}

static void label_areas(NavGrid *grid)
{
    int32_t *queue = NEW_ARRAY(int32_t, grid->cell_count);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        if (grid->areas[cell] == UNLABELLED) {
            label_area(grid, cell, queue);
        }
    }
    free(queue);
}

/* The lines of cells whose centres are within `reach` of the middle, and a blocked one each side.
 */
static int count_lines(float reach, float cell_size)
{
    return reach < 0 ? 1 : 2 * (int)(reach / cell_size) + 3;
}

NavGrid nav_grid_create(const Space *space, float agent_radius, float cell_size, Region *region)
{
    /* With this much room at two neighbouring centres, the agent also fits all the way between. */
    float radius = max_float(agent_radius, cell_size / 2);
    float clearance = sqrtf(radius * radius + cell_size * cell_size / 4);

    NavGrid grid = {
        .cell_size = cell_size,
        .clearance = clearance,
        .columns = count_lines(space_size(space).x / 2 - clearance, cell_size),
        .rows = count_lines(space_size(space).y / 2 - clearance, cell_size),
    };
    assert((int64_t)grid.columns * grid.rows <= NAV_MAX_CELLS);
    grid.cell_count = grid.columns * grid.rows;
    grid.areas = REGION_ARRAY(region, int32_t, grid.cell_count);
    for (int row = 1; row < grid.rows - 1; row++) {
        for (int column = 1; column < grid.columns - 1; column++) {
            grid.areas[row * grid.columns + column] = UNLABELLED;
        }
    }
    for (int i = 0; i < space_collider_count(space); i++) {
        Shape footprint = collider_footprint(space_collider(space, i));
        block_shape(&grid, &footprint, clearance);
    }
    label_areas(&grid);
    return grid;
}

typedef struct {
    Vec2 point;
    int area;
    bool prefers_later; /* Of two as near; opposite for opposite points, to favour neither end. */
    int cell;
    float squared_distance;
} Nearest;

static bool is_in_area(const NavGrid *grid, int cell, int area)
{
    return area == NAV_ANY_AREA ? grid->areas[cell] != NAV_BLOCKED : grid->areas[cell] == area;
}

static void offer_cell(const NavGrid *grid, Nearest *nearest, int column, int row)
{
    int cell = row * grid->columns + column;
    if (column < 0 || column >= grid->columns || !is_in_area(grid, cell, nearest->area)) {
        return;
    }
    float squared = vec2_distance_squared(nearest->point, centre_at(grid, column, row));
    if (squared < nearest->squared_distance || (squared == nearest->squared_distance &&
                                                (cell > nearest->cell) == nearest->prefers_later)) {
        nearest->cell = cell;
        nearest->squared_distance = squared;
    }
}

int nav_grid_nearest(const NavGrid *grid, Vec2 point, int area)
{
    int own = nav_grid_cell_at(grid, point);
    if (is_in_area(grid, own, area)) {
        return own;
    }
    int column = own % grid->columns;
    int row = own / grid->columns;
    Nearest nearest = {point, area, own > grid->cell_count / 2, -1, FLT_MAX};
    for (int ring = 1; ring < max_int(grid->columns, grid->rows); ring++) {
        float least = (ring - 0.5f) * grid->cell_size;
        if (least * least > nearest.squared_distance) {
            break;
        }
        for (int y = max_int(row - ring, 0); y <= min_int(row + ring, grid->rows - 1); y++) {
            int stride = abs(y - row) == ring ? 1 : 2 * ring;
            for (int x = column - ring; x <= column + ring; x += stride) {
                offer_cell(grid, &nearest, x, y);
            }
        }
    }
    return nearest.cell;
}
