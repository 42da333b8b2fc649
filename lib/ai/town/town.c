/* The town's people, and its clock. */
#include "ai/town/life.h"

#include "base/memory.h"

enum {
    SLOWEST_START = 10 * SECONDS_PER_MINUTE,
    SLOWEST_REACTION = 3 * SECONDS_PER_MINUTE
};

#define STARTING_VARIETY 0.2f

void town_free(Town *town)
{
    free(town->residents);
}

/* The array doubles whenever its count is a power of two. */
static Resident *append_resident(Town *town, const Resident *resident)
{
    int count = town->resident_count++;
    assert(count < TOWN_MAX_RESIDENTS);
    if ((count & (count - 1)) == 0) {
        town->residents = memory_resize(town->residents, max_int(2 * count, 1), sizeof *resident);
    }
    town->residents[count] = *resident;
    return &town->residents[count];
}

Resident *town_add_resident(Town *town, Vec2 position)
{
    Resident resident = {
        .id = ++town->last_id,
        .home = TOWN_NONE,
        .since = town->now,
        .until = town->now,
        .from = position,
        .to = position,
        .activity = TOWN_NONE,
        .object = TOWN_NONE,
        .slot = TOWN_NONE,
        .last_activity = TOWN_NONE,
        .summons = {.activity = TOWN_NONE, .object = TOWN_NONE},
    };
    Random random = resident_random(town, &resident, DRAW_NEEDS);
    resident.thinks_at = town->now + random_below(&random, SLOWEST_START);
    for (int need = 0; need < town->need_count; need++) {
        float variety = random_between(&random, -STARTING_VARIETY, STARTING_VARIETY);
        resident.needs[need] = fmin(fmax(town->needs[need].start + variety, 0), 1);
    }
    return append_resident(town, &resident);
}

static bool is_index(int index, int count)
{
    return index >= TOWN_NONE && index < count;
}

bool town_restore_resident(Town *town, const Resident *saved)
{
    bool fits = is_index(saved->activity, town->activity_count) &&
                is_index(saved->summons.activity, town->activity_count) &&
                is_index(saved->object, town->object_count) &&
                is_index(saved->summons.object, town->object_count) &&
                (saved->state == RESIDENT_IDLE) == (saved->activity == TOWN_NONE);
    if (fits && saved->object != TOWN_NONE) {
        const TownObject *object = &town->objects[saved->object];
        fits = saved->slot >= 0 && saved->slot < object->slots &&
               !mask_has(object->taken, saved->slot);
    }
    if (fits) {
        resident_occupy(town, append_resident(town, saved), 1);
    }
    return fits;
}

void town_remove_resident(Town *town, Resident *resident)
{
    resident_stop(town, resident);
    const Resident *end = town->residents + town->resident_count--;
    memmove(resident, resident + 1, sizeof *resident * (size_t)(end - resident - 1));
}

Resident *town_find_resident(const Town *town, int64_t id)
{
    int low = 0;
    for (int high = town->resident_count; low < high;) {
        int middle = (low + high) / 2;
        if (town->residents[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < town->resident_count && town->residents[low].id == id ? &town->residents[low]
                                                                       : NULL;
}

bool town_advance_within(Town *town, int64_t seconds, int64_t effort)
{
    int64_t effort_before = town->effort;
    int64_t end = town->now + seconds;
    for (int64_t step = (town->now / TOWN_STEP + 1) * TOWN_STEP; step <= end; step += TOWN_STEP) {
        town->now = step;
        for (Resident *resident = town->residents;
             resident < town->residents + town->resident_count; resident++) {
            if (resident->thinks_at <= step) {
                if (town->effort - effort_before > effort) {
                    return false;
                }
                resident_think(town, resident);
            }
        }
    }
    town->now = end;
    return true;
}

void town_advance(Town *town, int64_t seconds)
{
    town_advance_within(town, seconds, INT64_MAX);
}

bool town_request(Town *town, Resident *resident, Errand errand)
{
    bool has_begun = resident_begin(town, resident, errand, CAUSE_REQUEST);
    resident->summons.activity = has_begun ? TOWN_NONE : resident->summons.activity;
    return has_begun;
}

int town_raise_event(Town *town, Errand errand, Vec2 centre, float radius)
{
    int count = 0;
    for (int i = 0; i < town->resident_count; i++) {
        Resident *resident = &town->residents[i];
        if (vec2_distance(resident_position(town, resident), centre) <= radius) {
            Random random = resident_random(town, resident, DRAW_REACTION);
            resident->summons = errand;
            resident->thinks_at = town->now + random_below(&random, SLOWEST_REACTION);
            count++;
        }
    }
    return count;
}
