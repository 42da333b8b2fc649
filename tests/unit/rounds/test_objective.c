#include "support/unit.h"

#include "support/rounds.h"

TEST(equal_kills_tie_and_only_opponents_count)
{
    Objective *round = test_round_begin(3, "{'type': 'team_deathmatch', 'seconds': 10}");
    test_round_hear(round, kill_event(0, 2), NULL);
    test_round_hear(round, kill_event(4, 0), NULL);
    test_round_hear(round, kill_event(2, 3), NULL);
    test_round_hear(round, kill_event(2, 2), NULL);
    test_round_hear(round, kill_event(NOBODY, 5), NULL);
    test_round_wait(round, 10, "round_end");
    assert_int_equal(round->ending, ENDING_TIMEOUT);
    assert_string_equal(test_round_ranks(round), "131");
}

TEST(reaching_the_target_ends_the_round_and_nothing_counts_after)
{
    Objective *round =
        test_round_begin(2, "{'type': 'team_deathmatch', 'settings': {'target_kills': 2}}");
    test_round_hear(round, kill_event(2, 0), NULL);
    test_round_wait(round, 5, NULL);
    assert_int_equal(test_round_hear(round, kill_event(3, 1), "round_end")->at, 150);
    assert_int_equal(round->ending, ENDING_OBJECTIVE);

    test_round_hear(round, kill_event(0, 2), NULL);
    test_round_wait(round, 1, NULL);
    assert_int_equal(round->now, 150);
    assert_near(objective_score_value(round, 0, 0), 0, 0);
}

TEST(a_round_keeps_only_the_sites_that_are_tagged_for_it)
{
    Objective *round = test_round_begin(2, "'domination'");
    assert_int_equal(round->markers.count, 3);
    assert_string_equal(round->markers.items[1].label, "B");
    assert_int_equal(test_round_begin(2, "'glitter_pig'")->site_count, 1);
    assert_int_equal(test_round_begin(2, "'team_deathmatch'")->site_count, 0);
}

#define DOMINATION "{'type': 'domination', 'settings': {'capture_seconds': 2, 'target_points': 10}}"

TEST(a_captured_zone_earns_a_point_a_second_with_nobody_in_it)
{
    Objective *round = test_round_begin(2, DOMINATION);
    test_round_hear(round, marker_event(EVENT_ENTER, 2, 1), NULL);
    const Directive *news = test_round_wait(round, 2, "captured");
    assert_int_equal(news->side, 1);
    assert_int_equal(news->marker, 1);
    test_round_hear(round, marker_event(EVENT_EXIT, 2, 1), NULL);
    test_round_wait(round, 10, "round_end");
    assert_string_equal(test_round_ranks(round), "21");
}

TEST(a_contest_holds_a_claim_and_a_rival_must_first_undo_it)
{
    Objective *round = test_round_begin(2, DOMINATION);
    test_round_hear(round, marker_event(EVENT_ENTER, 0, 0), NULL);
    test_round_wait(round, 1, NULL);
    test_round_hear(round, marker_event(EVENT_ENTER, 2, 0), NULL);
    test_round_wait(round, 20, NULL);
    assert_near(round->markers.items[0].progress, 0.5, 0);

    test_round_hear(round, kill_event(2, 0), NULL);
    assert_int_equal(test_round_wait(round, 1 + 2, "captured")->side, 1);
}

TEST(the_pig_earns_time_for_its_holder_until_dropped_stolen_or_killed)
{
    Objective *round = test_round_begin(2, "{'type': 'glitter_pig', 'seconds': 30}");
    test_round_hear(round, marker_event(EVENT_PICKUP, 0, 0), "pig_taken");
    test_round_wait(round, 3, NULL);
    test_round_hear(round, marker_event(EVENT_DROP, 1, 0), NULL);
    test_round_wait(round, 1, NULL);
    test_round_hear(round, marker_event(EVENT_DROP, 0, 0), "pig_dropped");
    test_round_wait(round, 5, NULL);
    test_round_hear(round, marker_event(EVENT_PICKUP, 1, 0), "pig_taken");
    test_round_wait(round, 1, NULL);
    test_round_hear(round, marker_event(EVENT_PICKUP, 3, 0), "pig_taken");
    test_round_wait(round, 6, NULL);
    assert_int_equal(test_round_hear(round, kill_event(0, 3), "pig_dropped")->player, 3);
    test_round_wait(round, 14, "round_end");

    assert_near(objective_score_value(round, 0, 0), 5, 0);
    assert_near(objective_score_value(round, 1, 0), 6, 0);
    assert_string_equal(test_round_ranks(round), "21");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_kills_tie_and_only_opponents_count),
        cmocka_unit_test(reaching_the_target_ends_the_round_and_nothing_counts_after),
        cmocka_unit_test(a_round_keeps_only_the_sites_that_are_tagged_for_it),
        cmocka_unit_test(a_captured_zone_earns_a_point_a_second_with_nobody_in_it),
        cmocka_unit_test(a_contest_holds_a_claim_and_a_rival_must_first_undo_it),
        cmocka_unit_test(the_pig_earns_time_for_its_holder_until_dropped_stolen_or_killed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
