#include "content/plan_reply.h"

#include <math.h>

#include "ai/goap/explain.h"
#include "content/domain_fields.h"

enum {
    MOST_BYTES_WITH_STATES = 1024 * 1024
};

static const char *const status_names[] = {
    [GOAP_FOUND] = "found",
    [GOAP_SATISFIED] = "satisfied",
    [GOAP_UNREACHABLE] = "unreachable",
    [GOAP_BUDGET_EXCEEDED] = "budget_exceeded",
};

static const char *const limit_names[] = {
    [GOAP_LIMIT_STOPPED] = "seconds",
    [GOAP_LIMIT_EXPANSIONS] = "expansions",
    [GOAP_LIMIT_MEMORY] = "memory",
    [GOAP_LIMIT_NUMBERS] = "size",
};

static const struct {
    const char *name;
    const char *reason;
} verdicts[] = {
    [GOAP_GOAL_NOT_TRIED] = {"not_tried", "A higher goal was chosen."},
    [GOAP_GOAL_CHOSEN] = {"chosen", "It is the highest unmet goal that a plan was found for."},
    [GOAP_GOAL_INACTIVE] = {"inactive", "It is taken up only when "},
    [GOAP_GOAL_SATISFIED] = {"satisfied", "It holds already."},
    [GOAP_GOAL_UNREACHABLE] = {"unreachable", "No order of actions meets all of its conditions."},
    [GOAP_GOAL_UNDECIDED] = {"undecided", "The budget ran out before a plan was found."},
};

/* ---- Steps ---- */

static void write_state(JsonWriter *writer, const GoapDomain *domain, const GoapValue *state)
{
    json_begin_object(writer, "state");
    for (int i = 0; i < domain->variable_count; i++) {
        domain_write_value(writer, domain->variables[i].name, state[i]);
    }
    json_end_object(writer);
}

static void write_steps(JsonWriter *writer, const PlanReply *reply)
{
    const GoapDomain *domain = reply->domain;
    size_t first_byte = writer->buffer->size;
    GoapValue state[GOAP_MAX_VARIABLES];
    memcpy(state, reply->request->state, (size_t)domain->variable_count * sizeof *state);
    json_begin_array(writer, "steps");
    for (int i = 0; i < reply->plan->step_count; i++) {
        const GoapAction *action = &domain->actions[reply->plan->steps[i]];
        json_begin_object(writer, NULL);
        json_write_text(writer, "action", action->name);
        if (action->behavior) {
            json_write_text(writer, "behavior", action->behavior);
        }
        json_write_double(writer, "cost", (double)action->weight / domain->weight_per_cost);
        if (reply->explains && writer->buffer->size - first_byte < MOST_BYTES_WITH_STATES) {
            goap_apply(domain, reply->plan->steps[i], state);
            write_state(writer, domain, state);
        }
        json_end_object(writer);
    }
    json_end_array(writer);
}

/* ---- Goals ---- */

static void append_conditions(Buffer *text, GoapConditions conditions)
{
    for (int i = 0; i < conditions.count; i++) {
        const GoapCondition *condition = &conditions.items[i];
        buffer_printf(text, "%s%s %s ", i > 0 ? " and " : "", condition->name,
                      domain_comparison_names[condition->comparison]);
        domain_write_value(&(JsonWriter){.buffer = text}, NULL, condition->value);
    }
}

static void write_blocker(JsonWriter *writer, const PlanReply *reply, const GoapBlocker *blocker)
{
    const GoapCondition *first = blocker->conditions.items;
    bool is_own = blocker->needed_by == GOAP_NONE;
    Buffer condition = {0};
    append_conditions(&condition, blocker->conditions);
    json_begin_object(writer, NULL);
    json_write_text(writer, "variable", first->name);
    json_write_text(writer, "condition", buffer_text(&condition));
    domain_write_value(writer, "value", reply->request->state[first->variable]);
    json_write_text(writer, "needed_by",
                    is_own ? NULL : reply->domain->actions[blocker->needed_by].name);
    json_write_text(writer, "cause", blocker->is_root ? "no_action" : "blocked");
    json_end_object(writer);
    buffer_free(&condition);
}

