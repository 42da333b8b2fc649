#include "support/unit.h"

#include "base/ticks.h"
#include "wire/controls_queue.h"

static Controls take(ControlsQueue *queue)
{
    Controls controls;
    assert_true(controls_queue_take(queue, &controls));
    return controls;
}

TEST(a_client_that_keeps_pace_loses_nothing_at_any_rate)
{
    for (int rate = 1; rate <= TICKS_PER_SECOND; rate++) {
        ControlsQueue queue = controls_queue_for(rate);
        uint32_t taken = 0;
        for (uint32_t tick = 1; tick <= 600; tick++) {
            bool sends = tick * rate / TICKS_PER_SECOND != (tick - 1) * rate / TICKS_PER_SECOND;
            for (uint32_t number = taken + 1; sends && number <= tick; number++) {
                controls_queue_add(&queue, number, (Controls){.aim = (uint16_t)number});
            }
            Controls controls;
            if (controls_queue_take(&queue, &controls)) {
                assert_int_equal(controls.aim, ++taken);
                assert_int_equal(queue.applied, taken);
            }
        }
        assert_true(taken >= 600 - TICKS_PER_SECOND);
    }
}

TEST(a_flood_is_shed_but_its_tap_is_kept)
{
    ControlsQueue queue = controls_queue_for(20);
    for (uint32_t number = 1; number <= 1000; number++) {
        controls_queue_add(&queue, number, (Controls){.buttons = number == 5 ? 4 : 0});
    }
    assert_int_equal(queue.count, 10);
    assert_int_equal(take(&queue).buttons, 4);
    assert_int_equal(queue.applied, 991);
    assert_int_equal(take(&queue).buttons, 0);
}

TEST(the_backlog_of_a_stall_is_worked_off)
{
    ControlsQueue queue = controls_queue_for(30);
    uint32_t number = 0;
    while (number < 9) {
        controls_queue_add(&queue, ++number, CONTROLS_IDLE);
    }
    for (int tick = 0; tick < 3 * TICKS_PER_SECOND; tick++) {
        take(&queue);
        controls_queue_add(&queue, ++number, CONTROLS_IDLE);
    }
    assert_int_equal(queue.count, 2);
}

TEST(values_are_clamped_and_old_numbers_ignored)
{
    ControlsQueue queue = controls_queue_for(20);
    controls_queue_add(&queue, 7, (Controls){-128, -128, .lock = -90});
    controls_queue_add(&queue, 7, CONTROLS_IDLE);
    controls_queue_add(&queue, 6, CONTROLS_IDLE);
    assert_true(controls_equal(take(&queue), (Controls){-127, -127, .lock = CONTROLS_NO_LOCK}));
    assert_false(controls_queue_take(&queue, &(Controls){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_keeps_pace_loses_nothing_at_any_rate),
        cmocka_unit_test(a_flood_is_shed_but_its_tap_is_kept),
        cmocka_unit_test(the_backlog_of_a_stall_is_worked_off),
        cmocka_unit_test(values_are_clamped_and_old_numbers_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
