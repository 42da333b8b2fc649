#include "ai/goap/agent.h"

#include <string.h>

#include "base/hash.h"

/* The goals above some rank that are active and unmet. */
typedef struct {
    uint32_t hash;    /* 0 when there are none. */
    int urgent_limit; /* How many first choices it takes to cover the urgent ones. */
} Wants;

int goap_agent_action(const GoapAgent *agent)
{
    return agent->step_count ? agent->steps[agent->next] : GOAP_NONE;
}

int goap_agent_goal(const GoapAgent *agent, const GoapDomain *domain)
{
    return agent->step_count ? domain->goals.order[agent->rank] : GOAP_NONE;
}

static const GoapGoal *goal_at(const GoapDomain *domain, int rank)
{
    return &domain->goals.items[domain->goals.order[rank]];
}

static Wants wants_above(const GoapDomain *domain, int limit, const GoapValue *state)
{
    Wants wants = {0};
    for (int rank = 0; rank < limit; rank++) {
        const GoapGoal *goal = goal_at(domain, rank);
        if (goap_holds(goal->when, state) && !goap_holds(goal->conditions, state)) {
            wants.hash = (uint32_t)hash_word(HASH_START + wants.hash, (uint64_t)rank) | 1;
            wants.urgent_limit = goal->is_urgent ? rank + 1 : wants.urgent_limit;
        }
    }
    return wants;
}

static uint32_t hash_state(const GoapDomain *domain, const GoapValue *state)
{
    uint64_t hash = HASH_START;
    for (int i = 0; i < domain->variable_count; i++) {
        hash = hash_word(hash, (uint64_t)state[i]);
    }
    return (uint32_t)hash;
}

static bool works_from(const GoapAgent *agent, const GoapDomain *domain, int step,
                       const GoapValue *state)
{
    if (!goap_holds(domain->actions[agent->steps[step]].preconditions, state)) {
        return false;
    }
    GoapValue future[GOAP_MAX_VARIABLES];
    memcpy(future, state, (size_t)domain->variable_count * sizeof *future);
    return goap_follow(domain, agent->steps + step, agent->step_count - step, future) &&
           goap_holds(goal_at(domain, agent->rank)->conditions, future);
}

/* Moves to the latest step from which the plan works. False when the plan is over or broken. */
static bool keep_up(GoapAgent *agent, const GoapDomain *domain, const GoapValue *state, Tick now)
{
    const GoapGoal *goal = goal_at(domain, agent->rank);
    if (goap_holds(goal->conditions, state) ||
        (now >= agent->committed_until && !goap_holds(goal->when, state))) {
        return false;
    }
    if (agent->is_partial) {
        return agent->planned_from == hash_state(domain, state);
    }
    for (int step = agent->step_count - 1; step >= agent->next; step--) {
        if (works_from(agent, domain, step, state)) {
            agent->next = (uint8_t)step;
            return true;
        }
    }
    return false;
}

/* Takes up the best of the first `limit` goals that can be reached, if there is one. */
static bool adopt(GoapAgent *agent, GoapMind *mind, const GoapGoals *goals, int limit,
                  const GoapValue *state)
{
    GoapRequest request = {
        .state = state,
        .goals = goals,
        .goal_limit = limit,
        .max_expansions = mind->max_expansions,
    };
    GoapPlan plan;
    goap_plan(mind->domain, &request, mind->workspace, &plan);
    mind->searches++;
    if (plan.goal == GOAP_NONE) {
        return false;
    }
    agent->step_count = (uint8_t)min_int(plan.step_count, GOAP_AGENT_STEPS);
    agent->is_partial = plan.step_count > GOAP_AGENT_STEPS;
    agent->planned_from = agent->is_partial ? hash_state(mind->domain, state) : 0;
    agent->next = 0;
    memcpy(agent->steps, plan.steps, agent->step_count * sizeof *agent->steps);
    agent->rank = 0;
    while (mind->domain->goals.order[agent->rank] != plan.goal) {
        agent->rank++;
    }
    return true;
}

/* Plans again for the goal that it has. */
static void repair(GoapAgent *agent, GoapMind *mind, const GoapValue *state)
{
    GoapGoals own = mind->domain->goals;
    own.order += agent->rank;
    adopt(agent, mind, &own, 1, state);
}

static int goals_above(const GoapAgent *agent, const GoapDomain *domain)
{
    return agent->step_count ? agent->rank : domain->goals.count;
}

static void consider_higher_goals(GoapAgent *agent, GoapMind *mind, const GoapValue *state,
                                  Tick now)
{
    const GoapDomain *domain = mind->domain;
    int limit = goals_above(agent, domain);
    Wants wants = wants_above(domain, limit, state);
    if (agent->step_count && now < agent->committed_until) {
        limit = wants.urgent_limit;
    }
    if (limit == 0 || wants.hash == 0 || (wants.hash == agent->refused && now < agent->retry_at)) {
        return;
    }
    if (adopt(agent, mind, &domain->goals, limit, state)) {
        agent->committed_until = now + mind->commitment;
        wants = wants_above(domain, agent->rank, state);
    }
    agent->refused = wants.hash;
    agent->retry_at = now + mind->retry;
}

int goap_agent_think(GoapAgent *agent, GoapMind *mind, const GoapValue *state, Tick now)
{
    if (agent->step_count && !keep_up(agent, mind->domain, state, now)) {
        agent->step_count = 0;
        agent->refused = 0;
        if (now < agent->committed_until) {
            repair(agent, mind, state);
        }
    }
    consider_higher_goals(agent, mind, state, now);
    return goap_agent_action(agent);
}
