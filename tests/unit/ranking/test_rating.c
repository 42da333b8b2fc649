#include "support/unit.h"

#include <float.h>

#include "base/random.h"
#include "ranking/rating.h"

enum {
    MOST = 12
};

static const Rating newcomer = {RATING_NEW_MU, RATING_NEW_SIGMA};
static const double beta = 25.0 / 6;
static const double tau = 25.0 / 300;

static void rate_singles(Rating *players, const int *ranks, int count)
{
    RatedTeam teams[MOST];
    for (int i = 0; i < count; i++) {
        teams[i] = (RatedTeam){&players[i], 1};
    }
    rating_update(teams, ranks, count);
}

static int draw_ranks(Random *random, int *ranks)
{
    int count = 2 + random_below(random, MOST - 1);
    for (int i = 0; i < count; i++) {
        ranks[i] = random_below(random, count);
    }
    return count;
}

TEST(an_even_duel_moves_both_by_half_of_the_variance_over_the_spread)
{
    Rating players[] = {newcomer, newcomer};
    rate_singles(players, (int[]){1, 2}, 2);
    double variance = newcomer.sigma * newcomer.sigma + tau * tau;
    double spread = sqrt(2 * (variance + beta * beta));
    assert_near(players[0].mu, 25 + variance / spread / 2, 1e-12);
    assert_near(players[1].mu, 25 - variance / spread / 2, 1e-12);
    double learned = pow(sqrt(variance) / spread, 3) / 4;
    assert_near(players[0].sigma, sqrt(variance * (1 - learned)), 1e-12);
}

/* Efron's partial likelihood as the textbooks give it, one group of ties at a time. */
static double log_likelihood(const double *skills, const int *ranks, int count)
{
    double sum = 0;
    for (int rank = 0; rank < count; rank++) {
        double at_risk = 0;
        double tied = 0;
        int size = 0;
        for (int i = 0; i < count; i++) {
            at_risk += ranks[i] >= rank ? exp(skills[i]) : 0;
            tied += ranks[i] == rank ? exp(skills[i]) : 0;
            sum += ranks[i] == rank ? skills[i] : 0;
            size += ranks[i] == rank;
        }
        for (int gone = 0; gone < size; gone++) {
            sum -= log(at_risk - tied * gone / size);
        }
    }
    return sum;
}

TEST(an_update_follows_the_slope_and_the_curve_of_the_likelihood)
{
    Random random = random_from(1, 0);
    for (int trial = 0; trial < 300; trial++) {
        int ranks[MOST];
        int count = draw_ranks(&random, ranks);
        Rating players[MOST];
        double variances[MOST];
        double total = 0;
        for (int i = 0; i < count; i++) {
            players[i].mu = random_between(&random, 0, 50);
            players[i].sigma = random_between(&random, 0, 9);
            variances[i] = players[i].sigma * players[i].sigma + tau * tau;
            total += variances[i] + beta * beta;
        }
        double spread = sqrt(total);
        double skills[MOST];
        for (int i = 0; i < count; i++) {
            skills[i] = players[i].mu / spread;
        }
        rate_singles(players, ranks, count);

        const double step = 1e-3;
        for (int i = 0; i < count; i++) {
            double skill = skills[i];
            double at[3];
            for (int side = 0; side < 3; side++) {
                skills[i] = skill + (side - 1) * step;
                at[side] = log_likelihood(skills, ranks, count);
            }
            skills[i] = skill;
            double slope = (at[2] - at[0]) / (2 * step);
            double curve = (at[2] - 2 * at[1] + at[0]) / (step * step);
            double kept = 1 + pow(sqrt(variances[i]) / spread, 3) * curve;
            assert_near(players[i].mu, skill * spread + variances[i] / spread * slope, 1e-5);
            assert_near(players[i].sigma, sqrt(variances[i] * kept), 1e-5);
        }
    }
}

TEST(among_equal_players_a_better_rank_earns_more_and_a_tie_the_same)
{
    Random random = random_from(2, 0);
    for (int trial = 0; trial < 5000; trial++) {
        int ranks[MOST];
        int count = draw_ranks(&random, ranks);
        Rating players[MOST];
        players[0].mu = random_between(&random, -50, 100);
        players[0].sigma = random_between(&random, 0, 12);
        for (int i = 1; i < count; i++) {
            players[i] = players[0];
        }
        rate_singles(players, ranks, count);
        for (int i = 0; i < count * count; i++) {
            int a = i / count;
            int b = i % count;
            if (ranks[a] < ranks[b]) {
                assert_true(players[a].mu > players[b].mu);
                assert_true(rating_estimate(players[a]) > rating_estimate(players[b]));
            } else if (ranks[a] == ranks[b]) {
                assert_near(players[a].mu, players[b].mu, 0);
            }
        }
    }
}

