/* An agent follows a plan from tick to tick. Give it the state as the game senses it, and it says
 * which action to perform. The game never reports that a step is done: the agent moves on once the
 * rest of its plan reaches the goal without that step.
 *
 * It plans again when its plan no longer reaches its goal. While the plan is good, it keeps its
 * goal for the time of commitment, and only then turns to a higher one or gives up one whose `when`
 * has lapsed. An urgent goal need not wait. */
#pragma once

#include "ai/goap/plan.h"
#include "base/ticks.h"

enum {
    /* Of a longer plan it keeps the start, and plans again whenever the state changes. */
    GOAP_AGENT_STEPS = 16
};

/* What any number of agents share, on one thread. */
typedef struct {
    const GoapDomain *domain;
    GoapWorkspace workspace;
    int64_t max_expansions; /* For each goal in one search; 0 for no limit. */
    Tick commitment;        /* How long a new goal is kept. */
    /* How soon goals that could not be reached are tried again. One that has only now become active
     * and unmet is tried at once. */
    Tick retry;
    int64_t searches; /* Counted up by each search. */
} GoapMind;

/* Flat, and free of padding. A zeroed one has no plan, so zero it to make it forget. */
typedef struct {
    uint16_t steps[GOAP_AGENT_STEPS]; /* Indexes of actions. */
    uint8_t step_count;               /* 0 when it has no plan. */
    uint8_t next;                     /* The step under way. */
    uint8_t rank;                     /* Its goal's place in the domain's order of goals. */
    bool is_partial;                  /* The plan goes on past these steps. */
    uint32_t planned_from;            /* A hash of the state that a partial plan starts in. */
    uint32_t refused;                 /* A hash of the higher goals that it last failed to reach. */
    Tick committed_until;
    Tick retry_at;
} GoapAgent;

/* The index of the action to perform now, or GOAP_NONE when no goal is both unmet and reachable. */
int goap_agent_think(GoapAgent *agent, GoapMind *mind, const GoapValue *state, Tick now);

/* As of the last thought. Each is GOAP_NONE without a plan. */
int goap_agent_action(const GoapAgent *agent);
int goap_agent_goal(const GoapAgent *agent, const GoapDomain *domain);
