#include "ai/goap/span.h"

static void narrow(GoapSpan *span, GoapComparison comparison, GoapValue value)
{
    if (comparison == GOAP_NOT_EQUAL) {
        span->excluded = value;
        return;
    }
    if (comparison != GOAP_BELOW && comparison != GOAP_AT_MOST) {
        span->low = goap_max(span->low, comparison == GOAP_ABOVE ? value + 1 : value);
    }
    if (comparison != GOAP_ABOVE && comparison != GOAP_AT_LEAST) {
        span->high = goap_min(span->high, comparison == GOAP_BELOW ? value - 1 : value);
    }
}

GoapSpan goap_next_span(GoapConditions conditions, int *index)
{
    GoapSpan span = goap_any_value(conditions.items[*index].variable);
    for (; *index < conditions.count; ++*index) {
        const GoapCondition *condition = &conditions.items[*index];
        if (condition->variable != span.variable ||
            (condition->comparison == GOAP_NOT_EQUAL && span.excluded != GOAP_ENDLESS)) {
            break;
        }
        narrow(&span, condition->comparison, condition->value);
    }
    return span;
}

bool goap_may_enter(const GoapDomain *domain, const GoapEffect *effect, const GoapSpan *span)
{
    if (!effect->adds) {
        return goap_span_has(span, goap_set_value(domain, effect));
    }
    /* A state may start outside its range, and then any addition pulls it in. */
    const GoapVariable *variable = &domain->variables[effect->variable];
    bool from_below =
        span->low != -GOAP_ENDLESS && (effect->value > 0 || span->low <= variable->low);
    bool from_above =
        span->high != GOAP_ENDLESS && (effect->value < 0 || span->high >= variable->high);
    return from_below || from_above || span->excluded != GOAP_ENDLESS;
}
