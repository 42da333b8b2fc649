/* Effects: how they land, stack, pulse and end. */
#include <string.h>

#include "gameplay/modules.h"
#include "gameplay/world.h"

static void emit(Gameplay *world, GameplayEventType type, const EffectRun *run, int stacks,
                 Refusal refusal)
{
    GameplayEvent *event = world_emit(world, type, run->target, run->source.actor);
    if (event) {
        event->effect = run->effect;
        event->stacks = stacks;
        event->refusal = refusal;
    }
}

static EffectRun run_of(Actor *actor, const ActiveEffect *active)
{
    return (EffectRun){active->effect, active->source, actor, active->id, active->stacks};
}

static void update_attributes(Gameplay *world, const EffectRun *run)
{
    Mask modified = 0;
    for (int i = 0; i < run->effect->modifier_count; i++) {
        const KitModifier *modifier = &run->effect->modifiers[i];
        modified |= modifier->lasting ? mask_of(modifier->attribute.index) : 0;
    }
    attributes_update(world, run->target, run->source, modified);
}

static void change_bases(Gameplay *world, const EffectRun *run)
{
    for (int i = 0; i < run->effect->modifier_count; i++) {
        const KitModifier *modifier = &run->effect->modifiers[i];
        if (!modifier->lasting) {
            int attribute = attribute_id(world, run->source.kit, modifier->attribute);
            attribute_change(world, run->target, attribute, modifier->op,
                             modifier_stacked(modifier, run->strength), run->source.actor);
        }
    }
}

static void pull_trigger(Gameplay *world, const EffectRun *run, const KitTrigger *trigger)
{
    Actor *actor = trigger->to == PARTY_SOURCE ? actor_of_source(world, run->source) : run->target;
    if (!actor) {
        return;
    }
    Serial activator = actor == run->target ? run->activator : NO_ACTIVATOR;
    cues_fire(world, actor, run->source.kit, trigger->cues, activator);
    world_queue_effects(world, run->source, actor, trigger->effects);
    world_queue_abilities(world, run->source, actor, trigger->abilities);
}

/* Executors come last: one may end the effect, which must then take its cues with it. */
static void run_moments(Gameplay *world, const EffectRun *run, Mask moments)
{
    const KitEffect *effect = run->effect;
    if (moments & kit_usual_moments(effect)) {
        change_bases(world, run);
    }
    for (int i = 0; i < effect->trigger_count; i++) {
        if (effect->triggers[i].on & moments) {
            pull_trigger(world, run, &effect->triggers[i]);
        }
    }
    for (int i = 0; i < effect->executors.count; i++) {
        const KitModule *executor = &effect->executors.items[i];
        if (executor->on & moments) {
            executor->type->execute(world, run, executor->settings);
        }
    }
}

static void end_effect(Gameplay *world, Actor *actor, int slot, Mask moments)
{
    EffectRun run = run_of(actor, &actor->effects[slot]);
    actor->effect_slots &= ~mask_of(slot);
    tags_revoke(world, actor, run.source.kit, &run.effect->tags);
    update_attributes(world, &run);
    if (run.effect->tags.mask) {
        /* It may have been all that kept its holder from dying. */
        attribute_update(world, actor, ATTRIBUTE_HEALTH, GAMEPLAY_NOBODY);
    }
    emit(world, GAMEPLAY_EFFECT_ENDED, &run, 0, REFUSAL_NONE);
    cues_end_with(world, actor, run.activator);
    run.activator = NO_ACTIVATOR;
    run_moments(world, &run, moments);
}

/* Those that an earlier removal has already taken with it are passed over. */
static void remove_effects(Gameplay *world, Actor *actor, Mask slots)
{
    FOR_EACH_IN_MASK (slot, slots) {
        if (mask_has(actor->effect_slots, slot)) {
            end_effect(world, actor, slot, mask_of(MOMENT_REMOVE));
        }
    }
}

static ActiveEffect *find_stack(const EffectRun *run)
{
    FOR_EACH_IN_MASK (slot, run->target->effect_slots) {
        ActiveEffect *active = &run->target->effects[slot];
        if (active->effect == run->effect &&
            (!run->effect->stacking.per_source || active->source.actor == run->source.actor)) {
            return active;
        }
    }
    return NULL;
}

