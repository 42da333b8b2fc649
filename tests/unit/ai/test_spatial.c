#include "support/unit.h"

#include "ai/spatial/query.h"
#include "base/angle.h"
#include "base/random.h"

static Region region;

static Zones grow_on_random_map(uint64_t seed, int zone_count)
{
    region_free(&region);
    Random random = random_from(seed, 0);
    Collider colliders[14];
    for (size_t i = 0; i < COUNT_OF(colliders); i++) {
        float x = random_between(&random, -15, 15);
        float y = random_between(&random, -10, 10);
        float length = random_between(&random, 1, 9);
        colliders[i] = (Collider){
            shape_box((Vec2){x, y}, (Vec2){length, 1}, random_unit(&random) * HALF_TURN)};
    }
    NavGrid *grid = REGION_NEW(&region, NavGrid);
    Space *space = space_create((Vec2){30, 20}, colliders, COUNT_OF(colliders), &region);
    *grid = nav_grid_create(space, 0.4f, 0.8f, &region);
    return zones_grow(space, grid, zone_count, seed, &region);
}

static bool is_in(const Zones *zones, Mask allowed, int cell)
{
    return zones->cells[cell] != ZONE_NONE && mask_has(allowed, zones->cells[cell]);
}

/* Relaxes every step until none helps. */
static double *plain_search(const Zones *zones, Mask allowed, int start)
{
    const NavGrid *grid = zones->grid;
    double *costs = REGION_ARRAY(&region, double, grid->cell_count);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        costs[cell] = cell == start ? 0 : INFINITY;
    }
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int cell = 0; cell < grid->cell_count; cell++) {
            for (int way = 0; way < 9 && costs[cell] < INFINITY; way++) {
                int across = way % 3 - 1;
                int down = way / 3 - 1;
                int next = cell + across + down * grid->columns;
                double cost = costs[cell] + grid->cell_size * hypot(across, down);
                if (is_in(zones, allowed, next) && is_in(zones, allowed, cell + across) &&
                    is_in(zones, allowed, next - across) && cost < costs[next] - 1e-9) {
                    costs[next] = cost;
                    has_improved = true;
                }
            }
        }
    }
    return costs;
}

TEST(every_zone_is_connected_and_a_seed_repeats_them)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        Zones zones = grow_on_random_map(seed, 7);
        assert_int_equal(zones.count, 7);
        for (int zone = 0; zone < zones.count; zone++) {
            assert_int_equal(zones_find(&zones, zones.items[zone].origin), zone);
            const double *costs = plain_search(
                &zones, mask_of(zone), nav_grid_cell_at(zones.grid, zones.items[zone].origin));
            for (int cell = 0; cell < zones.grid->cell_count; cell++) {
                assert_int_equal(costs[cell] < INFINITY, zones.cells[cell] == zone);
            }
        }
        Zones again = zones_grow(zones.space, zones.grid, 7, seed, &region);
        Zones other = zones_grow(zones.space, zones.grid, 7, seed + 1, &region);
        assert_memory_equal(again.cells, zones.cells, zones.grid->cell_count);
        assert_memory_not_equal(other.cells, zones.cells, zones.grid->cell_count);
    }
}

static void assert_stays_inside(const Zones *zones, Mask allowed, ZonePath path)
{
    double length = 0;
    for (int i = 1; i < path.count; i++) {
        Vec2 leg = vec2_subtract(path.points[i], path.points[i - 1]);
        length += vec2_length(leg);
        for (int step = 0; step <= 200; step++) {
            Vec2 place = vec2_add_scaled(path.points[i - 1], leg, (float)step / 200);
            assert_true(is_in(zones, allowed, nav_grid_cell_at(zones->grid, place)));
        }
    }
    assert_near(length, path.length, 1e-3);
}

TEST(no_path_leaves_its_zones_and_its_length_is_that_of_a_plain_search)
{
    int seen[ZONE_PATH_STARTS_OUTSIDE + 1] = {0};
    for (uint64_t seed = 0; seed < 150; seed++) {
        Zones zones = grow_on_random_map(seed, 6);
        Random random = random_from(seed, 1);
        Mask allowed = (Mask)random_below(&random, 63) + 1;
        Vec2 from = zones.items[random_below(&random, 6)].origin;
        Vec2 to = zones.items[random_below(&random, 6)].origin;
        ZonePath path = zones_find_path(&zones, allowed, from, to, &region);
        seen[path.status]++;
        assert_int_equal(path.status == ZONE_PATH_STARTS_OUTSIDE,
                         !mask_has(allowed, zones_find(&zones, from)));
        if (path.status != ZONE_PATH_STARTS_OUTSIDE) {
            const double *costs = plain_search(&zones, allowed, nav_grid_cell_at(zones.grid, from));
            assert_int_equal(path.status == ZONE_PATH_FOUND,
                             costs[nav_grid_cell_at(zones.grid, to)] < INFINITY);
            assert_near(path.length,
                        costs[nav_grid_cell_at(zones.grid, path.points[path.count - 1])], 1e-3);
            assert_stays_inside(&zones, allowed, path);
        }
    }
    assert_true(seen[0] > 10 && seen[1] > 10 && seen[2] > 10);
}

