/* The clocks, the events and the queue of jobs. */
#include "gameplay/world.h"

const char *const refusal_names[] = {
    [REFUSAL_NONE] = "none",
    [REFUSAL_NOT_ALIVE] = "not_alive",
    [REFUSAL_STUNNED] = "stunned",
    [REFUSAL_RUNNING] = "running",
    [REFUSAL_COOLDOWN] = "cooldown",
    [REFUSAL_MISSING_TAG] = "missing_tag",
    [REFUSAL_BLOCKED_BY_TAG] = "blocked_by_tag",
    [REFUSAL_BLOCKED_BY_ABILITY] = "blocked_by_ability",
    [REFUSAL_COST] = "cost",
    [REFUSAL_CONDITION] = "condition",
    [REFUSAL_STACK_LIMIT] = "stack_limit",
    [REFUSAL_OVERLOAD] = "overload",
};

/* The event array is four shares long. What is only news may fill the first, and what the host acts
 * on the second. The rest is kept for deaths and the ends of cues, which must always be told: no
 * more cues can end than started in the first share or were playing before it. */
enum {
    EVENT_SHARES = 4
};

enum {
    EFFECTS_PER_WEIGHT = 8
};

void world_make_events(Gameplay *world, Region *region, int actor_count)
{
    world->event_share = 128 + (GAMEPLAY_MAX_CUES + 8) * actor_count;
    world->events.items = REGION_RESERVE(region, GameplayEvent, EVENT_SHARES * world->event_share);
}

static int shares_open_to(GameplayEventType type)
{
    switch (type) {
    case GAMEPLAY_DEATH:
    case GAMEPLAY_CUE_ENDED:
        return EVENT_SHARES;
    case GAMEPLAY_ABILITY_ACTIVATED:
    case GAMEPLAY_ABILITY_CANCELLED:
    case GAMEPLAY_ACTION:
    case GAMEPLAY_DAMAGE:
    case GAMEPLAY_LEVEL:
        return 2;
    default:
        return 1;
    }
}

GameplayEvent *world_emit(Gameplay *world, GameplayEventType type, const Actor *actor,
                          int instigator)
{
    if (world->events.count >= shares_open_to(type) * world->event_share) {
        world->overloads++;
        return NULL;
    }
    GameplayEvent *event = &world->events.items[world->events.count++];
    *event = (GameplayEvent){.type = type, .actor = actor->index, .instigator = instigator};
    return event;
}

const GameplayEvents *gameplay_events(const Gameplay *world)
{
    return &world->events;
}

void gameplay_clear_events(Gameplay *world)
{
    world->events.count = 0;
}

bool world_charge(Gameplay *world, GameplaySource source, int target, int work)
{
    Actor *payer = &world->actors[source.actor == GAMEPLAY_NOBODY ? target : source.actor];
    if (payer->work_step != world->wall_now) {
        payer->work_step = world->wall_now;
        payer->work = 0;
    }
    world->total_work += work;
    if (payer->work + work > GAMEPLAY_MAX_WORK) {
        world->overloads++;
        return false;
    }
    payer->work += work;
    return true;
}

bool gameplay_afford(Gameplay *world, const GameplayDeed *deed, int work)
{
    return world_charge(world, deed->source, deed->source.actor, work);
}

/* Each change of an attribute looks through all of its owner's effects. */
int world_effect_work(const KitEffect *effect, const Actor *target)
{
    return effect->weight * (1 + mask_count(target->effect_slots) / EFFECTS_PER_WEIGHT);
}

static bool queue_job(Gameplay *world, Job job)
{
    const KitEffect *effects = world->bindings[job.source.kit].kit->effects;
    int work =
        job.is_ability ? 1 : world_effect_work(&effects[job.index], &world->actors[job.target]);
    if (!world_charge(world, job.source, job.target, work)) {
        return false;
    }
    if (world->job_count == WORLD_MAX_JOBS) {
        world->overloads++;
        return false;
    }
    world->jobs[(world->first_job + world->job_count++) % WORLD_MAX_JOBS] = job;
    return true;
}

void world_queue_effects(Gameplay *world, GameplaySource source, Actor *target, KitRefs effects)
{
    for (int i = 0; i < effects.count; i++) {
        Job job = {.source = source, .target = target->index, .index = effects.items[i].index};
        if (!queue_job(world, job)) {
            return;
        }
    }
}

void world_queue_abilities(Gameplay *world, GameplaySource source, Actor *target, KitRefs abilities)
{
    for (int i = 0; i < abilities.count; i++) {
        KitRef ability = abilities.items[i];
        Job job = {.source = source, .target = target->index, .is_ability = true};
        job.index = ability.index;
        if (source.kit != target->kit_index) {
            job.index = kit_find(target->kit, KIT_ABILITY, ability.name);
        }
        if (!queue_job(world, job)) {
            return;
        }
    }
}

static void run_job(Gameplay *world, Job job)
{
    Actor *target = &world->actors[job.target];
    if (!job.is_ability) {
        effect_apply(world, job.source, target, job.index);
    } else if (job.index >= 0) {
        ability_trigger(world, target, job.index);
    }
}

void world_settle(Gameplay *world)
{
    while (world->dying || world->drained || world->job_count > 0) {
        if (world->dying) {
            Actor *actor = &world->actors[mask_take(&world->dying)];
            actor_die(world, actor, actor->killer);
        } else if (world->drained) {
            effects_end_spent(world, &world->actors[mask_take(&world->drained)]);
        } else {
            Job job = world->jobs[world->first_job];
            world->first_job = (world->first_job + 1) % WORLD_MAX_JOBS;
            world->job_count--;
            run_job(world, job);
        }
    }
    world->first_job = 0; /* The start of the ring is the part that is in the cache. */
}

void world_wake(Gameplay *world, Actor *actor, Tick due)
{
    actor->due = min_int(actor->due, due);
    world->due = min_int(world->due, due);
}

void gameplay_step_wall(Gameplay *world)
{
    if (++world->wall_now < world->wall_due) {
        return;
    }
    world->wall_due = TICK_NEVER;
    for (int i = 0; i < world->actor_count; i++) {
        cues_advance(world, &world->actors[i], CUE_CLOCK_WALL);
    }
}

void gameplay_step(Gameplay *world)
{
    gameplay_step_wall(world);
    if (++world->now < world->due) {
        return;
    }
    world->due = TICK_NEVER;
    for (int i = 0; i < world->actor_count; i++) {
        Actor *actor = &world->actors[i];
        if (actor->due <= world->now) {
            actor->due = TICK_NEVER;
            actor_advance(world, actor);
        }
        world->due = min_int(world->due, actor->due);
    }
}

Tick gameplay_now(const Gameplay *world)
{
    return world->now;
}

uint64_t gameplay_overloads(const Gameplay *world)
{
    return world->overloads;
}
