/* Enemies choose targets one after another, each seeing the heat of those before it. */
#include "ai/combat/director.h"

/* Every switch evens the heat or shortens a distance, so the choosing comes to rest. This bounds
 * one step's share of that, and the rest follows in the next. */
enum {
    MAX_PASSES = 8
};

static float distance_between(const float a[3], const float b[3])
{
    float x = a[0] - b[0];
    float y = a[1] - b[1];
    float z = a[2] - b[2];
    return sqrtf(x * x + y * y + z * z);
}

static bool can_see(const Enemy *enemy, int target)
{
    for (int i = 0; i < enemy->sees_count; i++) {
        if (enemy->sees[i] == target) {
            return true;
        }
    }
    return !enemy->sees;
}

/* The enemy's own heat has been taken off its present target. */
static Focus best_focus(const Encounter *encounter, const Enemy *enemy, int present)
{
    const EncounterStep *step = encounter->step;
    Focus focus = focus_begin();
    if (present != FOCUS_NONE) {
        float score = focus_score(step->targets[present].priority, encounter->loads[present].heat);
        focus_offer(&focus, present, score,
                    distance_between(enemy->position, step->targets[present].position) -
                        encounter->rules->switch_margin);
    }
    int count = enemy->sees ? enemy->sees_count : step->target_count;
    for (int i = 0; i < count; i++) {
        int target = enemy->sees ? enemy->sees[i] : i;
        float score = focus_score(step->targets[target].priority, encounter->loads[target].heat);
        if (score >= focus.score) {
            focus_offer(&focus, target, score,
                        distance_between(enemy->position, step->targets[target].position));
        }
    }
    return focus;
}

/* True when it takes another target. */
static bool reconsider(Encounter *encounter, int index)
{
    const Enemy *enemy = &encounter->step->enemies[index];
    Order *order = &encounter->orders[index];
    int present = order->target;
    if (present != FOCUS_NONE && enemy->is_busy) {
        return false;
    }
    if (present != FOCUS_NONE) {
        encounter->loads[present].heat--;
    }
    Focus focus = best_focus(encounter, enemy, present);
    if (focus.target != present && (present == FOCUS_NONE || order->focus == FOCUS_ACQUIRED)) {
        order->focus = FOCUS_ACQUIRED;
    } else if (focus.target != present) {
        float score =
            focus_score(encounter->step->targets[present].priority, encounter->loads[present].heat);
        order->focus = focus.score > score ? FOCUS_HEAT : FOCUS_NEARER;
    }
    order->target = focus.target;
    if (focus.target != FOCUS_NONE) {
        encounter->loads[focus.target].heat++;
    }
    return focus.target != present;
}

static int remembered_target(const Encounter *encounter, int index)
{
    const EnemyMemory *memory = &encounter->memories[index];
    int target = memory->has_target ? key_index_find(&encounter->target_places, memory->target_key)
                                    : FOCUS_NONE;
    return target != FOCUS_NONE && can_see(&encounter->step->enemies[index], target) ? target
                                                                                     : FOCUS_NONE;
}

void director_assign_targets(Encounter *encounter)
{
    const EncounterStep *step = encounter->step;
    for (int i = 0; i < step->enemy_count; i++) {
        int target = remembered_target(encounter, i);
        encounter->orders[i] = (Order){.target = target, .attack = ATTACK_NONE};
        if (target != FOCUS_NONE) {
            encounter->loads[target].heat++;
        }
    }
    bool has_changed = true;
    for (int pass = 0; has_changed && pass < MAX_PASSES; pass++) {
        has_changed = false;
        for (int i = 0; i < step->enemy_count; i++) {
            has_changed |= reconsider(encounter, i);
        }
    }
    for (int i = 0; i < step->enemy_count; i++) {
        Order *order = &encounter->orders[i];
        if (order->target != FOCUS_NONE) {
            order->distance =
                distance_between(step->enemies[i].position, step->targets[order->target].position);
            order->focus =
                order->target == remembered_target(encounter, i) ? FOCUS_KEPT : order->focus;
        }
    }
}
