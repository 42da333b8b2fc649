/* A planning domain: variables, actions and goals. Fill one in by names (content/domain.h does so
 * from JSON), then compile it. After that it never changes, so any number of agents and threads may
 * share it. A state is a flat array with one GoapValue for each variable, in their order. */
#pragma once

#include "ai/goap/value.h"
#include "base/fault.h"
#include "base/region.h"

enum {
    GOAP_MAX_VARIABLES = 1024,
    GOAP_MAX_ACTIONS = 4096,
    GOAP_MAX_GOALS = 256,
    GOAP_MAX_NAME_BYTES = 255,
    GOAP_NONE = -1, /* In place of the index of a variable, an action or a goal. */
};

#define GOAP_MAX_COST 1e9 /* Of an action, both as given and divided by its effectiveness. */

/* Effects take a variable no further from zero than this; see GOAP_LIMIT_NUMBERS. */
#define GOAP_UNBOUNDED (4 * GOAP_MAX_VALUE)

typedef struct {
    const char *name;
    GoapValue initial;
    bool has_range; /* The result of each effect is clamped to it. A given state is not. */
    GoapValue low;  /* Without a range, compiling sets these to -GOAP_UNBOUNDED and its opposite. */
    GoapValue high;
} GoapVariable;

typedef enum {
    GOAP_EQUAL,
    GOAP_NOT_EQUAL,
    GOAP_BELOW,
    GOAP_AT_MOST,
    GOAP_AT_LEAST,
    GOAP_ABOVE,
    GOAP_COMPARISON_COUNT,
} GoapComparison;

typedef struct {
    const char *name; /* Of the variable. */
    GoapComparison comparison;
    GoapValue value;
    int variable; /* Set by compiling. */
} GoapCondition;

typedef struct {
    GoapCondition *items; /* All must hold. */
    int count;
} GoapConditions;

typedef struct {
    const char *name; /* Of the variable, which an action may change only once. */
    bool adds;        /* Otherwise it sets. */
    GoapValue value;
    int variable; /* Set by compiling. */
} GoapEffect;

typedef struct {
    const char *name;
    const char *behavior; /* A label for the game, or NULL. The planner only passes it on. */
    double cost;
    double effectiveness; /* Above 0. A plan minimises the sum of cost / effectiveness. */
    GoapConditions preconditions;
    GoapEffect *effects;
    int effect_count;
    int64_t weight; /* Set by compiling: cost / effectiveness, in a unit of the domain's own. */
} GoapAction;

typedef struct {
    const char *name; /* May be NULL. */
    double priority;  /* Higher comes first; among equals, the one listed first. */
    GoapConditions conditions;
    GoapConditions when;         /* The goal is taken up only in a state where these hold. */
    bool is_urgent;              /* An agent turns to it at once, whatever it is committed to. */
    const struct GoapTask *task; /* Private. */
} GoapGoal;

typedef struct {
    GoapGoal *items;
    int count;
    int *order; /* Set by compiling: their indexes, the first choice first. */
} GoapGoals;

typedef struct {
    const char *description; /* May be NULL. */
    /* Compiling adds each variable that is named only in an action or a goal, starting at 0. */
    GoapVariable *variables;
    int variable_count;
    GoapAction *actions;
    int action_count;
    GoapGoals goals;

    /* Set by compiling. */
    int precondition_count; /* Of all actions. */
    int effect_count;
    double weight_per_cost;
    int16_t *name_slots;
    uint32_t name_mask;
} GoapDomain;

/* Checks the domain and resolves its names, in place. It keeps the arrays and names that it was
 * given, and puts what it adds in the region. The fault points into the domain's JSON form. */
bool goap_domain_compile(GoapDomain *domain, Region *region, Fault *fault);

/* Readies other goals for a compiled domain. They may name only variables that it has. The fault's
 * pointer starts at the array. */
bool goap_goals_compile(const GoapDomain *domain, GoapGoals *goals, Region *region, Fault *fault);

/* The index of the variable with exactly that name, or GOAP_NONE. Look names up once. */
int goap_find_variable(const GoapDomain *domain, const char *name);

/* Sets a fault that suggests the nearest variable, and points at the name. Returns false. */
bool goap_unknown_variable(const GoapDomain *domain, const char *name, Fault *fault);

/* Fills a state with each variable's initial value. */
void goap_initial_state(const GoapDomain *domain, GoapValue *state);

bool goap_holds(GoapConditions conditions, const GoapValue *state);

/* Applies the effects, whether or not the preconditions hold. */
void goap_apply(const GoapDomain *domain, int action, GoapValue *state);

/* Takes each action in turn, changing the state. False at the first whose preconditions fail. */
bool goap_follow(const GoapDomain *domain, const uint16_t *steps, int count, GoapValue *state);

/* Cost divided by effectiveness. */
double goap_action_cost(const GoapAction *action);
