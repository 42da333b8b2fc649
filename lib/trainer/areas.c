/* The state of each spawn area, and the choice among those that are free. */
#include "trainer/run_state.h"

#include <string.h>

enum {
    /* A target that spawned where one of this many just went would need no aiming. */
    SHUNNED_RECENTS = 4
};

bool areas_fit_bounds(Run *run)
{
    Areas *areas = &run->areas;
    Bounds bounds = layout_bounds(&run->layout, &run->mode, run->stats.streak);
    if (memcmp(&bounds, &areas->bounds, sizeof bounds) == 0) {
        return false;
    }
    areas->bounds = bounds;
    areas->usable = layout_usable_areas(&run->mode, bounds);
    return true;
}

static int recent_slot(const Areas *areas, int index)
{
    return (areas->oldest_recent + index) % MAX_AREAS;
}

void areas_release(Run *run, const Target *target)
{
    Areas *areas = &run->areas;
    area_set_remove(&areas->managed, target->area);
    area_set_remove(&areas->deactivated, target->area);
    area_set_add(&areas->recent, target->area);
    areas->recents[recent_slot(areas, areas->recent_count++)] =
        (RecentArea){target->area, target->course.position, run->now};
    areas_forget_recent(run);
}

static bool oldest_is_stale(const Run *run)
{
    const Areas *areas = &run->areas;
    const ModeRecent *rules = &run->mode.recent;
    if (rules->policy == RECENT_BY_COUNT) {
        return areas->recent_count > rules->count;
    }
    Millis age = run->now - areas->recents[areas->oldest_recent].since;
    return age >= millis_from_seconds(rules->seconds);
}

void areas_forget_recent(Run *run)
{
    Areas *areas = &run->areas;
    while (areas->recent_count > 0 && oldest_is_stale(run)) {
        area_set_remove(&areas->recent, areas->recents[areas->oldest_recent].area);
        areas->oldest_recent = recent_slot(areas, 1);
        areas->recent_count--;
    }
}

AreaSet areas_vacant(const Run *run)
{
    const Layout *layout = &run->layout;
    AreaSet vacant = run->areas.usable;
    area_set_subtract(&vacant, &run->areas.managed);
    area_set_subtract(&vacant, &run->areas.recent);
    for (int i = 0; i < run->target_count; i++) {
        RangeVector place = course_position(&run->targets[i].shown.course, &layout->box, run->now);
        layout_keep_clear(layout, &vacant, place, 2 * run->largest_radius);
    }
    return vacant;
}

AreaSet areas_prefer_fresh(const Run *run, const AreaSet *candidates)
{
    const Areas *areas = &run->areas;
    AreaSet fresh = *candidates;
    for (int i = max_int(areas->recent_count - SHUNNED_RECENTS, 0); i < areas->recent_count; i++) {
        RangeVector place = areas->recents[recent_slot(areas, i)].position;
        layout_keep_clear(&run->layout, &fresh, place, 2 * run->largest_radius);
    }
    return area_set_is_empty(&fresh) ? *candidates : fresh;
}

static int count_within(const AreaSet *set, AreaRectangle rectangle)
{
    Mask columns = mask_below(rectangle.column + rectangle.columns) & ~mask_below(rectangle.column);
    int count = 0;
    for (int row = rectangle.row; row < rectangle.row + rectangle.rows; row++) {
        count += mask_count(set->rows[row] & columns);
    }
    return count;
}

static void keep_steered_region(Run *run, AreaSet *candidates)
{
    int room[REGIONS];
    for (int region = 0; region < REGIONS; region++) {
        room[region] = count_within(candidates, layout_region_areas(&run->layout, region));
    }
    int chosen = learning_choose(&run->table, run->previous_region, room, &run->random);
    AreaSet region = {0};
    area_set_add_rectangle(&region, layout_region_areas(&run->layout, chosen));
    area_set_intersect(candidates, &region);
}

Area areas_choose(Run *run, const AreaSet *candidates)
{
    AreaSet pool = *candidates;
    if (run->steers && !random_chance(&run->random, run->mode.learning.exploration)) {
        keep_steered_region(run, &pool);
    }
    return area_set_member(&pool, random_below(&run->random, area_set_count(&pool)));
}

static AreaState state_of(const Areas *areas, const AreaSet *vacant, Area area)
{
    if (area_set_has(&areas->managed, area)) {
        return area_set_has(&areas->deactivated, area) ? AREA_DEACTIVATED : AREA_ACTIVATED;
    }
    if (area_set_has(&areas->recent, area)) {
        return AREA_RECENT;
    }
    if (!area_set_has(&areas->usable, area)) {
        return AREA_UNUSED;
    }
    return area_set_has(vacant, area) ? AREA_FREE : AREA_COVERED;
}

void run_area_states(const Run *run, AreaState states[AREA_ROWS][AREA_COLUMNS])
{
    AreaSet vacant = areas_vacant(run);
    for (int row = 0; row < run->layout.rows; row++) {
        for (int column = 0; column < run->layout.columns; column++) {
            states[row][column] = state_of(&run->areas, &vacant, (Area){row, column});
        }
    }
}

void run_write_areas(const Run *run, Buffer *text)
{
    static const char marks[] = {
        [AREA_ACTIVATED] = 'A', [AREA_DEACTIVATED] = 'D', [AREA_RECENT] = 'R',
        [AREA_COVERED] = '_',   [AREA_UNUSED] = '_',
    };
    AreaSet vacant = areas_vacant(run);
    int columns = run->layout.columns;
    int digits = 1;
    for (int last = run->layout.rows * columns - 1; last >= 10; last /= 10) {
        digits++;
    }
    for (int index = 0; index < run->layout.rows * columns; index++) {
        Area area = {index / columns, index % columns};
        AreaState state = state_of(&run->areas, &vacant, area);
        if (state == AREA_FREE) {
            buffer_printf(text, "%*d", digits, index);
        } else {
            buffer_printf(text, "%*c", digits, marks[state]);
        }
        buffer_append_byte(text, area.column == columns - 1 ? '\n' : ' ');
    }
}
