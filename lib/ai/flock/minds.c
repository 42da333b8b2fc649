#include "ai/flock/minds.h"

#include "ai/flock/behaviors.h"

enum {
    WORKSPACE_BYTES = 64 * 1024,
    MAX_EXPANSIONS = 256,
    COMMITMENT_TICKS = TICKS_PER_SECOND,
    RETRY_TICKS = TICKS_PER_SECOND / 2,
};

static_assert(FLOCK_SENSE_COUNT <= 8, "A creature's senses are kept in one byte.");

Minds *minds_create(Region *region, const FlockBrain *brain, int creature_count)
{
    Minds *minds = REGION_NEW(region, Minds);
    minds->shared = (GoapMind){
        .domain = brain->domain,
        .workspace = {region_alloc(region, WORKSPACE_BYTES, 1), WORKSPACE_BYTES},
        .max_expansions = MAX_EXPANSIONS,
        .commitment = COMMITMENT_TICKS,
        .retry = RETRY_TICKS,
    };
    minds->agents = REGION_ARRAY(region, GoapAgent, creature_count);
    minds->senses = REGION_ARRAY(region, uint8_t, creature_count);
    minds->state = REGION_ARRAY(region, GoapValue, brain->domain->variable_count);
    goap_initial_state(brain->domain, minds->state);
    return minds;
}

int minds_goal(const Flock *flock, int index)
{
    return goap_agent_goal(&flock->minds->agents[index], flock->brain->domain);
}

static void sense(Flock *flock, int index)
{
    const FlockTuning *tuning = &flock->tuning;
    Creature *creature = &flock->creatures[index];
    Vec2 position = flock->boids.positions[index];
    creature->food = foods_choose(&flock->foods, tuning, position, creature->hunger);
    const bool truths[FLOCK_SENSE_COUNT] = {
        [SENSE_IS_FOE] = creature_is_foe(creature, tuning),
        [SENSE_IS_FRIEND] = creature_is_friend(creature, tuning),
        [SENSE_PLAYER_NEAR] = vec2_distance(position, flock->player.position) <= tuning->notice,
        [SENSE_TEMPTED] =
            creature->state == CREATURE_CHEWING || foods_find(&flock->foods, creature->food),
        [SENSE_HAS_STRUCK] = creature->has_struck,
        [SENSE_MENACED] = flock->tick < creature->menaced_until,
        [SENSE_BONDED] = flock->tick < creature->bonded_until,
    };
    unsigned bits = 0;
    for (FlockSense each = 0; each < FLOCK_SENSE_COUNT; each++) {
        flock->minds->state[flock->brain->variables[each]] = goap_truth(truths[each]);
        bits |= truths[each] ? 1U << each : 0;
    }
    flock->minds->senses[index] = (uint8_t)bits;
}

void minds_think(Flock *flock, int index)
{
    Minds *minds = flock->minds;
    Creature *creature = &flock->creatures[index];
    int old_goal = minds_goal(flock, index);
    sense(flock, index);
    int action = goap_agent_think(&minds->agents[index], &minds->shared, minds->state, flock->tick);
    if (minds_goal(flock, index) != old_goal) {
        creature->has_struck = false;
    }
    FlockBehavior behavior =
        action == GOAP_NONE ? BEHAVIOR_FREE_ROAM : flock->brain->behaviors[action];
    if (behavior != creature->behavior) {
        behavior_begin(flock, index, behavior);
    }
}
