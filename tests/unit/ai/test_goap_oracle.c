/* The planner against plain Dijkstra, on random domains. The oracle has arithmetic of its own. */
#include "support/unit.h"

#include "ai/goap/explain.h"
#include "ai/goap/shortfall.h"
#include "base/hash.h"
#include "base/memory.h"
#include "support/random_domains.h"

enum {
    MOST_STATES = 1500,
    SLOTS = 4096,
    TWELFTHS = 12, /* Every cost over every effectiveness is a whole number of these. */
    NO_PLAN = -1,
    WORKSPACE_BYTES = 4 << 20,
};

/* ---- The oracle ---- */

typedef struct {
    GoapValue values[MOST_VARIABLES];
} State;

static bool meets(const State *state, GoapConditions conditions)
{
    for (int i = 0; i < conditions.count; i++) {
        GoapValue a = state->values[conditions.items[i].variable];
        GoapValue b = conditions.items[i].value;
        const bool outcomes[] = {
            [GOAP_EQUAL] = (a == b),   [GOAP_NOT_EQUAL] = (a != b), [GOAP_BELOW] = (a < b),
            [GOAP_AT_MOST] = (a <= b), [GOAP_AT_LEAST] = (a >= b),  [GOAP_ABOVE] = (a > b),
        };
        if (!outcomes[conditions.items[i].comparison]) {
            return false;
        }
    }
    return true;
}

static State after(const GoapDomain *domain, const GoapAction *action, State state)
{
    for (int i = 0; i < action->effect_count; i++) {
        const GoapEffect *effect = &action->effects[i];
        const GoapVariable *range = &domain->variables[effect->variable];
        GoapValue *value = &state.values[effect->variable];
        *value = effect->adds ? *value + effect->value : effect->value;
        *value = *value < range->low ? range->low : *value;
        *value = *value > range->high ? range->high : *value;
    }
    return state;
}

static int twelfths_of(const GoapAction *action)
{
    return (int)(action->cost * TWELFTHS / action->effectiveness);
}

typedef struct {
    State states[MOST_STATES];
    int costs[MOST_STATES];
    bool is_done[MOST_STATES];
    int slots[SLOTS];
    int count;
} Graph;

static void visit(Graph *graph, const State *state, int cost)
{
    size_t at = hash_bytes(HASH_START, state, sizeof *state) % SLOTS;
    while (graph->slots[at] &&
           memcmp(&graph->states[graph->slots[at] - 1], state, sizeof *state) != 0) {
        at = (at + 1) % SLOTS;
    }
    if (!graph->slots[at]) {
        graph->states[graph->count] = *state;
        graph->costs[graph->count] = cost;
        graph->slots[at] = ++graph->count;
    }
    graph->costs[graph->slots[at] - 1] = min_int(graph->costs[graph->slots[at] - 1], cost);
}

typedef struct {
    bool is_sure; /* Otherwise there were too many states, and the cost is a lower bound. */
    int cost;
} Truth;

static Truth dijkstra(const GoapDomain *domain, const State *start, Graph *graph)
{
    visit(graph, start, 0);
    for (;;) {
        int best = -1;
        for (int i = 0; i < graph->count; i++) {
            if (!graph->is_done[i] && (best < 0 || graph->costs[i] < graph->costs[best])) {
                best = i;
            }
        }
        if (best < 0) {
            return (Truth){true, NO_PLAN};
        }
        bool is_goal = meets(&graph->states[best], domain->goals.items->conditions);
        if (is_goal || graph->count + domain->action_count > MOST_STATES) {
            return (Truth){is_goal, graph->costs[best]};
        }
        graph->is_done[best] = true;
        for (int i = 0; i < domain->action_count; i++) {
            if (meets(&graph->states[best], domain->actions[i].preconditions)) {
                State next = after(domain, &domain->actions[i], graph->states[best]);
                visit(graph, &next, graph->costs[best] + twelfths_of(&domain->actions[i]));
            }
        }
    }
}

/* ---- The comparison ---- */

static int check_steps(const GoapDomain *domain, State state, const GoapPlan *plan)
{
    int cost = 0;
    for (int i = 0; i < plan->step_count; i++) {
        const GoapAction *action = &domain->actions[plan->steps[i]];
        assert_true(meets(&state, action->preconditions));
        state = after(domain, action, state);
        cost += twelfths_of(action);
    }
    assert_true(meets(&state, domain->goals.items->conditions));
    assert_near(plan->cost, (double)cost / TWELFTHS, 1e-9);
    return cost;
}

static void check_plan(const GoapDomain *domain, const State *start, Truth truth, double factor,
                       const GoapPlan *plan)
{
    if (plan->status == GOAP_UNREACHABLE) {
        assert_true(!truth.is_sure || truth.cost == NO_PLAN);
        return;
    }
    if (plan->status == GOAP_BUDGET_EXCEEDED) {
        assert_false(plan->is_optimal);
        if (plan->step_count == 0) {
            return;
        }
    }
    int cost = check_steps(domain, *start, plan);
    assert_true(truth.cost != NO_PLAN && cost >= truth.cost);
    if (truth.is_sure) {
        assert_true(plan->least_cost * TWELFTHS <= truth.cost + 1e-9);
        assert_true(!plan->is_optimal || cost == truth.cost);
        assert_true(plan->status == GOAP_BUDGET_EXCEEDED || cost <= factor * truth.cost);
    }
    assert_true(plan->status == GOAP_BUDGET_EXCEEDED || factor > 1 || plan->is_optimal);
}

