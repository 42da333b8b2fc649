/* Reads requests for plans, for one agent or many; docs/planner.md describes them. All that is read
 * lives in the region. */
#pragma once

#include "ai/goap/plan.h"
#include "content/domain_fields.h"

enum {
    PLAN_MAX_AGENTS = 10000
};

typedef struct {
    double seconds;
    int64_t expansions; /* 0 for no limit. */
    bool has_seconds;
} PlanBudget;

typedef struct {
    DomainDocument document;
    const char *domain_name;
    PlanBudget budget;
    double factor;
    bool explains;
    DomainDocument *agents; /* Of a batch. Each has only a state and goals. */
    int agent_count;
    bool is_batch;

    const GoapDomain *domain; /* Set by preparing. */
} PlanRequest;

/* The name of the stored domain that a body asks for, or NULL. It is borrowed from the body. */
const char *plan_request_domain_name(const json_t *body);

bool plan_request_decode(const json_t *body, bool is_batch, Region *region, PlanRequest *request,
                         Fault *fault);

/* Compiles the request's own domain, or checks it against the one that it names, which must then
 * outlast it. */
bool plan_request_prepare(PlanRequest *request, const GoapDomain *named, Region *region,
                          Fault *fault);

/* What to ask the planner for one agent, which is 0 outside a batch. It fills and uses `state`. */
GoapRequest plan_request_for(const PlanRequest *request, int agent, GoapValue *state);
