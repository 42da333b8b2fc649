/* The queries of a tick, and the set-up of a round, on each built-in level. */
#include <stdio.h>
#include <stdlib.h>

#include "base/angle.h"
#include "base/ticks.h"
#include "content/builtin.h"
#include "content/level.h"
#include "physics/crowd.h"
#include "physics/nav.h"
#include "stopwatch.h"

/* Enough different cases that the processor cannot learn their branches. */
enum {
    CASES = 1 << 15,
    PLAYERS = 8
};

typedef struct {
    Level level;
    Space *space;
    const Nav *nav;
    Random random;
    Circle players[CASES + PLAYERS];
    Vec2 headings[CASES];
    int most_expansions;
} Scene;

/* Each returns something of its result, so that it cannot be optimised away. */
typedef int Operation(Scene *scene, int index);

static Vec2 ahead(const Scene *scene, int index, float metres)
{
    return vec2_add_scaled(scene->players[index].centre, scene->headings[index], metres);
}

static int move_player(Scene *scene, int index)
{
    Circle player = scene->players[index];
    Vec2 step = vec2_scale(scene->headings[index], 6 * TICK_SECONDS);
    return space_move(scene->space, player.centre, player.radius, step).contact_count;
}

static int sweep_shot(Scene *scene, int index)
{
    SpaceHit hit;
    Vec2 to = ahead(scene, index, 40 * TICK_SECONDS);
    return space_sweep(scene->space, scene->players[index].centre, to, 0.1f, &hit);
}

static int look(Scene *scene, int index)
{
    Vec2 to = ahead(scene, index, 1 + index % 20);
    return space_line_of_sight(scene->space, scene->players[index].centre, to);
}

static int find_pairs(Scene *scene, int index)
{
    CrowdPair pairs[CROWD_MAX_PAIRS];
    return crowd_find_pairs(&scene->players[index], mask_below(PLAYERS), &scene->random, pairs);
}

static int set_time(Scene *scene, int index)
{
    space_set_time(scene->space, ticks_to_seconds(index));
    return 0;
}

static int find_path(Scene *scene, int index)
{
    Vec2 waypoints[16];
    NavQuery query = {scene->players[index].centre, scene->players[index + 1].centre, 10000};
    NavPath path = nav_find_path(scene->nav, query, waypoints, COUNT_OF(waypoints));
    scene->most_expansions = max_int(scene->most_expansions, path.expansions);
    return path.count;
}

static int set_up_round(Scene *scene, int index)
{
    Region region = {0};
    const Space *space = level_build_space(&scene->level, 1u << index % LEVEL_TAG_COUNT, &region);
    int areas =
        nav_grid(nav_create(space, LEVEL_PLAYER_RADIUS, NAV_CELL_SIZE, &region))->area_count;
    region_free(&region);
    return areas;
}

/* The best of a few runs, since other work on the machine only ever adds time. */
static void measure(Scene *scene, const char *name, Operation *operation, int count)
{
    double best = INFINITY;
    for (int run = 0; run < 5; run++) {
        volatile int sink = 0;
        double start = cpu_seconds();
        for (int i = 0; i < count; i++) {
            sink += operation(scene, i);
        }
        best = fmin(best, (cpu_seconds() - start) * 1e9 / count);
    }
    printf("  %-38s %9.0f ns\n", name, best);
}

static void create_scene(Scene *scene, const char *name, Region *region)
{
    json_t *document = builtin_parse("levels", name);
    Fault fault;
    if (!level_read(document, region, &scene->level, &fault)) {
        fprintf(stderr, "%s%s: %s\n", name, fault.pointer, fault.detail);
        exit(1);
    }
    json_decref(document);
    scene->space = level_build_space(&scene->level, LEVEL_TAG_COMBAT, region);
    scene->nav = nav_create(scene->space, LEVEL_PLAYER_RADIUS, NAV_CELL_SIZE, region);
    scene->random = random_from(1, 0);
    for (int i = 0; i < CASES + PLAYERS;) {
        float x = random_between(&scene->random, -0.5f, 0.5f) * scene->level.size.x;
        float y = random_between(&scene->random, -0.5f, 0.5f) * scene->level.size.y;
        if (space_fits(scene->space, (Vec2){x, y}, LEVEL_PLAYER_RADIUS)) {
            scene->players[i++] = (Circle){{x, y}, LEVEL_PLAYER_RADIUS};
        }
    }
    for (int i = 0; i < CASES; i++) {
        scene->headings[i] = angle_to_vector(random_between(&scene->random, 0, FULL_TURN));
    }
}

int main(void)
{
    Region region = {0};
    BuiltinNames levels = builtin_list("levels", &region);
    for (int i = 0; i < levels.count; i++) {
        Scene *scene = REGION_NEW(&region, Scene);
        create_scene(scene, levels.names[i], &region);
        printf("Physics on %s, CPU time of one call\n", levels.names[i]);
        measure(scene, "move a running player", move_player, CASES);
        measure(scene, "sweep a shot for a tick", sweep_shot, CASES);
        measure(scene, "line of sight, 1 to 20 m", look, CASES);
        measure(scene, "overlaps among 8 players", find_pairs, CASES);
        measure(scene, "path between two random places", find_path, CASES / 4);
        measure(scene, "pose the spinning walls", set_time, CASES);
        measure(scene, "make a round's space and navigation", set_up_round, 40);
        printf("  %-38s %9d\n", "most expansions for a path", scene->most_expansions);
    }
    region_free(&region);
    return 0;
}
