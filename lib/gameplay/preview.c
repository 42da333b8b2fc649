#include "gameplay/preview.h"

#include "base/timers.h"
#include "gameplay/world.h"

const char *const preview_actor_names[] = {[PREVIEW_SELF] = "self", [PREVIEW_OTHER] = "other"};

typedef enum {
    DUE_STEP,
    DUE_SAMPLE,
} DueKind;

typedef struct {
    const PreviewScript *script;
    const PreviewObserver *observer;
    Gameplay *world;
    uint64_t events_told;
} Preview;

static bool within_budget(const Preview *preview)
{
    return preview->world->total_work + preview->events_told <= PREVIEW_MAX_WORK;
}

static void carry_out(Gameplay *world, const GameplayDeed *deed)
{
    const KitAction *action = deed->action;
    int owner = deed->source.actor;
    int enemy = owner == PREVIEW_SELF ? PREVIEW_OTHER : PREVIEW_SELF;
    bool is_area = action->type == ACTION_AREA;
    int hits = action->type == ACTION_PROJECTILE ? action->projectile.count : 1;
    if (is_area && action->area.affects != AFFECTS_ENEMIES) {
        gameplay_hit(world, deed, owner);
    }
    if (!is_area || action->area.affects != AFFECTS_ALLIES) {
        for (int i = 0; i < hits; i++) {
            gameplay_hit(world, deed, enemy);
        }
    }
    gameplay_impact(world, deed, (Vec2){0, 0});
}

static void tell_events(Preview *preview)
{
    Gameplay *world = preview->world;
    const GameplayEvents *events = gameplay_events(world);
    for (int i = 0; i < events->count && within_budget(preview); i++) {
        const GameplayEvent *event = &events->items[i];
        preview->observer->on_event(preview->observer->context, gameplay_now(world), event);
        preview->events_told++;
        if (event->type == GAMEPLAY_ACTION) {
            carry_out(world, &event->deed);
        }
    }
    gameplay_clear_events(world);
}

static void take_step(Gameplay *world, const PreviewStep *step)
{
    int part = step->part.index;
    switch (step->verb) {
    case STEP_APPLY:
        gameplay_apply(world, step->source, step->actor, part);
        break;
    case STEP_REMOVE:
        gameplay_end_effect(world, step->actor, &gameplay_kit(world, step->actor)->effects[part]);
        break;
    case STEP_ACTIVATE:
        ability_trigger(world, world_actor(world, step->actor), part);
        world_settle(world);
        break;
    case STEP_CANCEL:
        gameplay_cancel(world, step->actor, part);
        break;
    case STEP_PICKUP:
        gameplay_pick_up(world, step->actor, part);
        break;
    case STEP_EXPERIENCE:
        gameplay_give_experience(world, step->actor, step->amount);
        break;
    case STEP_DAMAGE:
        gameplay_damage(world, step->source, step->actor, step->amount);
        break;
    case STEP_SPAWN:
        gameplay_spawn(world, step->actor);
        break;
    }
}

static Timers plan(const PreviewScript *script, Region *region)
{
    Timers agenda = timers_create(region, script->step_count + script->sample_count);
    for (int i = 0; i < script->step_count; i++) {
        timers_set(&agenda, script->steps[i].at, DUE_STEP, i);
    }
    for (int i = 0; i < script->sample_count; i++) {
        timers_set(&agenda, script->samples[i], DUE_SAMPLE, i);
    }
    return agenda;
}

static void play_tick(Preview *preview, Timers *agenda)
{
    tell_events(preview);
    Timer due;
    while (within_budget(preview) && timers_take_due(agenda, gameplay_now(preview->world), &due)) {
        if (due.kind == DUE_SAMPLE) {
            preview->observer->on_sample(preview->observer->context, due.subject, preview->world);
        } else {
            take_step(preview->world, &preview->script->steps[due.subject]);
            tell_events(preview);
        }
    }
}

const Gameplay *preview_run(const PreviewScript *script, const PreviewObserver *observer,
                            Region *region, Fault *fault)
{
    const Kit *kits[PREVIEW_ACTORS] = {script->kit, script->kit};
    Gameplay *world = gameplay_create(region, kits, PREVIEW_ACTORS, script->seed);
    Preview preview = {.script = script, .observer = observer, .world = world};
    Timers agenda = plan(script, region);
    gameplay_spawn(world, PREVIEW_SELF);
    gameplay_spawn(world, PREVIEW_OTHER);
    play_tick(&preview, &agenda);
    while (gameplay_now(world) < script->length && within_budget(&preview)) {
        gameplay_step(world);
        play_tick(&preview, &agenda);
    }
    if (!within_budget(&preview)) {
        fault_set(
            fault, "",
            "A preview may do %d units of work, and this one passed that after %.2f s. Shorten it.",
            PREVIEW_MAX_WORK, ticks_to_seconds(gameplay_now(world)));
        return NULL;
    }
    return world;
}
