#include "ai/goap/domain.h"

void goap_initial_state(const GoapDomain *domain, GoapValue *state)
{
    for (int i = 0; i < domain->variable_count; i++) {
        state[i] = domain->variables[i].initial;
    }
}

static bool compare(GoapValue left, GoapComparison comparison, GoapValue right)
{
    enum {
        LESS = 1,
        SAME = 2,
        MORE = 4
    };
    static const uint8_t accepted[GOAP_COMPARISON_COUNT] = {
        [GOAP_EQUAL] = SAME,          [GOAP_NOT_EQUAL] = LESS | MORE, [GOAP_BELOW] = LESS,
        [GOAP_AT_MOST] = LESS | SAME, [GOAP_AT_LEAST] = SAME | MORE,  [GOAP_ABOVE] = MORE,
    };
    int outcome = LESS << ((left >= right) + (left > right));
    return accepted[comparison] & outcome;
}

bool goap_holds(GoapConditions conditions, const GoapValue *state)
{
    for (int i = 0; i < conditions.count; i++) {
        const GoapCondition *condition = &conditions.items[i];
        if (!compare(state[condition->variable], condition->comparison, condition->value)) {
            return false;
        }
    }
    return true;
}

void goap_apply(const GoapDomain *domain, int action, GoapValue *state)
{
    const GoapAction *taken = &domain->actions[action];
    for (int i = 0; i < taken->effect_count; i++) {
        const GoapEffect *effect = &taken->effects[i];
        const GoapVariable *variable = &domain->variables[effect->variable];
        GoapValue result = effect->value + (effect->adds ? state[effect->variable] : 0);
        state[effect->variable] = goap_clamp(result, variable->low, variable->high);
    }
}

bool goap_follow(const GoapDomain *domain, const uint16_t *steps, int count, GoapValue *state)
{
    for (int i = 0; i < count; i++) {
        if (!goap_holds(domain->actions[steps[i]].preconditions, state)) {
            return false;
        }
        goap_apply(domain, steps[i], state);
    }
    return true;
}

double goap_action_cost(const GoapAction *action)
{
    return action->cost / action->effectiveness;
}