TEST(a_chaser_runs_to_its_border_and_gives_up_there)
{
    Zones zones = grow_on_random_map(1, 2);
    Vec2 home = zones.items[0].origin;
    Vec2 beyond = zones.items[1].origin;
    assert_int_equal(zones_chase(&zones, 3, home, beyond, CHASE_PURSUE, &region).order,
                     CHASE_PURSUE);

    Chase chase = zones_chase(&zones, 1, home, beyond, CHASE_PURSUE, &region);
    assert_int_equal(chase.order, CHASE_TO_BORDER);
    chase = zones_chase(&zones, 1, chase.path.points[chase.path.count - 1], beyond, CHASE_PURSUE,
                        &region);
    assert_int_equal(chase.order, CHASE_GIVE_UP);
    assert_near(vec2_distance(chase.path.points[chase.path.count - 1], home), 0, 0);
    assert_stays_inside(&zones, 1, chase.path);
    assert_int_equal(zones_chase(&zones, 1, beyond, home, CHASE_PURSUE, &region).order,
                     CHASE_RETURN);
}

TEST(a_point_off_the_map_or_deep_in_an_obstacle_is_outside_but_one_in_a_corner_is_not)
{
    Collider block = {shape_box((Vec2){0, 0}, (Vec2){10, 10}, 0)};
    Space *space = space_create((Vec2){30, 20}, &block, 1, &region);
    for (int tenths = 2; tenths <= 15; tenths++) {
        NavGrid grid = nav_grid_create(space, 0.5f, (float)tenths / 10, &region);
        Zones zones = zones_grow(space, &grid, 2, 1, &region);
        Vec2 home = zones.items[0].origin;
        const Vec2 inside[] = {{15, 10}, {-15, 0}, {5, 0}};
        const Vec2 outside[] = {{500, 0}, {0, -14}, {0, 0}};
        for (size_t i = 0; i < COUNT_OF(inside); i++) {
            assert_int_equal(zones_find_path(&zones, MASK_ALL, home, inside[i], &region).status,
                             ZONE_PATH_FOUND);
            assert_int_equal(zones_find_path(&zones, MASK_ALL, inside[i], home, &region).status,
                             ZONE_PATH_FOUND);
            assert_int_equal(zones_find_path(&zones, MASK_ALL, home, outside[i], &region).status,
                             ZONE_PATH_CUT_SHORT);
            assert_int_equal(zones_find_path(&zones, MASK_ALL, outside[i], home, &region).status,
                             ZONE_PATH_STARTS_OUTSIDE);
            Chase chase = zones_chase(&zones, MASK_ALL, home, outside[i], CHASE_PURSUE, &region);
            assert_int_not_equal(chase.order, CHASE_PURSUE);
            chase = zones_chase(&zones, MASK_ALL, outside[i], home, CHASE_PURSUE, &region);
            assert_true(chase.order == CHASE_RETURN && chase.path.status == ZONE_PATH_FOUND);
        }
    }
}

static Vec2 one_cell_along(const NavGrid *grid, ZonePath path)
{
    Vec2 way = vec2_subtract(path.points[1], path.points[0]);
    float cells = max_float(fabsf(way.x), fabsf(way.y)) / grid->cell_size;
    return vec2_add_scaled(path.points[0], way, 1 / cells);
}

TEST(a_chaser_that_is_told_its_last_order_gets_home_and_stays_until_it_can_pursue)
{
    const Mask allowed = 7;
    for (uint64_t seed = 0; seed < 60; seed++) {
        Zones zones = grow_on_random_map(seed, 6);
        Vec2 at = zones.items[seed % 5].origin;
        Vec2 quarry = zones.items[5].origin;
        Chase chase = {CHASE_PURSUE};
        for (int steps = 0;; steps++) {
            assert_true(steps < 300);
            ChaseOrder last = chase.order;
            chase = zones_chase(&zones, allowed, at, quarry, last, &region);
            assert_true(chase.order != CHASE_TO_BORDER || steps == 0 || last == CHASE_TO_BORDER);
            if (chase.path.count < 2) {
                break;
            }
            at = one_cell_along(zones.grid, chase.path);
        }
        int zone = zones_find(&zones, at);
        assert_int_equal(chase.order, CHASE_GIVE_UP);
        assert_true(mask_has(allowed, zone));
        assert_near(vec2_distance(at, zones.items[zone].origin), 0, 1e-3);
        assert_int_equal(zones_chase(&zones, allowed, at, at, chase.order, &region).order,
                         CHASE_PURSUE);
    }
}

