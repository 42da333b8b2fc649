/* The planner: the cheapest sequence of actions from a state to the best goal that can be reached.
 * It allocates nothing and has no clock. The same domain, request and size of workspace always give
 * the same plan, unless the caller stops it. */
#pragma once

#include "ai/goap/domain.h"

enum {
    GOAP_MAX_STEPS = 100000
};

/* All the memory that a search may use. It keeps nothing from one search to the next, so one serves
 * any number of agents and domains, on one thread at a time. Any memory from malloc will do, and a
 * small search touches little of it. 256 KiB holds about a thousand states of a game's domain. */
typedef struct {
    void *memory;
    size_t size;
} GoapWorkspace;

/* All give plans of the same cost. The last two are for tests and measurements. */
typedef enum {
    GOAP_METHOD_BEST, /* Measures both as it goes, and favours the faster. */
    GOAP_METHOD_BLIND,
    GOAP_METHOD_INFORMED,
} GoapMethod;

typedef struct {
    const GoapValue *state;
    const GoapGoals *goals; /* NULL for the domain's own. */
    int goal_limit;         /* Consider only this many of the first choices; 0 for all. */
    /* Above 1, a plan may cost up to this many times the best, which is often found far sooner. */
    double factor;
    int64_t max_expansions; /* For each goal that is tried; 0 for no limit. */
    /* Asked often during a long search, and never during a short one. May be NULL. */
    bool (*should_stop)(void *context);
    void *context;
    GoapMethod method;
} GoapRequest;

typedef enum {
    GOAP_FOUND,
    GOAP_SATISFIED,       /* No goal is both active and unmet. */
    GOAP_UNREACHABLE,     /* Proved, for each goal that is active and unmet. */
    GOAP_BUDGET_EXCEEDED, /* There may still be steps: the best plan so far, or a lower goal's. */
} GoapStatus;

typedef enum {
    GOAP_LIMIT_NONE,
    GOAP_LIMIT_STOPPED,
    GOAP_LIMIT_EXPANSIONS,
    GOAP_LIMIT_MEMORY,
    GOAP_LIMIT_NUMBERS, /* A value, a sum of costs or the length of the plan outgrew its bound. */
} GoapLimit;

/* What became of one goal. */
typedef enum {
    GOAP_GOAL_NOT_TRIED, /* A higher one was chosen. */
    GOAP_GOAL_CHOSEN,
    GOAP_GOAL_INACTIVE, /* Its `when` does not hold. */
    GOAP_GOAL_SATISFIED,
    GOAP_GOAL_UNREACHABLE,
    GOAP_GOAL_UNDECIDED, /* The budget ran out first. */
} GoapVerdict;

/* The steps lie in the workspace, and last until that is next used. */
typedef struct {
    GoapStatus status;
    GoapLimit limit;       /* Which budget was exceeded. */
    int goal;              /* The one that the steps reach; GOAP_NONE when there are none. */
    const uint16_t *steps; /* Indexes of actions. */
    int step_count;
    double cost;
    double least_cost; /* No plan for that goal costs less. */
    bool is_optimal;
    int64_t expanded;
    uint8_t verdicts[GOAP_MAX_GOALS]; /* A GoapVerdict for each goal, by its index. */
} GoapPlan;

void goap_plan(const GoapDomain *domain, const GoapRequest *request, GoapWorkspace workspace,
               GoapPlan *plan);
