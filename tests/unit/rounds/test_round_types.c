#include "support/unit.h"

#include "support/rounds.h"

TEST(free_for_all_makes_each_player_a_side_and_fewer_deaths_part_equal_kills)
{
    Objective *round = test_round_begin(2, "'free_for_all'");
    assert_int_equal(round->lineup.side_count, 4);
    test_round_hear(round, kill_event(0, 1), NULL);
    test_round_hear(round, kill_event(1, 2), NULL);
    assert_string_equal(test_round_ranks(round), "1243");
}

TEST(a_side_with_lives_left_beats_one_with_more_kills)
{
    Objective *round =
        test_round_begin(3, "{'type': 'last_team_standing', 'settings': {'lives': 2}}");
    test_round_hear(round, kill_event(0, 2), NULL);
    test_round_hear(round, kill_event(0, 3), NULL);
    assert_int_equal(test_round_hear(round, kill_event(0, 2), "eliminated")->player, 2);
    test_round_hear(round, kill_event(0, 2), NULL);
    assert_near(objective_score_value(round, 0, 0), 3, 0);

    for (int victim = 0; victim < 2; victim++) {
        test_round_hear(round, kill_event(NOBODY, victim), NULL);
        test_round_hear(round, kill_event(victim ? NOBODY : 4, victim), "eliminated");
    }
    assert_string_equal(test_round_ranks(round), "321");
    test_round_hear(round, kill_event(4, 3), "round_end");
    assert_string_equal(test_round_ranks(round), "231");
}

TEST(only_the_other_side_presses_a_button_and_not_while_it_rests)
{
    Objective *round = test_round_begin(
        2, "{'type': 'push', 'settings': {'rest_seconds': 5, 'target_presses': 2}}");
    test_round_hear(round, marker_event(EVENT_REACH, 0, 0), NULL);
    test_round_hear(round, marker_event(EVENT_REACH, 2, 0), "pressed");
    test_round_wait(round, 1, NULL);
    test_round_hear(round, marker_event(EVENT_REACH, 3, 0), NULL);
    test_round_hear(round, marker_event(EVENT_REACH, 1, 1), "pressed");
    assert_string_equal(test_round_ranks(round), "21");

    test_round_wait(round, 4, "button_ready");
    test_round_wait(round, 1, "button_ready");
    test_round_hear(round, marker_event(EVENT_REACH, 0, 1), "round_end");
    assert_string_equal(test_round_ranks(round), "12");
}

TEST(the_lights_allow_moving_or_shooting_in_turn)
{
    Objective *round =
        test_round_begin(2, "{'type': 'red_light_green_light', 'settings': {'green_seconds': 4, "
                            "'red_seconds': 2, 'variation': 0}}");
    assert_string_equal(round->directives[0].name, "green_light");
    const Directive *red = test_round_wait(round, 4, "red_light");
    assert_true(red->action == DIRECTIVE_PERMIT && red->may_shoot && !red->may_move);
    assert_true(round->markers.items[0].calls);
    test_round_hear(round, kill_event(2, 0), NULL);

    const Directive *green = test_round_wait(round, 2, "green_light");
    assert_true(!green->may_shoot && green->may_move);
    test_round_hear(round, kill_event(0, 2), NULL);
    assert_string_equal(test_round_ranks(round), "21");
}

TEST(the_giant_wins_by_outlasting_or_killing_and_loses_by_dying)
{
    const char *boss = "{'type': 'boss_fight', 'seconds': 10, 'settings': {'kills_per_hunter': 1}}";
    Objective *round = test_round_begin(2, boss);
    int giant = round->markers.items[0].carrier;
    int teammate = giant ^ 1;
    assert_int_equal(round->lineup.sides[0].players, mask_of(giant));
    assert_int_equal(mask_count(round->lineup.sides[1].players), 3);
    test_round_wait(round, 10, "round_end");
    assert_string_equal(test_round_ranks(round), "12");

    round = test_round_begin(2, boss);
    test_round_hear(round, kill_event(giant, teammate), NULL);
    test_round_hear(round, kill_event(giant, teammate), NULL);
    test_round_hear(round, kill_event(giant, teammate), "round_end");
    assert_string_equal(test_round_ranks(round), "12");

    round = test_round_begin(2, boss);
    test_round_hear(round, kill_event(giant, teammate), NULL);
    test_round_hear(round, kill_event(teammate, giant), "round_end");
    assert_string_equal(test_round_ranks(round), "21");
}

