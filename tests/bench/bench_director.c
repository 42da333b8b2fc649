/* A step of the combat director, and a day of a town, in process on one core. */
#include <stdio.h>
#include <stdlib.h>

#include "ai/combat/encounter.h"
#include "content/builtin.h"
#include "content/town.h"
#include "stopwatch.h"

enum {
    ENEMIES = 1000,
    TARGETS = 64,
    STEPS = 500,
    RESIDENTS = 1000,
    DAYS = 5,
    VILLAGERS = 18
};

static void wander(float position[3], Random *random, float reach)
{
    position[0] += random_between(random, -reach, reach);
    position[1] += random_between(random, -reach, reach);
}

static void measure_encounter(void)
{
    Attack attacks[] = {{"slash", {{0, 30}, 0, 1, 1}, 1000000, .token = NO_ACTION_TOKEN},
                        {"slam", {{0, 40}, 1, 1, 0.3f}, 4000000, .token = 0}};
    EnemyType types[] = {{"grunt", 1, 0, 20, .attacks = attacks, .attack_count = 1},
                         {"brute", 2, 1, 50, .attacks = attacks, .attack_count = 2}};
    EncounterRules rules = {1, types, 2, &(ActionToken){"slam", 8, 2000000}, 1};
    static Enemy enemies[ENEMIES];
    static Target targets[TARGETS];
    Random random = random_from(1, 0);
    for (int i = 0; i < ENEMIES; i++) {
        enemies[i] = (Enemy){.key = i, .type = i % 5 == 0};
        wander(enemies[i].position, &random, 100);
    }
    for (int i = 0; i < TARGETS; i++) {
        targets[i] = (Target){.key = i, .tokens = 6};
        wander(targets[i].position, &random, 100);
    }

    Encounter *encounter = encounter_create(&rules);
    double spent = 0;
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < ENEMIES; i++) {
            wander(enemies[i].position, &random, 0.5f);
            enemies[i].damage = random_chance(&random, 0.02f) ? 10 : 0;
        }
        double start = cpu_seconds();
        encounter_step(encounter, &(EncounterStep){100000, enemies, ENEMIES, targets, TARGETS});
        spent += cpu_seconds() - start;
    }
    printf("A step of %d moving enemies on %d targets: %.2f ms (the target is 1)\n", ENEMIES,
           TARGETS, 1000 * spent / STEPS);
    encounter_destroy(encounter);
}

/* The village, with its objects laid out again for each 18 residents. */
static json_t *large_town(void)
{
    json_t *town = builtin_parse("towns", "village");
    json_t *objects = json_object();
    for (int copy = 0; copy * VILLAGERS < RESIDENTS; copy++) {
        const char *name;
        json_t *original;
        json_object_foreach (json_object_get(town, "objects"), name, original) {
            json_t *object = json_deep_copy(original);
            json_t *position = json_object_get(object, "position");
            json_array_set_new(position, 0,
                               json_real(json_number_value(json_array_get(position, 0)) + copy));
            char numbered[80];
            snprintf(numbered, sizeof numbered, "%s %d", name, copy);
            json_object_set_new(objects, numbered, object);
        }
    }
    json_object_set_new(town, "objects", objects);
    json_object_set_new(town, "residents", json_integer(RESIDENTS));
    return town;
}

int main(void)
{
    measure_encounter();

    json_t *document = large_town();
    NamedTown named;
    Fault fault;
    bool is_read = town_read(document, 1, &named, &fault);
    if (is_read) {
        double start = cpu_seconds();
        town_advance(&named.town, DAYS * SECONDS_PER_DAY);
        printf("A day of %d residents among %d objects: %.3f s (the target is 1)\n", RESIDENTS,
               named.town.object_count, (cpu_seconds() - start) / DAYS);
    } else {
        fprintf(stderr, "%s: %s\n", fault.pointer, fault.detail);
    }
    named_town_free(&named);
    json_decref(document);
    return is_read ? EXIT_SUCCESS : EXIT_FAILURE;
}
