#include "trainer/layout.h"

#include <math.h>

/* The band of regions that holds the middle of a row or a column. */
static int band_of(int index, int count)
{
    return (2 * index + 1) * REGIONS_ACROSS / (2 * count);
}

static void find_bands(int starts[REGIONS_ACROSS + 1], int count)
{
    int index = 0;
    for (int band = 0; band <= REGIONS_ACROSS; band++) {
        while (index < count && band_of(index, count) < band) {
            index++;
        }
        starts[band] = index;
    }
}

static int whole_depth(double depth)
{
    return (int)(depth / AREA_SIZE) * AREA_SIZE;
}

Layout layout_of(const Mode *mode)
{
    Layout layout = {
        .rows = mode->area.height / AREA_SIZE,
        .columns = mode->area.width / AREA_SIZE,
        .area_size = AREA_SIZE,
        .play_across = AREA_SIZE,
        .play_up = AREA_SIZE,
    };
    if (mode->area.distribution == DISTRIBUTION_GRID) {
        int size = (int)ceilf(2 * mode_largest_radius(mode)) + mode->grid.spacing;
        layout = (Layout){mode->grid.rows, mode->grid.columns, max_int(size, AREA_SIZE)};
    } else if (mode->area.distribution == DISTRIBUTION_HEADSHOT_HEIGHT_ONLY) {
        layout.rows = 1;
        layout.play_up = 0;
    }
    float width = (float)((layout.columns - 1) * layout.area_size) + layout.play_across;
    float height = (float)((layout.rows - 1) * layout.area_size) + layout.play_up;
    layout.box.low = (RangeVector){{0 - width / 2, 0 - height / 2, 0}};
    layout.box.high = (RangeVector){{width / 2, height / 2, (float)whole_depth(mode->area.depth)}};
    find_bands(layout.region_rows, layout.rows);
    find_bands(layout.region_columns, layout.columns);
    return layout;
}

/* The allowance keeps a spread that is a whole number of areas from being rounded to one less. */
static double spread_between(int least, double most, double share)
{
    return least + (most - least) * share + 1e-6;
}

static int areas_across(const Layout *layout, int least, int count, double share)
{
    double spread = spread_between(least, count * layout->area_size, share);
    return clamp_int((int)(spread / layout->area_size), 1, count);
}

Bounds layout_bounds(const Layout *layout, const Mode *mode, int streak)
{
    const ModeBounds *rules = &mode->bounds;
    double share = rules->policy == BOUNDS_DYNAMIC ? streak_ramp_share(rules->ramp, streak) : 1;
    int rows = areas_across(layout, rules->min_height, layout->rows, share);
    int columns = areas_across(layout, rules->min_width, layout->columns, share);
    return (Bounds){
        .areas = {(layout->rows - rows) / 2, (layout->columns - columns) / 2, rows, columns},
        .depth = whole_depth(spread_between(rules->min_depth, mode->area.depth, share)),
    };
}

static RangeVector bottom_left_vertex(const Layout *layout, Area area)
{
    RangeVector vertex = layout->box.low;
    vertex.along[AXIS_HORIZONTAL] += (float)(area.column * layout->area_size);
    vertex.along[AXIS_VERTICAL] += (float)((layout->rows - 1 - area.row) * layout->area_size);
    return vertex;
}

RangeBox layout_bounds_box(const Layout *layout, Bounds bounds)
{
    AreaRectangle areas = bounds.areas;
    RangeBox box = {
        bottom_left_vertex(layout, (Area){areas.row + areas.rows - 1, areas.column}),
        bottom_left_vertex(layout, (Area){areas.row, areas.column + areas.columns - 1}),
    };
    box.high.along[AXIS_HORIZONTAL] += layout->play_across;
    box.high.along[AXIS_VERTICAL] += layout->play_up;
    box.high.along[AXIS_FORWARD] = (float)bounds.depth;
    return box;
}

