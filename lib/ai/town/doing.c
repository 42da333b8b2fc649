/* A resident's states, and the slots that go with them. */
#include "ai/town/life.h"

#include "base/angle.h"

#define GOLDEN_ANGLE 2.39996323f
#define SLOT_SPACING 0.9f

double town_rate(const Town *town, int activity, int object, int need)
{
    return town->needs[need].drift +
           (activity == TOWN_NONE ? 0 : town->activities[activity].effects.rates[need]) +
           (object == TOWN_NONE ? 0 : town->objects[object].effects.rates[need]);
}

double resident_need(const Town *town, const Resident *resident, int need)
{
    bool is_doing = resident->state == RESIDENT_DOING;
    double rate = is_doing ? town_rate(town, resident->activity, resident->object, need)
                           : town->needs[need].drift;
    double value =
        resident->needs[need] + rate * (double)(town->now - resident->since) / SECONDS_PER_HOUR;
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

Vec2 resident_position(const Town *town, const Resident *resident)
{
    if (resident->state != RESIDENT_WALKING || town->now >= resident->until) {
        return resident->to;
    }
    float share = (float)(town->now - resident->since) / (float)(resident->until - resident->since);
    return vec2_add_scaled(resident->from, vec2_subtract(resident->to, resident->from), share);
}

const char *resident_animation(const Town *town, const Resident *resident)
{
    static const char *const labels[] = {
        [RESIDENT_IDLE] = "idle", [RESIDENT_WALKING] = "walk", [RESIDENT_WAITING] = "wait"};
    if (resident->state != RESIDENT_DOING) {
        return labels[resident->state];
    }
    const char *own =
        resident->object == TOWN_NONE ? NULL : town->objects[resident->object].animation;
    return own ? own : town->activities[resident->activity].animation;
}

/* Books the resident's slot and their part in a gathering for 1, and undoes that for -1. */
void resident_occupy(Town *town, const Resident *resident, int change)
{
    if (resident->object == TOWN_NONE) {
        return;
    }
    TownObject *object = &town->objects[resident->object];
    assert(mask_has(object->taken, resident->slot) == (change < 0));
    object->taken ^= mask_of(resident->slot);
    if (activity_is_social(town, resident->activity)) {
        object->gathering_size += change;
        object->gathering_present += resident->state >= RESIDENT_WAITING ? change : 0;
        object->gathering = object->gathering_size > 0 ? resident->activity : TOWN_NONE;
    }
}

void resident_enter(Town *town, Resident *resident, ResidentState state, int64_t seconds)
{
    for (int need = 0; need < town->need_count; need++) {
        resident->needs[need] = resident_need(town, resident, need);
    }
    resident->from = resident->to = resident_position(town, resident);
    resident_occupy(town, resident, -1);
    resident->state = state;
    resident_occupy(town, resident, 1);
    resident->since = town->now;
    resident->until = resident->thinks_at = town->now + seconds;
}

void resident_stop(Town *town, Resident *resident)
{
    if (resident->state >= RESIDENT_WAITING) {
        resident->last_activity = resident->activity;
        resident->last_ended = town->now;
    }
    resident_enter(town, resident, RESIDENT_IDLE, 0);
    resident_occupy(town, resident, -1);
    resident->activity = resident->object = resident->slot = TOWN_NONE;
}

/* A spiral, so that no two slots are at one place. */
static Vec2 spread_around(Vec2 centre, int index)
{
    return vec2_add_scaled(centre, angle_to_vector(GOLDEN_ANGLE * (float)index),
                           SLOT_SPACING * sqrtf((float)index + 0.5f));
}

/* The errand's object has a slot that is free, or is the resident's own. */
void resident_set_out(Town *town, Resident *resident, Errand errand, Cause cause)
{
    resident_stop(town, resident);
    Vec2 to = errand.has_place ? spread_around(errand.place, (int)(resident->id % TOWN_MAX_SLOTS))
                               : resident->from;
    if (errand.object != TOWN_NONE) {
        const TownObject *object = &town->objects[errand.object];
        resident->slot = mask_first(~object->taken);
        to = object->slots > 1 ? spread_around(object->position, resident->slot) : object->position;
    }
    const float *minutes = town->activities[errand.activity].minutes;
    Random random = resident_random(town, resident, DRAW_DURATION);
    resident->seconds =
        errand.seconds
            ? errand.seconds
            : (int64_t)(SECONDS_PER_MINUTE * random_between(&random, minutes[0], minutes[1]));
    resident->activity = errand.activity;
    resident->object = errand.object;
    resident->cause = cause;
    resident_occupy(town, resident, 1);
    resident_enter(town, resident, RESIDENT_WALKING,
                   (int64_t)ceilf(vec2_distance(resident->from, to) / town->walking_speed));
    resident->to = to;
}
