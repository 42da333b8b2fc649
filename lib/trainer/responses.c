/* What the responses do to a target's movement, size, colour and immunity. Those that act on the
 * run (explode, destroy, reactivate) are in targets.c. */
#include "trainer/run_state.h"

#include <math.h>

enum {
    SHRINK_MILLIS = 80,
    REGROW_MILLIS = 400,
    HEADING_TRIES = 8,
};

static const float SHRUNK_SCALE = 0.3f;

static bool may_move_along(const Run *run, Axis axis)
{
    const RangeBox *box = &run->layout.box;
    return choices_have(run->mode.area.movement_axes, axis) &&
           box->high.along[axis] > box->low.along[axis];
}

/* Heads for a place where a target could spawn, so that bounds and steering guide movement too.
 * When every try lands on the target itself, the heading stays as it was. */
static void change_direction(Run *run, LiveTarget *target)
{
    for (int attempt = 0; attempt < HEADING_TRIES; attempt++) {
        Area area = areas_choose(run, &run->areas.usable);
        int depth = (int)run->layout.box.high.along[AXIS_FORWARD];
        RangeVector way = layout_random_place(&run->layout, area, depth, &run->random);
        float squared = 0;
        for (Axis axis = 0; axis < AXES; axis++) {
            way.along[axis] -= target->shown.course.position.along[axis];
            way.along[axis] = may_move_along(run, axis) ? way.along[axis] : 0;
            squared += way.along[axis] * way.along[axis];
        }
        if (squared >= 1) {
            for (Axis axis = 0; axis < AXES; axis++) {
                target->heading.along[axis] = way.along[axis] / sqrtf(squared);
            }
            return;
        }
    }
}

static bool has_heading(const LiveTarget *target)
{
    const float *along = target->heading.along;
    return along[AXIS_HORIZONTAL] != 0 || along[AXIS_VERTICAL] != 0 || along[AXIS_FORWARD] != 0;
}

static void set_movement(Run *run, LiveTarget *target, const ModeStage *stage)
{
    Course *course = &target->shown.course;
    RangeVector reflection = course_reflection(course, &run->layout.box, run->now);
    for (Axis axis = 0; axis < AXES; axis++) {
        target->heading.along[axis] *= reflection.along[axis];
    }
    course->position = course_position(course, &run->layout.box, run->now);
    course->since = run->now;

    if (choices_have(stage->responses, RESPONSE_RESET_POSITION_TO_SPAWNED_POSITION)) {
        course->position = target->spawned_position;
    }
    if (choices_have(stage->responses, RESPONSE_RESET_POSITION_TO_ACTIVATED_POSITION)) {
        course->position = target->activated_position;
    }
    bool changes_speed = choices_have(stage->responses, RESPONSE_CHANGE_VELOCITY);
    if (choices_have(stage->responses, RESPONSE_CHANGE_DIRECTION) ||
        (changes_speed && !has_heading(target))) {
        change_direction(run, target);
    }
    if (changes_speed) {
        target->speed = random_between(&run->random, stage->min_speed, stage->max_speed);
    }
    for (Axis axis = 0; axis < AXES; axis++) {
        course->velocity.along[axis] = target->heading.along[axis] * target->speed;
    }
}

static float allowed_radius(const Run *run, float radius)
{
    return clamp_float(radius, MODE_LEAST_RADIUS, run->largest_radius);
}

static void set_resting_radius(const Run *run, LiveTarget *target, Choices responses)
{
    const ModeScaling *scaling = &run->mode.scaling;
    if (choices_have(responses, RESPONSE_RESET_SCALE_TO_SPAWNED_SCALE)) {
        target->radius = target->spawned_radius;
    }
    if (choices_have(responses, RESPONSE_RESET_SCALE_TO_ACTIVATED_SCALE)) {
        target->radius = target->activated_radius;
    }
    if (choices_have(responses, RESPONSE_APPLY_DEACTIVATED_TARGET_SCALE_MULTIPLIER)) {
        target->radius *= scaling->deactivated;
    }
    if (choices_have(responses, RESPONSE_APPLY_CONSECUTIVE_TARGET_SCALE)) {
        float share = (float)streak_ramp_share(scaling->ramp, run->stats.streak);
        target->radius = target->spawned_radius * (1 + (scaling->consecutive - 1) * share);
    }
    target->radius = allowed_radius(run, target->radius);
}

static void set_active_keys(const Run *run, LiveTarget *target, Choices responses)
{
    const Mode *mode = &run->mode;
    Millis beat = target->shown.beat;
    bool expires = target->expires_at != MILLIS_NEVER;
    Millis end = expires ? target->expires_at : beat + millis_from_seconds(mode->beat.window);
    CourseKey *keys = target->shown.course.keys;
    keys[0] = (CourseKey){run->now, target->radius, mode->colors.start};
    keys[1] = (CourseKey){beat, target->radius, mode->colors.peak};
    keys[2] = (CourseKey){end, target->radius, mode->colors.end};
    if (choices_have(responses, RESPONSE_APPLY_LIFETIME_TARGET_SCALING)) {
        keys[0].radius = allowed_radius(run, target->radius * mode->scaling.start);
        keys[1].radius = allowed_radius(run, target->radius * mode->scaling.peak);
        keys[2].radius = allowed_radius(run, target->radius * mode->scaling.end);
    }
}

static void set_inactive_keys(const Run *run, LiveTarget *target, Choices responses)
{
    if (choices_have(responses, RESPONSE_RESET_COLOR_TO_INACTIVE_COLOR)) {
        target->color = run->mode.colors.inactive;
    }
    CourseKey *keys = target->shown.course.keys;
    for (int i = 0; i < COURSE_KEYS; i++) {
        keys[i] = (CourseKey){run->now, target->radius, target->color};
    }
    if (choices_have(responses, RESPONSE_SHRINK_QUICK_GROW_SLOW)) {
        keys[1].at += SHRINK_MILLIS;
        keys[1].radius = allowed_radius(run, target->radius * SHRUNK_SCALE);
        keys[2].at += SHRINK_MILLIS + REGROW_MILLIS;
    }
}

void responses_apply(Run *run, LiveTarget *target, const ModeStage *stage)
{
    Target *shown = &target->shown;
    shown->immune = mode_immune_after(stage, shown->immune);
    shown->hidden = choices_have(stage->responses, RESPONSE_HIDE_TARGET);
    set_movement(run, target, stage);
    set_resting_radius(run, target, stage->responses);
    if (shown->active) {
        set_active_keys(run, target, stage->responses);
    } else {
        set_inactive_keys(run, target, stage->responses);
    }
}
