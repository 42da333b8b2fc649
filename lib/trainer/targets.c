/* The life of a target: spawned, activated and deactivated any number of times, and destroyed. */
#include "trainer/run_state.h"

#include <string.h>

int target_find(const Run *run, int id)
{
    for (int i = 0; i < run->target_count; i++) {
        if (run->targets[i].shown.id == id) {
            return i;
        }
    }
    return -1;
}

const Target *target_spawn(Run *run, Area area)
{
    const Mode *mode = &run->mode;
    RangeVector place =
        layout_random_place(&run->layout, area, run->areas.bounds.depth, &run->random);
    float scale = 1 - random_between(&run->random, 0, mode->target.radius_variation);
    float radius = max_float(mode->target.radius * scale, MODE_LEAST_RADIUS);

    assert(run->target_count < MODE_MAX_LIVE);
    LiveTarget *target = &run->targets[run->target_count++];
    *target = (LiveTarget){
        .shown = {.id = ++run->last_id,
                  .area = area,
                  .region = layout_region(&run->layout, area),
                  .health = mode->target.health * HEALTH_SCALE,
                  .course = {.since = run->now, .position = place}},
        .radius = radius,
        .color = mode->colors.inactive,
        .spawned_position = place,
        .spawned_radius = radius,
        .expires_at = MILLIS_NEVER,
    };
    responses_apply(run, target, &mode->spawning.stage);
    area_set_add(&run->areas.managed, area);
    area_set_add(&run->areas.deactivated, area);
    run->last_spawned = area;
    run_emit(run, RUN_SPAWNED, run->now, &target->shown);
    return &target->shown;
}

static void start_lifespan(const Run *run, LiveTarget *target)
{
    Millis lifespan = millis_from_seconds(run->mode.target.lifespan);
    target->expires_at = lifespan > 0 ? run->now + lifespan : MILLIS_NEVER;
}

void target_activate(Run *run, LiveTarget *target, Millis beat)
{
    Target *shown = &target->shown;
    if (shown->active) {
        attempt_end(run, shown->id, true);
    } else {
        run->active_count++;
        area_set_remove(&run->areas.deactivated, shown->area);
        target->active_since = run->now;
    }
    if (shown->health == 0) {
        shown->health = run->mode.target.health * HEALTH_SCALE;
    }
    shown->active = true;
    shown->hidden = false;
    shown->beat = beat;
    start_lifespan(run, target);
    responses_apply(run, target, &run->mode.activation.stage);
    target->activated_position = shown->course.position;
    target->activated_radius = target->radius;
    shown->region =
        layout_region(&run->layout, layout_area_at(&run->layout, shown->course.position));

    attempt_begin(run, shown);
    run->previous_region = shown->region;
    run->last_activated = shown->area;
    run->has_activated = true;
    run_emit(run, RUN_ACTIVATED, run->now, shown);
}

static void deactivate(Run *run, LiveTarget *target)
{
    const ModeStage *stage = &run->mode.deactivation.stage;
    Target *shown = &target->shown;
    attempt_end(run, shown->id, false);
    run->active_count--;
    area_set_add(&run->areas.deactivated, shown->area);
    shown->active = false;
    target->expires_at = MILLIS_NEVER;
    target->radius = course_radius(&shown->course, run->now);
    target->color = course_color(&shown->course, run->now);

    /* The explosion is where the player saw the target, before a response moves or resizes it. */
    if (choices_have(stage->responses, RESPONSE_PLAY_EXPLOSION_EFFECT)) {
        run_emit(run, RUN_EXPLODED, run->now, shown);
    }
    responses_apply(run, target, stage);
    run_emit(run, RUN_DEACTIVATED, run->now, shown);
}

static void destroy(Run *run, LiveTarget *target)
{
    run_emit(run, RUN_DESTROYED, run->now, &target->shown);
    areas_release(run, &target->shown);
    const LiveTarget *last = &run->targets[--run->target_count];
    memmove(target, target + 1, (size_t)(last - target) * sizeof *target);
}

void target_meet_fate(Run *run, LiveTarget *target, Fate fate)
{
    if (fate == FATE_NONE) {
        return;
    }
    deactivate(run, target);
    if (fate == FATE_DESTROYED) {
        destroy(run, target);
    } else if (choices_have(run->mode.deactivation.stage.responses, RESPONSE_REACTIVATE)) {
        target_activate(run, target, run->now + millis_from_seconds(run->mode.beat.lead));
    }
}

void target_expire(Run *run, LiveTarget *target)
{
    int damage = run->mode.damage.expiration * HEALTH_SCALE;
    Fate fate = mode_hurt(&run->mode, &target->shown.health, damage, ON_EXPIRATION);
    run_emit(run, RUN_EXPIRED, run->now, &target->shown);
    start_lifespan(run, target);
    target_meet_fate(run, target, fate);
}
