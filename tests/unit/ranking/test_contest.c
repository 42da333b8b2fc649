#include "support/unit.h"

#include "ranking/contest.h"

static RatingChange changes[MAX_ENTRANTS];

static int rate_newcomers(const Contest *contest)
{
    Rating ratings[MAX_ENTRANTS];
    for (int i = 0; i < MAX_ENTRANTS; i++) {
        ratings[i] = (Rating){RATING_NEW_MU, RATING_NEW_SIGMA};
    }
    return contest_rate(contest, ratings, changes);
}

static Contest two_against_two(void)
{
    return (Contest){{{"a", 0}, {"b", 1}, {"c", 0}, {"d", 1}}, 4, {1, 2}, 2};
}

TEST(entrants_in_any_order_are_rated_with_their_teams)
{
    Rating winners[] = {{20, 3}, {30, 5}};
    Rating losers[] = {{25, 4}, {35, 6}};
    Contest contest = two_against_two();
    Rating before[] = {winners[0], losers[0], winners[1], losers[1]};
    assert_int_equal(contest_rate(&contest, before, changes), 4);
    rating_update((RatedTeam[]){{winners, 2}, {losers, 2}}, contest.ranks, 2);
    assert_near(changes[2].after.mu, winners[1].mu, 1e-12);
    assert_near(changes[1].after.sigma, losers[0].sigma, 1e-12);
}

TEST(a_leaver_loses_and_changes_nothing_for_the_others)
{
    Contest contest = two_against_two();
    rate_newcomers(&contest);
    double won = changes[0].after.mu;
    double lost = changes[1].after.mu;
    contest.entrants[2].left_early = true;
    rate_newcomers(&contest);
    assert_near(changes[0].after.mu, won, 0);
    assert_near(changes[1].after.mu, lost, 0);
    assert_near(changes[2].after.mu, lost, 1e-12);
}

TEST(an_exempt_entrant_counts_for_the_team_but_is_not_rated)
{
    Contest contest = two_against_two();
    rate_newcomers(&contest);
    double won = changes[2].after.mu;
    contest.entrants[0].is_exempt = true;
    assert_int_equal(rate_newcomers(&contest), 3);
    assert_int_equal(changes[1].entrant, 2);
    assert_near(changes[1].after.mu, won, 0);
}

TEST(copies_on_one_team_move_their_id_as_far_as_one_player)
{
    Contest contest = two_against_two();
    rate_newcomers(&contest);
    Rating single = changes[0].after;
    contest.entrants[2].player = "a";
    assert_int_equal(rate_newcomers(&contest), 3);
    assert_near(changes[0].after.mu, single.mu, 1e-12);
    assert_near(changes[0].after.sigma, single.sigma, 1e-12);
}

TEST(an_id_learns_nothing_from_playing_itself)
{
    Contest contest = {{{"a", 0}, {"bot", 0}, {"b", 1}, {"bot", 1}}, 4, {1, 2}, 2};
    assert_int_equal(rate_newcomers(&contest), 3);
    assert_true(changes[0].after.mu > RATING_NEW_MU);
    assert_near(changes[1].after.mu, RATING_NEW_MU, 0);
    assert_near(changes[1].after.sigma, RATING_NEW_SIGMA, 0);

    contest.entrants[2].player = "bot";
    assert_int_equal(rate_newcomers(&contest), 2);
    assert_near(RATING_NEW_MU - changes[1].after.mu, (changes[0].after.mu - RATING_NEW_MU) / 3,
                1e-12);
}

TEST(a_team_without_entrants_is_no_opponent)
{
    Contest contest = {{{"a", 1}, {"b", 1}}, 2, {2, 1}, 2};
    assert_int_equal(rate_newcomers(&contest), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entrants_in_any_order_are_rated_with_their_teams),
        cmocka_unit_test(a_leaver_loses_and_changes_nothing_for_the_others),
        cmocka_unit_test(an_exempt_entrant_counts_for_the_team_but_is_not_rated),
        cmocka_unit_test(copies_on_one_team_move_their_id_as_far_as_one_player),
        cmocka_unit_test(an_id_learns_nothing_from_playing_itself),
        cmocka_unit_test(a_team_without_entrants_is_no_opponent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
