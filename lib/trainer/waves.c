/* A wave is what a beat sets off, a lead ahead of it: renewals, then spawns, then activations. */
#include "trainer/run_state.h"

#include "trainer/blocks.h"

/* Narrows the candidates to those beside the last target or, failing that, beside a recent one. */
static void prefer_bordering(const Run *run, AreaSet *candidates, Area last)
{
    AreaSet around = area_set_around(last);
    if (!area_set_prefer(candidates, &around)) {
        around = area_set_grown(&run->areas.recent);
        area_set_prefer(candidates, &around);
    }
}

static void spawn_one_by_one(Run *run, AreaSet vacant, int count)
{
    for (int i = 0; i < count && !area_set_is_empty(&vacant); i++) {
        AreaSet candidates = areas_prefer_fresh(run, &vacant);
        if (run->mode.spawning.selection == SELECTION_BORDERING && run->last_id > 0) {
            prefer_bordering(run, &candidates, run->last_spawned);
        }
        const Target *target = target_spawn(run, areas_choose(run, &candidates));
        area_set_remove(&vacant, target->area);
        layout_keep_clear(&run->layout, &vacant, target->course.position, 2 * run->largest_radius);
    }
}

/* Keeps only the places beside an anchor, unless no orientation has one. Gives the fits left. */
static int prefer_beside(BlockFit fits[2], int fit_count, const AreaSet *anchors)
{
    int kept = 0;
    for (int i = 0; i < fit_count; i++) {
        AreaSet corners = block_corners_beside(&fits[i], anchors);
        if (!area_set_is_empty(&corners)) {
            fits[kept++] = (BlockFit){fits[i].rows, fits[i].columns, corners};
        }
    }
    return kept > 0 ? kept : fit_count;
}

static AreaSet choose_block(Run *run, const AreaSet *vacant, int count)
{
    BlockFit fits[2];
    int fit_count = block_find(vacant, count, fits);
    if (fit_count == 0) {
        return block_gather(vacant, count);
    }
    if (run->mode.spawning.selection == SELECTION_NEARBY_GRID_BLOCK) {
        fit_count = prefer_beside(fits, fit_count, &run->areas.recent);
    }
    const BlockFit *fit = &fits[random_below(&run->random, fit_count)];
    /* Steering goes by the middle of the block. */
    Area offset = {fit->rows / 2, fit->columns / 2};
    AreaSet middles = area_set_moved(&fit->corners, offset.row, offset.column);
    Area middle = areas_choose(run, &middles);
    return block_areas(fit, (Area){middle.row - offset.row, middle.column - offset.column}, count);
}

static void spawn(Run *run, int count)
{
    AreaSet vacant = areas_vacant(run);
    Selection selection = run->mode.spawning.selection;
    if (selection == SELECTION_RANDOM || selection == SELECTION_BORDERING) {
        spawn_one_by_one(run, vacant, count);
        return;
    }
    AreaSet block = choose_block(run, &vacant, count);
    for (int row = 0; row < run->layout.rows; row++) {
        FOR_EACH_IN_MASK (column, block.rows[row]) {
            target_spawn(run, (Area){row, column});
        }
    }
}

void wave_spawn_upfront(Run *run)
{
    if (run->mode.spawning.policy == SPAWNING_UPFRONT && run->target_count == 0) {
        spawn(run, run->mode.spawning.count);
    }
}

static void spawn_at_runtime(Run *run)
{
    const ModeSpawning *rules = &run->mode.spawning;
    int count = min_int(rules->count, rules->max_live - run->target_count);
    bool batch_waits = count < rules->count || run->active_count < run->target_count;
    if (rules->policy == SPAWNING_RUNTIME && count > 0 && !(rules->batch && batch_waits)) {
        spawn(run, count);
    }
}

static void activate_next(Run *run, Millis beat)
{
    AreaSet candidates = run->areas.deactivated;
    if (run->has_activated && run->target_count - run->active_count > 1) {
        area_set_remove(&candidates, run->last_activated);
        if (run->mode.activation.selection == SELECTION_BORDERING) {
            prefer_bordering(run, &candidates, run->last_activated);
        }
    }
    bool has_choice = area_set_count(&candidates) > 1;
    Area area = has_choice ? areas_choose(run, &candidates) : area_set_member(&candidates, 0);
    LiveTarget *target = run->targets;
    while (target->shown.area.row != area.row || target->shown.area.column != area.column) {
        target++;
    }
    target_activate(run, target, beat);
}

void wave_play(Run *run, Millis beat)
{
    const ModeActivation *rules = &run->mode.activation;
    for (int i = 0; rules->renew && i < run->target_count; i++) {
        const Target *target = &run->targets[i].shown;
        if (target->active && target->course.since < run->now) {
            target_activate(run, &run->targets[i], beat);
        }
    }
    wave_spawn_upfront(run);
    spawn_at_runtime(run);
    int room = min_int(rules->max_active, run->target_count) - run->active_count;
    for (int i = 0; i < min_int(rules->count, room); i++) {
        activate_next(run, beat);
    }
}