static Refusal refusal_of(Gameplay *world, const EffectRun *run, const ActiveEffect *active)
{
    const KitEffect *effect = run->effect;
    if (!run->target->alive) {
        return REFUSAL_NOT_ALIVE;
    }
    for (int i = 0; i < effect->conditions.count; i++) {
        const KitModule *condition = &effect->conditions.items[i];
        if (mask_has(condition->on, active ? MOMENT_REAPPLY : MOMENT_APPLY) &&
            !condition->type->allows(world, run, condition->settings)) {
            return REFUSAL_CONDITION;
        }
    }
    if (active && effect->stacking.refuses_when_full && active->stacks == effect->stacking.limit) {
        return REFUSAL_STACK_LIMIT;
    }
    if (!active && effect->duration > 0 &&
        run->target->effect_slots == mask_below(GAMEPLAY_MAX_EFFECTS)) {
        world->overloads++;
        return REFUSAL_OVERLOAD;
    }
    return REFUSAL_NONE;
}

static void restart(const Gameplay *world, ActiveEffect *active)
{
    Tick duration = active->effect->duration;
    active->started = world->now;
    active->ends = duration == TICK_NEVER ? TICK_NEVER : world->now + duration;
}

static void plan_period(ActiveEffect *active)
{
    double period = active->effect->period;
    active->exact_next_period += period;
    active->next_period = period > 0 ? ticks_round(active->exact_next_period) : TICK_NEVER;
}

static ActiveEffect *begin(Gameplay *world, const EffectRun *run)
{
    Actor *actor = run->target;
    int slot = mask_first(~actor->effect_slots);
    actor->effect_slots |= mask_of(slot);
    ActiveEffect *active = &actor->effects[slot];
    *active = (ActiveEffect){
        .effect = run->effect,
        .source = run->source,
        .id = ++world->last_serial,
        .stacks = 1,
        .exact_next_period = world->now,
    };
    plan_period(active);
    restart(world, active);
    tags_grant(world, actor, run->source.kit, &run->effect->tags);
    return active;
}

static void add_stack(const Gameplay *world, const EffectRun *run, ActiveEffect *active)
{
    const KitEffect *effect = run->effect;
    active->source = run->source;
    active->stacks = min_int(active->stacks + 1, effect->stacking.limit);
    memset(active->spent, 0, sizeof active->spent);
    if (effect->stacking.refresh == REFRESH_RESTART) {
        restart(world, active);
    } else if (effect->stacking.refresh == REFRESH_EXTEND && active->ends != TICK_NEVER) {
        Tick latest = world->now + KIT_MAX_SECONDS * TICKS_PER_SECOND;
        active->ends = min_int(active->ends + effect->duration, latest);
    }
}

Refusal effect_apply(Gameplay *world, GameplaySource source, Actor *target, int index)
{
    const KitEffect *effect = &world->bindings[source.kit].kit->effects[index];
    EffectRun run = {effect, source, target, NO_ACTIVATOR, 1};
    ActiveEffect *active = effect->duration > 0 ? find_stack(&run) : NULL;
    Refusal refusal = refusal_of(world, &run, active);
    if (refusal != REFUSAL_NONE) {
        emit(world, GAMEPLAY_EFFECT_REFUSED, &run, 0, refusal);
        return refusal;
    }

    Moment moment = active ? MOMENT_REAPPLY : MOMENT_APPLY;
    if (active) {
        add_stack(world, &run, active);
    } else if (effect->duration > 0) {
        active = begin(world, &run);
    }
    emit(world, GAMEPLAY_EFFECT_APPLIED, &run, active ? active->stacks : 0, REFUSAL_NONE);
    if (active) {
        active->order = ++world->last_serial;
        run.activator = active->id;
        world_wake(world, target, min_int(active->ends, active->next_period));
        update_attributes(world, &run);
        if (target->tags[TAG_STUNNED].matching) {
            abilities_cancel(world, target, target->running);
        }
    }
    cues_fire(world, target, source.kit, effect->cues, run.activator);
    run_moments(world, &run, mask_of(moment));
    return REFUSAL_NONE;
}

