/* A tick of the gameplay system: at rest, in a fight, and under a kit made to be slow. */
#include <stdio.h>
#include <stdlib.h>

#include "content/kit.h"
#include "gameplay/gameplay.h"
#include "stopwatch.h"

enum {
    FIGHTERS = 8
};

typedef void Play(Gameplay *world, int actors);

static void rest(Gameplay *world, int actors)
{
    (void)world;
    (void)actors;
}

/* Everyone holds the trigger, which fires three times a second, and every shot hits. */
static void fight(Gameplay *world, int actors)
{
    for (int actor = 0; actor < actors; actor++) {
        gameplay_activate(world, actor, gameplay_kit(world, actor)->slots.items[0].index);
    }
    const GameplayEvents *events = gameplay_events(world);
    for (int i = 0; i < events->count; i++) {
        const GameplayEvent *event = &events->items[i];
        if (event->type == GAMEPLAY_ACTION) {
            gameplay_hit(world, &event->deed, (event->actor + 1) % actors);
            gameplay_impact(world, &event->deed, (Vec2){0, 0});
        } else if (event->type == GAMEPLAY_DEATH) {
            gameplay_spawn(world, event->actor);
        }
    }
}

static void measure(const char *label, const Kit *kit, int actors, Play *play, int ticks)
{
    Region region = {0};
    const Kit *kits[GAMEPLAY_MAX_ACTORS];
    for (int actor = 0; actor < actors; actor++) {
        kits[actor] = kit;
    }
    Gameplay *world = gameplay_create(&region, kits, actors, 1);
    for (int actor = 0; actor < actors; actor++) {
        gameplay_spawn(world, actor);
    }
    double start = cpu_seconds();
    for (int tick = 0; tick < ticks; tick++) {
        gameplay_step(world);
        play(world, actors);
        gameplay_clear_events(world);
    }
    double microseconds = 1e6 * (cpu_seconds() - start) / ticks;
    printf("gameplay: %2d actors %-22s %10.3f us a tick\n", actors, label, microseconds);
    region_free(&region);
}

/* Every effect slot is full of modifiers on attributes that bound all the others, and each effect
 * applies others at every tick. */
static json_t *heaviest_kit(Region *region)
{
    json_t *attributes = json_object();
    for (int i = 0; i < KIT_MAX_ATTRIBUTES; i++) {
        json_t *bound = i < KIT_MAX_LIST ? json_integer(9) : json_sprintf("a%d", i % KIT_MAX_LIST);
        json_object_set_new(attributes, region_format(region, "a%d", i),
                            json_pack("{s:o}", "max", bound));
    }
    json_t *effects = json_object();
    for (int i = 0; i < GAMEPLAY_MAX_EFFECTS; i++) {
        json_t *modifiers = json_array();
        json_t *next = json_array();
        for (int j = 0; j < KIT_MAX_LIST; j++) {
            json_array_append_new(modifiers, json_pack("{s:o, s:s, s:f, s:b}", "attribute",
                                                       json_sprintf("a%d", j), "op", "multiply",
                                                       "value", 1.0, "lasting", 1));
            json_array_append_new(next, json_sprintf("e%d", (i * 8 + j) % GAMEPLAY_MAX_EFFECTS));
        }
        json_object_set_new(effects, region_format(region, "e%d", i),
                            json_pack("{s:b, s:f, s:i, s:o, s:[{s:o}]}", "endless", 1, "period",
                                      0.01, "max_stacks", KIT_MAX_STACKS, "modifiers", modifiers,
                                      "triggers", "effects", next));
    }
    return json_pack("{s:o, s:o, s:[s]}", "attributes", attributes, "effects", effects,
                     "spawn_effects", "e0");
}

int main(void)
{
    Region region = {0};
    Kit usual;
    Kit heaviest;
    Fault fault;
    json_t *document = heaviest_kit(&region);
    if (!kit_read_builtin("default", &region, &usual, &fault) ||
        !kit_read(document, &region, &heaviest, &fault)) {
        fprintf(stderr, "%s: %s\n", fault.pointer, fault.detail);
        return EXIT_FAILURE;
    }
    measure("at rest", &usual, FIGHTERS, rest, 2000000);
    measure("firing", &usual, FIGHTERS, fight, 1000000);
    measure("firing", &usual, GAMEPLAY_MAX_ACTORS, fight, 100000);
    measure("of the heaviest kit", &heaviest, FIGHTERS, rest, 100);
    measure("of the heaviest kit", &heaviest, GAMEPLAY_MAX_ACTORS, rest, 30);
    json_decref(document);
    region_free(&region);
    return EXIT_SUCCESS;
}