AreaSet layout_usable_areas(const Mode *mode, Bounds bounds)
{
    AreaRectangle all = bounds.areas;
    AreaSet usable = {0};
    area_set_add_rectangle(&usable, all);
    if (mode->area.distribution == DISTRIBUTION_EDGE_ONLY) {
        AreaSet inside = {0};
        AreaRectangle inner = {all.row + 1, all.column + 1, all.rows - 2, all.columns - 2};
        area_set_add_rectangle(&inside, inner);
        area_set_subtract(&usable, &inside);
    }
    return usable;
}

RangeVector layout_random_place(const Layout *layout, Area area, int depth, Random *random)
{
    /* Sixteenths of a unit add up exactly, so no rounding carries a place into the next area. */
    const int steps = 16;
    const float play[AXES] = {layout->play_across, layout->play_up, (float)depth};
    RangeVector place = bottom_left_vertex(layout, area);
    for (Axis axis = 0; axis < AXES; axis++) {
        if (play[axis] > 0) {
            place.along[axis] +=
                (float)random_below(random, (int)play[axis] * steps) / (float)steps;
        }
    }
    return place;
}

/* From the vertex of the first column, or of the bottom row, in areas. */
static double areas_from_low(const Layout *layout, Axis axis, double coordinate)
{
    return (coordinate - layout->box.low.along[axis]) / layout->area_size;
}

Area layout_area_at(const Layout *layout, RangeVector place)
{
    double x = place.along[AXIS_HORIZONTAL] - layout->play_across / 2;
    double y = place.along[AXIS_VERTICAL] - layout->play_up / 2;
    int column = round_to_int(areas_from_low(layout, AXIS_HORIZONTAL, x));
    int row = layout->rows - 1 - round_to_int(areas_from_low(layout, AXIS_VERTICAL, y));
    return (Area){clamp_int(row, 0, layout->rows - 1), clamp_int(column, 0, layout->columns - 1)};
}

/* Those that lie strictly between. Casts do the rounding, since floor and ceil are slower. */
static Mask columns_between(double left, double right)
{
    int first = left < 0 ? 0 : (int)left + 1;
    int end = right > 0 ? (int)right + ((int)right < right) : 0;
    return mask_below(end) & ~mask_below(first);
}

void layout_keep_clear(const Layout *layout, AreaSet *areas, RangeVector place, double distance)
{
    double x = place.along[AXIS_HORIZONTAL];
    double y = place.along[AXIS_VERTICAL];
    int top = layout->rows - 1;
    int lowest = (int)areas_from_low(layout, AXIS_VERTICAL, y - distance - layout->play_up);
    int highest = (int)areas_from_low(layout, AXIS_VERTICAL, y + distance);
    for (int row = max_int(top - highest, 0); row <= min_int(top - lowest, top); row++) {
        double bottom = bottom_left_vertex(layout, (Area){row, 0}).along[AXIS_VERTICAL];
        double gap = y < bottom ? bottom - y : y - (bottom + layout->play_up);
        if (gap >= distance) {
            continue;
        }
        double reach = gap > 0 ? sqrt(distance * distance - gap * gap) : distance;
        double left = areas_from_low(layout, AXIS_HORIZONTAL, x - reach - layout->play_across);
        double right = areas_from_low(layout, AXIS_HORIZONTAL, x + reach);
        areas->rows[row] &= ~columns_between(left, right);
    }
}

int layout_region(const Layout *layout, Area area)
{
    return band_of(area.row, layout->rows) * REGIONS_ACROSS + band_of(area.column, layout->columns);
}

AreaRectangle layout_region_areas(const Layout *layout, int region)
{
    const int *rows = &layout->region_rows[region / REGIONS_ACROSS];
    const int *columns = &layout->region_columns[region % REGIONS_ACROSS];
    return (AreaRectangle){rows[0], columns[0], rows[1] - rows[0], columns[1] - columns[0]};
}
