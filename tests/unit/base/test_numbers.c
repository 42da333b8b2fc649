#include "support/unit.h"

#include "base/angle.h"
#include "base/mask.h"
#include "base/random.h"
#include "base/timers.h"

TEST(trigonometry_agrees_with_libm)
{
    for (int step = -20000; step <= 20000; step++) {
        float radians = (float)step / 1000;
        Vec2 v = angle_to_vector(radians);
        assert_near(v.x, cos((double)radians), 1e-6);
        assert_near(v.y, sin((double)radians), 1e-6);
        assert_near(angle_of_vector(v), atan2((double)v.y, (double)v.x), 1e-6);
        assert_near(angle_wrap(radians), remainder((double)radians, 2 * M_PI), 1e-6);
    }
}

TEST(the_generator_gives_the_published_splitmix_sequence)
{
    Random random = {1234567};
    assert_true(random_next(&random) == UINT64_C(6457827717110365317));
    assert_true(random_next(&random) == UINT64_C(3203168211198807973));
}

TEST(every_order_of_three_is_about_equally_likely)
{
    Random random = random_from(1, 0);
    int seen[3][3] = {{0}};
    for (int draw = 0; draw < 60000; draw++) {
        int order[3];
        random_order(&random, order, 3);
        assert_int_equal(mask_of(order[0]) | mask_of(order[1]) | mask_of(order[2]), 7);
        seen[order[0]][order[1]]++;
    }
    for (int first = 0; first < 3; first++) {
        assert_in_range(seen[first][(first + 1) % 3], 9600, 10400);
        assert_in_range(seen[first][(first + 2) % 3], 9600, 10400);
    }
}

TEST(timers_come_out_by_tick_and_then_in_the_order_set)
{
    Region region = {0};
    Timers timers = timers_create(&region, 200);
    Random random = random_from(2, 0);
    for (int i = 0; i < 200; i++) {
        assert_true(timers_set(&timers, random_below(&random, 20), 0, i));
    }
    assert_false(timers_set(&timers, 0, 0, 0));

    int taken = 0;
    for (Tick now = 0; now < 20; now++) {
        int previous = -1;
        for (Timer timer; timers_take_due(&timers, now, &timer); taken++) {
            assert_int_equal(timer.due, now);
            assert_true(timer.subject > previous);
            previous = timer.subject;
        }
    }
    assert_int_equal(taken, 200);
    region_free(&region);
}

TEST(a_loop_over_a_mask_visits_members_in_order_and_can_break)
{
    int digits = 0;
    FOR_EACH_IN_MASK (member, mask_of(1) | mask_of(4) | mask_of(7) | mask_of(63)) {
        if (member == 7) {
            break;
        }
        digits = digits * 10 + member;
    }
    assert_int_equal(digits, 14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_libm),
        cmocka_unit_test(the_generator_gives_the_published_splitmix_sequence),
        cmocka_unit_test(every_order_of_three_is_about_equally_likely),
        cmocka_unit_test(timers_come_out_by_tick_and_then_in_the_order_set),
        cmocka_unit_test(a_loop_over_a_mask_visits_members_in_order_and_can_break),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
