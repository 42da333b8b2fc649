/* What an activity is worth to a resident, and where they would do it. */
#include "ai/town/life.h"

static bool has_room(const Town *town, const Resident *resident, int activity, int index)
{
    const TownObject *object = &town->objects[index];
    int needed = 1;
    if (activity_is_social(town, activity) && object->gathering != activity) {
        bool is_last_of_gathering = resident->object == index &&
                                    resident->activity == object->gathering &&
                                    object->gathering_size == 1;
        if (object->gathering != TOWN_NONE && !is_last_of_gathering) {
            return false;
        }
        needed = town->activities[activity].people;
    }
    return object->slots - mask_count(object->taken) + (resident->object == index) >= needed;
}

/* Home comes first, and then the nearest. A gathering that is under way seems a third as far. */
static int best_object(const Town *town, const Resident *resident, int activity, int need)
{
    const Activity *doing = &town->activities[activity];
    Vec2 position = resident_position(town, resident);
    int best = TOWN_NONE;
    float least = INFINITY;
    for (const int *index = doing->objects; index < doing->objects + doing->object_count; index++) {
        const TownObject *object = &town->objects[*index];
        float remoteness =
            *index == resident->home ? -1 : vec2_distance_squared(position, object->position);
        remoteness *= object->gathering == activity ? 0.1f : 1;
        if (remoteness < least && has_room(town, resident, activity, *index) &&
            (need == TOWN_NONE || town_rate(town, activity, *index, need) > 0)) {
            least = remoteness;
            best = *index;
        }
    }
    return best;
}

int town_choose_object(const Town *town, const Resident *resident, int activity, int wanted)
{
    if (wanted == TOWN_NONE) {
        return best_object(town, resident, activity, TOWN_NONE);
    }
    return has_room(town, resident, activity, wanted) ? wanted : TOWN_NONE;
}

static float taste_for(const Resident *resident, int activity)
{
    for (int i = 0; i < resident->taste_count; i++) {
        if (resident->tastes[i].activity == activity) {
            return resident->tastes[i].factor;
        }
    }
    return 1;
}

/* Each resident's day runs a little early or late, so that nobody lives by the same clock. */
static float own_hour(const Town *town, const Resident *resident)
{
    int64_t shift = (int64_t)(hash_word(town->seed, (uint64_t)resident->id) % SECONDS_PER_HOUR) -
                    SECONDS_PER_HOUR / 2;
    return (float)((town->now + SECONDS_PER_DAY + shift) % SECONDS_PER_DAY) / SECONDS_PER_HOUR;
}

static float consider(const Town *town, const Resident *resident,
                      const Consideration *consideration, float distance)
{
    int source = consideration->source;
    float input = source == INPUT_DISTANCE ? distance
                  : source == INPUT_HOUR   ? own_hour(town, resident)
                                           : (float)resident_need(town, resident, source);
    return curve_at(&consideration->curve, input);
}

float town_appeal(const Town *town, const Resident *resident, int activity)
{
    const Activity *doing = &town->activities[activity];
    float appeal = doing->weight * taste_for(resident, activity);
    for (int i = 0; i < doing->consideration_count && appeal > 0; i++) {
        appeal *= doing->considerations[i].source == INPUT_DISTANCE
                      ? 1
                      : consider(town, resident, &doing->considerations[i], 0);
    }
    return appeal;
}

Appraisal town_appraise_for(const Town *town, const Resident *resident, int activity, int need)
{
    const Activity *doing = &town->activities[activity];
    Appraisal appraisal = {.object = TOWN_NONE, .taste = taste_for(resident, activity)};
    float distance = 0;
    if (doing->object_kind) {
        appraisal.object = resident->activity == activity && need == TOWN_NONE
                               ? resident->object
                               : best_object(town, resident, activity, need);
        if (appraisal.object == TOWN_NONE) {
            appraisal.verdict = APPRAISAL_NO_SLOT;
        } else {
            distance = vec2_distance(resident_position(town, resident),
                                     town->objects[appraisal.object].position);
        }
    }
    bool is_too_soon =
        activity == resident->last_activity &&
        (float)(town->now - resident->last_ended) < doing->cooldown_minutes * SECONDS_PER_MINUTE;
    if (is_too_soon && appraisal.verdict == APPRAISAL_OPEN && activity != resident->activity) {
        appraisal.verdict = APPRAISAL_COOLING_DOWN;
    }
    appraisal.score = doing->weight * appraisal.taste;
    for (int i = 0; i < doing->consideration_count; i++) {
        appraisal.factors[i] = consider(town, resident, &doing->considerations[i], distance);
        appraisal.score *= appraisal.factors[i];
    }
    return appraisal;
}

Appraisal town_appraise(const Town *town, const Resident *resident, int activity)
{
    return town_appraise_for(town, resident, activity, TOWN_NONE);
}