TEST(dancers_on_the_other_half_pull_the_score_until_one_side_has_it_all)
{
    Objective *round =
        test_round_begin(2, "{'type': 'tug_of_war', 'settings': {'target_score': 10}}");
    test_round_hear(round, marker_event(EVENT_ENTER, 0, 0), NULL);
    test_round_wait(round, 3, NULL);
    assert_string_equal(test_round_ranks(round), "11");

    test_round_hear(round, marker_event(EVENT_ENTER, 1, 1), NULL);
    test_round_hear(round, marker_event(EVENT_ENTER, 2, 0), NULL);
    test_round_hear(round, marker_event(EVENT_ENTER, 3, 0), NULL);
    test_round_wait(round, 3, NULL);
    assert_near(objective_score_value(round, 0, 0), 2, 0);
    assert_near(objective_score_value(round, 1, 0), 8, 0);
    test_round_hear(round, kill_event(2, 1), NULL);
    test_round_wait(round, 1, "round_end");
    assert_string_equal(test_round_ranks(round), "21");
}

TEST(a_race_ranks_by_checkpoints_in_order_and_then_by_time)
{
    Objective *round =
        test_round_begin(3, "{'type': 'race', 'seconds': 10, 'settings': {'laps': 1}}");
    int last = round->markers.count - 1;
    test_round_hear(round, marker_event(EVENT_REACH, 0, 1), NULL);
    assert_near(objective_score_value(round, 0, 0), 0, 0);
    for (int seat = 4; seat >= 2; seat -= 2) {
        test_round_wait(round, 1, NULL);
        for (int checkpoint = 0; checkpoint <= last; checkpoint++) {
            test_round_hear(round, marker_event(EVENT_REACH, seat, checkpoint),
                            checkpoint == last ? "finished" : NULL);
        }
    }
    test_round_hear(round, marker_event(EVENT_REACH, 4, 0), NULL);
    test_round_hear(round, marker_event(EVENT_REACH, 1, 0), NULL);
    test_round_wait(round, 8, "round_end");
    assert_string_equal(test_round_ranks(round), "321");
}

TEST(a_round_that_does_not_fit_its_teams_or_level_is_refused_with_the_reason)
{
    LevelEntity buttons[] = {
        {.kind = ENTITY_SITE, .tags = LEVEL_TAG_PUSH, .base = 0},
        {.kind = ENTITY_SITE, .tags = LEVEL_TAG_PUSH, .base = 0},
    };
    Level level = {.name = "yard", .entities = buttons, .entity_count = 2};
    RoundConfig round = round_config_usual(round_type_find("push"), &level);
    Fault fault;
    assert_false(round_config_check(&round, &(Roster){3, {1, 2, 4}}, &fault));
    assert_contains(fault.detail, "exactly 2 teams, and this match has 3");
    assert_false(round_config_check(&round, &(Roster){2, {1, 2}}, &fault));
    assert_contains(fault.detail, "lacks one for base 1");
    assert_string_equal(fault.pointer, "/level");

    round = round_config_usual(round_type_find("race"), &level);
    assert_false(round_config_check(&round, &(Roster){2, {1, 2}}, &fault));
    assert_contains(fault.detail, "tagged \"race\", and \"yard\" has 0");
    round = round_config_usual(round_type_find("Free For All"), &level);
    assert_false(round_config_check(&round, &(Roster){1, {1}}, &fault));
    assert_contains(fault.detail, "at least 2 players");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_for_all_makes_each_player_a_side_and_fewer_deaths_part_equal_kills),
        cmocka_unit_test(a_side_with_lives_left_beats_one_with_more_kills),
        cmocka_unit_test(only_the_other_side_presses_a_button_and_not_while_it_rests),
        cmocka_unit_test(the_lights_allow_moving_or_shooting_in_turn),
        cmocka_unit_test(the_giant_wins_by_outlasting_or_killing_and_loses_by_dying),
        cmocka_unit_test(dancers_on_the_other_half_pull_the_score_until_one_side_has_it_all),
        cmocka_unit_test(a_race_ranks_by_checkpoints_in_order_and_then_by_time),
        cmocka_unit_test(a_round_that_does_not_fit_its_teams_or_level_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
