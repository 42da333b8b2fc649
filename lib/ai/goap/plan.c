#include "ai/goap/plan.h"

#include "ai/goap/race.h"

enum {
    LONGEST_TRIMMED = 256 /* Trimming takes the square of a plan's length. */
};

static bool works_without(const GoapProblem *problem, const GoapSolution *solution, int step,
                          const GoapValue *before)
{
    GoapValue state[GOAP_MAX_VARIABLES];
    memcpy(state, before, (size_t)problem->domain->variable_count * sizeof *state);
    return goap_follow(problem->domain, solution->steps + step + 1, solution->step_count - step - 1,
                       state) &&
           goap_holds(problem->goal->conditions, state);
}

/* Drops steps that serve nothing. In the cheapest plan, only a free one can be such. */
static void trim(const GoapProblem *problem, GoapSolution *solution)
{
    const GoapDomain *domain = problem->domain;
    GoapValue state[GOAP_MAX_VARIABLES];
    memcpy(state, problem->state, (size_t)domain->variable_count * sizeof *state);
    for (int step = 0; step < solution->step_count;) {
        uint16_t *at = &solution->steps[step];
        int64_t weight = domain->actions[*at].weight;
        if (solution->weight - weight >= solution->bound &&
            works_without(problem, solution, step, state)) {
            solution->weight -= weight;
            solution->step_count--;
            memmove(at, at + 1, (size_t)(solution->step_count - step) * sizeof *at);
        } else {
            goap_apply(domain, *at, state);
            step++;
        }
    }
}

static void take_solution(const GoapProblem *problem, GoapSolution solution, GoapPlan *plan)
{
    if (solution.step_count <= LONGEST_TRIMMED) {
        trim(problem, &solution);
    }
    plan->steps = solution.steps;
    plan->step_count = solution.step_count;
    plan->is_optimal = solution.bound >= solution.weight && plan->limit == GOAP_LIMIT_NONE;
    plan->cost = (double)solution.weight / problem->domain->weight_per_cost;
    plan->least_cost =
        (double)goap_min(solution.bound, solution.weight) / problem->domain->weight_per_cost;
}

static GoapVerdict try_goal(const GoapDomain *domain, const GoapRequest *request,
                            const GoapGoal *goal, GoapWorkspace workspace, GoapPlan *plan)
{
    if (!goap_holds(goal->when, request->state)) {
        return GOAP_GOAL_INACTIVE;
    }
    if (goap_holds(goal->conditions, request->state)) {
        return GOAP_GOAL_SATISFIED;
    }
    double factor = request->factor > 1 ? request->factor : 1;
    GoapProblem problem = {domain, goal, request->state, factor, request->method};
    GoapEffort effort = {
        .max_expanded = request->max_expansions > 0 ? request->max_expansions : INT64_MAX,
        .should_stop = request->should_stop,
        .context = request->context,
        .limit = plan->limit == GOAP_LIMIT_STOPPED ? GOAP_LIMIT_STOPPED : GOAP_LIMIT_NONE,
    };
    GoapSolution solution =
        goap_race(&problem, (GoapScratch){workspace.memory, workspace.size}, &effort);
    plan->expanded += effort.expanded;
    if (plan->limit == GOAP_LIMIT_NONE || effort.limit == GOAP_LIMIT_STOPPED) {
        plan->limit = effort.limit;
    }
    if (solution.step_count > 0) {
        take_solution(&problem, solution, plan);
        return GOAP_GOAL_CHOSEN;
    }
    return effort.limit == GOAP_LIMIT_NONE ? GOAP_GOAL_UNREACHABLE : GOAP_GOAL_UNDECIDED;
}

void goap_plan(const GoapDomain *domain, const GoapRequest *request, GoapWorkspace workspace,
               GoapPlan *plan)
{
    const GoapGoals *goals = request->goals ? request->goals : &domain->goals;
    int count = request->goal_limit > 0 ? min_int(request->goal_limit, goals->count) : goals->count;
    *plan = (GoapPlan){.status = GOAP_SATISFIED, .goal = GOAP_NONE};
    for (int rank = 0; rank < count && plan->goal == GOAP_NONE; rank++) {
        int index = goals->order[rank];
        GoapVerdict verdict = try_goal(domain, request, &goals->items[index], workspace, plan);
        plan->verdicts[index] = (uint8_t)verdict;
        if (verdict == GOAP_GOAL_CHOSEN) {
            plan->goal = index;
            plan->status = GOAP_FOUND;
        } else if (verdict == GOAP_GOAL_UNREACHABLE) {
            plan->status = GOAP_UNREACHABLE;
        }
    }
    if (plan->limit != GOAP_LIMIT_NONE) {
        plan->status = GOAP_BUDGET_EXCEEDED;
    }
    plan->is_optimal |= plan->status == GOAP_SATISFIED;
}
