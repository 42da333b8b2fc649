#include "oracle.h"

#include "base/memory.h"
#include "physics/nav.h"
#include "physics/nav_search.h"

#define RADIUS 0.5f

enum {
    UNBOUNDED = 1000000,
    CAPACITY = 64
};

static const Vec2 SIZE = {36, 22};

static void relax_neighbours(const NavGrid *grid, int cell, double *distances)
{
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            int next = cell + y * grid->columns + x;
            if (grid->areas[next] && grid->areas[cell + x] && grid->areas[next - x]) {
                double step = hypot(x, y) * grid->cell_size;
                distances[next] = fmin(distances[next], distances[cell] + step);
            }
        }
    }
}

static const double *dijkstra(const NavGrid *grid, int start, Region *region)
{
    double *distances = REGION_ARRAY(region, double, grid->cell_count);
    bool *is_done = REGION_ARRAY(region, bool, grid->cell_count);
    for (int cell = 0; cell < grid->cell_count; cell++) {
        distances[cell] = cell == start ? 0 : INFINITY;
    }
    for (int nearest = start; nearest >= 0;) {
        is_done[nearest] = true;
        relax_neighbours(grid, nearest, distances);
        nearest = -1;
        double least = INFINITY;
        for (int cell = 0; cell < grid->cell_count; cell++) {
            if (!is_done[cell] && distances[cell] < least) {
                nearest = cell;
                least = distances[cell];
            }
        }
    }
    return distances;
}

/* The workspace has exactly the size that was asked for, and lasts until the next search. */
static NavRoute search(const NavJumps *jumps, NavTrip trip)
{
    static uint64_t *workspace;
    size_t words = nav_search_words(jumps, trip.max_expansions);
    workspace = memory_resize(workspace, words, sizeof *workspace);
    return nav_search_run(jumps, trip, workspace);
}

static void compare_with_dijkstra(Random *random, Vec2 size, int colliders)
{
    Region region = {0};
    const Space *space = random_space(random, size, colliders, 0.1f, &region);
    NavGrid grid = nav_grid_create(space, RADIUS, NAV_CELL_SIZE, &region);
    const NavJumps *jumps = nav_jumps_create(&grid, &region);
    int start = nav_grid_nearest(&grid, random_point(random, size), NAV_ANY_AREA);
    const double *distances = dijkstra(&grid, start, &region);
    for (int goal = 0; goal < grid.cell_count; goal++) {
        assert_int_equal(grid.areas[goal] == grid.areas[start], distances[goal] < INFINITY);
        if (distances[goal] < INFINITY) {
            NavRoute route = search(jumps, (NavTrip){start, goal, UNBOUNDED});
            assert_int_equal(route.cells[0], start);
            assert_int_equal(route.cells[route.count - 1], goal);
            assert_near(route.length, distances[goal], 1e-4 * distances[goal]);
        }
    }
    region_free(&region);
}

TEST(an_inner_cell_is_free_exactly_when_every_footprint_leaves_it_room)
{
    float clearance = sqrtf(RADIUS * RADIUS + NAV_CELL_SIZE * NAV_CELL_SIZE / 4);
    Random random = random_from(9, 0);
    for (int trial = 0; trial < 40; trial++) {
        Region region = {0};
        const Space *space = random_space(&random, SIZE, trial, 0.1f, &region);
        NavGrid grid = nav_grid_create(space, RADIUS, NAV_CELL_SIZE, &region);
        for (int cell = 0; cell < grid.cell_count; cell++) {
            Vec2 centre = nav_grid_centre(&grid, cell);
            bool is_free = fabsf(centre.x) <= SIZE.x / 2 - clearance &&
                           fabsf(centre.y) <= SIZE.y / 2 - clearance;
            for (int i = 0; i < space_collider_count(space) && is_free; i++) {
                Shape footprint = collider_footprint(space_collider(space, i));
                Overlap overlap;
                is_free = !shape_overlap_circle(&footprint, centre, clearance, &overlap);
            }
            assert_int_equal(grid.areas[cell] != NAV_BLOCKED, is_free);
        }
        region_free(&region);
    }
}

TEST(routes_and_areas_agree_with_dijkstra)
{
    Random random = random_from(1, 0);
    for (int trial = 0; trial < 24; trial++) {
        compare_with_dijkstra(&random, SIZE, 3 * trial);
    }
}

TEST(runs_longer_than_one_jump_agree_with_dijkstra)
{
    Random random = random_from(2, 0);
    for (int colliders = 0; colliders < 4; colliders++) {
        compare_with_dijkstra(&random, (Vec2){200, 6}, colliders);
    }
}

