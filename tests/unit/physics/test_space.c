#include "oracle.h"

#include "base/mask.h"
#include "base/ticks.h"

static const Vec2 SIZE = {40, 24};

static Collider box_at(float x, float y, float width, float height, float angle)
{
    return (Collider){.shape = shape_box((Vec2){x, y}, (Vec2){width, height}, angle)};
}

static void assert_within_bounds(Vec2 centre, float radius)
{
    assert_true(fabsf(centre.x) + radius < SIZE.x / 2 + TOLERANCE);
    assert_true(fabsf(centre.y) + radius < SIZE.y / 2 + TOLERANCE);
}

static void compare_with_every_collider(const Space *space, Vec2 from, Vec2 to, float radius)
{
    bool is_visible = true;
    bool fits = true;
    float first = INFINITY;
    for (int i = 0; i < space_collider_count(space); i++) {
        const Shape *shape = &space_collider(space, i)->shape;
        Overlap overlap;
        Hit hit;
        is_visible &= !shape_blocks_line(shape, from, to);
        fits &= !shape_overlap_circle(shape, from, radius, &overlap);
        if (shape_cast(shape, from, to, radius, &hit)) {
            first = min_float(first, hit.fraction);
        }
    }
    SpaceHit hit;
    assert_int_equal(space_line_of_sight(space, from, to), is_visible);
    assert_int_equal(space_fits(space, from, radius), fits);
    assert_true((space_sweep(space, from, to, radius, &hit) ? hit.fraction : INFINITY) == first);
}

TEST(the_broad_phase_hides_no_collider)
{
    static const int counts[] = {0, 1, 20, 64, 65, 300};
    Random random = random_from(1, 0);
    Region region = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Space *space = random_space(&random, SIZE, counts[i], 0.2f, &region);
        for (int query = 0; query < 4000; query++) {
            space_set_time(space, query);
            Vec2 from = random_point(&random, (Vec2){SIZE.x - 2, SIZE.y - 2});
            Vec2 far = random_point(&random, (Vec2){SIZE.x - 2, SIZE.y - 2});
            Vec2 to = point_along(from, far, query % 2 ? 1 : 0.05);
            compare_with_every_collider(space, from, to, random_unit(&random));
        }
    }
    region_free(&region);
}

TEST(a_sweep_stops_at_the_bounds)
{
    Region region = {0};
    const Space *space = space_create(SIZE, NULL, 0, &region);
    SpaceHit hit;
    assert_true(space_sweep(space, (Vec2){0, 0}, (Vec2){30, -22}, 1, &hit));
    assert_int_equal(hit.collider, SPACE_BOUNDS);
    assert_near(hit.fraction, 0.5, 1e-6);
    assert_near(hit.normal.y, 1, 0);
    assert_false(space_fits(space, (Vec2){19.5f, 0}, 1));
    assert_false(space_fits(space, (Vec2){0, 0}, 13));
    region_free(&region);
}

TEST(no_move_ends_in_a_wall_or_beyond_a_thin_fence)
{
    Random random = random_from(2, 0);
    for (int trial = 0; trial < 60; trial++) {
        Region region = {0};
        float angle = random_between(&random, -HALF_TURN, HALF_TURN);
        Collider colliders[40] = {box_at(0, 0, 100, 0.01f, angle)};
        for (size_t i = 1; i < COUNT_OF(colliders); i++) {
            colliders[i].shape = random_shape(&random, SIZE);
            colliders[i].spin = i % 8 == 0 ? 2 : 0;
        }
        Space *space = space_create(SIZE, colliders, COUNT_OF(colliders), &region);
        float radius = random_between(&random, 0.1f, 1);
        Vec2 position = random_free_point(&random, space, radius);
        float side = vec2_cross(angle_to_vector(angle), position);
        Vec2 step = {0, 0};
        for (Tick tick = 0; tick < 1000; tick++) {
            if (tick % 20 == 0) {
                float speed = powf(10, random_between(&random, -2, 4));
                step = vec2_scale(random_point(&random, (Vec2){1, 1}), speed);
            }
            space_set_time(space, ticks_to_seconds(tick));
            position = space_move(space, position, radius, step).position;
            assert_within_bounds(position, radius);
            assert_true(side * vec2_cross(angle_to_vector(angle), position) > 0);
            for (size_t i = 0; i < COUNT_OF(colliders); i++) {
                assert_true(colliders[i].spin != 0 ||
                            distance_to(&colliders[i].shape, position) > radius - TOLERANCE);
            }
        }
        region_free(&region);
    }
}

TEST(a_circle_slides_along_a_wall_and_over_its_seams_at_full_speed)
{
    for (int degrees = 0; degrees < 360; degrees++) {
        Region region = {0};
        float angle = degrees * RADIANS_PER_DEGREE;
        Vec2 along = angle_to_vector(angle);
        Collider tiles[11];
        for (int i = 0; i < 11; i++) {
            tiles[i] = box_at(along.x * (2 * i - 10), along.y * (2 * i - 10), 2, 1, angle);
        }
        const Space *space = space_create(SIZE, tiles, COUNT_OF(tiles), &region);
        Vec2 position = vec2_rotate((Vec2){-10, -1}, along);
        for (int tick = 0; tick < 200; tick++) {
            SpaceMove move =
                space_move(space, position, 0.5f, vec2_rotate((Vec2){0.1f, 0.2f}, along));
            assert_true(move.contact_count > 0);
            assert_near(vec2_cross(along, move.contacts[0].normal), -1, 1e-3);
            position = move.position;
        }
        assert_near(vec2_dot(position, along), 10, 0.05);
        region_free(&region);
    }
}

