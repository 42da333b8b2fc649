/* Experience, and the levels that it reaches. */
#include "gameplay/world.h"

static void reach_level(Gameplay *world, Actor *actor, const KitLevel *level)
{
    actor->level++;
    GameplayEvent *event = world_emit(world, GAMEPLAY_LEVEL, actor, GAMEPLAY_NOBODY);
    if (event) {
        event->level = actor->level;
    }
    /* The dead get their raises when they next spawn. */
    if (!actor->alive) {
        return;
    }
    attributes_raise(world, actor, level->raises);
    KitRef cue = level->cue.name ? level->cue : actor->kit->experience.cue;
    cue_fire(world, actor, actor->kit_index, cue, NO_ACTIVATOR);
    world_queue_effects(world, actor_as_source(actor), actor, level->effects);
}

void experience_gain(Gameplay *world, Actor *actor, double amount)
{
    const KitExperience *table = &actor->kit->experience;
    actor->experience = clamp_double(actor->experience + amount, actor->experience, KIT_MAX_VALUE);
    while (actor->level <= table->level_count &&
           actor->experience >= table->levels[actor->level - 1].experience) {
        reach_level(world, actor, &table->levels[actor->level - 1]);
    }
}

void gameplay_give_experience(Gameplay *world, int actor, double amount)
{
    experience_gain(world, world_actor(world, actor), amount);
    world_settle(world);
}

int gameplay_level(const Gameplay *world, int actor)
{
    return world_actor(world, actor)->level;
}

double gameplay_experience(const Gameplay *world, int actor)
{
    return world_actor(world, actor)->experience;
}
