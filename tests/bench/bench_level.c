/* Checking a level, which every upload and every match on a stored level pays for. The costly ones
 * are of the largest size, with all the walls that they may have and a round for every tag. */
#include <stdio.h>
#include <stdlib.h>

#include "content/catalog.h"
#include "stopwatch.h"

enum {
    REPEATS = 5
};

static void measure(const char *what, const Level *level, bool is_sound)
{
    double start = cpu_seconds();
    for (int i = 0; i < REPEATS; i++) {
        Fault fault = {0};
        if (level_check(level, &fault) != is_sound) {
            fprintf(stderr, "%s: the check went the wrong way. %s\n", what, fault.detail);
            exit(EXIT_FAILURE);
        }
    }
    printf("  %-40s %7.1f ms\n", what, 1000 * (cpu_seconds() - start) / REPEATS);
}

/* Two spawns in a corner, and for the rest these in turn, each a little lower than the last. */
static void measure_full(const char *what, LevelEntity even, LevelEntity odd, bool is_sound)
{
    static LevelEntity entities[LEVEL_MAX_ENTITIES];
    for (int i = 0; i < LEVEL_MAX_ENTITIES; i++) {
        entities[i] = i % 2 ? odd : even;
        entities[i].position.y += 0.05f * (float)i;
    }
    for (int base = 0; base < LEVEL_BASES; base++) {
        entities[base] = (LevelEntity){.kind = ENTITY_SPAWN, .position = {62, -62}, .base = base};
    }
    entities[LEVEL_MAX_ENTITIES - 1].tags = (1u << LEVEL_TAG_COUNT) - 1;
    Level level = {
        .size = {LEVEL_MAX_SIDE, LEVEL_MAX_SIDE},
        .entities = entities,
        .entity_count = LEVEL_MAX_ENTITIES,
    };
    measure(what, &level, is_sound);
}

int main(void)
{
    const LevelEntity slant = {.kind = ENTITY_WALL, .size = {LEVEL_MAX_SIDE, 0.1f}, .angle = 45};
    const LevelEntity disc = {.kind = ENTITY_WALL, .radius = 64};
    const LevelEntity cover = {.kind = ENTITY_WALL, .radius = LEVEL_MAX_SIDE};
    const LevelEntity pickup = {.kind = ENTITY_PICKUP};

    puts("Checking a level");
    measure("built in", &catalog_builtins(CONTENT_LEVEL).items[0]->level, true);
    measure_full("128 m, 254 long slanting walls", slant, slant, true);
    measure_full("128 m, 254 discs as wide as the level", disc, disc, true);
    measure_full("128 m, 127 pickups under walls (refused)", cover, pickup, false);
    return EXIT_SUCCESS;
}
