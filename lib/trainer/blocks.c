/* Seen from each row, the free areas above it form a histogram. One pass over it with a stack of
 * rising bars gives every rectangle that ends in that row and can grow no wider, and any free
 * block lies within one of those. */
#include "trainer/blocks.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    AreaRectangle items[MAX_AREAS]; /* Each has a bar of its own. */
    int count;
} Rectangles;

static void add_histogram(Rectangles *found, const int *heights, int width, int row)
{
    AreaRectangle rising[AREA_COLUMNS];
    int depth = 0;
    for (int column = 0; column <= width; column++) {
        int height = column < width ? heights[column] : 0;
        int start = column;
        while (depth > 0 && rising[depth - 1].rows > height) {
            AreaRectangle ended = rising[--depth];
            ended.columns = column - ended.column;
            found->items[found->count++] = ended;
            start = ended.column;
        }
        if (height > (depth > 0 ? rising[depth - 1].rows : 0)) {
            rising[depth++] = (AreaRectangle){row - height + 1, start, height, 0};
        }
    }
}

static void find_rectangles(const AreaSet *vacant, Rectangles *found)
{
    int heights[AREA_COLUMNS] = {0};
    int width = 0;
    found->count = 0;
    for (int row = 0; row < AREA_ROWS; row++) {
        while (vacant->rows[row] & ~mask_below(width)) {
            width++;
        }
        for (int column = 0; column < width; column++) {
            heights[column] = mask_has(vacant->rows[row], column) ? heights[column] + 1 : 0;
        }
        add_histogram(found, heights, width, row);
    }
}

static BlockFit fit_shape(const Rectangles *rectangles, int rows, int columns)
{
    BlockFit fit = {.rows = rows, .columns = columns};
    for (int i = 0; i < rectangles->count; i++) {
        AreaRectangle corners = rectangles->items[i];
        corners.rows -= rows - 1;
        corners.columns -= columns - 1;
        if (corners.rows > 0 && corners.columns > 0) {
            area_set_add_rectangle(&fit.corners, corners);
        }
    }
    return fit;
}

static bool is_prime(int number)
{
    for (int factor = 2; factor * factor <= number; factor++) {
        if (number % factor == 0) {
            return false;
        }
    }
    return number > 1;
}

int block_find(const AreaSet *vacant, int count, BlockFit fits[2])
{
    Rectangles rectangles;
    find_rectangles(vacant, &rectangles);
    bool may_be_ragged = is_prime(count);
    int least_difference = INT_MAX;
    int found = 0;
    for (int columns = 1; columns <= min_int(count, AREA_COLUMNS); columns++) {
        int rows = (count + columns - 1) / columns;
        int difference = abs(rows - columns);
        if (difference > least_difference || (rows * columns != count && !may_be_ragged)) {
            continue;
        }
        BlockFit fit = fit_shape(&rectangles, rows, columns);
        if (!area_set_is_empty(&fit.corners)) {
            /* Rows less columns falls with every step, so a difference comes twice at most. */
            found = difference < least_difference ? 0 : found;
            fits[found++] = fit;
            least_difference = difference;
        }
    }
    return found;
}

AreaSet block_corners_beside(const BlockFit *fit, const AreaSet *anchors)
{
    AreaSet touching = area_set_grown(anchors);
    AreaSet corners = {0};
    for (int row = 0; row + fit->rows <= AREA_ROWS; row++) {
        Mask below = 0;
        for (int down = 0; down < fit->rows; down++) {
            below |= touching.rows[row + down];
        }
        for (int across = 0; across < fit->columns; across++) {
            corners.rows[row] |= below >> across;
        }
    }
    area_set_intersect(&corners, &fit->corners);
    return corners;
}

AreaSet block_areas(const BlockFit *fit, Area corner, int count)
{
    AreaSet areas = {0};
    for (int i = 0; i < count; i++) {
        Area area = {corner.row + i / fit->columns, corner.column + i % fit->columns};
        area_set_add(&areas, area);
    }
    return areas;
}

static AreaRectangle largest_rectangle(const AreaSet *vacant)
{
    Rectangles rectangles;
    find_rectangles(vacant, &rectangles);
    AreaRectangle largest = {0};
    for (int i = 0; i < rectangles.count; i++) {
        AreaRectangle other = rectangles.items[i];
        if (other.rows * other.columns > largest.rows * largest.columns) {
            largest = other;
        }
    }
    return largest;
}

static Area nearest_to_middle(const AreaSet *areas, AreaRectangle rectangle)
{
    Area nearest = {0};
    int least = INT_MAX;
    for (int row = 0; row < AREA_ROWS; row++) {
        FOR_EACH_IN_MASK (column, areas->rows[row]) {
            /* In half areas, since the middle may lie between two. */
            int down = 2 * (row - rectangle.row) + 1 - rectangle.rows;
            int across = 2 * (column - rectangle.column) + 1 - rectangle.columns;
            if (down * down + across * across < least) {
                least = down * down + across * across;
                nearest = (Area){row, column};
            }
        }
    }
    return nearest;
}

AreaSet block_gather(const AreaSet *vacant, int count)
{
    AreaRectangle core = largest_rectangle(vacant);
    AreaSet left = *vacant;
    AreaSet group = {0};
    for (int i = 0; i < count && !area_set_is_empty(&left); i++) {
        Area area = nearest_to_middle(&left, core);
        area_set_remove(&left, area);
        area_set_add(&group, area);
    }
    return group;
}
