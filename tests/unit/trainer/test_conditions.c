#include "fixture.h"

#define UPFRONT "'spawning': {'policy': 'upfront'}"
#define DEACTIVATES(conditions) "'deactivation': {'conditions': [" conditions "]}"
#define DESTROYS(conditions) "'destruction': {'conditions': [" conditions "]}"
#define HEALTH_300 "'target': {'health': 300}"

static void assert_state(const Run *run, bool active, int health)
{
    assert_int_equal(first_target(run)->id, 1);
    assert_int_equal(first_target(run)->active, active);
    assert_int_equal(first_target(run)->health, health * HEALTH_SCALE);
}

TEST(a_target_of_300_health_is_deactivated_at_200_100_and_0)
{
    Run *run = start_run(UPFRONT "," HEALTH_300 ", 'damage': {'hit': 50}," DEACTIVATES(
        "'on_specific_health_lost'") "," DESTROYS("'on_health_reached_zero'"));
    for (int turn = 0; turn < 3; turn++) {
        shoot_first(run, FIRST_BEAT + turn * PERIOD);
        assert_state(run, true, 250 - 100 * turn);
        shoot_first(run, FIRST_BEAT + turn * PERIOD + 10);
        assert_int_equal(count_events(run, RUN_DEACTIVATED), turn + 1);
        if (turn < 2) {
            assert_state(run, false, 200 - 100 * turn);
        }
    }
    assert_int_equal(run_target_count(run), 0);
    assert_int_equal(run_stats(run)->hits, 3);
    run_destroy(run);
}

TEST(a_target_lives_on_while_it_is_hit_and_is_destroyed_once_it_is_not)
{
    Run *run = start_run(UPFRONT "," HEALTH_300 "," DEACTIVATES(
        "'on_specific_health_lost'") "," DESTROYS("'on_expiration', 'on_health_reached_zero'"));
    shoot_first(run, FIRST_BEAT);
    assert_state(run, false, 200);
    run_advance(run, FIRST_EXPIRY + PERIOD - 1);
    assert_state(run, true, 200);
    run_advance(run, FIRST_EXPIRY + PERIOD);
    assert_int_equal(run_target_count(run), 0);
    run_destroy(run);
}

TEST(damage_or_expiry_deactivates_whichever_comes_first)
{
    Run *run = start_run(
        LASTING "," HEALTH_300 "," DEACTIVATES("'on_any_external_damage_taken', 'on_expiration'"));
    shoot_first(run, FIRST_BEAT);
    assert_state(run, false, 200);
    run_advance(run, FIRST_EXPIRY);
    assert_int_equal(count_events(run, RUN_EXPIRED), 0);
    run_advance(run, FIRST_EXPIRY + PERIOD);
    assert_state(run, false, 100);
    assert_int_equal(count_events(run, RUN_DEACTIVATED), 2);
    run_destroy(run);
}

/* How many shots, or how many lifespans, it takes to set off an event. 0 for more than five. */
static int turns_until(const char *members, bool shoots, RunEventType type)
{
    Run *run = start_run(members);
    int turns = 0;
    while (turns <= 5 && count_events(run, type) == 0) {
        turns++;
        if (shoots) {
            shoot_first(run, FIRST_WAVE + turns);
        } else {
            run_advance(run, FIRST_WAVE + 900 * turns);
        }
    }
    run_destroy(run);
    return turns <= 5 ? turns : 0;
}

static void assert_condition(const char *members, RunEventType type, int shots, int lifespans)
{
    assert_int_equal(turns_until(members, true, type), shots);
    assert_int_equal(turns_until(members, false, type), lifespans);
}

/* A shot takes a quarter of the health, and an expiry a half. */
#define STURDY UPFRONT ", 'target': {'health': 400}, 'damage': {'expiration': 200}"
#define DEACTIVATED_BY(condition)                                                                  \
    STURDY "," DESTROYS("") ", 'deactivation': {'health_lost': 300, 'conditions': ['" condition    \
                            "']}"
#define DESTROYED_BY(condition) STURDY "," DEACTIVATES("") "," DESTROYS("'" condition "'")

