#include "support/unit.h"

#include "support/reports.h"

#define PAIRS "'teams': [{'players': ['a', 'b']}, {'players': ['c', 'd']}]"
#define START "{'type': 'round_start'}"

TEST(a_repeat_changes_nothing_and_a_gap_names_the_expected_number)
{
    TestReport *match = test_report_start(PAIRS ", 'rounds': ['team_deathmatch']");
    const char *kill = "{'seq': 2, 'at': 1, 'type': 'kill', 'player': 'a', 'victim': 'c'}";
    test_report_post(match, START ", %s", kill);
    assert_int_equal(test_report_try(match, "%s", kill), REPORT_REPEATED);
    test_report_post(match, "%s, {'seq': 3, 'at': 2, 'type': 'clock'}", kill);
    assert_int_equal(match->reported->match.players[0].kills, 1);

    assert_int_equal(test_report_try(match, "{'seq': 5, 'type': 'clock'}"), REPORT_CONFLICT);
    assert_contains(match->fault.detail, "Expected seq 4");
}

TEST(a_bad_event_is_refused_with_its_place_and_cause)
{
    static const struct {
        const char *event, *pointer, *cause;
    } cases[] = {
        {"{'type': 'kil'}", "/1/type", "Did you mean \"kill\""},
        {"{'type': 'kill', 'player': 'a'}", "/1/victim", "needs \"victim\""},
        {"{'type': 'kill', 'victim': 'cc'}", "/1/victim", "Did you mean \"c\""},
        {"{'type': 'clock', 'at': 4}", "/1/at", "backward"},
        {"{'type': 'enter', 'player': 'a'}", "/1/marker", "from 0 to 2"},
        {"{'type': 'enter'}", "/1/player", "This enter event needs \"player\""},
        {"{'type': 'enter', 'player': 'a', 'marker': 3}", "/1/marker", "0 to 2"},
        {"{'type': 'join', 'player': 'e', 'team': 'Rad'}", "/1/team", "\"Red\""},
        {"{'type': 'round_start'}", "/1/type", "still being played"},
        {"{'type': 'add_round'}", "/1/round", "needs the round"},
        {"{'type': 'kil', 'victim': 'c'}", "/1/type", "Did you mean \"kill\""},
        {"{'type': 'leave', 'player': 'a', 'victim': 'c'}", "/1/victim", "belongs to kill"},
        {"{'type': 'kill', 'victim': 'c', 'add': 3}", "/1/add", "belongs to score"},
        {"{'type': 'kill', 'victim': 'c', 'set': 0}", "/1/set", "belongs to score"},
        {"{'type': 'pickup', 'player': 'a', 'key': 'flags'}", "/1/key", "belongs to score"},
        {"{'type': 'leave', 'player': 'a', 'exempt': true}", "/1/exempt", "belongs to join"},
        {"{'type': 'leave', 'player': 'a', 'bot': true}", "/1/bot", "belongs to join"},
        {"{'type': 'clock', 'name': 'Ann'}", "/1/name", "belongs to join"},
        {"{'type': 'round_end', 'round': 'race'}", "/1/round", "belongs to add_round"},
    };
    TestReport *match = test_report_start(PAIRS ", 'rounds': ['domination']");
    assert_int_equal(test_report_try(match, "{'type': 'kill', 'victim': 'a'}"), REPORT_CONFLICT);
    test_report_post(match, START);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(test_report_try(match, "{'type': 'clock', 'at': 5}, %s", cases[i].event) >=
                    REPORT_CONFLICT);
        assert_string_equal(match->fault.pointer, cases[i].pointer);
        assert_contains(match->fault.detail, cases[i].cause);
    }
}

TEST(an_event_at_the_last_moment_counts_and_a_later_one_is_ignored)
{
    TestReport *match =
        test_report_start(PAIRS ", 'rounds': [{'type': 'team_deathmatch', 'seconds': 10}]");
    test_report_post(match, START ", {'at': 10, 'type': 'kill', 'player': 'c', 'victim': 'a'}");
    assert_int_equal(reported_next_directive(match->reported), 10 * TICKS_PER_SECOND);
    test_report_post(match, "{'at': 11, 'type': 'kill', 'player': 'a', 'victim': 'c'}, {'type': "
                            "'leave', 'player': 'c'}");
    assert_string_equal(test_report_directives(match), "round_end match_end");
    assert_int_equal(match->consequences.ignored.size, 2 * sizeof(IgnoredReport));
    assert_string_equal(test_report_ranks(match, 0), "21");
    assert_int_equal(match->reported->match.results[0].ending, ENDING_TIMEOUT);
    assert_int_equal(test_report_try(match, "{'type': 'clock'}"), REPORT_CONFLICT);
}