TEST(a_circle_slips_round_a_pillar_and_a_corner)
{
    Region region = {0};
    Collider colliders[] = {{.shape = shape_circle((Vec2){-5, 0}, 1.5f)}, box_at(5, 0, 2, 3.4f, 0)};
    const Space *space = space_create(SIZE, colliders, 2, &region);
    Vec2 position = {-10, 0.1f};
    Mask met = 0;
    for (int tick = 0; tick < 130; tick++) {
        SpaceMove move = space_move(space, position, 0.5f, (Vec2){0.2f, 0});
        met |= move.contact_count ? mask_of(move.contacts[0].collider) : 0;
        position = move.position;
    }
    assert_int_equal(met, 3);
    assert_true(position.x > 8);
    region_free(&region);
}

TEST(a_circle_rests_in_a_wedge_and_can_back_out)
{
    for (int degrees = 5; degrees < 90; degrees += 5) {
        Region region = {0};
        float angle = degrees * RADIANS_PER_DEGREE;
        Collider walls[] = {box_at(0, 0, 60, 0.2f, angle), box_at(0, 0, 60, 0.2f, -angle)};
        const Space *space = space_create(SIZE, walls, 2, &region);
        Vec2 position = {-12, 0.1f};
        for (int tick = 0; tick < 100; tick++) {
            position = space_move(space, position, 0.5f, (Vec2){0.2f, 0.005f}).position;
        }
        SpaceMove move = space_move(space, position, 0.5f, (Vec2){0.2f, 0.005f});
        assert_int_equal(move.contact_count, 2);
        assert_near(vec2_distance(move.position, position), 0, 1e-3);
        assert_near(position.x, -0.6 / sinf(angle), 0.02);
        move = space_move(space, position, 0.5f, (Vec2){-1, 0});
        assert_near(move.position.x, position.x - 1, 1e-3);
        region_free(&region);
    }
}

TEST(a_spinning_wall_pushes_a_circle_by_the_minimum_translation)
{
    Region region = {0};
    Collider arm = box_at(0, 0, 8, 0.5f, 0);
    arm.spin = 1;
    Space *space = space_create(SIZE, &arm, 1, &region);
    const Shape *shape = &space_collider(space, 0)->shape;
    Vec2 position = {0, 2};
    int pushes = 0;
    for (Tick tick = 0; tick < 300; tick++) {
        space_set_time(space, ticks_to_seconds(tick));
        double depth = fmax(0.5 - distance_to(shape, position), 0);
        SpaceMove move = space_move(space, position, 0.5f, (Vec2){0, 0});
        assert_near(vec2_distance(position, move.position), depth, 2e-3);
        assert_true(space_fits(space, move.position, 0.5f));
        assert_int_equal(move.contact_count, depth > 0);
        pushes += move.contact_count;
        position = move.position;
    }
    assert_true(pushes > 30);
    region_free(&region);
}

TEST(a_pose_depends_only_on_the_time_and_stays_exact)
{
    Region region = {0};
    Collider arm = box_at(0, 0, 8, 0.5f, 0.25f);
    arm.spin = -1.5f;
    Space *space = space_create(SIZE, &arm, 1, &region);
    space_set_time(space, 17);
    space_set_time(space, 3600.5);
    assert_near(space_collider(space, 0)->shape.turn.x, cos(0.25 - 1.5 * 3600.5), 1e-3);
    assert_near(space_collider(space, 0)->shape.turn.y, sin(0.25 - 1.5 * 3600.5), 1e-3);
    region_free(&region);
}

TEST(a_circle_that_grows_in_a_corner_is_pushed_clear)
{
    Region region = {0};
    Collider wall = box_at(10, 10, 2, 4, 0);
    const Space *space = space_create(SIZE, &wall, 1, &region);
    SpaceMove move = space_move(space, (Vec2){8.5f, 11.5f}, 1, (Vec2){0, 0});
    assert_int_equal(move.contact_count, 2);
    assert_near(move.position.x, 8, 0.01);
    assert_near(move.position.y, 11, 0.01);
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_broad_phase_hides_no_collider),
        cmocka_unit_test(a_sweep_stops_at_the_bounds),
        cmocka_unit_test(no_move_ends_in_a_wall_or_beyond_a_thin_fence),
        cmocka_unit_test(a_circle_slides_along_a_wall_and_over_its_seams_at_full_speed),
        cmocka_unit_test(a_circle_slips_round_a_pillar_and_a_corner),
        cmocka_unit_test(a_circle_rests_in_a_wedge_and_can_back_out),
        cmocka_unit_test(a_spinning_wall_pushes_a_circle_by_the_minimum_translation),
        cmocka_unit_test(a_pose_depends_only_on_the_time_and_stays_exact),
        cmocka_unit_test(a_circle_that_grows_in_a_corner_is_pushed_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
