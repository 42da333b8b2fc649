/* Sets of spawn areas. The widest total area is 64 areas across, so a row is one word, and
 * combining or growing a set takes a few dozen operations. A zeroed AreaSet is empty. */
#pragma once

#include "base/mask.h"
#include "trainer/range.h"

enum {
    AREA_SIZE = 50,
    AREA_COLUMNS = RANGE_WIDTH / AREA_SIZE,
    AREA_ROWS = RANGE_HEIGHT / AREA_SIZE,
    MAX_AREAS = AREA_COLUMNS * AREA_ROWS,
};

/* From the top left. */
typedef struct {
    int row;
    int column;
} Area;

typedef struct {
    int row;
    int column;
    int rows;
    int columns;
} AreaRectangle;

typedef struct {
    Mask rows[AREA_ROWS];
} AreaSet;

static inline bool area_set_has(const AreaSet *set, Area area)
{
    return mask_has(set->rows[area.row], area.column);
}

static inline void area_set_add(AreaSet *set, Area area)
{
    set->rows[area.row] |= mask_of(area.column);
}

static inline void area_set_remove(AreaSet *set, Area area)
{
    set->rows[area.row] &= ~mask_of(area.column);
}

/* Adds the part of the rectangle that a set can hold. */
void area_set_add_rectangle(AreaSet *set, AreaRectangle rectangle);

void area_set_subtract(AreaSet *set, const AreaSet *other);
void area_set_intersect(AreaSet *set, const AreaSet *other);

/* Intersects, unless that would leave nothing. Says whether it did. */
bool area_set_prefer(AreaSet *set, const AreaSet *preferred);

/* The set with the eight neighbours of each member. */
AreaSet area_set_grown(const AreaSet *set);

/* The eight neighbours of one area. */
AreaSet area_set_around(Area area);

/* Moves every member down and to the right. */
AreaSet area_set_moved(const AreaSet *set, int rows, int columns);

bool area_set_is_empty(const AreaSet *set);
int area_set_count(const AreaSet *set);

/* The member that has `index` others before it, in reading order. It must exist. */
Area area_set_member(const AreaSet *set, int index);
