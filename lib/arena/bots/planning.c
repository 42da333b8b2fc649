/* From what a bot senses, through its brain's plan, to its intent. */
#include "arena/bots/mind.h"

enum {
    WORKSPACE_BYTES = 128 * 1024
};

/* What a distance reads when there is nothing to go to, and a time when it has never happened. */
#define OUT_OF_REACH 1000.0f
#define LONG_AGO 1000.0f
#define NEAR_AN_ALLY 8.0f /* Metres. */

/* What each behaviour would act on just now. A subject is NOBODY when there is none. */
typedef struct {
    int foe;
    int heal;
    int boost;
    Option objective;
} Prospects;

static int nearest_pickup(const Bots *bots, const Bot *bot, Mask pickups)
{
    const Arena *arena = bots->arena;
    FOR_EACH_IN_MASK (ally, arena_allies_of(arena, bot->seat)) {
        Intent intent = bots->bots[ally].intent;
        pickups &= intent.kind == INTENT_COLLECT ? ~mask_of(intent.subject) : MASK_ALL;
    }
    int nearest = NOBODY;
    float least = INFINITY;
    FOR_EACH_IN_MASK (index, pickups) {
        const Pickup *pickup = &arena->pickups[index];
        float distance =
            vec2_distance_squared(bot_body(bots, bot)->position, pickup->entity->position);
        if (pickup->ready_at == 0 && distance < least) {
            least = distance;
            nearest = index;
        }
    }
    return nearest;
}

static Prospects survey(const Bots *bots, const Bot *bot)
{
    const Arena *arena = bots->arena;
    Vec2 position = bot_body(bots, bot)->position;
    return (Prospects){
        .foe = bot->target != NOBODY
                   ? bot->target
                   : arena_nearest(arena, arena_enemies_of(arena, bot->seat), position),
        .heal = nearest_pickup(bots, bot, bot->healing_pickups),
        .boost = nearest_pickup(bots, bot, bot->other_pickups),
        .objective = bot_weigh_markers(bots, bot),
    };
}

static float distance_to_pickup(const Bots *bots, const Bot *bot, int index)
{
    return index == NOBODY ? OUT_OF_REACH
                           : vec2_distance(bot_body(bots, bot)->position,
                                           bots->arena->pickups[index].entity->position);
}

static int count_allies_near(const Arena *arena, int seat)
{
    int count = 0;
    FOR_EACH_IN_MASK (ally, arena_allies_of(arena, seat)) {
        count += vec2_distance(arena->bodies[ally].position, arena->bodies[seat].position) <
                 NEAR_AN_ALLY;
    }
    return count;
}

static float seconds_since(const Arena *arena, Tick then)
{
    return then ? (float)(arena->now - then) * TICK_SECONDS : LONG_AGO;
}

static void sense(const Bots *bots, const Bot *bot, const Prospects *prospects,
                  float senses[SENSE_COUNT])
{
    const Arena *arena = bots->arena;
    const Body *body = bot_body(bots, bot);
    int foe = prospects->foe;
    senses[SENSE_HEALTH] = health_share(arena, bot->seat);
    senses[SENSE_SKILL] = (float)bot->skill;
    senses[SENSE_ENEMIES_SEEN] = (float)mask_count(bot->seen);
    senses[SENSE_ALLIES_NEAR] = (float)count_allies_near(arena, bot->seat);
    senses[SENSE_ENEMY_DISTANCE] =
        foe == NOBODY ? OUT_OF_REACH : vec2_distance(body->position, arena->bodies[foe].position);
    senses[SENSE_ENEMY_HEALTH] = foe == NOBODY ? 0 : health_share(arena, foe);
    senses[SENSE_HEAL_DISTANCE] = distance_to_pickup(bots, bot, prospects->heal);
    senses[SENSE_BOOST_DISTANCE] = distance_to_pickup(bots, bot, prospects->boost);
    senses[SENSE_OBJECTIVE_WORTH] = prospects->objective.worth;
    senses[SENSE_SECONDS_SINCE_HURT] = seconds_since(arena, body->hurt_at);
    senses[SENSE_SECONDS_HIDING] =
        bot->intent.kind == INTENT_HIDE ? seconds_since(arena, bot->intent_since) : 0;
    senses[SENSE_SECONDS_SINCE_HIDING] = seconds_since(arena, bot->hid_until);
    for (const Marker *marker = bots->markers->items;
         marker < bots->markers->items + bots->markers->count; marker++) {
        senses[SENSE_CARRYING] += marker->kind == MARKER_CARRY && marker->carrier == bot->seat;
        senses[SENSE_FREEZE_SOON] +=
            marker->kind == MARKER_FREEZE && !marker->calls && marker->progress > 0.6f;
    }
}

/* A bot with no plan fights, and so does one whose plan finds nothing to act on. */
static Behavior plan(Bots *bots, Bot *bot, const float senses[SENSE_COUNT])
{
    const Brain *brain = bot->brain;
    GoapValue state[BRAIN_MAX_VARIABLES];
    goap_initial_state(&brain->domain, state);
    for (Sense sense = 0; sense < SENSE_COUNT; sense++) {
        if (brain->variables[sense] != GOAP_NONE) {
            state[brain->variables[sense]] = goap_value(senses[sense]);
        }
    }
    /* On the stack, where it costs a match no memory and is already in the cache. */
    uint64_t workspace[WORKSPACE_BYTES / sizeof(uint64_t)];
    bots->mind.workspace = (GoapWorkspace){workspace, sizeof workspace};
    bots->mind.domain = &brain->domain;
    int action = goap_agent_think(&bot->agent, &bots->mind, state, bots->arena->now);
    bots->mind.workspace = (GoapWorkspace){0};
    return action == GOAP_NONE ? BEHAVIOR_FIGHT : brain->behaviors[action];
}

static Intent intent_for(const Bot *bot, Behavior behavior, const Prospects *prospects)
{
    const Intent intents[BEHAVIOR_COUNT] = {
        [BEHAVIOR_FIGHT] = {INTENT_FIGHT, prospects->foe},
        [BEHAVIOR_OBJECTIVE] = prospects->objective.intent,
        [BEHAVIOR_HIDE] = {INTENT_HIDE, 0},
        [BEHAVIOR_HEAL] = {INTENT_COLLECT, prospects->heal},
        [BEHAVIOR_BOOST] = {INTENT_COLLECT, prospects->boost},
        [BEHAVIOR_REGROUP] = {INTENT_FOLLOW, bot->nearest_ally},
        [BEHAVIOR_WAIT] = {INTENT_WAIT, 0},
    };
    return intents[intents[behavior].subject == NOBODY ? BEHAVIOR_FIGHT : behavior];
}

void bot_choose_intent(Bots *bots, Bot *bot)
{
    Prospects prospects = survey(bots, bot);
    float senses[SENSE_COUNT] = {0};
    sense(bots, bot, &prospects, senses);
    Intent intent = intent_for(bot, plan(bots, bot, senses), &prospects);
    if (!intents_are_same(intent, bot->intent)) {
        bot->hid_until = bot->intent.kind == INTENT_HIDE ? bots->arena->now : bot->hid_until;
        bot->intent = intent;
        bot->intent_since = bots->arena->now;
        bot->spot_until = 0;
    }
}
