#include "trainer/area_set.h"

void area_set_add_rectangle(AreaSet *set, AreaRectangle rectangle)
{
    Mask up_to_last = mask_below(max_int(rectangle.column + rectangle.columns, 0));
    Mask columns = up_to_last & ~mask_below(max_int(rectangle.column, 0));
    int end = min_int(rectangle.row + rectangle.rows, AREA_ROWS);
    for (int row = max_int(rectangle.row, 0); row < end; row++) {
        set->rows[row] |= columns;
    }
}

void area_set_subtract(AreaSet *set, const AreaSet *other)
{
    for (int row = 0; row < AREA_ROWS; row++) {
        set->rows[row] &= ~other->rows[row];
    }
}

void area_set_intersect(AreaSet *set, const AreaSet *other)
{
    for (int row = 0; row < AREA_ROWS; row++) {
        set->rows[row] &= other->rows[row];
    }
}

bool area_set_prefer(AreaSet *set, const AreaSet *preferred)
{
    AreaSet both = *set;
    area_set_intersect(&both, preferred);
    if (area_set_is_empty(&both)) {
        return false;
    }
    *set = both;
    return true;
}

AreaSet area_set_grown(const AreaSet *set)
{
    AreaSet grown = {0};
    for (int row = 0; row < AREA_ROWS; row++) {
        Mask wider = set->rows[row] | set->rows[row] << 1 | set->rows[row] >> 1;
        grown.rows[max_int(row - 1, 0)] |= wider;
        grown.rows[row] |= wider;
        grown.rows[min_int(row + 1, AREA_ROWS - 1)] |= wider;
    }
    return grown;
}

AreaSet area_set_around(Area area)
{
    AreaSet around = {0};
    area_set_add_rectangle(&around, (AreaRectangle){area.row - 1, area.column - 1, 3, 3});
    area_set_remove(&around, area);
    return around;
}

AreaSet area_set_moved(const AreaSet *set, int rows, int columns)
{
    AreaSet moved = {0};
    for (int row = rows; row < AREA_ROWS; row++) {
        moved.rows[row] = set->rows[row - rows] << columns;
    }
    return moved;
}

bool area_set_is_empty(const AreaSet *set)
{
    Mask any = 0;
    for (int row = 0; row < AREA_ROWS; row++) {
        any |= set->rows[row];
    }
    return any == 0;
}

int area_set_count(const AreaSet *set)
{
    int count = 0;
    for (int row = 0; row < AREA_ROWS; row++) {
        count += mask_count(set->rows[row]);
    }
    return count;
}

Area area_set_member(const AreaSet *set, int index)
{
    int row = 0;
    for (; index >= mask_count(set->rows[row]); row++) {
        index -= mask_count(set->rows[row]);
        assert(row + 1 < AREA_ROWS);
    }
    Mask members = set->rows[row];
    for (; index > 0; index--) {
        mask_take(&members);
    }
    return (Area){row, mask_first(members)};
}
