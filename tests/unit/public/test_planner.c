#include "support/unit.h"

#include "fracas/planner.h"

static const char WOODSMAN[] =
    "{\"state\": {\"wood\": 0, \"axe\": true},"
    " \"actions\": ["
    "  {\"name\": \"chop\", \"behavior\": \"swing\", \"preconditions\": {\"axe\": true},"
    "   \"effects\": {\"wood\": {\"add\": 1}}},"
    "  {\"name\": \"build\", \"cost\": 3, \"preconditions\": {\"wood\": {\">=\": 2}},"
    "   \"effects\": {\"hut\": true}}],"
    " \"goals\": [{\"name\": \"shelter\", \"conditions\": {\"hut\": true}}]}";

typedef struct {
    FracasState *state;
    FracasPlanner *planner;
} Mind;

/* Only the state holds the domain from here on. */
static Mind woodsman(void)
{
    FracasDomain *domain = fracas_domain_create(WOODSMAN, strlen(WOODSMAN), NULL);
    assert_non_null(domain);
    Mind mind = {fracas_state_create(domain), fracas_planner_create(0)};
    fracas_domain_free(domain);
    return mind;
}

static void mind_free(Mind mind)
{
    fracas_state_free(mind.state);
    fracas_planner_free(mind.planner);
}

TEST(a_plan_names_its_steps_and_outlives_its_state_and_domain)
{
    Mind mind = woodsman();
    const FracasPlan *plan = fracas_plan(mind.planner, mind.state, 0);
    fracas_state_free(mind.state);

    assert_int_equal(plan->status, FRACAS_PLAN_FOUND);
    assert_true(plan->is_optimal);
    assert_near(plan->cost, 5, 0);
    assert_string_equal(plan->goal, "shelter");
    assert_int_equal(plan->step_count, 3);
    assert_string_equal(plan->actions[1], "chop");
    assert_string_equal(plan->behaviors[1], "swing");
    assert_string_equal(plan->actions[2], "build");
    assert_string_equal(plan->behaviors[2], "");
    fracas_planner_free(mind.planner);
}

TEST(each_outcome_has_its_status)
{
    Mind mind = woodsman();
    assert_int_equal(fracas_plan(mind.planner, mind.state, 1)->status, FRACAS_PLAN_BUDGET_EXCEEDED);

    assert_true(fracas_state_set(mind.state, "axe", false, NULL));
    const FracasPlan *plan = fracas_plan(mind.planner, mind.state, 0);
    assert_int_equal(plan->status, FRACAS_PLAN_UNREACHABLE);
    assert_int_equal(plan->step_count, 0);
    assert_string_equal(plan->goal, "");

    assert_true(fracas_state_set(mind.state, "hut", true, NULL));
    assert_int_equal(fracas_plan(mind.planner, mind.state, 0)->status, FRACAS_PLAN_SATISFIED);
    mind_free(mind);
}

TEST(a_refused_value_is_explained_and_changes_nothing)
{
    Mind mind = woodsman();
    FracasError error;
    assert_true(fracas_state_set(mind.state, "wood", 1.25, &error));

    assert_false(fracas_state_set(mind.state, "wodo", 2, &error));
    assert_contains(error.detail, "\"wood\"");
    assert_false(fracas_state_set(mind.state, "wood", NAN, &error));
    assert_string_equal(error.pointer, "/state/wood");
    assert_false(fracas_state_set(mind.state, NULL, 2, NULL));

    double wood = 0;
    assert_false(fracas_state_get(mind.state, "stone", &wood, NULL));
    assert_true(fracas_state_get(mind.state, "wood", &wood, NULL));
    assert_near(wood, 1.25, 0);
    mind_free(mind);
}

TEST(a_domain_must_be_whole_and_have_a_goal)
{
    FracasError error;
    assert_null(fracas_domain_create(WOODSMAN, strlen(WOODSMAN) - 1, &error));
    assert_contains(error.detail, "JSON");
    assert_null(fracas_domain_create(NULL, 9, NULL));

    const char aimless[] = "{\"actions\": [{\"name\": \"rest\", \"effects\": {\"fresh\": true}}]}";
    assert_null(fracas_domain_create(aimless, strlen(aimless), &error));
    assert_string_equal(error.pointer, "/goal");
}

TEST(a_planner_of_any_size_answers_or_is_refused)
{
    assert_null(fracas_planner_create(SIZE_MAX));
    Mind mind = woodsman();
    int found_count = 0;
    for (size_t bytes = 1; bytes < 1 << 20; bytes *= 3) {
        FracasPlanner *planner = fracas_planner_create(bytes);
        const FracasPlan *plan = fracas_plan(planner, mind.state, 0);
        assert_true(plan->status == FRACAS_PLAN_BUDGET_EXCEEDED ||
                    (plan->status == FRACAS_PLAN_FOUND && plan->step_count == 3));
        found_count += plan->status == FRACAS_PLAN_FOUND;
        fracas_planner_free(planner);
    }
    assert_true(found_count > 0);
    mind_free(mind);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_names_its_steps_and_outlives_its_state_and_domain),
        cmocka_unit_test(each_outcome_has_its_status),
        cmocka_unit_test(a_refused_value_is_explained_and_changes_nothing),
        cmocka_unit_test(a_domain_must_be_whole_and_have_a_goal),
        cmocka_unit_test(a_planner_of_any_size_answers_or_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
