#include "oracle.h"

#include "physics/crowd.h"

static CrowdPair pairs[CROWD_MAX_PAIRS];

static int count_overlaps(const Circle *circles, Mask members)
{
    int count = 0;
    FOR_EACH_IN_MASK (a, members) {
        FOR_EACH_IN_MASK (b, members & mask_below(a)) {
            float reach = circles[a].radius + circles[b].radius;
            count += vec2_distance_squared(circles[a].centre, circles[b].centre) < reach * reach;
        }
    }
    return count;
}

TEST(each_overlapping_pair_is_listed_once_with_the_move_that_parts_it)
{
    Random random = random_from(1, 0);
    for (int trial = 0; trial < 1000; trial++) {
        float side = random_between(&random, 1, 100);
        Circle circles[CROWD_MAX_CIRCLES];
        for (int i = 0; i < CROWD_MAX_CIRCLES; i++) {
            circles[i].centre = random_point(&random, (Vec2){side, side});
            circles[i].radius = random_between(&random, 0.3f, 1);
        }
        Mask members = trial % 2 ? MASK_ALL : random_next(&random);
        int count = crowd_find_pairs(circles, members, &random, pairs);
        assert_int_equal(count, count_overlaps(circles, members));

        Mask seen[CROWD_MAX_CIRCLES] = {0};
        for (const CrowdPair *pair = pairs; pair < pairs + count; pair++) {
            assert_true(pair->first < pair->second && !mask_has(seen[pair->first], pair->second));
            seen[pair->first] |= mask_of(pair->second);
            Circle first = circles[pair->first];
            Circle second = circles[pair->second];
            float reach = first.radius + second.radius;
            Vec2 moved = vec2_add(second.centre, pair->translation);
            assert_near(vec2_distance(first.centre, moved), reach, TOLERANCE);
            assert_near(vec2_length(pair->translation),
                        reach - vec2_distance(first.centre, second.centre), TOLERANCE);
        }
    }
}

TEST(circles_with_one_centre_part_in_no_favoured_direction)
{
    Random random = random_from(2, 0);
    Circle circles[CROWD_MAX_CIRCLES];
    for (int i = 0; i < CROWD_MAX_CIRCLES; i++) {
        circles[i] = (Circle){{3, -2}, 0.5f};
    }
    assert_int_equal(crowd_find_pairs(circles, MASK_ALL, &random, pairs), CROWD_MAX_PAIRS);
    Vec2 sum = {0, 0};
    for (int i = 0; i < CROWD_MAX_PAIRS; i++) {
        assert_near(vec2_length(pairs[i].translation), 1, 1e-5);
        sum = vec2_add(sum, pairs[i].translation);
    }
    assert_near(vec2_length(sum) / CROWD_MAX_PAIRS, 0, 0.06);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_overlapping_pair_is_listed_once_with_the_move_that_parts_it),
        cmocka_unit_test(circles_with_one_centre_part_in_no_favoured_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