/* The agent is at the origin, and a wall runs from (3, -4) to (3, 4). */
static int run(Generator generator, Factor *factors, int factor_count, Candidate *candidates)
{
    Collider wall = {shape_box((Vec2){3, 0}, (Vec2){1, 8}, 0)};
    Space *space = space_create((Vec2){30, 30}, &wall, 1, &region);
    NavGrid grid = nav_grid_create(space, 0.5f, 0.5f, &region);
    Zones zones = zones_grow(space, &grid, 2, 1, &region);
    for (int i = 0; i < factor_count; i++) {
        factors[i].max = factors[i].max ? factors[i].max : INFINITY;
        factors[i].ways = zones_measure_ways(&zones, MASK_ALL, (Vec2){0, 0}, &region);
    }
    return query_run(&(Query){{0, 0}, 0.5f, space, &zones, generator, factors, factor_count},
                     candidates);
}

TEST(generators_lay_out_a_grid_a_ring_and_a_cone)
{
    Candidate points[16];
    Generator grid = {GENERATOR_GRID, {-5, 0}, .size = {0.6f, 0.4f}, .spacing = 0.2f};
    assert_int_equal(generator_count(&grid), 12);
    run(grid, NULL, 0, points);
    assert_near(vec2_distance(points[11].position, (Vec2){-4.7f, 0.2f}), 0, 1e-5);

    run((Generator){GENERATOR_RING, .radii = {1, 3}, .rings = 2, .spokes = 4}, NULL, 0, points);
    assert_near(vec2_distance(points[5].position, (Vec2){0, 3}), 0, 1e-5);
    assert_int_equal(points[4].verdict, CANDIDATE_BLOCKED);

    run((Generator){GENERATOR_CONE, .radii = {2, 2}, .rings = 1, .spokes = 3, .angle = HALF_TURN,
                    .arc = HALF_TURN},
        NULL, 0, points);
    assert_near(vec2_distance(points[0].position, (Vec2){0, 2}), 0, 1e-5);
    assert_near(vec2_distance(points[1].position, (Vec2){-2, 0}), 0, 1e-5);
}

TEST(each_factor_measures_what_its_help_says)
{
    Vec2 threat = {9, 0};
    Vec2 behind = {1.5f, 0};
    Factor factors[] = {
        {FACTOR_DISTANCE, .points = &threat, .point_count = 1},
        {FACTOR_DIRECTION, .direction = {0, 2}},
        {FACTOR_LINE_OF_SIGHT, .points = &threat, .point_count = 1},
        {FACTOR_COVER, .points = &threat, .point_count = 1, .radius = 4},
        {FACTOR_PATH_LENGTH},
        {FACTOR_FRIEND_PROXIMITY, .points = &threat, .point_count = 1, .radius = 6},
        {FACTOR_ZONE, .zones = 3},
        {FACTOR_HYSTERESIS, .points = &behind, .point_count = 1, .radius = 1, .seconds = 4,
         .held_seconds = 1},
    };
    const float expected[2][8] = {{7.5f, 90, 0, 0.875f, 1.5f, 0, 1, 0.75f},
                                  {3, 90, 1, 0, 12.9f, 0.5f, 1, 0}};
    Candidate points[2];
    run((Generator){GENERATOR_GIVEN, .points = (Vec2[]){behind, {6, 0}}, .point_count = 2}, factors,
        8, points);
    for (int point = 0; point < 2; point++) {
        for (int i = 0; i < 8; i++) {
            assert_near(points[point].values[i], expected[point][i],
                        i == FACTOR_PATH_LENGTH && point ? 1 : 1e-3);
        }
    }
}

TEST(filters_drop_points_and_weighted_shares_add_up_to_the_score)
{
    Factor factors[] = {
        {FACTOR_DISTANCE, 1, .prefers_low = true, .max = 8.5f},
        {FACTOR_DISTANCE, 3, .has_ideal = true, .ideal = 6},
    };
    Candidate points[4];
    Generator line = {GENERATOR_GIVEN, .points = (Vec2[]){{-2, 0}, {-6, 0}, {-8, 0}, {-9, 0}},
                      .point_count = 4};
    assert_int_equal(run(line, factors, 2, points), 1);
    assert_int_equal(points[3].verdict, 0);
    assert_near(points[0].score, 0.25, 1e-6);
    assert_near(points[1].shares[0], 0.25 / 3, 1e-6);
    assert_near(points[1].shares[1], 0.75, 1e-6);
    assert_near(points[2].score, 0.75 / 2, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_zone_is_connected_and_a_seed_repeats_them),
        cmocka_unit_test(no_path_leaves_its_zones_and_its_length_is_that_of_a_plain_search),
        cmocka_unit_test(a_chaser_runs_to_its_border_and_gives_up_there),
        cmocka_unit_test(
            a_chaser_that_is_told_its_last_order_gets_home_and_stays_until_it_can_pursue),
        cmocka_unit_test(
            a_point_off_the_map_or_deep_in_an_obstacle_is_outside_but_one_in_a_corner_is_not),
        cmocka_unit_test(generators_lay_out_a_grid_a_ring_and_a_cone),
        cmocka_unit_test(each_factor_measures_what_its_help_says),
        cmocka_unit_test(filters_drop_points_and_weighted_shares_add_up_to_the_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
