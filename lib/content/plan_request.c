#include "content/plan_request.h"

static const JsonField budget_fields[] = {
    FIELD_DOUBLE(PlanBudget, seconds, ABOVE(0), DEFAULT(1), GIVEN(PlanBudget, has_seconds)),
    FIELD_INT64(PlanBudget, expansions, AT_LEAST(1)),
};
static const JsonShape budget_shape = SHAPE(PlanBudget, budget_fields);

#define COMMON_FIELDS                                                                              \
    FIELD_MERGED(PlanRequest, document, &domain_document_shape),                                   \
        FIELD_NAME(PlanRequest, domain_name, KEY("domain")),                                       \
        FIELD_OBJECT(PlanRequest, budget, &budget_shape),                                          \
        FIELD_DOUBLE(PlanRequest, factor, RANGE(1, 1000), DEFAULT(1)),                             \
        FIELD_BOOL(PlanRequest, explains, KEY("explain"))

static const JsonField single_fields[] = {COMMON_FIELDS};
static const JsonShape single_shape = SHAPE(PlanRequest, single_fields);

static const JsonField batch_fields[] = {
    COMMON_FIELDS,
    FIELD_ARRAY(PlanRequest, agents, agent_count,
                ITEM_OBJECT(DomainDocument, &domain_situation_shape), REQUIRED,
                COUNT(0, PLAN_MAX_AGENTS)),
};
static const JsonShape batch_shape = SHAPE(PlanRequest, batch_fields);

const char *plan_request_domain_name(const json_t *body)
{
    return json_string_value(json_object_get(body, "domain"));
}

bool plan_request_decode(const json_t *body, bool is_batch, Region *region, PlanRequest *request,
                         Fault *fault)
{
    *request = (PlanRequest){.explains = !is_batch, .is_batch = is_batch};
    if (!json_decode(is_batch ? &batch_shape : &single_shape, body, request, region, fault)) {
        return false;
    }
    const DomainDocument *document = &request->document;
    if (request->domain_name && (document->action_count > 0 || document->range_count > 0)) {
        return fault_set(fault, document->action_count > 0 ? "/actions" : "/ranges",
                         "The domain that the request names has its own actions and ranges. Leave "
                         "out either this or \"domain\".");
    }
    return true;
}

static bool resolve(const GoapDomain *domain, DomainDocument *situation, Region *region,
                    Fault *fault)
{
    for (int i = 0; i < situation->state_count; i++) {
        if (goap_find_variable(domain, situation->state[i].name) == GOAP_NONE) {
            goap_unknown_variable(domain, situation->state[i].name, fault);
            return fault_within(fault, "/state");
        }
    }
    if (!goap_goals_compile(domain, &situation->goals, region, fault)) {
        fault_within(fault, "/goals");
        return domain_document_refuse(situation, fault);
    }
    return true;
}

static const GoapGoals *goals_for(const PlanRequest *request, int agent)
{
    if (request->is_batch && request->agents[agent].goals.count > 0) {
        return &request->agents[agent].goals;
    }
    bool has_own = request->domain_name && request->document.goals.count > 0;
    return has_own ? &request->document.goals : &request->domain->goals;
}

static bool check_has_goal(const PlanRequest *request, int agent, Fault *fault)
{
    return goals_for(request, agent)->count > 0 ||
           fault_set(fault, "/goal", "There is nothing to plan for. Give \"goal\" or \"goals\".");
}

bool plan_request_prepare(PlanRequest *request, const GoapDomain *named, Region *region,
                          Fault *fault)
{
    GoapDomain *own = named ? NULL : REGION_NEW(region, GoapDomain);
    request->domain = named ? named : own;
    if (named ? !resolve(named, &request->document, region, fault)
              : !domain_document_compile(&request->document, region, own, fault)) {
        return false;
    }
    for (int i = 0; i < request->agent_count; i++) {
        if (!resolve(request->domain, &request->agents[i], region, fault) ||
            !check_has_goal(request, i, fault)) {
            return fault_within(fault, "/agents/%d", i);
        }
    }
    return request->is_batch || check_has_goal(request, 0, fault);
}

static void lay_over(const GoapDomain *domain, const DomainDocument *situation, GoapValue *state)
{
    for (int i = 0; i < situation->state_count; i++) {
        state[goap_find_variable(domain, situation->state[i].name)] = situation->state[i].initial;
    }
}

GoapRequest plan_request_for(const PlanRequest *request, int agent, GoapValue *state)
{
    goap_initial_state(request->domain, state);
    if (request->domain_name) {
        lay_over(request->domain, &request->document, state);
    }
    if (request->is_batch) {
        lay_over(request->domain, &request->agents[agent], state);
    }
    return (GoapRequest){
        .state = state,
        .goals = goals_for(request, agent),
        .factor = request->factor,
        .max_expansions = request->budget.expansions,
    };
}
