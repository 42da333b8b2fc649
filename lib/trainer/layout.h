/* How a mode's total area is cut into spawn areas and regions, and where in space those lie. */
#pragma once

#include "base/random.h"
#include "trainer/area_set.h"
#include "trainer/mode.h"

typedef struct {
    int rows;
    int columns;
    int area_size;
    /* The box that holds the centres of all targets. The top left area spawns in its top left. */
    RangeBox box;
    /* How far right of and above an area's bottom left vertex a target may spawn. */
    float play_across;
    float play_up;
    /* The first row and column of each band of regions, and then the end of the last. */
    int region_rows[REGIONS_ACROSS + 1];
    int region_columns[REGIONS_ACROSS + 1];
} Layout;

/* The part of the total area that is in use. */
typedef struct {
    AreaRectangle areas;
    int depth;
} Bounds;

Layout layout_of(const Mode *mode);

Bounds layout_bounds(const Layout *layout, const Mode *mode, int streak);

/* The box within which the bounds let a target spawn. */
RangeBox layout_bounds_box(const Layout *layout, Bounds bounds);

/* The areas within the bounds that the distribution uses. */
AreaSet layout_usable_areas(const Mode *mode, Bounds bounds);

RangeVector layout_random_place(const Layout *layout, Area area, int depth, Random *random);

/* The nearest area to a place. */
Area layout_area_at(const Layout *layout, RangeVector place);

/* Takes out each area in which a target could spawn less than `distance` from a place. Depth does
 * not count, so that one target does not spawn behind another. */
void layout_keep_clear(const Layout *layout, AreaSet *areas, RangeVector place, double distance);

int layout_region(const Layout *layout, Area area);

/* Empty where the layout has fewer rows or columns than there are regions across. */
AreaRectangle layout_region_areas(const Layout *layout, int region);