TEST(the_next_directive_comes_exactly_when_it_was_said_to)
{
    TestReport *match =
        test_report_start(PAIRS ", 'rounds': [{'type': 'red_light_green_light', 'seconds': 30}]");
    test_report_post(match, START);
    int lights = 0;
    for (; !match->reported->is_finished; lights++) {
        Tick due = reported_next_directive(match->reported);
        test_report_post(match, "{'type': 'clock', 'at': %f}", ticks_to_seconds(due - 1));
        assert_string_equal(test_report_directives(match), "");
        test_report_post(match, "{'type': 'clock', 'at': %f}", ticks_to_seconds(due));
        assert_string_not_equal(test_report_directives(match), "");
    }
    assert_true(lights > 5);
    assert_int_equal(reported_next_directive(match->reported), TICK_NEVER);
}

TEST(a_team_neither_gains_nor_loses_by_rounds_that_a_player_missed)
{
    TestReport *match =
        test_report_start(PAIRS ", 'rounds': ['team_deathmatch', 'team_deathmatch']");
    test_report_post(match, START
                     ", {'type': 'kill', 'player': 'a', 'victim': 'c'}, {'type': 'round_end'}");
    test_report_post(match, "{'type': 'join', 'player': 'e', 'team': 'Red'}, {'type': "
                            "'switch_team', 'player': 'b', 'team': 'Blue'}");
    test_report_post(match, START ", {'type': 'kill', 'player': 'e', 'victim': 'b'}, {'type': "
                                  "'leave', 'player': 'a'}, {'type': 'round_end'}");

    const Match *result = &match->reported->match;
    assert_near(result->team_points[0], 2, 0);
    assert_near(result->team_points[1], 0, 0);
    const double points[] = {1, 1, 0, 0, 1};
    for (size_t seat = 0; seat < COUNT_OF(points); seat++) {
        assert_near(result->players[seat].points, points[seat], 0);
    }
    assert_int_equal(match->reported->latecomers, mask_of(4));
}

TEST(two_lone_players_can_swap_teams_without_ending_the_round)
{
    TestReport *match = test_report_start("'teams': [{'players': ['a']}, {'players': ['b']}]");
    test_report_post(
        match,
        START ", {'at': 1, 'type': 'switch_team', 'player': 'a', 'team': 'Blue'}, {'at': 1, "
              "'type': 'switch_team', 'player': 'b', 'team': 'Red'}, {'at': 2, 'type': 'clock'}");
    assert_non_null(match->reported->match.objective);
}

TEST(in_every_type_the_one_side_that_stays_wins)
{
    for (int i = 0; i < round_type_count; i++) {
        const char *rules =
            round_types[i]->takes_custom_rules ? ", 'order': [{'key': 'goals'}]" : "";
        for (int stayer = 0; stayer < 2; stayer++) {
            TestReport *match = test_report_start(PAIRS ", 'rounds': [{'type': '%s'%s}]",
                                                  round_types[i]->name, rules);
            test_report_post(match, START ", {'at': 1, 'type': 'clock'}");
            const Lineup lineup = match->reported->match.objective->lineup;
            FOR_EACH_IN_MASK (seat, lineup_players(&lineup) & ~lineup.sides[stayer].players) {
                test_report_post(match, "{'at': 1, 'type': 'leave', 'player': '%c'}", 'a' + seat);
            }
            assert_int_equal(reported_next_directive(match->reported), TICKS_PER_SECOND);
            test_report_post(match, "{'at': 1, 'type': 'clock'}");
            assert_true(match->reported->is_finished);
            const char *ranks = test_report_ranks(match, 0);
            assert_true(ranks[stayer] == '1' && strchr(ranks, '1') == strrchr(ranks, '1'));
        }
    }
}

TEST(a_leaver_drops_the_pig_and_leaves_zones_and_dance_floors)
{
    const char *types[] = {"glitter_pig", "domination", "tug_of_war"};
    const char *events[] = {"'pickup'", "'enter', 'marker': 1", "'dance'"};
    const double scores[] = {2, 0, 12};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        TestReport *match = test_report_start(PAIRS ", 'rounds': ['%s']", types[i]);
        test_report_post(match,
                         START
                         ", {'player': 'a', 'type': %s}, {'at': 2, 'type': 'leave', 'player': "
                         "'a'}, {'at': 3, 'player': 'a', 'type': %s}, {'at': 20, 'type': 'clock'}",
                         events[i], events[i]);
        assert_near(match->reported->match.results[0].sides[0].score[0], scores[i], 0);
        assert_int_equal(match->consequences.ignored.size, sizeof(IgnoredReport));
    }
}

