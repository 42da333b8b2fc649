#include "ai/goap/plan.h"

#include <string.h>

typedef struct {
    int64_t weight;
    int parent;
    uint16_t action;
    bool is_closed;
    GoapValue state[];
} Node;

typedef struct {
    char *nodes;
    size_t node_size;
    int count;
    int capacity;
} Nodes;

static Node *node_at(const Nodes *nodes, int index)
{
    return (Node *)(nodes->nodes + (size_t)index * nodes->node_size);
}

static int lightest_open(const Nodes *nodes)
{
    int best = GOAP_NONE;
    for (int i = 0; i < nodes->count; i++) {
        const Node *node = node_at(nodes, i);
        if (!node->is_closed && (best < 0 || node->weight < node_at(nodes, best)->weight)) {
            best = i;
        }
    }
    return best;
}

static void add_child(const GoapDomain *domain, Nodes *nodes, int parent, int action)
{
    Node *child = memcpy(node_at(nodes, nodes->count), node_at(nodes, parent), nodes->node_size);
    *child = (Node){child->weight + domain->actions[action].weight, parent, (uint16_t)action};
    goap_apply(domain, action, child->state);
    for (int i = 0; i < nodes->count; i++) {
        Node *known = node_at(nodes, i);
        if (memcmp(known->state, child->state, nodes->node_size - sizeof(Node)) == 0) {
            *known = child->weight < known->weight ? *child : *known;
            return;
        }
    }
    nodes->count++;
}

static void trace(const GoapDomain *domain, const Nodes *nodes, int last, GoapPlan *plan)
{
    uint16_t *steps = (uint16_t *)node_at(nodes, nodes->capacity) + nodes->capacity;
    for (; last != 0; last = node_at(nodes, last)->parent) {
        *--steps = node_at(nodes, last)->action;
        plan->cost += goap_action_cost(&domain->actions[*steps]);
        plan->step_count++;
    }
    plan->steps = steps;
    plan->least_cost = plan->cost;
}

static GoapVerdict search(const GoapDomain *domain, const GoapRequest *request,
                          const GoapGoal *goal, GoapWorkspace workspace, GoapPlan *plan)
{
    size_t state_size = (size_t)domain->variable_count * sizeof(GoapValue);
    Nodes nodes = {workspace.memory, sizeof(Node) + state_size, 1};
    nodes.capacity = (int)(workspace.size / (nodes.node_size + sizeof(uint16_t)));
    *node_at(&nodes, 0) = (Node){0};
    memcpy(node_at(&nodes, 0)->state, request->state, state_size);
    for (int64_t expanded = 0;; expanded++, plan->expanded++) {
        int next = lightest_open(&nodes);
        if (next == GOAP_NONE) {
            return GOAP_GOAL_UNREACHABLE;
        }
        Node *node = node_at(&nodes, next);
        if (goap_holds(goal->conditions, node->state)) {
            trace(domain, &nodes, next, plan);
            return GOAP_GOAL_CHOSEN;
        }
        if (request->max_expansions && expanded == request->max_expansions) {
            plan->limit = GOAP_LIMIT_EXPANSIONS;
        } else if (nodes.count + domain->action_count >= nodes.capacity) {
            plan->limit = GOAP_LIMIT_MEMORY;
        } else if (request->should_stop && request->should_stop(request->context)) {
            plan->limit = GOAP_LIMIT_STOPPED;
        } else {
            node->is_closed = true;
            for (int i = 0; i < domain->action_count; i++) {
                if (goap_holds(domain->actions[i].preconditions, node->state)) {
                    add_child(domain, &nodes, next, i);
                }
            }
            continue;
        }
        return GOAP_GOAL_UNDECIDED;
    }
}

void goap_plan(const GoapDomain *domain, const GoapRequest *request, GoapWorkspace workspace,
               GoapPlan *plan)
{
    const GoapGoals *goals = request->goals ? request->goals : &domain->goals;
    int count = request->goal_limit ? request->goal_limit : goals->count;
    *plan = (GoapPlan){.status = GOAP_SATISFIED, .goal = GOAP_NONE};
    for (int i = 0; i < count && plan->goal == GOAP_NONE; i++) {
        const GoapGoal *goal = &goals->items[goals->order[i]];
        GoapVerdict verdict = GOAP_GOAL_INACTIVE;
        if (goap_holds(goal->when, request->state)) {
            verdict = goap_holds(goal->conditions, request->state)
                          ? GOAP_GOAL_SATISFIED
                          : search(domain, request, goal, workspace, plan);
        }
        plan->verdicts[goals->order[i]] = (uint8_t)verdict;
        if (verdict == GOAP_GOAL_CHOSEN) {
            plan->goal = goals->order[i];
            plan->status = GOAP_FOUND;
        } else if (verdict == GOAP_GOAL_UNREACHABLE) {
            plan->status = GOAP_UNREACHABLE;
        }
    }
    plan->status = plan->limit ? GOAP_BUDGET_EXCEEDED : plan->status;
    plan->is_optimal = plan->status == GOAP_FOUND;
}
