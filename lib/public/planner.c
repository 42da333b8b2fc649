#include "fracas/planner.h"

#include <stdatomic.h>

#include "ai/goap/plan.h"
#include "base/memory.h"
#include "content/domain.h"
#include "public/checks.h"

enum {
    DEFAULT_PLANNER_BYTES = 1024 * 1024
};

struct FracasDomain {
    GoapDomain compiled;
    Region region;
    atomic_size_t holders; /* The engine, each state, and each planner whose last plan is in it. */
};

struct FracasState {
    FracasDomain *domain;
    GoapValue values[];
};

struct FracasPlanner {
    GoapWorkspace workspace;
    FracasDomain *domain;
    FracasPlan plan;
    Buffer names; /* The plan's actions, and then its behaviors. */
};

/* ---- Domains ---- */

static bool read_domain(FracasDomain *domain, const char *json, size_t size, Fault *fault)
{
    json_t *document = public_parse(json, size, fault);
    bool is_read = document && domain_read(document, &domain->region, &domain->compiled, fault);
    json_decref(document);
    return is_read &&
           (domain->compiled.goals.count > 0 ||
            fault_set(fault, "/goal", "There is nothing to plan for. Give \"goal\" or \"goals\"."));
}

FracasDomain *fracas_domain_create(const char *json, size_t size, FracasError *error)
{
    FracasDomain *domain = NEW(FracasDomain);
    atomic_init(&domain->holders, 1);
    Fault fault;
    if (!read_domain(domain, json, size, &fault)) {
        fracas_domain_free(domain);
        public_refuse(&fault, error);
        return NULL;
    }
    return domain;
}

static FracasDomain *hold(const FracasDomain *domain)
{
    FracasDomain *held = (FracasDomain *)domain;
    atomic_fetch_add(&held->holders, 1);
    return held;
}

void fracas_domain_free(FracasDomain *domain)
{
    if (domain && atomic_fetch_sub(&domain->holders, 1) == 1) {
        region_free(&domain->region);
        free(domain);
    }
}

/* ---- States ---- */

FracasState *fracas_state_create(const FracasDomain *domain)
{
    size_t size = sizeof(GoapValue) * domain->compiled.variable_count;
    FracasState *state = memory_alloc(1, sizeof *state + size);
    state->domain = hold(domain);
    goap_initial_state(&domain->compiled, state->values);
    return state;
}

void fracas_state_free(FracasState *state)
{
    if (state) {
        fracas_domain_free(state->domain);
        free(state);
    }
}

static int find_variable(const FracasState *state, const char *name, Fault *fault)
{
    const GoapDomain *domain = &state->domain->compiled;
    name = name ? name : "";
    int variable = goap_find_variable(domain, name);
    if (variable == GOAP_NONE) {
        goap_unknown_variable(domain, name, fault);
        fault_within(fault, "/state");
    }
    return variable;
}

bool fracas_state_set(FracasState *state, const char *variable, double value, FracasError *error)
{
    Fault fault;
    int place = find_variable(state, variable, &fault);
    if (place == GOAP_NONE) {
        return public_refuse(&fault, error);
    }
    if (!public_check_number(value, -GOAP_MAX_NUMBER, GOAP_MAX_NUMBER, "", &fault)) {
        fault_within_key(&fault, variable);
        fault_within(&fault, "/state");
        return public_refuse(&fault, error);
    }
    state->values[place] = goap_value(value);
    return true;
}

bool fracas_state_get(const FracasState *state, const char *variable, double *value,
                      FracasError *error)
{
    Fault fault;
    int place = find_variable(state, variable, &fault);
    if (place == GOAP_NONE) {
        return public_refuse(&fault, error);
    }
    *value = goap_number(state->values[place]);
    return true;
}

/* ---- Plans ---- */

FracasPlanner *fracas_planner_create(size_t bytes)
{
    size_t size = bytes ? bytes : DEFAULT_PLANNER_BYTES;
    void *memory = size <= PTRDIFF_MAX ? malloc(size) : NULL;
    if (!memory) {
        return NULL;
    }
    FracasPlanner *planner = NEW(FracasPlanner);
    planner->workspace = (GoapWorkspace){memory, size};
    return planner;
}

void fracas_planner_free(FracasPlanner *planner)
{
    if (planner) {
        fracas_domain_free(planner->domain);
        buffer_free(&planner->names);
        free(planner->workspace.memory);
        free(planner);
    }
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static FracasPlan name_plan(const GoapDomain *domain, const GoapPlan *plan, Buffer *names)
{
    static const FracasPlanStatus statuses[] = {
        [GOAP_FOUND] = FRACAS_PLAN_FOUND,
        [GOAP_SATISFIED] = FRACAS_PLAN_SATISFIED,
        [GOAP_UNREACHABLE] = FRACAS_PLAN_UNREACHABLE,
        [GOAP_BUDGET_EXCEEDED] = FRACAS_PLAN_BUDGET_EXCEEDED,
    };
    bool has_goal = plan->goal != GOAP_NONE;
    const char **actions =
        (const char **)buffer_reserve(names, sizeof *actions * (2 * plan->step_count + 1));
    const char **behaviors = actions + plan->step_count;
    for (int i = 0; i < plan->step_count; i++) {
        actions[i] = domain->actions[plan->steps[i]].name;
        behaviors[i] = or_empty(domain->actions[plan->steps[i]].behavior);
    }
    return (FracasPlan){
        .status = statuses[plan->status],
        .step_count = plan->step_count,
        .actions = actions,
        .behaviors = behaviors,
        .goal = has_goal ? or_empty(domain->goals.items[plan->goal].name) : "",
        .cost = has_goal ? plan->cost : 0,
        .is_optimal = plan->is_optimal,
    };
}

const FracasPlan *fracas_plan(FracasPlanner *planner, const FracasState *state,
                              uint32_t max_expansions)
{
    if (planner->domain != state->domain) {
        fracas_domain_free(planner->domain);
        planner->domain = hold(state->domain);
    }
    const GoapDomain *domain = &state->domain->compiled;
    GoapRequest request = {.state = state->values, .factor = 1, .max_expansions = max_expansions};
    GoapPlan plan;
    goap_plan(domain, &request, planner->workspace, &plan);
    planner->plan = name_plan(domain, &plan, &planner->names);
    return &planner->plan;
}
