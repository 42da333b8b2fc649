/* Bots play every round type on every built-in level, over many seeds. */
#include "support/unit.h"

#include "content/builtin.h"
#include "support/matches.h"

enum {
    SEEDS = 40
};

/* Wins of the sides dealt first and of those dealt last, which with two sides are the two bases. */
typedef struct {
    int wins[2];
    int ties;
} Tally;

static void tally_round(const RoundType *type, const char *level, int seed, Tally *tallies[3])
{
    TestMatch *match =
        test_match_start("{'seed': %d, 'level': '%s', 'rounds': ['%s']}", seed, level, type->name);
    test_match_run_to(match, PHASE_OUTRO);
    const RoundResult *result = &match->hosted->match.results[0];
    Mask winners = 0;
    for (int side = 0; side < result->side_count; side++) {
        winners |= result->sides[side].rank == 1 ? mask_of(side) : 0;
    }
    for (int i = 0; i < 3; i++) {
        if (mask_count(winners) > 1) {
            tallies[i]->ties++;
        } else {
            tallies[i]->wins[mask_first(winners) >= result->side_count / 2]++;
        }
    }
    test_match_free(match);
}

/* A fair coin strays this many standard deviations once in some 2,000 tries. */
static void assert_even(const Tally *tally, const char *type, const char *level)
{
    int decided = tally->wins[0] + tally->wins[1];
    if (abs(tally->wins[0] - tally->wins[1]) > 3.5 * sqrt(decided) || tally->ties * 9 > decided) {
        fail_msg("%s on %s: %d to %d, with %d ties", type, level, tally->wins[0], tally->wins[1],
                 tally->ties);
    }
}

TEST(bots_decide_nine_rounds_in_ten_and_no_side_is_favoured)
{
    Region region = {0};
    BuiltinNames levels = builtin_list("levels", &region);
    Tally *by_level = REGION_ARRAY(&region, Tally, levels.count);
    int seed = 0;
    for (int i = 0; i < hosted_type_count(); i++) {
        const RoundType *type = round_types[i];
        Tally by_type = {0};
        for (int level = 0; level < levels.count; level++) {
            Tally here = {0};
            for (int round = 0; round < SEEDS; round++) {
                tally_round(type, levels.names[level], seed++,
                            (Tally *[]){&here, &by_type, &by_level[level]});
            }
            assert_even(&here, type->name, levels.names[level]);
        }
        assert_even(&by_type, type->name, "all levels");
    }
    for (int level = 0; level < levels.count; level++) {
        assert_even(&by_level[level], "all types", levels.names[level]);
    }
    region_free(&region);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_decide_nine_rounds_in_ten_and_no_side_is_favoured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
