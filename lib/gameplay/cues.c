/* Cues. Most are one event and are then forgotten. One that waits, or that something may end or
 * must not double, takes a slot of its actor. It knows its activator only by a number, so it is
 * safe whatever has gone by the time it is due. */
#include "gameplay/world.h"

static bool is_lasting(const KitCue *cue)
{
    return cue->unique != CUE_UNIQUE_NONE || cue->lifetime == CUE_LIFETIME_ACTIVATOR ||
           cue->ended_by.mask;
}

static int name_id(const Gameplay *world, const ActiveCue *active)
{
    const Binding *binding = &world->bindings[active->kit];
    return binding->cue_ids[active->play.cue - binding->kit->cues];
}

static bool is_on_actor(const ActiveCue *active)
{
    return !active->play.at_place && !active->play.actor_gone;
}

static bool would_double(const Gameplay *world, const Actor *actor, const ActiveCue *next)
{
    CueUnique unique = next->play.cue->unique;
    if (unique == CUE_UNIQUE_GLOBAL) {
        return world->cues_playing[name_id(world, next)] > 0;
    }
    if (unique == CUE_UNIQUE_NONE && next->activator == NO_ACTIVATOR) {
        return false;
    }
    FOR_EACH_IN_MASK (slot, actor->cue_slots) {
        const ActiveCue *other = &actor->cues[slot];
        if (other->started && name_id(world, other) == name_id(world, next) &&
            (unique == CUE_UNIQUE_ACTOR || other->activator == next->activator)) {
            return true;
        }
    }
    return false;
}

static bool may_start(const Gameplay *world, const Actor *actor, const ActiveCue *next)
{
    const KitCue *cue = next->play.cue;
    if (is_on_actor(next) && (tags_has_any(world, actor, next->kit, &cue->blocked_by) ||
                              tags_has_any(world, actor, next->kit, &cue->ended_by))) {
        return false;
    }
    return !would_double(world, actor, next);
}

static Tick clock_now(const Gameplay *world, CueClock clock)
{
    return clock == CUE_CLOCK_WALL ? world->wall_now : world->now;
}

static void wake_for(Gameplay *world, Actor *actor, const ActiveCue *active)
{
    if (active->play.cue->clock == CUE_CLOCK_WALL) {
        world->wall_due = min_int(world->wall_due, active->due);
    } else {
        world_wake(world, actor, active->due);
    }
}

static bool has_room(Gameplay *world, const Actor *actor)
{
    bool full = actor->cue_slots == mask_below(GAMEPLAY_MAX_CUES);
    world->overloads += full;
    return !full;
}

static void keep(Gameplay *world, Actor *actor, const ActiveCue *active)
{
    int slot = mask_first(~actor->cue_slots);
    actor->cue_slots |= mask_of(slot);
    actor->cues[slot] = *active;
    wake_for(world, actor, active);
}

static void start(Gameplay *world, Actor *actor, ActiveCue next)
{
    const KitCue *cue = next.play.cue;
    if (!may_start(world, actor, &next) || (is_lasting(cue) && !has_room(world, actor))) {
        return;
    }
    GameplayEvent *event = world_emit(world, GAMEPLAY_CUE_STARTED, actor, GAMEPLAY_NOBODY);
    if (!event) {
        return;
    }
    if (is_lasting(cue)) {
        next.play.id = ++world->last_cue_id;
        next.started = true;
        next.due = next.activator ? TICK_NEVER : clock_now(world, cue->clock) + cue->duration;
        world->cues_playing[name_id(world, &next)]++;
        keep(world, actor, &next);
    }
    event->play = next.play;
}

static void fire(Gameplay *world, Actor *actor, ActiveCue next)
{
    const KitCue *cue = next.play.cue;
    if (cue->lifetime != CUE_LIFETIME_ACTIVATOR) {
        next.activator = NO_ACTIVATOR;
    }
    if (cue->delay == 0) {
        start(world, actor, next);
    } else if (has_room(world, actor)) {
        next.due = clock_now(world, cue->clock) + cue->delay;
        keep(world, actor, &next);
    }
}

static void end(Gameplay *world, Actor *actor, int slot)
{
    const ActiveCue *active = &actor->cues[slot];
    actor->cue_slots &= ~mask_of(slot);
    if (!active->started) {
        return;
    }
    world->cues_playing[name_id(world, active)]--;
    GameplayEvent *event = world_emit(world, GAMEPLAY_CUE_ENDED, actor, GAMEPLAY_NOBODY);
    if (event) {
        event->play = active->play;
    }
}

void cue_fire(Gameplay *world, Actor *actor, int kit, KitRef cue, Serial activator)
{
    if (cue.name) {
        CuePlay play = {.cue = &world->bindings[kit].kit->cues[cue.index]};
        fire(world, actor, (ActiveCue){.play = play, .kit = kit, .activator = activator});
    }
}

void cues_fire(Gameplay *world, Actor *actor, int kit, KitRefs cues, Serial activator)
{
    for (int i = 0; i < cues.count; i++) {
        cue_fire(world, actor, kit, cues.items[i], activator);
    }
}

void gameplay_impact(Gameplay *world, const GameplayDeed *deed, Vec2 place)
{
    KitRef cue = deed->action->impact_cue;
    if (!cue.name) {
        return;
    }
    Actor *actor = world_actor(world, deed->source.actor);
    CuePlay play = {.cue = &actor->kit->cues[cue.index], .at_place = true, .place = place};
    fire(world, actor, (ActiveCue){.play = play, .kit = actor->kit_index});
}

void cues_advance(Gameplay *world, Actor *actor, CueClock clock)
{
    FOR_EACH_IN_MASK (slot, actor->cue_slots) {
        ActiveCue active = actor->cues[slot];
        if (active.play.cue->clock != clock) {
            continue;
        }
        if (active.due > clock_now(world, clock)) {
            wake_for(world, actor, &active);
            continue;
        }
        end(world, actor, slot);
        if (!active.started) {
            start(world, actor, active);
        }
    }
}

void cues_end_by_tags(Gameplay *world, Actor *actor)
{
    FOR_EACH_IN_MASK (slot, actor->cue_slots) {
        const ActiveCue *active = &actor->cues[slot];
        if (is_on_actor(active) &&
            tags_has_any(world, actor, active->kit, &active->play.cue->ended_by)) {
            end(world, actor, slot);
        }
    }
}

void cues_end_with(Gameplay *world, Actor *actor, Serial activator)
{
    FOR_EACH_IN_MASK (slot, actor->cue_slots) {
        if (actor->cues[slot].activator == activator) {
            end(world, actor, slot);
        }
    }
}

void cues_outlive(Gameplay *world, Actor *actor)
{
    FOR_EACH_IN_MASK (slot, actor->cue_slots) {
        ActiveCue *active = &actor->cues[slot];
        if (!active->started) {
            active->play.actor_gone = true;
        } else if (is_on_actor(active)) {
            end(world, actor, slot);
        }
    }
}
