#include "support/unit.h"

#include "ai/goap/plan.h"
#include "base/memory.h"
#include "content/domain.h"
#include "support/quotes.h"

enum {
    LAMPS = 11,
    AMPLE_BYTES = 8 << 20,
};

typedef struct {
    Region region;
    GoapDomain domain;
    GoapValue state[GOAP_MAX_VARIABLES];
} Problem;

static Problem *parse(Buffer *text)
{
    Problem *problem = NEW(Problem);
    Fault fault;
    assert_true(domain_parse(buffer_bytes(text), &problem->region, &problem->domain, &fault));
    goap_initial_state(&problem->domain, problem->state);
    buffer_free(text);
    return problem;
}

static void release(Problem *problem)
{
    region_free(&problem->region);
    free(problem);
}

/* Each lamp takes a match of its own, which no estimate sees, so the search is long. */
static Problem *lamps(void)
{
    Buffer text = {0};
    buffer_append_text(&text, "{\"actions\": [{\"name\": \"strike\", \"effects\": {\"match\": 1}}");
    for (int i = 0; i < LAMPS; i++) {
        buffer_printf(&text,
                      ", {\"name\": \"light\", \"preconditions\": {\"match\": 1},"
                      " \"effects\": {\"match\": 0, \"%d\": 1, \"heat\": {\"add\": 1}}}",
                      i);
    }
    buffer_append_text(&text, "], \"goal\": {\"heat\": {\">\": 1}");
    for (int i = 0; i < LAMPS; i++) {
        buffer_printf(&text, ", \"%d\": 1", i);
    }
    buffer_append_text(&text, "}}");
    return parse(&text);
}

/* The workspace is of exactly that size and full of rubbish. Any steps are checked. */
static GoapPlan plan_in(const Problem *problem, GoapRequest request, size_t bytes)
{
    GoapWorkspace workspace = {memset(memory_resize(NULL, bytes, 1), 0xA5, bytes), bytes};
    GoapPlan plan;
    request.state = problem->state;
    goap_plan(&problem->domain, &request, workspace, &plan);
    if (plan.step_count > 0) {
        GoapValue state[GOAP_MAX_VARIABLES];
        memcpy(state, problem->state, sizeof state);
        assert_true(goap_follow(&problem->domain, plan.steps, plan.step_count, state));
        assert_true(goap_holds(problem->domain.goals.items[plan.goal].conditions, state));
    }
    free(workspace.memory);
    return plan;
}

static void check_best_or_limited(const GoapPlan *plan, GoapLimit limit)
{
    if (plan->status == GOAP_FOUND) {
        assert_true(plan->is_optimal);
        assert_near(plan->cost, 2 * LAMPS, 0);
    } else {
        assert_int_equal(plan->status, GOAP_BUDGET_EXCEEDED);
        assert_int_equal(plan->limit, limit);
        assert_false(plan->is_optimal);
        assert_true(plan->least_cost <= 2 * LAMPS);
    }
}

TEST(a_workspace_of_any_size_gives_the_best_plan_or_says_that_it_is_full)
{
    Problem *problem = lamps();
    int found_count = 0;
    for (size_t bytes = 0; bytes < AMPLE_BYTES; bytes += 7 + bytes / 12) {
        GoapPlan plan = plan_in(problem, (GoapRequest){0}, bytes);
        check_best_or_limited(&plan, GOAP_LIMIT_MEMORY);
        found_count += plan.status == GOAP_FOUND;
    }
    assert_in_range(found_count, 1, 60);
    release(problem);
}

static bool count_down(void *context)
{
    return --*(int *)context == 0;
}

TEST(a_search_may_be_stopped_at_any_asking_and_soon_has_a_plan_to_give)
{
    Problem *problem = lamps();
    int early_plan_count = 0;
    for (int askings = 1;; askings++) {
        int left = askings;
        GoapRequest request = {.should_stop = count_down, .context = &left};
        GoapPlan plan = plan_in(problem, request, AMPLE_BYTES);
        check_best_or_limited(&plan, GOAP_LIMIT_STOPPED);
        if (plan.status == GOAP_FOUND) {
            break;
        }
        assert_int_equal(left, 0);
        early_plan_count += plan.step_count > 0;
    }
    assert_true(early_plan_count > 0);
    release(problem);
}

TEST(expansions_never_pass_their_budget)
{
    Problem *problem = lamps();
    for (int64_t budget = 1; budget < 10000; budget += 1 + budget / 4) {
        GoapPlan plan = plan_in(problem, (GoapRequest){.max_expansions = budget}, AMPLE_BYTES);
        check_best_or_limited(&plan, GOAP_LIMIT_EXPANSIONS);
        assert_true(plan.expanded <= budget);
        assert_true(budget < 200 || plan.step_count > 0);
    }
    release(problem);
}

