/* The planner: the cheapest sequence of actions from a state to the best goal that can be reached.
 *
 * Load a domain once, keep a state for each character, and a planner for each thread. They may be
 * freed in any order, and freeing NULL does nothing. */
#pragma once

#include "fracas/common.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Variables, actions and goals. It never changes, so threads may share it. */
typedef struct FracasDomain FracasDomain;

/* From JSON text, which needs no terminator and is not kept. It must have a goal. */
FracasDomain *fracas_domain_create(const char *json, size_t size, FracasError *error);
void fracas_domain_free(FracasDomain *domain);

/* A value for each variable of one domain. True is 1 and false is 0. */
typedef struct FracasState FracasState;

/* It starts as the domain's own "state". */
FracasState *fracas_state_create(const FracasDomain *domain);
void fracas_state_free(FracasState *state);

/* Both refuse a variable that the domain lacks. A value is rounded to six decimals. */
bool fracas_state_set(FracasState *state, const char *variable, double value, FracasError *error);
bool fracas_state_get(const FracasState *state, const char *variable, double *value,
                      FracasError *error);

/* The memory of a search. One serves any number of states and domains, on one thread at a time. */
typedef struct FracasPlanner FracasPlanner;

/* A search uses at most `bytes`, where 0 means 1 MiB. NULL when that much cannot be had. */
FracasPlanner *fracas_planner_create(size_t bytes);
void fracas_planner_free(FracasPlanner *planner);

typedef enum FracasPlanStatus {
    FRACAS_PLAN_FOUND = 0,
    FRACAS_PLAN_SATISFIED = 1,         /* No goal is both active and unmet. */
    FRACAS_PLAN_UNREACHABLE = 2,       /* Proved, for each goal that is active and unmet. */
    FRACAS_PLAN_BUDGET_EXCEEDED = 3,   /* Any steps are the best so far, or a lower goal's. */
    FRACAS_PLAN_MAX_ENUM = 0x7fffffff, /* Never given. It leaves room for more. */
} FracasPlanStatus;

/* Only the library makes one, so a later version may add members at the end. */
typedef struct FracasPlan {
    FracasPlanStatus status;
    int step_count;
    const char *const *actions;   /* The name of each step's action. */
    const char *const *behaviors; /* The "behavior" of each step's action, or "". */
    const char *goal;             /* The name of the goal that the steps reach, or "". */
    double cost;
    bool is_optimal; /* It is proved that no plan is cheaper. */
} FracasPlan;

/* Expands up to `max_expansions` states for each goal that it tries; with 0, only the planner's
 * memory bounds it. The same arguments and size of planner always give the same plan. The plan is
 * never NULL, and it and its text last until the planner is used again or freed. */
const FracasPlan *fracas_plan(FracasPlanner *planner, const FracasState *state,
                              uint32_t max_expansions);

#ifdef __cplusplus
}
#endif
