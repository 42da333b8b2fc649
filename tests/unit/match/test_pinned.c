/* `make test-determinism` runs this under gcc and clang, at -O0 and -O2. When a change to the rules
 * moves these hashes, raise ARENA_VERSION or OBJECTIVES_VERSION if that version has been released,
 * and pin the new ones. */
#include "support/unit.h"

#include <inttypes.h>
#include <stdio.h>

#include "support/matches.h"

static void assert_hash(TestMatch *match, const char *pinned)
{
    test_match_run_to(match, PHASE_FINISHED);
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, match->hosted->match.hash);
    test_match_free(match);
    assert_string_equal(hash, pinned);
}

TEST(the_default_match_has_one_hash_for_a_seed)
{
    assert_hash(test_match_start("{'seed': 7}"), "8160df2bb1d9e060");
}

TEST(every_round_type_with_both_kits_has_one_hash_for_a_seed)
{
    Buffer rounds = {0};
    for (int i = 0; i < hosted_type_count(); i++) {
        buffer_printf(&rounds, "%s{'type': '%s', 'seconds': 30}", i ? "," : "",
                      round_types[i]->name);
    }
    TestMatch *match =
        test_match_start("{'seed': 8, 'rounds': [%s], 'teams': [{'name': 'A', 'bots': 4, 'skill': "
                         "9}, {'name': 'B', 'bots': 5, 'kit': 'brawler'}]}",
                         buffer_text(&rounds));
    buffer_free(&rounds);
    assert_hash(match, "f197579d224825be");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_match_has_one_hash_for_a_seed),
        cmocka_unit_test(every_round_type_with_both_kits_has_one_hash_for_a_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
