/* An actor's life, from spawn to death. */
#include <string.h>

#include "gameplay/world.h"

GameplaySource actor_as_source(const Actor *actor)
{
    return (GameplaySource){
        .actor = actor->index,
        .kit = actor->kit_index,
        .life = actor->life,
        .damage_dealt = actor->attributes[ATTRIBUTE_DAMAGE_DEALT].current,
    };
}

GameplaySource actor_source_for(const Gameplay *world, int source, const Actor *target)
{
    if (source != GAMEPLAY_NOBODY) {
        return actor_as_source(world_actor(world, source));
    }
    return (GameplaySource){.actor = GAMEPLAY_NOBODY, .kit = target->kit_index, .damage_dealt = 1};
}

Actor *actor_of_source(const Gameplay *world, GameplaySource source)
{
    if (source.actor == GAMEPLAY_NOBODY) {
        return NULL;
    }
    Actor *actor = world_actor(world, source.actor);
    return actor->alive && actor->life == source.life ? actor : NULL;
}

static void end_protection(Gameplay *world, Actor *actor)
{
    if (actor->protected_until) {
        actor->protected_until = 0;
        tag_count(world, actor, TAG_INVULNERABLE, -1);
        attribute_update(world, actor, ATTRIBUTE_HEALTH, GAMEPLAY_NOBODY);
    }
}

static void end_life(Gameplay *world, Actor *actor)
{
    actor->alive = false;
    end_protection(world, actor);
    abilities_cancel(world, actor, actor->running);
    effects_clear(world, actor);
    cues_outlive(world, actor);
}

void actor_die(Gameplay *world, Actor *actor, int killer)
{
    end_life(world, actor);
    attribute_change(world, actor, ATTRIBUTE_HEALTH, MODIFIER_OVERRIDE, 0, killer);
    world_emit(world, GAMEPLAY_DEATH, actor, killer);
    if (killer != GAMEPLAY_NOBODY && killer != actor->index) {
        Actor *winner = world_actor(world, killer);
        experience_gain(world, winner, winner->kit->experience.per_kill);
    }
}

void actor_advance(Gameplay *world, Actor *actor)
{
    if (actor->protected_until > world->now) {
        world_wake(world, actor, actor->protected_until);
    } else {
        end_protection(world, actor);
        world_settle(world);
    }
    effects_advance(world, actor);
    abilities_advance(world, actor);
    cues_advance(world, actor, CUE_CLOCK_GAME);
}

void gameplay_spawn(Gameplay *world, int actor)
{
    gameplay_remove(world, actor);
    Actor *self = world_actor(world, actor);
    memset(self->abilities, 0, self->kit->ability_count * sizeof self->abilities[0]);
    attributes_reset(world, self);
    self->life++;
    self->alive = true;
    self->mortal = self->attributes[ATTRIBUTE_HEALTH].current > 0;
    world_queue_effects(world, actor_as_source(self), self, self->kit->spawn_effects);
    world_settle(world);
    /* Again, since those effects may have raised the bounds. */
    if (self->alive) {
        attributes_fill(world, self);
        world_settle(world);
    }
}

void gameplay_remove(Gameplay *world, int actor)
{
    Actor *self = world_actor(world, actor);
    if (self->alive) {
        end_life(world, self);
    }
}

void gameplay_protect(Gameplay *world, int actor, Tick ticks)
{
    Actor *self = world_actor(world, actor);
    if (!self->alive || ticks <= 0) {
        end_protection(world, self);
        world_settle(world);
        return;
    }
    if (!self->protected_until) {
        tag_count(world, self, TAG_INVULNERABLE, 1);
        cues_end_by_tags(world, self);
    }
    self->protected_until = world->now + min_int(ticks, TICK_NEVER - world->now);
    world_wake(world, self, self->protected_until);
}

const Kit *gameplay_kit(const Gameplay *world, int actor)
{
    return world_actor(world, actor)->kit;
}

bool gameplay_alive(const Gameplay *world, int actor)
{
    return world_actor(world, actor)->alive;
}

uint64_t gameplay_hash(const Gameplay *world, int actor, uint64_t hash)
{
    const Actor *self = world_actor(world, actor);
    hash = hash_word(hash, (uint64_t)self->life << 1 | self->alive);
    hash = hash_word(hash, self->running << 32 | (uint32_t)self->protected_until);
    hash = hash_double(hash, self->experience);
    for (int i = 0; i < self->kit->attribute_count; i++) {
        hash = hash_double(hash, self->attributes[self->binding->attribute_ids[i]].current);
    }
    for (int i = 0; i < self->kit->ability_count; i++) {
        hash = hash_word(hash, (uint32_t)self->abilities[i].ready);
    }
    FOR_EACH_IN_MASK (slot, self->effect_slots) {
        const ActiveEffect *active = &self->effects[slot];
        uint64_t index = active->effect - world->bindings[active->source.kit].kit->effects;
        hash =
            hash_word(hash, index << 48 | (uint64_t)active->stacks << 32 | (uint32_t)active->ends);
    }
    return hash;
}
