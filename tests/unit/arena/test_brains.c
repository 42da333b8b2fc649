#include "support/unit.h"

#include "arena/bots/mind.h"
#include "content/domain.h"
#include "support/matches.h"
#include "support/quotes.h"

static Region region;

static bool read_brain(const char *text, Brain *brain, Fault *fault)
{
    const char *json = with_double_quotes(region_text(&region, text));
    assert_true(
        domain_parse((Bytes){(const uint8_t *)json, strlen(json)}, &region, &brain->domain, fault));
    return brain_link(brain, fault);
}

/* The first team does this in every thought. */
static TestMatch *start_with_behavior(const char *behavior, const char *round)
{
    Brain *brain = REGION_NEW(&region, Brain);
    Fault fault;
    assert_true(read_brain(region_format(&region,
                                         "{'actions': [{'name': '%s', 'effects': {'done': 1}}], "
                                         "'goals': [{'name': 'g', 'conditions': {'done': 1}}]}",
                                         behavior),
                           brain, &fault));
    TestMatch *match = test_match_start("{'rounds': ['%s']}", round);
    hosted_destroy(match->hosted);
    match->setup.config.teams[0].brain = brain;
    match->hosted = hosted_create(&match->setup.config);
    return match;
}

TEST(a_brain_with_a_mistake_is_refused_with_the_nearest_name)
{
    Brain brain;
    Fault fault;
    assert_false(read_brain("{'actions': [{'name': 'a', 'behavior': 'hdie', 'effects': {'x': 1}}], "
                            "'goals': [{'name': 'g', 'conditions': {'x': 1}}]}",
                            &brain, &fault));
    assert_string_equal(fault.pointer, "/actions/0/behavior");
    assert_contains(fault.detail, "\"hide\"");

    assert_false(
        read_brain("{'actions': [{'name': 'hide', 'preconditions': {'helth': 1}, 'effects': {'x': "
                   "1}}], 'goals': [{'name': 'g', 'conditions': {'x': 1}}]}",
                   &brain, &fault));
    assert_contains(fault.detail, "Did you mean \"health\"");

    assert_false(
        read_brain("{'actions': [{'name': 'hide', 'effects': {'x': 1}}]}", &brain, &fault));
    assert_contains(fault.detail, "1 to 16 goals");
}

TEST(each_behavior_turns_into_its_own_intent)
{
    static const struct {
        const char *name;
        IntentKind intent;
    } cases[] = {
        {"fight", INTENT_FIGHT},  {"objective", INTENT_OCCUPY}, {"hide", INTENT_HIDE},
        {"heal", INTENT_COLLECT}, {"boost", INTENT_COLLECT},    {"regroup", INTENT_FOLLOW},
        {"wait", INTENT_WAIT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TestMatch *match = start_with_behavior(cases[i].name, "domination");
        test_match_run_to(match, PHASE_PLAY);
        test_match_run(match, THINK_TICKS);
        int doing = 0;
        for (int seat = 0; seat < 4; seat++) {
            doing += match->hosted->bots->bots[seat].intent.kind == cases[i].intent;
        }
        /* A level has only two pick-ups of a kind, and no two bots fetch the same. */
        assert_in_range(doing, cases[i].intent == INTENT_COLLECT ? 2 : 4, 4);
        test_match_free(match);
    }
}

TEST(the_built_in_brain_beats_one_that_ignores_the_objective)
{
    TestMatch *match = start_with_behavior("fight", "race");
    test_match_run_to(match, PHASE_FINISHED);
    assert_int_equal(match->hosted->match.team_ranks[0], 2);
    test_match_free(match);
}

TEST(the_built_in_brain_takes_cover_and_plans_more_than_one_step)
{
    TestMatch *match = test_match_start("{'rounds': ['team_deathmatch']}");
    int hiding = 0;
    int longest_plan = 0;
    while (!hosted_is_over(match->hosted)) {
        test_match_run(match, 1);
        const Bot *bot = &match->hosted->bots->bots[match->hosted->tick % 8];
        hiding += bot->intent.kind == INTENT_HIDE && !bot->seen;
        longest_plan = max_int(longest_plan, bot->agent.step_count);
    }
    assert_true(hiding > 10);
    assert_true(longest_plan >= 2);
    test_match_free(match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_brain_with_a_mistake_is_refused_with_the_nearest_name),
        cmocka_unit_test(each_behavior_turns_into_its_own_intent),
        cmocka_unit_test(the_built_in_brain_beats_one_that_ignores_the_objective),
        cmocka_unit_test(the_built_in_brain_takes_cover_and_plans_more_than_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
