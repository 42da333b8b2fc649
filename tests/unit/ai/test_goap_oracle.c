/* The planner against plain Dijkstra, on random domains. The oracle has arithmetic of its own. */
#include "support/unit.h"

#include "ai/goap/explain.h"
#include "ai/goap/shortfall.h"
#include "base/memory.h"
#include "base/random.h"

enum {
    MOST_VARIABLES = 10,
    MOST_STATES = 1500,
    SLOTS = 4096,
    TWELFTHS = 12, /* Every cost over every effectiveness is a whole number of these. */
    NO_PLAN = -1,
    WORKSPACE_BYTES = 4 << 20,
};

typedef enum {
    BOOLEAN,
    CLAMPED,
    UNBOUNDED,
    ECONOMY,
} Flavor;

static const char *const names[MOST_VARIABLES] = {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"};

/* ---- Random domains ---- */

typedef struct {
    Random random;
    Region region;
    int number_count; /* The first variables are numbers, and the rest are flags. */
    GoapValue unit;
    GoapDomain domain;
} Maker;

static int between(Maker *maker, int low, int high)
{
    return low + random_below(&maker->random, high - low + 1);
}

static GoapConditions make_conditions(Maker *maker, int count)
{
    GoapConditions made = {REGION_ARRAY(&maker->region, GoapCondition, (size_t)count), count};
    for (int i = 0; i < count; i++) {
        int variable = between(maker, 0, maker->domain.variable_count - 1);
        made.items[i].name = names[variable];
        if (variable < maker->number_count) {
            made.items[i].comparison = (GoapComparison)between(maker, 0, GOAP_COMPARISON_COUNT - 1);
            made.items[i].value = between(maker, -3, 8) * maker->unit;
        } else {
            made.items[i].value = goap_truth(between(maker, 0, 4) > 0);
        }
    }
    return made;
}

static GoapAction make_action(Maker *maker)
{
    static const double effectivenesses[] = {1, 1, 0.5, 0.75, 3, 4};
    GoapAction action = {.name = "act"};
    action.cost = max_int(between(maker, -1, 5), 0);
    action.effectiveness = effectivenesses[between(maker, 0, COUNT_OF(effectivenesses) - 1)];
    action.preconditions = make_conditions(maker, between(maker, 0, 3));
    action.effect_count = min_int(between(maker, 1, 3), maker->domain.variable_count);
    action.effects = REGION_ARRAY(&maker->region, GoapEffect, (size_t)action.effect_count);
    int order[MOST_VARIABLES] = {0};
    random_order(&maker->random, order, maker->domain.variable_count);
    for (int i = 0; i < action.effect_count; i++) {
        GoapEffect *effect = &action.effects[i];
        effect->name = names[order[i]];
        if (order[i] < maker->number_count) {
            effect->adds = between(maker, 0, 3) > 0;
            effect->value = between(maker, -3, 4) * maker->unit;
        } else {
            effect->value = goap_truth(between(maker, 0, 2) > 0);
        }
    }
    return action;
}

static GoapVariable make_variable(Maker *maker, int index, Flavor flavor)
{
    GoapVariable variable = {.name = names[index]};
    if (index >= maker->number_count) {
        variable.initial = goap_truth(between(maker, 0, 3) == 0);
        return variable;
    }
    /* It may start outside its range. */
    variable.initial = between(maker, -3, 7) * maker->unit;
    variable.has_range = flavor == CLAMPED || between(maker, 0, 2) == 0;
    variable.low = between(maker, -2, 1) * maker->unit;
    variable.high = between(maker, 3, 7) * maker->unit;
    if (flavor == UNBOUNDED && between(maker, 0, 1)) {
        variable.high = GOAP_UNBOUNDED;
    }
    return variable;
}

static void make_domain(Maker *maker, Flavor flavor)
{
    static const GoapValue units[] = {GOAP_ONE, GOAP_ONE / 10, 1};
    GoapDomain *domain = &maker->domain;
    maker->unit = units[between(maker, 0, COUNT_OF(units) - 1)];
    maker->number_count = flavor == BOOLEAN ? 0 : between(maker, 1, flavor == CLAMPED ? 3 : 2);
    int flag_count = flavor == BOOLEAN ? between(maker, 3, MOST_VARIABLES) : between(maker, 0, 3);
    domain->variable_count = maker->number_count + flag_count;
    domain->variables = REGION_ARRAY(&maker->region, GoapVariable, MOST_VARIABLES);
    for (int i = 0; i < domain->variable_count; i++) {
        domain->variables[i] = make_variable(maker, i, flavor);
    }
    domain->action_count = between(maker, 2, 3 * domain->variable_count + 2);
    domain->actions = REGION_ARRAY(&maker->region, GoapAction, (size_t)domain->action_count);
    for (int i = 0; i < domain->action_count; i++) {
        domain->actions[i] = make_action(maker);
    }
    domain->goals = (GoapGoals){REGION_NEW(&maker->region, GoapGoal), 1};
    domain->goals.items->conditions = make_conditions(maker, between(maker, 1, flag_count + 2));
    Fault fault;
    assert_true(goap_domain_compile(domain, &maker->region, &fault));
}

/* ---- Random economies, in which things are gathered and spent ---- */

/* `signs` has a 1 for each number of which more is good, and a -1 for one that is kept negated. */
static void require(Maker *maker, GoapConditions *conditions, const int *signs, int index,
                    int amount)
{
    GoapCondition *made = &conditions->items[conditions->count++];
    *made = (GoapCondition){.name = names[index], .value = GOAP_ONE};
    if (index < maker->number_count) {
        made->comparison = signs[index] > 0 ? GOAP_AT_LEAST : GOAP_AT_MOST;
        made->value = signs[index] * amount * maker->unit;
    }
}

/* It mostly spends variables before its product, and needs as much as it spends. The exceptions
 * are what a bound could get wrong: cycles, debts, by-products, and stocks that are set or spent
 * the other way. */
static GoapAction make_recipe(Maker *maker, const int *usual_signs, int product)
{
    GoapAction action = {.name = "act", .cost = between(maker, 0, 4), .effectiveness = 1};
    action.preconditions.items = REGION_ARRAY(&maker->region, GoapCondition, MOST_VARIABLES);
    action.effects = REGION_ARRAY(&maker->region, GoapEffect, MOST_VARIABLES);
    int signs[MOST_VARIABLES] = {0};
    for (int i = 0; i < maker->domain.variable_count; i++) {
        signs[i] = i != product && between(maker, 0, 7) == 0 ? -usual_signs[i] : usual_signs[i];
        bool is_number = i < maker->number_count;
        int amount = between(maker, 1, 3);
        GoapEffect effect = {.name = names[i], .value = GOAP_ONE};
        if (is_number) {
            effect.adds = between(maker, 0, 19) > 0;
            effect.value = signs[i] * amount * maker->unit;
        }
        if (i == product || between(maker, 0, 11) == 0) {
            action.effects[action.effect_count++] = effect;
        } else if (is_number && between(maker, 0, 11) < (i < product ? 9 : 1)) {
            effect.value = effect.adds ? -effect.value : 0;
            action.effects[action.effect_count++] = effect;
            amount += between(maker, 0, 3) == 0 ? between(maker, -3, 2) : 0;
            require(maker, &action.preconditions, signs, i, amount);
        }
    }
    return action;
}

static GoapVariable make_stock(Maker *maker, int index, int sign)
{
    GoapValue least = between(maker, 0, 2) ? between(maker, -1, 1) * maker->unit : -GOAP_UNBOUNDED;
    GoapValue most = between(maker, 3, 6) * maker->unit;
    return (GoapVariable){
        .name = names[index],
        .initial = sign * (between(maker, 0, 3) ? 0 : between(maker, -2, 7)) * maker->unit,
        .has_range = between(maker, 0, 5) > 0,
        .low = sign > 0 ? least : -most,
        .high = sign > 0 ? most : -least,
    };
}

static void make_economy(Maker *maker)
{
    GoapDomain *domain = &maker->domain;
    maker->unit = between(maker, 0, 1) ? GOAP_ONE : 1;
    maker->number_count = between(maker, 2, 4);
    int count = domain->variable_count = maker->number_count + between(maker, 0, 2);
    domain->variables = REGION_ARRAY(&maker->region, GoapVariable, MOST_VARIABLES);
    int signs[MOST_VARIABLES] = {0};
    for (int i = 0; i < count; i++) {
        signs[i] = between(maker, 0, 3) ? 1 : -1;
        domain->variables[i] = i < maker->number_count ? make_stock(maker, i, signs[i])
                                                       : (GoapVariable){.name = names[i]};
    }
    domain->action_count = count + between(maker, 0, 2);
    domain->actions = REGION_ARRAY(&maker->region, GoapAction, (size_t)domain->action_count);
    for (int i = 0; i < domain->action_count; i++) {
        domain->actions[i] =
            make_recipe(maker, signs, i < count ? i : between(maker, 0, count - 1));
    }
    domain->goals = (GoapGoals){REGION_NEW(&maker->region, GoapGoal), 1};
    GoapConditions *goal = &domain->goals.items->conditions;
    goal->items = REGION_ARRAY(&maker->region, GoapCondition, MOST_VARIABLES);
    for (int i = 0; i < count; i++) {
        if (i == count - 1 || between(maker, 0, 2) == 0) {
            require(maker, goal, signs, i, between(maker, 1, 4));
        }
    }
    Fault fault;
    assert_true(goap_domain_compile(domain, &maker->region, &fault));
}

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
        Maker maker = {.random = random_from((uint64_t)seed, flavor)};
        if (flavor == ECONOMY) {
            make_economy(&maker);
        } else {
            make_domain(&maker, flavor);
        }
        assert_non_null(maker.domain.goals.items->task);
        compare(&maker.domain, flavor, workspace, &tally);
        region_free(&maker.region);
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
