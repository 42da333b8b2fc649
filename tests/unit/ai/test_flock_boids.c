#include "support/unit.h"

#include "ai/flock/boids.h"
#include "base/angle.h"
#include "base/random.h"
#include "content/flock_tuning.h"

static Boids scatter(Region *region, int count, Vec2 size, BoidRules rules, uint64_t seed)
{
    Boids boids = boids_create(region, count, size, rules);
    Random random = random_from(seed, 0);
    for (int i = 0; i < count; i++) {
        /* Wider than the field, so that some stand on its very edge. */
        float x = random_between(&random, -0.51f, 0.51f) * size.x;
        float y = random_between(&random, -0.51f, 0.51f) * size.y;
        boids.positions[i] = boids_confine(&boids, (Vec2){x, y}, 0);
        boids.velocities[i] = angle_to_vector(random_between(&random, 0, FULL_TURN));
    }
    return boids;
}

static void fly(Boids *boids, int steps)
{
    for (int step = 0; step < steps; step++) {
        boids_look(boids);
        for (int i = 0; i < boids->count; i++) {
            boids_move(boids, i, boids_flocking(boids, i), 7);
        }
    }
}

static void assert_sees_as_brute_force(const Boids *boids, int index)
{
    Vec2 offsets = {0};
    Vec2 velocities = {0};
    int count = 0;
    for (int other = 0; other < boids->count; other++) {
        Vec2 offset = vec2_subtract(boids->positions[other], boids->positions[index]);
        float squared = vec2_dot(offset, offset);
        if (squared > 0 && squared < boids->rules.sight * boids->rules.sight) {
            offsets = vec2_add(offsets, offset);
            velocities = vec2_add(velocities, boids->velocities[other]);
            count++;
        }
    }
    const Neighbours *seen = &boids->neighbours[index];
    assert_int_equal(seen->count, count);
    assert_near(vec2_distance(vec2_scale(seen->to_centre, (float)count), offsets), 0, 1e-2);
    assert_near(vec2_distance(vec2_scale(seen->velocity, (float)count), velocities), 0, 1e-2);
}

TEST(the_grid_finds_the_neighbours_that_brute_force_does)
{
    Random random = random_from(1, 0);
    for (int trial = 0; trial < 60; trial++) {
        Region region = {0};
        BoidRules rules = {.personal_space = 0.5f, .attention = 1000};
        rules.sight = random_between(&random, 0.5f, 15);
        int count = 1 + random_below(&random, 300);
        float width = (float)(10 + random_below(&random, 100));
        float height = random_between(&random, 10, 100);
        Boids boids = scatter(&region, count, (Vec2){width, height}, rules, (uint64_t)trial);
        boids_look(&boids);
        for (int i = 0; i < count; i++) {
            assert_sees_as_brute_force(&boids, i);
        }
        region_free(&region);
    }
}

/* What the rules ask of a boid at rest, with one other that far to its right and heading down. */
static Vec2 pull_of_neighbour(BoidRules weights, float distance)
{
    Region region = {0};
    weights.sight = 3;
    weights.personal_space = 1;
    weights.attention = 16;
    Boids boids = boids_create(&region, 2, (Vec2){40, 40}, weights);
    boids.positions[1].x = distance;
    boids.velocities[1].y = 1;
    boids_look(&boids);
    Vec2 pull = boids_flocking(&boids, 0);
    region_free(&region);
    return pull;
}

TEST(each_rule_pulls_its_own_way_and_only_within_its_range)
{
    BoidRules separation = {.separation = 1};
    assert_true(pull_of_neighbour(separation, 0.3f).x < pull_of_neighbour(separation, 0.8f).x);
    assert_true(pull_of_neighbour(separation, 0.8f).x < 0);
    assert_near(pull_of_neighbour(separation, 1.1f).x, 0, 0);
    assert_near(pull_of_neighbour((BoidRules){.cohesion = 1}, 2).x, 2, 1e-6);
    assert_near(pull_of_neighbour((BoidRules){.alignment = 1}, 2).y, 1, 1e-6);
    BoidRules all = {.separation = 1, .cohesion = 1, .alignment = 1};
    assert_near(vec2_length(pull_of_neighbour(all, 3.1f)), 0, 0);
}

TEST(scattered_boids_come_to_fly_together_without_touching)
{
    Region region = {0};
    Boids boids = scatter(&region, 150, (Vec2){50, 40}, flock_default_tuning.free_roam, 3);
    fly(&boids, 600);
    float agreement = 0;
    int touching = 0;
    for (int i = 0; i < boids.count; i++) {
        Vec2 theirs = vec2_normalize(boids.neighbours[i].velocity);
        agreement += vec2_dot(vec2_normalize(boids.velocities[i]), theirs) / (float)boids.count;
        assert_true(fabsf(boids.positions[i].x) <= 25 && fabsf(boids.positions[i].y) <= 20);
        for (int other = 0; other < i; other++) {
            touching += vec2_distance(boids.positions[i], boids.positions[other]) < 0.4f;
        }
    }
    assert_true(agreement > 0.9f);
    assert_in_range(touching, 0, 3);
    region_free(&region);
}

TEST(a_dense_crowd_is_sampled_and_still_spreads_out)
{
    Region region = {0};
    BoidRules rules = flock_default_tuning.free_roam;
    Boids boids = scatter(&region, 3000, (Vec2){200, 200}, rules, 4);
    for (int i = 0; i < boids.count; i++) {
        boids.positions[i] = vec2_scale(boids.positions[i], 0.005f);
    }
    boids_look(&boids);
    for (int i = 0; i < boids.count; i++) {
        assert_in_range(boids.neighbours[i].count, rules.attention / 2, rules.attention + 12);
    }
    fly(&boids, 45);
    float spread = 0;
    for (int i = 0; i < boids.count; i++) {
        spread += vec2_length(boids.positions[i]) / (float)boids.count;
    }
    assert_true(spread > 5);
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_finds_the_neighbours_that_brute_force_does),
        cmocka_unit_test(each_rule_pulls_its_own_way_and_only_within_its_range),
        cmocka_unit_test(scattered_boids_come_to_fly_together_without_touching),
        cmocka_unit_test(a_dense_crowd_is_sampled_and_still_spreads_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
