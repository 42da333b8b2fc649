#include "support/unit.h"

#include "fracas/ranking.h"

static bool is_higher(const void *left, const void *right)
{
    return *(const int *)left > *(const int *)right;
}

TEST(ranks_share_a_tie)
{
    int ranks[4];
    fracas_rank((int[]){5, 9, 5, 1}, 4, sizeof(int), is_higher, ranks);
    assert_memory_equal(ranks, ((int[]){2, 1, 2, 4}), sizeof ranks);
}

TEST(a_win_moves_ratings_apart_and_only_the_order_of_ranks_counts)
{
    FracasRating first[] = {fracas_rating_initial(), fracas_rating_initial()};
    FracasRating second[] = {first[0], first[1]};
    assert_true(fracas_rate((FracasTeam[]){{&first[0], 1, 2}, {&first[1], 1, 1}}, 2, NULL));
    assert_true(fracas_rate((FracasTeam[]){{&second[0], 1, 70}, {&second[1], 1, -3}}, 2, NULL));

    assert_memory_equal(first, second, sizeof first);
    assert_true(first[1].mu > fracas_rating_initial().mu);
    assert_near(first[0].mu + first[1].mu, 2 * fracas_rating_initial().mu, 1e-9);
    assert_true(first[1].sigma < fracas_rating_initial().sigma);
    assert_true(fracas_rating_estimate(first[1]) > fracas_rating_estimate(first[0]));
}

TEST(a_refused_match_changes_no_rating)
{
    FracasRating players[] = {fracas_rating_initial(), {25, -1}};
    FracasTeam teams[] = {{&players[0], 1, 1}, {&players[1], 1, 2}};
    FracasError error;
    assert_false(fracas_rate(teams, 2, &error));
    assert_string_equal(error.pointer, "/teams/1/players/0/sigma");
    assert_near(players[0].mu, fracas_rating_initial().mu, 0);

    assert_false(fracas_rate(teams, 1, &error));
    assert_string_equal(error.pointer, "/teams");
    teams[1].player_count = 0;
    assert_false(fracas_rate(teams, 2, &error));
    assert_string_equal(error.pointer, "/teams/1/players");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_share_a_tie),
        cmocka_unit_test(a_win_moves_ratings_apart_and_only_the_order_of_ranks_counts),
        cmocka_unit_test(a_refused_match_changes_no_rating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