typedef struct {
    GoapMethod method;
    double factor;
    int64_t max_expansions;
    bool skips_sprint;
} Mode;

enum {
    AMPLE = 3000
};

static const Mode modes[] = {
    {GOAP_METHOD_BEST, 1, AMPLE},       {GOAP_METHOD_BEST, 1, AMPLE, true},
    {GOAP_METHOD_BLIND, 1, AMPLE},      {GOAP_METHOD_INFORMED, 1, AMPLE},
    {GOAP_METHOD_INFORMED, 1.5, AMPLE}, {GOAP_METHOD_BEST, 3, AMPLE, true},
    {GOAP_METHOD_BEST, 1, 6},
};

typedef struct {
    int found;
    int unreachable;
    int undecided; /* With an ample budget, by the best method. */
} Tally;

/* An estimate that is too high spoils a plan only by bad luck, so it is also checked by itself. */
static double shortfall_cost(const GoapDomain *domain, const State *start, GoapWorkspace workspace)
{
    const GoapTask *task = domain->goals.items->task;
    GoapScratch scratch = {workspace.memory, workspace.size};
    GoapEffort effort = {0};
    int64_t *weights = GOAP_TAKE(&scratch, int64_t, task->operator_count);
    for (int i = 0; i < task->operator_count; i++) {
        weights[i] = task->operators[i].weight;
    }
    GoapRelaxation relaxation;
    GoapShortfall shortfall;
    assert_true(goap_relax(&relaxation, domain, task, &scratch, &effort));
    assert_true(goap_shortfall_start(&shortfall, &relaxation, weights, &scratch, &effort));
    const uint64_t *packed = goap_task_pack(task, start->values, &scratch);
    return (double)goap_shortfall_weight(&shortfall, packed, &effort) / domain->weight_per_cost;
}

static void compare(const GoapDomain *domain, Flavor flavor, GoapWorkspace workspace, Tally *tally)
{
    State start = {0};
    goap_initial_state(domain, start.values);
    Graph *graph = NEW(Graph);
    Truth truth = dijkstra(domain, &start, graph);
    free(graph);
    if (truth.is_sure && truth.cost != NO_PLAN) {
        assert_true(shortfall_cost(domain, &start, workspace) * TWELFTHS <= truth.cost + 1e-9);
    }
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        GoapGoal goal = *domain->goals.items;
        goal.task = modes[i].skips_sprint ? NULL : goal.task;
        GoapRequest request = {
            .state = start.values,
            .goals = &(GoapGoals){&goal, 1, domain->goals.order},
            .factor = modes[i].factor,
            .max_expansions = modes[i].max_expansions,
            .method = modes[i].method,
        };
        GoapPlan plan;
        goap_plan(domain, &request, workspace, &plan);
        check_plan(domain, &start, truth, modes[i].factor, &plan);
        assert_true(plan.expanded <= request.max_expansions);
        if ((flavor == BOOLEAN || flavor == CLAMPED) && request.max_expansions == AMPLE) {
            assert_int_not_equal(plan.status, GOAP_BUDGET_EXCEEDED);
        }
        if (i == 0) {
            tally->found += plan.status == GOAP_FOUND && plan.step_count > 2;
            tally->unreachable += plan.status == GOAP_UNREACHABLE;
            tally->undecided += plan.status == GOAP_BUDGET_EXCEEDED;
        }
    }
    GoapBlocker blockers[GOAP_MAX_BLOCKERS];
    if (goap_explain(domain, domain->goals.items->conditions, start.values, workspace, blockers)) {
        assert_true(!truth.is_sure || truth.cost == NO_PLAN);
    }
}

static Tally compare_many(Flavor flavor, int count)
{
    GoapWorkspace workspace = {memory_resize(NULL, WORKSPACE_BYTES, 1), WORKSPACE_BYTES};
    Tally tally = {0};
    for (int seed = 0; seed < count; seed++) {
        Region region = {0};
        GoapDomain domain = random_domain(flavor, (uint64_t)seed, &region);
        assert_non_null(domain.goals.items->task);
        compare(&domain, flavor, workspace, &tally);
        region_free(&region);
    }
    free(workspace.memory);
    assert_true(tally.found > count / 50 && tally.unreachable > count / 50);
    return tally;
}

TEST(boolean_plans_cost_what_dijkstra_says)
{
    compare_many(BOOLEAN, 4000);
}

TEST(clamped_numeric_plans_cost_what_dijkstra_says)
{
    compare_many(CLAMPED, 4000);
}

TEST(unbounded_numeric_problems_are_answered_truthfully_and_nearly_always)
{
    assert_in_range(compare_many(UNBOUNDED, 2000).undecided, 0, 60);
}

TEST(plans_that_gather_and_spend_cost_what_dijkstra_says)
{
    assert_in_range(compare_many(ECONOMY, 3000).found, 1000, 3000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boolean_plans_cost_what_dijkstra_says),
        cmocka_unit_test(clamped_numeric_plans_cost_what_dijkstra_says),
        cmocka_unit_test(unbounded_numeric_problems_are_answered_truthfully_and_nearly_always),
        cmocka_unit_test(plans_that_gather_and_spend_cost_what_dijkstra_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
