#include "support/unit.h"

#include "ranking/keys.h"

typedef struct {
    int kills;
    bool has_lives;
} Survival;

static bool survives_better(const void *left, const void *right)
{
    const Survival *a = left;
    const Survival *b = right;
    return a->has_lives != b->has_lives ? a->has_lives : a->kills > b->kills;
}

static bool is_quicker(const void *left, const void *right)
{
    return *(const double *)left < *(const double *)right;
}

TEST(tied_sides_share_a_rank_and_skip_the_next)
{
    double seconds[] = {31, 12, 40, 31};
    int ranks[4];
    rank_scores(seconds, 4, sizeof *seconds, is_quicker, ranks);
    assert_memory_equal(ranks, ((int[]){2, 1, 4, 2}), sizeof ranks);
}

TEST(a_score_may_be_any_struct)
{
    Survival sides[] = {{9, false}, {1, true}, {3, true}};
    int ranks[3];
    rank_scores(sides, 3, sizeof *sides, survives_better, ranks);
    assert_memory_equal(ranks, ((int[]){3, 2, 1}), sizeof ranks);
}

TEST(a_share_runs_from_one_to_zero_and_ties_split_it)
{
    int ranks[] = {1, 2, 2, 4};
    assert_near(rank_share(ranks, 4, 0), 1, 0);
    assert_near(rank_share(ranks, 4, 1), 0.5, 0);
    assert_near(rank_share(ranks, 4, 3), 0, 0);
    assert_near(rank_share((int[]){1, 1}, 2, 0), 0.5, 0);
}

TEST(a_later_key_only_breaks_a_tie_in_the_earlier_ones)
{
    RankOrder order = {{{"laps", BEST_HIGH}, {"seconds", BEST_LOW}}, 2};
    double values[][2] = {{2, 10}, {3, 90}, {3, 80}, {2, 10}, {0, 0.0}, {-0.0, -0.0}};
    KeyedScore scores[6];
    for (int i = 0; i < 6; i++) {
        scores[i] = keyed_score(&order, values[i]);
    }
    int ranks[6];
    rank_scores(scores, 6, sizeof *scores, keyed_score_beats, ranks);
    assert_memory_equal(ranks, ((int[]){3, 2, 1, 3, 5, 5}), sizeof ranks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tied_sides_share_a_rank_and_skip_the_next),
        cmocka_unit_test(a_score_may_be_any_struct),
        cmocka_unit_test(a_share_runs_from_one_to_zero_and_ties_split_it),
        cmocka_unit_test(a_later_key_only_breaks_a_tie_in_the_earlier_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
