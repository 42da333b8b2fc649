/* Flocking alone, with a flock's default rules and every neighbour examined. It prints JSON for
 * bench_boids.mjs: its time, and scenes from the run that it timed. */
#include <stdio.h>
#include <stdlib.h>

#include "ai/flock/boids.h"
#include "base/angle.h"
#include "base/random.h"
#include "content/flock_tuning.h"
#include "stopwatch.h"

enum {
    COUNT = 1000,
    SETTLING_STEPS = 300,
    SCENES = 30,
    STEPS_PER_SCENE = 30,
};

#define FIELD ((Vec2){128, 78})

static void step(Boids *boids)
{
    boids_look(boids);
    for (int i = 0; i < boids->count; i++) {
        boids_move(boids, i, boids_flocking(boids, i), flock_default_tuning.top_speed);
    }
}

static Boids settled_boids(Region *region)
{
    BoidRules rules = flock_default_tuning.free_roam;
    rules.attention = COUNT;
    Boids boids = boids_create(region, COUNT, FIELD, rules);
    Random random = random_from(1, 0);
    for (int i = 0; i < COUNT; i++) {
        boids.positions[i].x = random_between(&random, -boids.half_size.x, boids.half_size.x);
        boids.positions[i].y = random_between(&random, -boids.half_size.y, boids.half_size.y);
        boids.velocities[i] = angle_to_vector(random_between(&random, 0, FULL_TURN));
    }
    for (int i = 0; i < SETTLING_STEPS; i++) {
        step(&boids);
    }
    return boids;
}

static void write_scene(JsonWriter *writer, const Boids *boids)
{
    json_begin_array(writer, NULL);
    for (int i = 0; i < boids->count; i++) {
        json_begin_object(writer, NULL);
        json_write_vec2(writer, "position", boids->positions[i]);
        json_write_vec2(writer, "velocity", boids->velocities[i]);
        json_end_object(writer);
    }
    json_end_array(writer);
}

int main(void)
{
    Region region = {0};
    Boids boids = settled_boids(&region);
    Buffer report = {0};
    JsonWriter writer = {.buffer = &report};
    json_begin_object(&writer, NULL);
    json_begin_array(&writer, "scenes");
    double seconds = 0;
    double neighbours = 0;
    for (int scene = 0; scene < SCENES; scene++) {
        double start = cpu_seconds();
        for (int i = 0; i < STEPS_PER_SCENE; i++) {
            step(&boids);
        }
        seconds += (cpu_seconds() - start) / (SCENES * STEPS_PER_SCENE);
        write_scene(&writer, &boids);
        for (int i = 0; i < COUNT; i++) {
            neighbours += (double)boids.neighbours[i].count / (SCENES * COUNT);
        }
    }
    json_end_array(&writer);
    json_write_vec2(&writer, "size", FIELD);
    json_write_float(&writer, "sight", boids.rules.sight);
    json_write_double(&writer, "seconds", seconds);
    json_write_double(&writer, "neighbours", neighbours);
    json_end_object(&writer);

    puts(buffer_text(&report));
    buffer_free(&report);
    region_free(&region);
    return EXIT_SUCCESS;
}