TEST(the_nearest_free_cell_is_the_nearest_of_all)
{
    Random random = random_from(3, 0);
    Region region = {0};
    const Space *space = random_space(&random, SIZE, 70, 0.1f, &region);
    NavGrid grid = nav_grid_create(space, RADIUS, NAV_CELL_SIZE, &region);
    for (int trial = 0; trial < 1000; trial++) {
        Vec2 point = random_point(&random, vec2_scale(SIZE, 1.3f));
        int area = trial % 2 ? NAV_ANY_AREA : 1 + random_below(&random, grid.area_count);
        double least = INFINITY;
        for (int cell = 0; cell < grid.cell_count; cell++) {
            if (grid.areas[cell] && (area == NAV_ANY_AREA || grid.areas[cell] == area)) {
                least = fmin(least, vec2_distance(point, nav_grid_centre(&grid, cell)));
            }
        }
        Vec2 nearest = nav_grid_centre(&grid, nav_grid_nearest(&grid, point, area));
        assert_near(vec2_distance(point, nearest), least, 1e-5);
    }
    region_free(&region);
}

static void assert_walkable(const Space *space, Vec2 from, const Vec2 *waypoints, NavPath path)
{
    double length = 0;
    for (int i = 0; i < path.count; i++) {
        SpaceHit hit;
        assert_false(space_sweep(space, from, waypoints[i], RADIUS * 0.98f, &hit));
        length += vec2_distance(from, waypoints[i]);
        from = waypoints[i];
    }
    assert_near(path.length, length, 1e-3);
}

TEST(a_path_can_be_walked_at_any_time_and_is_no_longer_than_its_route)
{
    Random random = random_from(4, 0);
    for (int trial = 0; trial < 30; trial++) {
        Region region = {0};
        Space *space = random_space(&random, SIZE, 2 * trial, 0.1f, &region);
        const Nav *nav = nav_create(space, RADIUS, NAV_CELL_SIZE, &region);
        const NavGrid *grid = nav_grid(nav);
        const NavJumps *jumps = nav_jumps_create(grid, &region);
        for (int query = 0; query < 200; query++) {
            int start = nav_grid_nearest(grid, random_point(&random, SIZE), NAV_ANY_AREA);
            int goal = nav_grid_nearest(grid, random_point(&random, SIZE), grid->areas[start]);
            NavQuery ends = {nav_grid_centre(grid, start), nav_grid_centre(grid, goal), UNBOUNDED};
            Vec2 waypoints[CAPACITY];
            NavPath path = nav_find_path(nav, ends, waypoints, CAPACITY);
            assert_int_equal(path.status, NAV_FOUND);
            assert_near(vec2_distance(waypoints[path.count - 1], ends.to), 0, 0);
            assert_true(path.length <
                        search(jumps, (NavTrip){start, goal, UNBOUNDED}).length + 1e-3);
            space_set_time(space, query);
            assert_walkable(space, ends.from, waypoints, path);
        }
        region_free(&region);
    }
}

TEST(opposite_queries_get_opposite_paths)
{
    Random random = random_from(5, 0);
    Region region = {0};
    Collider pillars[15];
    for (int i = 0; i < 15; i++) {
        int row = i / 5;
        pillars[i] = (Collider){.shape = shape_circle((Vec2){i % 5 * 6 - 12, row * 6 - 6}, 1.7f)};
    }
    const Nav *nav =
        nav_create(space_create(SIZE, pillars, 15, &region), RADIUS, NAV_CELL_SIZE, &region);
    for (int trial = 0; trial < 20000; trial++) {
        /* Whole and quarter metres lie on the centres and borders of cells, and make many ties. */
        Vec2 from = random_point(&random, SIZE);
        Vec2 to = random_point(&random, SIZE);
        NavQuery query = {{roundf(from.x * 4) / 4, roundf(from.y)},
                          {roundf(to.x), roundf(to.y)},
                          trial % 2 ? UNBOUNDED : 5};
        if (vec2_length(query.from) < 0.3f || vec2_length(query.to) == 0) {
            continue; /* The centre is its own opposite. */
        }
        NavQuery opposite = {vec2_scale(query.from, -1), vec2_scale(query.to, -1),
                             query.max_expansions};
        Vec2 there[CAPACITY];
        Vec2 back[CAPACITY];
        int count = nav_find_path(nav, query, there, CAPACITY).count;
        assert_int_equal(nav_find_path(nav, opposite, back, CAPACITY).count, count);
        for (int i = 0; i < count; i++) {
            assert_near(vec2_length(vec2_add(there[i], back[i])), 0, 0);
        }
    }
    region_free(&region);
}

/* Walls from the top and the bottom in turn, and one right across at x = 14. */
static Space *create_slalom(Region *region)
{
    Collider walls[6] = {{.shape = shape_box((Vec2){14, 0}, (Vec2){1, SIZE.y}, 0)}};
    for (int i = 1; i < 6; i++) {
        walls[i].shape = shape_box((Vec2){5 * i - 16, i % 2 ? 4 : -4}, (Vec2){1, 14}, 0);
    }
    return space_create(SIZE, walls, COUNT_OF(walls), region);
}