/* Names the first blocker that no action can meet. Without one, they wait on each other. */
static void append_cause(Buffer *text, const GoapDomain *domain, const GoapBlocker *blockers,
                         int count)
{
    for (int i = 0; i < count; i++) {
        if (blockers[i].is_root) {
            buffer_append_text(text, "No action can meet ");
            append_conditions(text, blockers[i].conditions);
            if (blockers[i].needed_by != GOAP_NONE) {
                buffer_printf(text, ", which %s needs",
                              domain->actions[blockers[i].needed_by].name);
            }
            buffer_append_text(text, ".");
            return;
        }
    }
    buffer_append_text(text, "No action that would meet ");
    append_conditions(text, blockers[0].conditions);
    buffer_append_text(text, " can ever be taken.");
}

static void write_blockers(JsonWriter *writer, const PlanReply *reply, const GoapGoal *goal,
                           Buffer *reason)
{
    GoapBlocker blockers[GOAP_MAX_BLOCKERS];
    int count = goap_explain(reply->domain, goal->conditions, reply->request->state,
                             reply->workspace, blockers);
    json_begin_array(writer, "blockers");
    for (int i = 0; i < count; i++) {
        write_blocker(writer, reply, &blockers[i]);
    }
    json_end_array(writer);
    if (count > 0) {
        reason->size = 0;
        append_cause(reason, reply->domain, blockers, count);
    }
}

static void write_goals(JsonWriter *writer, const PlanReply *reply)
{
    const GoapGoals *goals = reply->request->goals;
    Buffer reason = {0};
    json_begin_array(writer, "goals");
    for (int rank = 0; rank < goals->count; rank++) {
        const GoapGoal *goal = &goals->items[goals->order[rank]];
        GoapVerdict verdict = reply->plan->verdicts[goals->order[rank]];
        json_begin_object(writer, NULL);
        json_write_text(writer, "name", goal->name);
        json_write_double(writer, "priority", goal->priority);
        json_write_text(writer, "verdict", verdicts[verdict].name);
        reason.size = 0;
        buffer_append_text(&reason, verdicts[verdict].reason);
        if (verdict == GOAP_GOAL_INACTIVE) {
            append_conditions(&reason, goal->when);
            buffer_append_text(&reason, ".");
        } else if (verdict == GOAP_GOAL_UNREACHABLE) {
            write_blockers(writer, reply, goal, &reason);
        }
        json_write_text(writer, "reason", buffer_text(&reason));
        json_end_object(writer);
    }
    json_end_array(writer);
    buffer_free(&reason);
}

void plan_reply_write(JsonWriter *writer, const PlanReply *reply)
{
    const GoapPlan *plan = reply->plan;
    bool has_steps = plan->goal != GOAP_NONE;
    bool has_cost = has_steps || plan->status == GOAP_SATISFIED;
    json_begin_object(writer, NULL);
    json_write_text(writer, "status", status_names[plan->status]);
    if (plan->limit != GOAP_LIMIT_NONE) {
        json_write_text(writer, "limit", limit_names[plan->limit]);
    }
    json_write_bool(writer, "optimal", plan->is_optimal);
    json_write_text(writer, "goal",
                    has_steps ? reply->request->goals->items[plan->goal].name : NULL);
    json_write_double(writer, "cost", has_cost ? plan->cost : NAN);
    json_write_double(writer, "least_cost", has_cost ? plan->least_cost : NAN);
    write_steps(writer, reply);
    if (reply->explains) {
        write_state(writer, reply->domain, reply->request->state);
        write_goals(writer, reply);
    }
    json_write_int(writer, "expanded", plan->expanded);
    domain_write_value(writer, "search_seconds", goap_max(goap_value(reply->seconds), 1));
    json_end_object(writer);
}