TEST(a_newcomer_gets_a_side_of_their_own_or_hunts_and_the_giant_keeps_its_role)
{
    TestReport *match = test_report_start(PAIRS ", 'rounds': ['free_for_all', 'boss_fight']");
    test_report_post(match, START ", {'type': 'join', 'player': 'e', 'team': 'Red'}, {'type': "
                                  "'kill', 'player': 'e', 'victim': 'a'}, {'type': 'round_end'}");
    assert_string_equal(test_report_ranks(match, 0), "52221");

    test_report_post(match, START);
    assert_string_equal(test_report_directives(match), "giant");
    int giant = match->reported->match.objective->markers.items[0].carrier;
    const char *other_team = match->reported->match.players[giant].team ? "Red" : "Blue";
    test_report_post(match,
                     "{'type': 'join', 'player': 'f', 'team': 'Red'}, {'type': 'switch_team', "
                     "'player': '%c', 'team': '%s'}, {'at': 5, 'type': 'clock'}",
                     'a' + giant, other_team);
    const Lineup *lineup = &match->reported->match.objective->lineup;
    assert_int_equal(lineup->sides[0].players, mask_of(giant));
    assert_int_equal(mask_count(lineup->sides[1].players), 5);
}

#define GOALS                                                                                      \
    "{'type': 'custom', 'label': 'Football', 'threshold': 3, 'order': [{'key': 'goals'}, {'key': " \
    "'fouls', 'best': 'low'}]}"

TEST(a_custom_round_ranks_by_its_keys_and_ends_at_its_threshold)
{
    TestReport *match = test_report_start(PAIRS ", 'rounds': [" GOALS "]");
    test_report_post(match,
                     START ", {'type': 'score', 'player': 'a'}, {'type': 'score', 'team': 'Blue', "
                           "'set': 1}, {'type': 'score', 'player': 'b', 'key': 'fouls', 'add': 2}");
    assert_string_equal(test_report_ranks(match, 0), "21");
    assert_int_equal(test_report_try(match, "{'type': 'score', 'player': 'a', 'key': 'gaols'}"),
                     REPORT_INVALID);
    test_report_post(match, "{'type': 'score', 'team': 'Red', 'add': 2}");
    assert_string_equal(test_report_directives(match), "round_end match_end");
    assert_string_equal(test_report_ranks(match, 0), "12");
}

TEST(an_open_ended_match_takes_a_tie_break_and_then_its_end)
{
    TestReport *match =
        test_report_start(PAIRS ", 'open_ended': true, 'rounds': ['team_deathmatch']");
    test_report_post(match, START ", {'type': 'round_end'}");
    assert_int_equal(test_report_try(match, START), REPORT_CONFLICT);
    test_report_post(match, "{'type': 'add_round', 'round': " GOALS
                            "}, {'type': 'add_round', 'round': 'race'}, " START
                            ", {'type': 'score', 'player': 'c'}, {'type': 'match_end'}");
    assert_true(match->reported->is_finished);
    assert_int_equal(match->reported->config.round_count, 2);
    assert_memory_equal(match->reported->match.team_ranks, ((int[]){2, 1}), 2 * sizeof(int));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_repeat_changes_nothing_and_a_gap_names_the_expected_number),
        cmocka_unit_test(a_bad_event_is_refused_with_its_place_and_cause),
        cmocka_unit_test(an_event_at_the_last_moment_counts_and_a_later_one_is_ignored),
        cmocka_unit_test(the_next_directive_comes_exactly_when_it_was_said_to),
        cmocka_unit_test(a_team_neither_gains_nor_loses_by_rounds_that_a_player_missed),
        cmocka_unit_test(two_lone_players_can_swap_teams_without_ending_the_round),
        cmocka_unit_test(in_every_type_the_one_side_that_stays_wins),
        cmocka_unit_test(a_leaver_drops_the_pig_and_leaves_zones_and_dance_floors),
        cmocka_unit_test(a_newcomer_gets_a_side_of_their_own_or_hunts_and_the_giant_keeps_its_role),
        cmocka_unit_test(a_custom_round_ranks_by_its_keys_and_ends_at_its_threshold),
        cmocka_unit_test(an_open_ended_match_takes_a_tie_break_and_then_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