TEST(equal_players_who_tie_earn_the_mean_of_the_places_that_they_share)
{
    Rating tied[] = {newcomer, newcomer, newcomer, newcomer, newcomer};
    Rating apart[] = {newcomer, newcomer, newcomer, newcomer, newcomer};
    rate_singles(tied, (int[]){1, 1, 3, 4, 5}, 5);
    rate_singles(apart, (int[]){1, 2, 3, 4, 5}, 5);
    assert_near(tied[0].mu, (apart[0].mu + apart[1].mu) / 2, 1e-12);
    assert_near(tied[2].mu, apart[2].mu, 1e-12);
}

TEST(team_mates_move_in_proportion_to_their_variance)
{
    Rating pair[] = {{20, 6}, {30, 2}};
    Rating single = {50, 3};
    rating_update((RatedTeam[]){{pair, 2}, {&single, 1}}, (int[]){1, 2}, 2);
    double for_each_variance = (50 - single.mu) / (9 + tau * tau);
    assert_true(for_each_variance > 0);
    assert_near(pair[0].mu - 20, for_each_variance * (36 + tau * tau), 1e-12);
    assert_near(pair[1].mu - 30, for_each_variance * (4 + tau * tau), 1e-12);
}

TEST(any_finite_ratings_stay_finite)
{
    const double means[] = {DBL_MAX, -DBL_MAX, 1e300, -1e6, 0, DBL_TRUE_MIN, 25};
    const double sigmas[] = {0, 8, RATING_MAX_SIGMA};
    static Rating players[3][MAX_RATED_TEAM_SIZE];
    Random random = random_from(3, 0);
    for (int trial = 0; trial < 1000; trial++) {
        RatedTeam teams[3];
        int ranks[3];
        for (int team = 0; team < 3; team++) {
            teams[team] = (RatedTeam){players[team], trial % 2 ? 1 : MAX_RATED_TEAM_SIZE};
            ranks[team] = random_below(&random, 3);
            double mu = means[random_below(&random, COUNT_OF(means))];
            double sigma = sigmas[random_below(&random, COUNT_OF(sigmas))];
            for (int i = 0; i < teams[team].player_count; i++) {
                players[team][i] = (Rating){mu, sigma};
            }
        }
        rating_update(teams, ranks, 3);
        for (int team = 0; team < 3; team++) {
            assert_true(isfinite(players[team][0].mu));
            assert_true(isfinite(players[team][0].sigma) && players[team][0].sigma > 0);
        }
    }
}

TEST(a_soft_reset_pulls_toward_a_newcomer_and_never_lowers_sigma)
{
    Rating veteran = rating_soften((Rating){45, 1}, (SoftReset){0.25, 5});
    assert_near(veteran.mu, 30, 0);
    assert_near(veteran.sigma, 5, 0);
    assert_near(rating_soften((Rating){5, 7}, (SoftReset){0.5, 5}).sigma, 7, 0);
}

TEST(undoing_is_exact_for_the_last_change_and_keeps_later_ones)
{
    Rating players[] = {newcomer, newcomer};
    rate_singles(players, (int[]){1, 2}, 2);
    Rating first = players[0];
    Rating undone = rating_undo(first, newcomer, first);
    assert_memory_equal(&undone, &newcomer, sizeof undone);

    rate_singles(players, (int[]){2, 1}, 2);
    undone = rating_undo(players[0], newcomer, first);
    assert_near(undone.mu, newcomer.mu + players[0].mu - first.mu, 1e-12);
    assert_true(undone.sigma > players[0].sigma && undone.sigma < newcomer.sigma);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_even_duel_moves_both_by_half_of_the_variance_over_the_spread),
        cmocka_unit_test(an_update_follows_the_slope_and_the_curve_of_the_likelihood),
        cmocka_unit_test(among_equal_players_a_better_rank_earns_more_and_a_tie_the_same),
        cmocka_unit_test(equal_players_who_tie_earn_the_mean_of_the_places_that_they_share),
        cmocka_unit_test(team_mates_move_in_proportion_to_their_variance),
        cmocka_unit_test(any_finite_ratings_stay_finite),
        cmocka_unit_test(a_soft_reset_pulls_toward_a_newcomer_and_never_lowers_sigma),
        cmocka_unit_test(undoing_is_exact_for_the_last_change_and_keeps_later_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
