/* A small gameplay world for a test to act in, with everything called by name. */
#pragma once

#include "support/kits.h"

#include "gameplay/inspect.h"

enum {
    HERO,
    RIVAL,
    THIRD,
    STAGE_ACTORS,
};

static Region region;
static Gameplay *world;

static inline int release_stage(void **test_state __attribute__((unused)))
{
    region_free(&region);
    return 0;
}

/* Everyone is alive, and no events are waiting. The third actor has the hero's kit. */
static inline void stage_kits(const Kit *hero, const Kit *rival)
{
    const Kit *kits[STAGE_ACTORS] = {hero, rival, hero};
    world = gameplay_create(&region, kits, STAGE_ACTORS, 1);
    for (int actor = 0; actor < STAGE_ACTORS; actor++) {
        gameplay_spawn(world, actor);
    }
    gameplay_clear_events(world);
}

static inline void stage(const char *text)
{
    const Kit *kit = kit_of(&region, text);
    stage_kits(kit, kit);
}

static inline int part_of(int actor, KitPart part, const char *name)
{
    int index = kit_find(gameplay_kit(world, actor), part, name);
    assert_true(index >= 0);
    return index;
}

static inline Refusal apply(int source, int target, const char *effect)
{
    return gameplay_apply(world, source, target, part_of(source, KIT_EFFECT, effect));
}

static inline bool end_effect(int actor, const char *effect)
{
    const Kit *kit = gameplay_kit(world, actor);
    return gameplay_end_effect(world, actor, &kit->effects[part_of(actor, KIT_EFFECT, effect)]);
}

static inline Refusal activate(int actor, const char *ability)
{
    return gameplay_activate(world, actor, part_of(actor, KIT_ABILITY, ability));
}

static inline void slay(int actor, int killer)
{
    gameplay_damage(world, killer, actor, KIT_MAX_VALUE);
    assert_false(gameplay_alive(world, actor));
}

static inline double value(int actor, const char *attribute)
{
    return gameplay_value(world, actor, gameplay_find_attribute(world, attribute));
}

#define assert_value(actor, attribute, expected)                                                   \
    assert_near(value(actor, attribute), expected, 1e-9)

static inline bool has_tag(int actor, const char *tag)
{
    return gameplay_has_tag(world, actor, gameplay_find_tag(world, tag));
}

static inline void run_ticks(int ticks)
{
    for (int i = 0; i < ticks; i++) {
        gameplay_step(world);
    }
}

static inline int count_events(GameplayEventType type)
{
    const GameplayEvents *events = gameplay_events(world);
    int count = 0;
    for (int i = 0; i < events->count; i++) {
        count += events->items[i].type == type;
    }
    return count;
}

static inline GameplayEvent last_event(GameplayEventType type)
{
    const GameplayEvents *events = gameplay_events(world);
    int index = events->count - 1;
    while (index >= 0 && events->items[index].type != type) {
        index--;
    }
    assert_true(index >= 0);
    return events->items[index];
}
