#include "support/unit.h"

#include "support/matches.h"

#define TWO_SHORT_ROUNDS                                                                           \
    "{'seed': 3, 'rounds': [{'type': 'domination', 'seconds': 20}, {'type': 'glitter_pig', "       \
    "'seconds': 20}]}"

TEST(a_round_goes_through_countdown_play_outro_and_intermission)
{
    TestMatch *match = test_match_start(TWO_SHORT_ROUNDS);
    const Hosted *hosted = match->hosted;
    Vec2 start = hosted->arena->bodies[0].position;
    test_match_run_to(match, PHASE_PLAY);
    assert_int_equal(hosted->tick, 3 * TICKS_PER_SECOND);
    assert_near(vec2_distance(hosted->arena->bodies[0].position, start), 0, 0);

    test_match_run_to(match, PHASE_OUTRO);
    assert_int_equal(hosted->tick, 23 * TICKS_PER_SECOND);
    test_match_run_to(match, PHASE_INTERMISSION);
    assert_null(hosted->match.objective);
    assert_int_equal(hosted->match.results[0].played, 20 * TICKS_PER_SECOND);
    assert_near(hosted->match.team_points[0] + hosted->match.team_points[1], 1, 0);

    test_match_run_to(match, PHASE_COUNTDOWN);
    assert_non_null(hosted->match.objective);
    assert_string_equal(hosted->match.objective->round->type->name, "glitter_pig");
    test_match_run_to(match, PHASE_FINISHED);
    assert_int_equal(hosted->tick, (26 + 6 + 26) * TICKS_PER_SECOND);
    assert_int_equal(hosted->film.latest->tick, hosted->tick);
    test_match_free(match);
}

TEST(phases_of_no_length_are_passed_over)
{
    TestMatch *match = test_match_start(
        "{'timing': {'countdown': 0, 'outro': 0, 'intermission': 0}, 'rounds': [{'type': "
        "'domination', 'seconds': 1}, {'type': 'domination', 'seconds': 1}]}");
    assert_int_equal(match->hosted->phase, PHASE_PLAY);
    test_match_run_to(match, PHASE_FINISHED);
    assert_int_equal(match->hosted->tick, 2 * TICKS_PER_SECOND);
    test_match_free(match);
}

static int total_deaths(const Match *match)
{
    int deaths = 0;
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        deaths += match->players[seat].deaths;
    }
    return deaths;
}

TEST(a_pause_stops_the_clock_and_the_score_but_not_the_players_and_ends_by_itself)
{
    TestMatch *match = test_match_start("{'rounds': ['domination']}");
    const Hosted *hosted = match->hosted;
    const Objective *objective = hosted->match.objective;
    test_match_run(match, 20 * TICKS_PER_SECOND);
    Tick clock = objective->now;
    double score = objective_score_value(objective, 0, 0);
    int deaths = total_deaths(&hosted->match);
    Vec2 place = hosted->arena->bodies[0].position;
    assert_true(score > 0);

    test_match_command(match, COMMAND_PAUSE, 30 * TICKS_PER_SECOND);
    test_match_run(match, 30 * TICKS_PER_SECOND);
    assert_int_equal(objective->now, clock);
    assert_near(objective_score_value(objective, 0, 0), score, 0);
    assert_int_equal(total_deaths(&hosted->match), deaths);
    assert_int_equal(hosted->arena->living, 0xFF);
    assert_true(vec2_distance(hosted->arena->bodies[0].position, place) > 0);

    test_match_run(match, 1);
    assert_int_equal(objective->now, clock + 1);
    test_match_free(match);
}

static const char *refusal_of(TestMatch *match, CommandKind kind, Tick length)
{
    static Fault fault;
    size_t journalled = match->hosted->journal.size;
    assert_false(hosted_command(match->hosted, (Command){kind, length}, &fault));
    assert_int_equal(match->hosted->journal.size, journalled);
    return fault.detail;
}

TEST(a_command_that_does_not_fit_is_refused_with_the_reason)
{
    const Tick longest = MAX_PAUSE_SECONDS * TICKS_PER_SECOND;
    TestMatch *match = test_match_start("{}");
    assert_contains(refusal_of(match, COMMAND_RESUME, 0), "not paused");
    assert_contains(refusal_of(match, COMMAND_PAUSE, longest + 1), "600 seconds");
    for (int i = 0; i < MAX_PAUSED_SECONDS / MAX_PAUSE_SECONDS; i++) {
        test_match_command(match, COMMAND_PAUSE, longest);
        assert_contains(refusal_of(match, COMMAND_PAUSE, 1), "already paused");
        test_match_run(match, longest);
    }
    assert_contains(refusal_of(match, COMMAND_PAUSE, 1), "3600 seconds in all");
    test_match_command(match, COMMAND_ABORT, 0);
    assert_contains(refusal_of(match, COMMAND_ABORT, 0), "already aborted");
    test_match_free(match);
}

TEST(an_abort_keeps_a_decided_round_and_awards_nothing_for_an_open_one)
{
    for (Phase phase = PHASE_PLAY; phase <= PHASE_OUTRO; phase++) {
        TestMatch *match = test_match_start(TWO_SHORT_ROUNDS);
        test_match_run_to(match, phase);
        test_match_command(match, COMMAND_ABORT, 0);
        const double *points = match->hosted->match.team_points;
        assert_near(points[0] + points[1], phase == PHASE_OUTRO, 0);
        test_match_free(match);
    }
}

TEST(no_body_ever_leaves_the_level_or_enters_a_standing_wall)
{
    const char *levels[] = {"foundry", "garden", "glacier"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        TestMatch *match = test_match_start(
            "{'level': '%s', 'teams': [{'name': 'A', 'bots': 32}, {'name': 'B', 'bots': 32, 'kit': "
            "'brawler'}], 'rounds': [{'type': 'glitter_pig', 'seconds': 20}]}",
            levels[i]);
        while (!hosted_is_over(match->hosted)) {
            test_match_run(match, 1);
            const Arena *arena = match->hosted->arena;
            FOR_EACH_IN_MASK (seat, arena->living) {
                Vec2 place = arena->bodies[seat].position;
                SpaceHit hit;
                if (space_sweep(arena->space, place, place, arena->bodies[seat].radius - 0.02f,
                                &hit)) {
                    assert_int_not_equal(hit.collider, SPACE_BOUNDS);
                    assert_true(space_collider(arena->space, hit.collider)->spin != 0);
                }
            }
        }
        assert_true(total_deaths(&match->hosted->match) > 10);
        assert_int_equal(gameplay_overloads(match->hosted->arena->gameplay), 0);
        test_match_free(match);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_goes_through_countdown_play_outro_and_intermission),
        cmocka_unit_test(phases_of_no_length_are_passed_over),
        cmocka_unit_test(
            a_pause_stops_the_clock_and_the_score_but_not_the_players_and_ends_by_itself),
        cmocka_unit_test(a_command_that_does_not_fit_is_refused_with_the_reason),
        cmocka_unit_test(an_abort_keeps_a_decided_round_and_awards_nothing_for_an_open_one),
        cmocka_unit_test(no_body_ever_leaves_the_level_or_enters_a_standing_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
