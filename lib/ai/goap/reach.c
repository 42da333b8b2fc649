#include "ai/goap/reach.h"

typedef struct {
    GoapReach *reach;
    const GoapDomain *domain;
    const GoapValue *state;
    int need_count;
    int *usable; /* Actions, in the order of their discovery. */
    int usable_count;
} Spread;

/* Gives the number that do not hold at the start. */
static int add_needs(Spread *spread, GoapConditions conditions, int action)
{
    int unmet_count = 0;
    for (int index = 0; index < conditions.count;) {
        int first = index;
        GoapNeed *need = &spread->reach->needs[spread->need_count++];
        need->span = goap_next_span(conditions, &index);
        need->conditions = (GoapConditions){conditions.items + first, index - first};
        need->action = action;
        need->can_be_met = goap_span_has(&need->span, spread->state[need->span.variable]);
        if (!need->can_be_met) {
            GoapExtent *extent = &spread->reach->extents[need->span.variable];
            need->next_unmet = extent->unmet;
            extent->unmet = need;
            unmet_count++;
        }
    }
    return unmet_count;
}

static void include(GoapExtent *extent, GoapValue start, GoapValue value)
{
    extent->low = goap_min(extent->low, value);
    extent->high = goap_max(extent->high, value);
    extent->stride = goap_common_divisor(extent->stride, value - start);
}

/* The values of the variable from which the action may be taken. */
static GoapSpan guard_of(const GoapReach *reach, int action, int variable)
{
    for (int i = reach->first_need[action]; i < reach->first_need[action + 1]; i++) {
        if (reach->needs[i].span.variable == variable) {
            return reach->needs[i].span;
        }
    }
    return goap_any_value(variable);
}

/* Repeats the addition for as long as the action's own precondition lets it. */
static void include_sums(const Spread *spread, int action, const GoapEffect *effect)
{
    const GoapVariable *variable = &spread->domain->variables[effect->variable];
    GoapExtent *extent = &spread->reach->extents[effect->variable];
    GoapValue start = spread->state[effect->variable];
    GoapSpan guard = guard_of(spread->reach, action, effect->variable);
    GoapValue sum = (effect->value > 0 ? guard.high : guard.low) + effect->value;
    GoapValue furthest = goap_clamp(sum, variable->low, variable->high);

    extent->is_added_to = true;
    include(extent, start, goap_clamp(start, variable->low, variable->high));
    extent->stride = goap_common_divisor(extent->stride, effect->value);
    if (furthest != sum && furthest != GOAP_UNBOUNDED && furthest != -GOAP_UNBOUNDED) {
        include(extent, start, furthest);
    } else if (effect->value > 0) {
        extent->high = goap_max(extent->high, furthest);
    } else if (effect->value < 0) {
        extent->low = goap_min(extent->low, furthest);
    }
}

static bool extent_meets(const GoapExtent *extent, GoapValue start, const GoapSpan *span)
{
    if (extent->stride == 0) {
        return goap_span_has(span, start);
    }
    GoapValue low = goap_max(span->low, extent->low);
    GoapValue offset = (start - low) % extent->stride;
    GoapValue first = low + (offset < 0 ? offset + extent->stride : offset);
    if (first == span->excluded) {
        first += extent->stride;
    }
    return first <= goap_min(span->high, extent->high);
}

static void meet(Spread *spread, GoapNeed *need)
{
    need->can_be_met = true;
    if (need->action == GOAP_NONE) {
        spread->reach->goal_unmet_count--;
    } else if (--spread->reach->unmet_counts[need->action] == 0) {
        spread->usable[spread->usable_count++] = need->action;
    }
}

/* Gives the work that it took. */
static int spread_effect(Spread *spread, int action, const GoapEffect *effect)
{
    GoapExtent *extent = &spread->reach->extents[effect->variable];
    GoapValue start = spread->state[effect->variable];
    GoapValue set = goap_set_value(spread->domain, effect);
    int work = 16;
    if (effect->adds) {
        include_sums(spread, action, effect);
        work += spread->domain->actions[action].preconditions.count;
    } else {
        include(extent, start, set);
    }
    for (GoapNeed **link = &extent->unmet; *link; work += 4) {
        GoapNeed *need = *link;
        if (extent->is_added_to ? extent_meets(extent, start, &need->span)
                                : goap_span_has(&need->span, set)) {
            *link = need->next_unmet;
            meet(spread, need);
        } else {
            link = &need->next_unmet;
        }
    }
    return work;
}

static void list_needs(Spread *spread, GoapConditions goal)
{
    GoapReach *reach = spread->reach;
    const GoapDomain *domain = spread->domain;
    for (int i = 0; i < domain->variable_count; i++) {
        reach->extents[i] = (GoapExtent){.low = spread->state[i], .high = spread->state[i]};
    }
    reach->goal_unmet_count = add_needs(spread, goal, GOAP_NONE);
    for (int i = 0; i < domain->action_count; i++) {
        reach->first_need[i] = spread->need_count;
        reach->unmet_counts[i] = add_needs(spread, domain->actions[i].preconditions, i);
        if (reach->unmet_counts[i] == 0) {
            spread->usable[spread->usable_count++] = i;
        }
    }
    reach->first_need[domain->action_count] = spread->need_count;
}

bool goap_reach_find(GoapReach *reach, const GoapDomain *domain, GoapConditions goal,
                     const GoapValue *state, GoapScratch *scratch, GoapEffort *effort)
{
    int need_count = domain->precondition_count + goal.count;
    reach->extents = GOAP_TAKE(scratch, GoapExtent, domain->variable_count);
    reach->needs = GOAP_TAKE(scratch, GoapNeed, need_count);
    reach->first_need = GOAP_TAKE(scratch, int, domain->action_count + 1);
    reach->unmet_counts = GOAP_TAKE(scratch, int, domain->action_count);
    Spread spread = {reach, domain, state, .usable = GOAP_TAKE(scratch, int, domain->action_count)};
    if (scratch->is_spent || !goap_spend(effort, (int64_t)need_count * 8)) {
        return false;
    }
    list_needs(&spread, goal);
    for (int i = 0; i < spread.usable_count; i++) {
        const GoapAction *action = &domain->actions[spread.usable[i]];
        for (int j = 0; j < action->effect_count; j++) {
            if (!goap_spend(effort,
                            spread_effect(&spread, spread.usable[i], &action->effects[j]))) {
                return false;
            }
        }
    }
    return true;
}
