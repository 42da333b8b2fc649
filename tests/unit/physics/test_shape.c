#include "oracle.h"

static const Vec2 AREA = {6, 6};

TEST(only_convex_outlines_are_accepted)
{
    Vec2 square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Vec2 reversed[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    Vec2 with_straight_corner[] = {{0, 0}, {1, 0}, {2, 0}, {1, 1}};
    assert_true(shape_is_convex(square, 4));
    assert_true(shape_is_convex(reversed, 4));
    assert_true(shape_is_convex(with_straight_corner, 4));

    Vec2 dart[] = {{0, 0}, {2, 0}, {0.5f, 0.5f}, {0, 2}};
    Vec2 star[] = {{0, -10}, {6, 8}, {-10, -3}, {10, -3}, {-6, 8}};
    Vec2 twice_round[] = {{0, 0}, {1, 0}, {0, 1}, {0, 0}, {1, 0}, {0, 1}};
    Vec2 line[] = {{0, 0}, {1, 1}, {2, 2}};
    Vec2 not_a_number[] = {{0, 0}, {1, 0}, {NAN, 1}};
    assert_false(shape_is_convex(dart, 4));
    assert_false(shape_is_convex(star, 5));
    assert_false(shape_is_convex(twice_round, 6));
    assert_false(shape_is_convex(line, 3));
    assert_false(shape_is_convex(not_a_number, 3));
    assert_false(shape_is_convex(square, 2));
}

TEST(containment_agrees_with_counting_crossings)
{
    Random random = random_from(1, 0);
    for (int i = 0; i < 20000; i++) {
        Shape shape = random_shape(&random, AREA);
        Vec2 point = random_point(&random, AREA);
        double distance = distance_to(&shape, point);
        assert_true(shape_contains(&shape, point) ? distance < TOLERANCE : distance > -TOLERANCE);
    }
}

static double reach_of(const Shape *shape, Vec2 direction)
{
    double reach =
        shape->point_count ? -INFINITY : vec2_dot(shape->position, direction) + shape->radius;
    for (int i = 0; i < shape->point_count; i++) {
        reach = fmax(reach, vec2_dot(corner_of(shape, i), direction));
    }
    return reach;
}

/* How far `other` must move in a direction to be wholly past `shape`. */
static double depth_along(const Shape *shape, const Shape *other, Vec2 direction)
{
    return reach_of(shape, direction) + reach_of(other, vec2_scale(direction, -1));
}

TEST(the_translation_parts_two_shapes_and_no_direction_has_a_shorter_one)
{
    Random random = random_from(2, 0);
    int overlaps = 0;
    for (int i = 0; i < 3000; i++) {
        Shape shape = random_shape(&random, AREA);
        Shape other = random_shape(&random, AREA);
        double least = INFINITY;
        for (int step = 0; step < 1000; step++) {
            least =
                fmin(least, depth_along(&shape, &other, angle_to_vector(step * FULL_TURN / 1000)));
        }
        Overlap overlap;
        if (shape_overlap(&shape, &other, &overlap)) {
            assert_near(vec2_length(overlap.normal), 1, 1e-5);
            assert_near(depth_along(&shape, &other, overlap.normal), overlap.depth, TOLERANCE);
            assert_true(overlap.depth > 0 && overlap.depth < least + TOLERANCE);
            overlaps++;
        } else {
            /* The best direction can lie half a step from the nearest that was tried. */
            assert_true(least < 0.02);
        }
    }
    assert_in_range(overlaps, 300, 2700);
}

TEST(a_cast_stops_at_the_first_touch_with_the_normal_there)
{
    Random random = random_from(3, 0);
    int hits = 0;
    for (int i = 0; i < 20000; i++) {
        Shape shape = random_shape(&random, AREA);
        Vec2 from = random_point(&random, (Vec2){12, 12});
        Vec2 to = random_point(&random, AREA);
        float radius = i % 2 ? random_between(&random, 0.05f, 1) : 0;
        Hit hit;
        if (!shape_cast(&shape, from, to, radius, &hit)) {
            assert_true(closest_approach(&shape, from, to) > radius - TOLERANCE);
        } else if (hit.fraction == 0) {
            assert_true(distance_to(&shape, from) < radius + TOLERANCE);
        } else {
            Vec2 touch = point_along(from, to, hit.fraction);
            assert_true(hit.fraction <= 1);
            assert_near(distance_to(&shape, touch), radius, TOLERANCE);
            assert_true(closest_approach(&shape, from, touch) > radius - TOLERANCE);
            assert_near(distance_to(&shape, vec2_add(touch, hit.normal)), radius + 1, TOLERANCE);
            hits++;
        }
    }
    assert_true(hits > 2000);
}

TEST(a_line_is_blocked_when_it_meets_the_shape)
{
    Random random = random_from(4, 0);
    for (int i = 0; i < 10000; i++) {
        Shape shape = random_shape(&random, AREA);
        Vec2 from = random_point(&random, AREA);
        Vec2 to = i % 10 ? random_point(&random, AREA) : from;
        double distance = closest_approach(&shape, from, to);
        assert_true(shape_blocks_line(&shape, from, to) ? distance < TOLERANCE
                                                        : distance > -TOLERANCE);
    }
}

TEST(a_ray_cannot_slip_in_at_a_corner)
{
    Random random = random_from(5, 0);
    for (int i = 0; i < 20000; i++) {
        Shape shape = random_shape(&random, (Vec2){128, 128});
        if (shape.point_count > 0) {
            Vec2 corner = corner_of(&shape, 0);
            Vec2 inside = point_along(corner_of(&shape, shape.point_count / 2),
                                      corner_of(&shape, shape.point_count / 2 + 1), 0.5);
            Vec2 from = vec2_add_scaled(corner, vec2_direction(inside, corner), 100);
            Hit hit;
            assert_true(shape_cast(&shape, from, point_along(corner, inside, 0.5), 0, &hit));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_convex_outlines_are_accepted),
        cmocka_unit_test(containment_agrees_with_counting_crossings),
        cmocka_unit_test(the_translation_parts_two_shapes_and_no_direction_has_a_shorter_one),
        cmocka_unit_test(a_cast_stops_at_the_first_touch_with_the_normal_there),
        cmocka_unit_test(a_line_is_blocked_when_it_meets_the_shape),
        cmocka_unit_test(a_ray_cannot_slip_in_at_a_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