TEST(the_race_favours_the_blind_search_where_estimates_do_not_pay)
{
    Problem *problem = lamps();
    const GoapMethod methods[] = {GOAP_METHOD_BEST, GOAP_METHOD_INFORMED};
    int askings_left[] = {-1, -1};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        GoapRequest request = {
            .should_stop = count_down, .context = &askings_left[i], .method = methods[i]};
        assert_int_equal(plan_in(problem, request, AMPLE_BYTES).status, GOAP_FOUND);
    }
    assert_true(askings_left[0] > askings_left[1]);
    release(problem);
}

TEST(a_plan_has_no_free_step_that_serves_nothing)
{
    Buffer text = {0};
    buffer_append_text(&text,
                       "{\"actions\": [{\"name\": \"wave\", \"cost\": 0, \"effects\": {\"a\": 1}},"
                       " {\"name\": \"both\", \"effects\": {\"a\": 1, \"b\": 1}}],"
                       " \"goal\": {\"a\": 1, \"b\": 1}}");
    Problem *problem = parse(&text);
    for (GoapMethod method = 0; method <= GOAP_METHOD_INFORMED; method++) {
        assert_int_equal(plan_in(problem, (GoapRequest){.method = method}, 1 << 16).step_count, 1);
    }
    release(problem);
}

TEST(a_plan_may_have_the_most_steps_and_no_more)
{
    for (int extra = 0; extra <= 1; extra++) {
        Buffer text = {0};
        buffer_printf(&text,
                      "{\"actions\": [{\"name\": \"tap\", \"effects\": {\"n\": {\"add\": 1}}}],"
                      " \"goal\": {\"n\": %d}}",
                      GOAP_MAX_STEPS + extra);
        Problem *problem = parse(&text);
        GoapPlan plan = plan_in(problem, (GoapRequest){0}, 128 << 20);
        assert_int_equal(plan.step_count, extra ? 0 : GOAP_MAX_STEPS);
        assert_int_equal(plan.limit, extra ? GOAP_LIMIT_NUMBERS : GOAP_LIMIT_NONE);
        release(problem);
    }
}

/* No ingredient is common to the recipes, so the estimate sees none of the gathering. */
TEST(a_choice_of_recipes_is_settled_without_trying_every_hoard)
{
    const char *const ranges[] = {"", "'wood': [0, null], 'stone': [0, null], 'clay': [0, null]"};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        Buffer text = {0};
        buffer_printf(&text,
                      "{'ranges': {%s}, 'goal': {'houses': {'>=': 10}}, 'actions': ["
                      "{'name': 'chop', 'cost': 2, 'effects': {'wood': {'add': 1}}},"
                      "{'name': 'quarry', 'cost': 3, 'effects': {'stone': {'add': 1}}},"
                      "{'name': 'dig', 'effects': {'clay': {'add': 1}}},"
                      "{'name': 'cabin', 'preconditions': {'wood': {'>=': 10}},"
                      " 'effects': {'wood': {'add': -10}, 'houses': {'add': 1}}},"
                      "{'name': 'keep', 'preconditions': {'stone': {'>=': 6}},"
                      " 'effects': {'stone': {'add': -6}, 'houses': {'add': 1}}},"
                      "{'name': 'hut', 'preconditions': {'clay': {'>=': 20}},"
                      " 'effects': {'clay': {'add': -20}, 'houses': {'add': 1}}}]}",
                      ranges[i]);
        with_double_quotes((char *)buffer_text(&text));
        Problem *problem = parse(&text);
        GoapPlan plan = plan_in(problem, (GoapRequest){.max_expansions = 60000}, 4 * AMPLE_BYTES);
        assert_true(plan.is_optimal);
        assert_near(plan.cost, 10 * (6 * 3 + 1), 1e-9);
        release(problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_workspace_of_any_size_gives_the_best_plan_or_says_that_it_is_full),
        cmocka_unit_test(a_search_may_be_stopped_at_any_asking_and_soon_has_a_plan_to_give),
        cmocka_unit_test(expansions_never_pass_their_budget),
        cmocka_unit_test(the_race_favours_the_blind_search_where_estimates_do_not_pay),
        cmocka_unit_test(a_plan_has_no_free_step_that_serves_nothing),
        cmocka_unit_test(a_plan_may_have_the_most_steps_and_no_more),
        cmocka_unit_test(a_choice_of_recipes_is_settled_without_trying_every_hoard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
