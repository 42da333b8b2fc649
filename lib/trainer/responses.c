/* What the responses do to a target's movement, size, colour and immunity. Those that act on the
 * run (explode, destroy, reactivate) are in targets.c. */
#include "trainer/run_state.h"

#include <math.h>

enum {
    SHRINK_MILLIS = 80,
    REGROW_MILLIS = 400,
    HEADING_TRIES = 8,
    STEERED_HEADINGS = 16,
};

static const float SHRUNK_SCALE = 0.3f;

static bool may_move_along(const Run *run, Axis axis)
{
    const RangeBox *box = &run->layout.box;
    return choices_have(run->mode.area.movement_axes, axis) &&
           box->high.along[axis] > box->low.along[axis];
}

/* False, with the heading as it was, when the target is there already. */
static bool head_for(const Run *run, RangeVector from, RangeVector place, RangeVector *heading)
{
    RangeVector way;
    float squared = 0;
    for (Axis axis = 0; axis < AXES; axis++) {
        way.along[axis] = may_move_along(run, axis) ? place.along[axis] - from.along[axis] : 0;
        squared += way.along[axis] * way.along[axis];
    }
    for (Axis axis = 0; squared >= 1 && axis < AXES; axis++) {
        heading->along[axis] = way.along[axis] / sqrtf(squared);
    }
    return squared >= 1;
}

/* Heads for a place where a target could spawn, so that bounds and steering guide movement too, and
 * gives that place. When every try lands on the target itself, the heading stays as it was. */
static RangeVector change_direction(Run *run, LiveTarget *target)
{
    RangeVector from = target->shown.course.position;
    for (int attempt = 0; attempt < HEADING_TRIES; attempt++) {
        Area area = areas_choose(run, &run->areas.usable);
        int depth = (int)run->layout.box.high.along[AXIS_FORWARD];
        RangeVector place = layout_random_place(&run->layout, area, depth, &run->random);
        if (head_for(run, from, place, &target->heading)) {
            return place;
        }
    }
    return from;
}

static RangeVector velocity_of(RangeVector heading, float speed)
{
    for (Axis axis = 0; axis < AXES; axis++) {
        heading.along[axis] *= speed;
    }
    return heading;
}

/* How far from the goal that heading leaves the target, squared. Regions have no depth. */
static float miss_at(const Run *run, const LiveTarget *target, RangeVector heading,
                     RangeVector goal, Millis at)
{
    Course course = target->shown.course;
    course.velocity = velocity_of(heading, target->speed);
    RangeVector end = course_position(&course, &run->layout.box, at);
    float across = end.along[AXIS_HORIZONTAL] - goal.along[AXIS_HORIZONTAL];
    float up = end.along[AXIS_VERTICAL] - goal.along[AXIS_VERTICAL];
    return across * across + up * up;
}

/* A target keeps its speed, so going straight would take it past a goal that is near. Of several
 * headings, this takes the one that leaves it closest on its beat, or else at the next wave. */
static void avoid_overshooting(Run *run, LiveTarget *target, RangeVector goal)
{
    const Target *shown = &target->shown;
    Millis at = shown->active && shown->beat > run->now ? shown->beat : run_next_wave(run);
    if (at == MILLIS_NEVER) {
        return;
    }
    float least = miss_at(run, target, target->heading, goal, at);
    for (int i = 0; i < STEERED_HEADINGS; i++) {
        RangeVector way;
        for (Axis axis = 0; axis < AXES; axis++) {
            way.along[axis] = random_between(&run->random, -AREA_SIZE, AREA_SIZE);
        }
        RangeVector heading = target->heading;
        head_for(run, (RangeVector){0}, way, &heading);
        float miss = miss_at(run, target, heading, goal, at);
        if (miss < least) {
            least = miss;
            target->heading = heading;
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
    bool turns = choices_have(stage->responses, RESPONSE_CHANGE_DIRECTION) ||
                 (changes_speed && !has_heading(target));
    RangeVector goal = turns ? change_direction(run, target) : course->position;
    if (changes_speed) {
        target->speed = random_between(&run->random, stage->min_speed, stage->max_speed);
    }
    if (turns && run->steers) {
        avoid_overshooting(run, target, goal);
    }
    course->velocity = velocity_of(target->heading, target->speed);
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