TEST(a_bounded_search_leads_toward_the_goal)
{
    Region region = {0};
    const Space *space = create_slalom(&region);
    const Nav *nav = nav_create(space, RADIUS, NAV_CELL_SIZE, &region);
    NavQuery query = {{-16, 0}, {12, 0}, 8};
    Vec2 waypoints[CAPACITY];
    NavPath path = nav_find_path(nav, query, waypoints, CAPACITY);
    assert_int_equal(path.status, NAV_PARTIAL);
    assert_int_equal(path.expansions, 8);
    assert_true(vec2_distance(waypoints[path.count - 1], query.to) < 24);
    assert_walkable(space, query.from, waypoints, path);
    region_free(&region);
}

TEST(a_path_that_does_not_fit_is_cut_and_keeps_its_length)
{
    Region region = {0};
    const Nav *nav = nav_create(create_slalom(&region), RADIUS, NAV_CELL_SIZE, &region);
    NavQuery query = {{-16, 0}, {12, 0}, UNBOUNDED};
    Vec2 all[CAPACITY];
    Vec2 few[2];
    NavPath whole = nav_find_path(nav, query, all, CAPACITY);
    NavPath cut = nav_find_path(nav, query, few, 2);
    assert_true(cut.is_cut && !whole.is_cut);
    assert_int_equal(cut.count, 2);
    assert_memory_equal(few, all, sizeof few);
    assert_near(cut.length, whole.length, 0);
    region_free(&region);
}

TEST(a_path_to_a_goal_that_is_walled_off_ends_as_near_as_it_can)
{
    Region region = {0};
    const Nav *nav = nav_create(create_slalom(&region), RADIUS, NAV_CELL_SIZE, &region);
    NavQuery query = {{-16, 0}, {16, 3}, UNBOUNDED};
    Vec2 waypoints[CAPACITY];
    NavPath path = nav_find_path(nav, query, waypoints, CAPACITY);
    assert_int_equal(path.status, NAV_UNREACHABLE);
    assert_near(vec2_distance(waypoints[path.count - 1], (Vec2){12.5f, 3}), 0, 0);
    assert_int_not_equal(nav_area_at(nav, query.from), nav_area_at(nav, query.to));
    assert_near(nav_nearest_free(nav, (Vec2){14.2f, 3}).x, 15.5, 0);
    assert_near(nav_nearest_free(nav, (Vec2){15.1f, 3}).x, 15.1, 1e-6);

    const Nav *too_large = nav_create(create_slalom(&region), 20, NAV_CELL_SIZE, &region);
    assert_int_equal(nav_find_path(too_large, query, waypoints, CAPACITY).count, 0);
    region_free(&region);
}

TEST(a_search_with_just_the_expansions_that_it_needs_finds_the_same_route)
{
    Random random = random_from(6, 0);
    Region region = {0};
    const Space *space = random_space(&random, SIZE, 60, 0.1f, &region);
    NavGrid grid = nav_grid_create(space, RADIUS, NAV_CELL_SIZE, &region);
    const NavJumps *jumps = nav_jumps_create(&grid, &region);
    for (int trial = 0; trial < 1000; trial++) {
        int start = nav_grid_nearest(&grid, random_point(&random, SIZE), NAV_ANY_AREA);
        int goal = nav_grid_nearest(&grid, random_point(&random, SIZE), grid.areas[start]);
        NavRoute unbounded = search(jumps, (NavTrip){start, goal, UNBOUNDED});
        NavRoute bounded = search(jumps, (NavTrip){start, goal, unbounded.expansions});
        assert_int_equal(bounded.cells[bounded.count - 1], goal);
        assert_near(bounded.length, unbounded.length, 0);
    }
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_inner_cell_is_free_exactly_when_every_footprint_leaves_it_room),
        cmocka_unit_test(routes_and_areas_agree_with_dijkstra),
        cmocka_unit_test(runs_longer_than_one_jump_agree_with_dijkstra),
        cmocka_unit_test(the_nearest_free_cell_is_the_nearest_of_all),
        cmocka_unit_test(a_path_can_be_walked_at_any_time_and_is_no_longer_than_its_route),
        cmocka_unit_test(opposite_queries_get_opposite_paths),
        cmocka_unit_test(a_bounded_search_leads_toward_the_goal),
        cmocka_unit_test(a_path_that_does_not_fit_is_cut_and_keeps_its_length),
        cmocka_unit_test(a_path_to_a_goal_that_is_walled_off_ends_as_near_as_it_can),
        cmocka_unit_test(a_search_with_just_the_expansions_that_it_needs_finds_the_same_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
