#include "support/unit.h"

#include "match/rated.h"
#include "support/matches.h"

static const char *const players[] = {"a", "b", "c", "d"};

static TestMatch *play(int seed, const char *teams, const char *rounds)
{
    TestMatch *match =
        test_match_start("{\"seed\": %d, \"teams\": [%s], \"rounds\": [%s]}", seed, teams, rounds);
    test_match_run_to(match, PHASE_FINISHED);
    return match;
}

TEST(a_boss_round_can_decide_a_match_but_not_its_ratings)
{
    for (int seed = 0; seed < 4; seed++) {
        TestMatch *played =
            play(seed, "{\"bots\": 2}, {\"bots\": 2}",
                 "{\"type\": \"team_deathmatch\", \"seconds\": 0.1}, \"boss_fight\"");
        const Match *match = &played->hosted->match;
        Contest contest;
        Attendance attendance = attendance_of(match);
        assert_true(match_to_contest(match, &attendance, players, 0, &contest));
        assert_int_not_equal(match->team_ranks[0], match->team_ranks[1]);
        assert_int_equal(contest.ranks[0], contest.ranks[1]);
        assert_int_equal(contest.entrant_count, 4);
        assert_int_equal(contest.entrants[2].team, 1);
        test_match_free(played);
    }
}

TEST(the_players_of_a_single_team_are_ranked_apart)
{
    TestMatch *played = play(1, "{\"bots\": 4}", "\"free_for_all\"");
    const Match *match = &played->hosted->match;
    Contest contest;
    Attendance attendance = attendance_of(match);
    assert_true(match_to_contest(match, &attendance, players, 0, &contest));
    assert_int_equal(contest.team_count, 4);
    for (int side = 0; side < 4; side++) {
        const SideResult *result = &match->results[0].sides[side];
        assert_int_equal(contest.ranks[contest.entrants[result->side.seat].team], result->rank);
    }
    test_match_free(played);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_boss_round_can_decide_a_match_but_not_its_ratings),
        cmocka_unit_test(the_players_of_a_single_team_are_ranked_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
