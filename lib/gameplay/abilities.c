/* Abilities: one is activated, cast for a while, released, and may run on for a while after. */
#include "gameplay/world.h"

static void emit(Gameplay *world, GameplayEventType type, const Actor *actor, int index,
                 Refusal refusal)
{
    GameplayEvent *event = world_emit(world, type, actor, GAMEPLAY_NOBODY);
    if (event) {
        event->ability = &actor->kit->abilities[index];
        event->refusal = refusal;
    }
}

static bool is_blocked_by_ability(const Actor *actor, const KitAbility *ability)
{
    FOR_EACH_IN_MASK (other, actor->running) {
        if (actor->kit->abilities[other].blocks.mask & ability->tags.with_parents) {
            return true;
        }
    }
    return false;
}

static bool can_afford(const Gameplay *world, const Actor *actor, const KitAbility *ability)
{
    for (int i = 0; i < ability->costs.count; i++) {
        const KitAmount *cost = &ability->costs.items[i];
        int attribute = attribute_id(world, actor->kit_index, cost->attribute);
        double held = actor->attributes[attribute].current;
        if (held < cost->amount || (attribute == ATTRIBUTE_HEALTH && held == cost->amount)) {
            return false;
        }
    }
    return true;
}

static Refusal refusal_of(const Gameplay *world, const Actor *actor, int index)
{
    assert(index >= 0 && index < actor->kit->ability_count);
    const KitAbility *ability = &actor->kit->abilities[index];
    if (!actor->alive) {
        return REFUSAL_NOT_ALIVE;
    }
    if (actor->tags[TAG_STUNNED].matching) {
        return REFUSAL_STUNNED;
    }
    if (mask_has(actor->running, index)) {
        return REFUSAL_RUNNING;
    }
    if (world->now < actor->abilities[index].ready) {
        return REFUSAL_COOLDOWN;
    }
    if (!tags_has_all(world, actor, actor->kit_index, &ability->required)) {
        return REFUSAL_MISSING_TAG;
    }
    if (tags_has_any(world, actor, actor->kit_index, &ability->blocked_by)) {
        return REFUSAL_BLOCKED_BY_TAG;
    }
    if (is_blocked_by_ability(actor, ability)) {
        return REFUSAL_BLOCKED_BY_ABILITY;
    }
    return can_afford(world, actor, ability) ? REFUSAL_NONE : REFUSAL_COST;
}

static void finish(Gameplay *world, Actor *actor, int index)
{
    actor->running &= ~mask_of(index);
    actor->casting &= ~mask_of(index);
    const KitTags *tags = &actor->kit->abilities[index].tags;
    tags_revoke(world, actor, actor->kit_index, tags);
    health_check(world, actor, GAMEPLAY_NOBODY);
    cues_end_with(world, actor, actor->abilities[index].id);
}

static void release(Gameplay *world, Actor *actor, int index)
{
    const KitAbility *ability = &actor->kit->abilities[index];
    AbilityState *state = &actor->abilities[index];
    bool runs_on = ability->duration > 0;
    if (runs_on) {
        actor->casting &= ~mask_of(index);
        state->due = world->now + ability->duration;
        world_wake(world, actor, state->due);
    } else if (mask_has(actor->running, index)) {
        finish(world, actor, index);
    }

    GameplaySource source = actor_as_source(actor);
    cues_fire(world, actor, actor->kit_index, ability->cues, runs_on ? state->id : NO_ACTIVATOR);
    world_queue_effects(world, source, actor, ability->effects);
    for (int i = 0; i < ability->action_count; i++) {
        GameplayEvent *event = world_emit(world, GAMEPLAY_ACTION, actor, GAMEPLAY_NOBODY);
        if (event) {
            event->deed = (GameplayDeed){&ability->actions[i], source};
        }
    }
}

static Refusal activate(Gameplay *world, Actor *actor, int index)
{
    Refusal refusal = refusal_of(world, actor, index);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    const KitAbility *ability = &actor->kit->abilities[index];
    AbilityState *state = &actor->abilities[index];
    abilities_cancel_tagged(world, actor, actor->kit_index, &ability->cancels);
    emit(world, GAMEPLAY_ABILITY_ACTIVATED, actor, index, REFUSAL_NONE);
    for (int i = 0; i < ability->costs.count; i++) {
        const KitAmount *cost = &ability->costs.items[i];
        int attribute = attribute_id(world, actor->kit_index, cost->attribute);
        attribute_drain(world, actor, attribute, cost->amount, GAMEPLAY_NOBODY);
    }

    /* At most once a tick, so that no chain through the host's actions can go round within one. */
    state->ready = world->now + max_int(ability->cooldown, 1);
    state->id = NO_ACTIVATOR;
    if (ability->cast > 0 || ability->duration > 0) {
        state->id = ++world->last_serial;
        actor->running |= mask_of(index);
        tags_grant(world, actor, actor->kit_index, &ability->tags);
    }
    cues_fire(world, actor, actor->kit_index, ability->cast_cues, state->id);
    if (ability->cast > 0) {
        actor->casting |= mask_of(index);
        state->due = world->now + ability->cast;
        world_wake(world, actor, state->due);
    } else {
        release(world, actor, index);
    }
    return REFUSAL_NONE;
}

void ability_trigger(Gameplay *world, Actor *actor, int index)
{
    Refusal refusal = activate(world, actor, index);
    if (refusal != REFUSAL_NONE) {
        emit(world, GAMEPLAY_ABILITY_REFUSED, actor, index, refusal);
    }
}

void abilities_advance(Gameplay *world, Actor *actor)
{
    FOR_EACH_IN_MASK (index, actor->running) {
        if (!mask_has(actor->running, index)) {
            continue;
        }
        if (actor->abilities[index].due > world->now) {
            world_wake(world, actor, actor->abilities[index].due);
        } else if (mask_has(actor->casting, index)) {
            release(world, actor, index);
        } else {
            finish(world, actor, index);
        }
        world_settle(world);
    }
}

void abilities_cancel(Gameplay *world, Actor *actor, Mask abilities)
{
    FOR_EACH_IN_MASK (index, (abilities & actor->running)) {
        emit(world, GAMEPLAY_ABILITY_CANCELLED, actor, index, REFUSAL_NONE);
        finish(world, actor, index);
    }
}

void abilities_cancel_tagged(Gameplay *world, Actor *actor, int kit, const KitTags *tags)
{
    FOR_EACH_IN_MASK (index, actor->running) {
        if (tags_match(world, actor->kit_index, &actor->kit->abilities[index].tags, kit, tags)) {
            abilities_cancel(world, actor, mask_of(index));
        }
    }
}

Refusal gameplay_can_activate(const Gameplay *world, int actor, int ability)
{
    return refusal_of(world, world_actor(world, actor), ability);
}

Refusal gameplay_activate(Gameplay *world, int actor, int ability)
{
    Refusal refusal = activate(world, world_actor(world, actor), ability);
    world_settle(world);
    return refusal;
}

void gameplay_cancel(Gameplay *world, int actor, int ability)
{
    abilities_cancel(world, world_actor(world, actor), mask_of(ability));
    world_settle(world);
}

void gameplay_hit(Gameplay *world, const GameplayDeed *deed, int target)
{
    Actor *victim = world_actor(world, target);
    if (victim->alive) {
        world_queue_effects(world, deed->source, victim, deed->action->effects);
        world_settle(world);
    }
}
