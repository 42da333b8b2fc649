#include "ai/goap/explain.h"

#include "ai/goap/reach.h"

typedef struct {
    const GoapNeed *needs[GOAP_MAX_BLOCKERS];
    int count;
} Unmet;

static bool is_listed(const Unmet *unmet, const GoapSpan *span)
{
    for (int i = 0; i < unmet->count; i++) {
        if (goap_same_span(&unmet->needs[i]->span, span)) {
            return true;
        }
    }
    return false;
}

static void list_unmet(Unmet *unmet, const GoapReach *reach, int first, int end)
{
    for (int i = first; i < end && unmet->count < GOAP_MAX_BLOCKERS; i++) {
        if (!reach->needs[i].can_be_met && !is_listed(unmet, &reach->needs[i].span)) {
            unmet->needs[unmet->count++] = &reach->needs[i];
        }
    }
}

static bool might_meet(const GoapDomain *domain, int action, const GoapSpan *span)
{
    for (int i = 0; i < domain->actions[action].effect_count; i++) {
        const GoapEffect *effect = &domain->actions[action].effects[i];
        if (effect->variable == span->variable) {
            return goap_may_enter(domain, effect, span);
        }
    }
    return false;
}

int goap_explain(const GoapDomain *domain, GoapConditions goal, const GoapValue *state,
                 GoapWorkspace workspace, GoapBlocker blockers[GOAP_MAX_BLOCKERS])
{
    GoapScratch scratch = {workspace.memory, workspace.size};
    GoapReach reach;
    if (!goap_reach_find(&reach, domain, goal, state, &scratch, &(GoapEffort){0})) {
        return 0;
    }
    Unmet unmet = {0};
    list_unmet(&unmet, &reach, 0, reach.first_need[0]);
    for (int i = 0; i < unmet.count; i++) {
        const GoapNeed *need = unmet.needs[i];
        blockers[i] = (GoapBlocker){need->conditions, need->action, .is_root = true};
        for (int action = 0; action < domain->action_count; action++) {
            if (!goap_reach_allows(&reach, action) && might_meet(domain, action, &need->span)) {
                blockers[i].is_root = false;
                list_unmet(&unmet, &reach, reach.first_need[action], reach.first_need[action + 1]);
            }
        }
    }
    return unmet.count;
}