TEST(deactivation_on_any_external_damage_ignores_self_damage)
{
    assert_condition(DEACTIVATED_BY("on_any_external_damage_taken"), RUN_DEACTIVATED, 1, 0);
}

TEST(deactivation_on_expiration_ignores_shots)
{
    assert_condition(DEACTIVATED_BY("on_expiration"), RUN_DEACTIVATED, 0, 1);
}

TEST(deactivation_on_health_reached_zero_counts_all_damage)
{
    assert_condition(DEACTIVATED_BY("on_health_reached_zero"), RUN_DEACTIVATED, 4, 2);
}

TEST(deactivation_on_specific_health_lost_counts_all_damage)
{
    assert_condition(DEACTIVATED_BY("on_specific_health_lost"), RUN_DEACTIVATED, 3, 2);
}

TEST(destruction_on_any_external_damage_ignores_self_damage)
{
    assert_condition(DESTROYED_BY("on_any_external_damage_taken"), RUN_DESTROYED, 1, 0);
}

TEST(destruction_on_expiration_ignores_shots)
{
    assert_condition(DESTROYED_BY("on_expiration"), RUN_DESTROYED, 0, 1);
}

TEST(destruction_on_health_reached_zero_counts_all_damage)
{
    assert_condition(DESTROYED_BY("on_health_reached_zero"), RUN_DESTROYED, 4, 2);
}

TEST(destruction_on_deactivation_follows_the_conditions_of_deactivation)
{
    assert_condition(STURDY "," DEACTIVATES("'on_expiration'") "," DESTROYS("'on_deactivation'"),
                     RUN_DESTROYED, 0, 1);
    assert_condition(DEACTIVATED_BY("on_expiration"), RUN_DESTROYED, 0, 0);
}

TEST(destruction_applies_the_deactivation_responses_once)
{
    const char *const ways[] = {
        "'deactivation': {'conditions': [], 'responses': ['play_explosion_effect']}," DESTROYS(
            "'on_any_external_damage_taken'"),
        "'deactivation': {'responses': ['play_explosion_effect', 'destroy']}," DESTROYS(
            "'on_any_external_damage_taken', 'on_health_reached_zero', 'on_deactivation'"),
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Run *run = start_run(ways[i]);
        shoot_first(run, FIRST_BEAT);
        assert_int_equal(count_events(run, RUN_EXPLODED), 1);
        assert_int_equal(count_events(run, RUN_DEACTIVATED), 1);
        assert_int_equal(count_events(run, RUN_DESTROYED), 1);
        run_destroy(run);
    }
}

TEST(a_target_with_no_health_gets_it_back_on_activation)
{
    Run *run = start_run(LASTING);
    shoot_first(run, FIRST_BEAT);
    assert_state(run, false, 0);
    run_advance(run, FIRST_WAVE + PERIOD);
    assert_state(run, true, 100);
    run_destroy(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_of_300_health_is_deactivated_at_200_100_and_0),
        cmocka_unit_test(a_target_lives_on_while_it_is_hit_and_is_destroyed_once_it_is_not),
        cmocka_unit_test(damage_or_expiry_deactivates_whichever_comes_first),
        cmocka_unit_test(deactivation_on_any_external_damage_ignores_self_damage),
        cmocka_unit_test(deactivation_on_expiration_ignores_shots),
        cmocka_unit_test(deactivation_on_health_reached_zero_counts_all_damage),
        cmocka_unit_test(deactivation_on_specific_health_lost_counts_all_damage),
        cmocka_unit_test(destruction_on_any_external_damage_ignores_self_damage),
        cmocka_unit_test(destruction_on_expiration_ignores_shots),
        cmocka_unit_test(destruction_on_health_reached_zero_counts_all_damage),
        cmocka_unit_test(destruction_on_deactivation_follows_the_conditions_of_deactivation),
        cmocka_unit_test(destruction_applies_the_deactivation_responses_once),
        cmocka_unit_test(a_target_with_no_health_gets_it_back_on_activation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
