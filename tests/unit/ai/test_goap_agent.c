#include "support/unit.h"

#include "ai/goap/agent.h"
#include "content/domain.h"

typedef struct {
    Region region;
    GoapDomain domain;
    GoapMind mind;
    GoapAgent agent;
    GoapValue state[GOAP_MAX_VARIABLES];
    uint64_t memory[1 << 15];
} Camp;

static int pitch(void **test_state)
{
    Camp *camp = calloc(1, sizeof *camp);
    Fault fault;
    assert_true(domain_read_builtin("camp", &camp->region, &camp->domain, &fault));
    goap_initial_state(&camp->domain, camp->state);
    camp->mind = (GoapMind){
        .domain = &camp->domain,
        .workspace = {camp->memory, sizeof camp->memory},
        .max_expansions = 1000,
        .commitment = 30,
        .retry = 10,
    };
    *test_state = camp;
    return 0;
}

static int strike(void **test_state)
{
    Camp *camp = *test_state;
    region_free(&camp->region);
    free(camp);
    return 0;
}

static void sense(Camp *camp, const char *name, double number)
{
    camp->state[goap_find_variable(&camp->domain, name)] = goap_value(number);
}

static const char *think(Camp *camp, Tick now)
{
    int action = goap_agent_think(&camp->agent, &camp->mind, camp->state, now);
    return action == GOAP_NONE ? "nothing" : camp->domain.actions[action].name;
}

static const char *goal_after_thought(Camp *camp, Tick now)
{
    think(camp, now);
    int goal = goap_agent_goal(&camp->agent, &camp->domain);
    return goal == GOAP_NONE ? "none" : camp->domain.goals.items[goal].name;
}

TEST(a_valid_plan_is_followed_without_another_search)
{
    Camp *camp = *test_state;
    const char *expected[] = {"fetch_axe", "chop", "chop", "light_fire"};
    for (int step = 0; step < 4; step++) {
        assert_string_equal(think(camp, step * 100), expected[step]);
        assert_string_equal(think(camp, step * 100 + 50), expected[step]);
        goap_apply(&camp->domain, goap_agent_action(&camp->agent), camp->state);
    }
    assert_int_equal(camp->mind.searches, 1);
    assert_string_equal(goal_after_thought(camp, 400), "be_fed");
}

TEST(luck_skips_steps_and_a_setback_brings_a_new_plan)
{
    Camp *camp = *test_state;
    think(camp, 0);
    sense(camp, "logs", 3);
    assert_string_equal(think(camp, 1), "light_fire");
    assert_int_equal(camp->mind.searches, 1);
    sense(camp, "logs", 2);
    assert_string_equal(think(camp, 2), "gather_sticks");
    assert_int_equal(camp->mind.searches, 2);
}

TEST(a_flickering_goal_waits_for_the_commitment_to_end)
{
    Camp *camp = *test_state;
    sense(camp, "fire_lit", 1);
    for (Tick now = 0; now < 30; now++) {
        assert_string_equal(goal_after_thought(camp, now), "be_fed");
        sense(camp, "fire_lit", now % 2);
    }
    sense(camp, "fire_lit", 0);
    assert_string_equal(goal_after_thought(camp, 30), "be_warm");
}

TEST(an_urgent_goal_does_not_wait)
{
    Camp *camp = *test_state;
    assert_string_equal(goal_after_thought(camp, 0), "be_warm");
    sense(camp, "wolf_near", 1);
    assert_string_equal(goal_after_thought(camp, 1), "be_safe");
}

TEST(a_goal_whose_when_lapses_is_kept_only_while_committed)
{
    Camp *camp = *test_state;
    sense(camp, "fire_lit", 1);
    think(camp, 0);
    sense(camp, "hunger", 4);
    assert_string_equal(goal_after_thought(camp, 29), "be_fed");
    assert_string_equal(goal_after_thought(camp, 30), "none");
}

TEST(an_unreachable_goal_is_retried_only_now_and_then)
{
    Camp *camp = *test_state;
    sense(camp, "has_matches", 0);
    sense(camp, "hunger", 0);
    for (Tick now = 0; now < 95; now++) {
        assert_string_equal(think(camp, now), "nothing");
    }
    assert_int_equal(camp->mind.searches, 10);
    sense(camp, "hunger", 9);
    assert_string_equal(goal_after_thought(camp, 95), "be_fed");
    sense(camp, "has_matches", 1);
    assert_string_equal(goal_after_thought(camp, 125), "be_warm");
}

TEST(a_plan_longer_than_the_agent_holds_still_reaches_its_goal)
{
    Camp *camp = *test_state;
    static const char text[] =
        "{\"actions\": [{\"name\": \"fill\", \"effects\": {\"full\": 1}},"
        " {\"name\": \"pour\", \"preconditions\": {\"full\": 1},"
        " \"effects\": {\"full\": 0, \"tub\": {\"add\": 1}}}], \"goal\": {\"tub\": 20}}";
    Fault fault;
    Bytes bytes = {(const uint8_t *)text, sizeof text - 1};
    assert_true(domain_parse(bytes, &camp->region, &camp->domain, &fault));
    goap_initial_state(&camp->domain, camp->state);
    int steps = 0;
    for (; steps < 100 && strcmp(think(camp, steps), "nothing") != 0; steps++) {
        goap_apply(&camp->domain, goap_agent_action(&camp->agent), camp->state);
    }
    assert_int_equal(steps, 40);
}

#define CAMP_TEST(name) cmocka_unit_test_setup_teardown(name, pitch, strike)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CAMP_TEST(a_valid_plan_is_followed_without_another_search),
        CAMP_TEST(luck_skips_steps_and_a_setback_brings_a_new_plan),
        CAMP_TEST(a_flickering_goal_waits_for_the_commitment_to_end),
        CAMP_TEST(an_urgent_goal_does_not_wait),
        CAMP_TEST(a_goal_whose_when_lapses_is_kept_only_while_committed),
        CAMP_TEST(an_unreachable_goal_is_retried_only_now_and_then),
        CAMP_TEST(a_plan_longer_than_the_agent_holds_still_reaches_its_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