static void expire(Gameplay *world, Actor *actor, int slot)
{
    ActiveEffect *active = &actor->effects[slot];
    if (!active->effect->stacking.decays || active->stacks == 1) {
        end_effect(world, actor, slot, mask_of(MOMENT_EXPIRE) | mask_of(MOMENT_REMOVE));
        return;
    }
    active->stacks--;
    restart(world, active);
    EffectRun run = run_of(actor, active);
    update_attributes(world, &run);
}

/* Anything that an effect sets off may end it, so each stage looks afresh at its slot. */
void effects_advance(Gameplay *world, Actor *actor)
{
    FOR_EACH_IN_MASK (slot, actor->effect_slots) {
        ActiveEffect *active = &actor->effects[slot];
        if (mask_has(actor->effect_slots, slot) && active->next_period <= world->now) {
            plan_period(active);
            int work = world_effect_work(active->effect, actor);
            if (world_charge(world, active->source, actor->index, work)) {
                EffectRun run = run_of(actor, active);
                run_moments(world, &run, mask_of(MOMENT_PERIOD));
                world_settle(world);
            }
        }
        if (mask_has(actor->effect_slots, slot) && active->ends <= world->now) {
            expire(world, actor, slot);
            world_settle(world);
        }
        if (mask_has(actor->effect_slots, slot)) {
            world_wake(world, actor, min_int(active->ends, active->next_period));
        }
    }
}

void effects_end_tagged(Gameplay *world, Actor *actor, int kit, const KitTags *tags)
{
    Mask slots = 0;
    FOR_EACH_IN_MASK (slot, actor->effect_slots) {
        const ActiveEffect *active = &actor->effects[slot];
        if (tags_match(world, active->source.kit, &active->effect->tags, kit, tags)) {
            slots |= mask_of(slot);
        }
    }
    remove_effects(world, actor, slots);
}

static bool is_spent(const ActiveEffect *active)
{
    for (int i = 0; i < active->effect->modifier_count; i++) {
        if (active->spent[i] > 0 && modifier_remaining(active, i) == 0) {
            return true;
        }
    }
    return false;
}

void effects_end_spent(Gameplay *world, Actor *actor)
{
    Mask slots = 0;
    FOR_EACH_IN_MASK (slot, actor->effect_slots) {
        if (actor->effects[slot].effect->ends_when_spent && is_spent(&actor->effects[slot])) {
            slots |= mask_of(slot);
        }
    }
    remove_effects(world, actor, slots);
}

void effects_clear(Gameplay *world, Actor *actor)
{
    FOR_EACH_IN_MASK (slot, actor->effect_slots) {
        end_effect(world, actor, slot, 0);
    }
}

Refusal gameplay_apply(Gameplay *world, int source, int target, int effect)
{
    Actor *actor = world_actor(world, target);
    GameplaySource from = actor_source_for(world, source, actor);
    assert(effect >= 0 && effect < world->bindings[from.kit].kit->effect_count);
    Refusal refusal = effect_apply(world, from, actor, effect);
    world_settle(world);
    return refusal;
}

bool gameplay_end_effect(Gameplay *world, int actor, const KitEffect *effect)
{
    Actor *self = world_actor(world, actor);
    Mask slots = 0;
    FOR_EACH_IN_MASK (slot, self->effect_slots) {
        if (self->effects[slot].effect == effect) {
            slots |= mask_of(slot);
        }
    }
    remove_effects(world, self, slots);
    world_settle(world);
    return slots != 0;
}

bool gameplay_pick_up(Gameplay *world, int actor, int pickup)
{
    const Kit *kit = gameplay_kit(world, actor);
    assert(pickup < kit->pickup_count);
    KitRefs effects = pickup < 0 ? (KitRefs){0} : kit->pickups[pickup].effects;
    bool taken = false;
    for (int i = 0; i < effects.count; i++) {
        taken |= gameplay_apply(world, actor, actor, effects.items[i].index) == REFUSAL_NONE;
    }
    return taken;
}
