/* The conditions on one variable, as the values that meet them all. */
#pragma once

#include "ai/goap/domain.h"

/* Stands for an open end, and for no exclusion. No variable ever has it as a value. */
#define GOAP_ENDLESS (GOAP_UNBOUNDED + 1)

typedef struct {
    int variable;
    GoapValue low; /* Both ends are included. */
    GoapValue high;
    GoapValue excluded;
} GoapSpan;

static inline GoapSpan goap_any_value(int variable)
{
    return (GoapSpan){variable, -GOAP_ENDLESS, GOAP_ENDLESS, GOAP_ENDLESS};
}

static inline bool goap_span_has(const GoapSpan *span, GoapValue value)
{
    return value >= span->low && value <= span->high && value != span->excluded;
}

static inline bool goap_same_span(const GoapSpan *a, const GoapSpan *b)
{
    return a->variable == b->variable && a->low == b->low && a->high == b->high &&
           a->excluded == b->excluded;
}

/* Joins the conditions from `*index` on that share a variable, and moves the index past them. */
GoapSpan goap_next_span(GoapConditions conditions, int *index);

/* What an effect that sets leaves. */
static inline GoapValue goap_set_value(const GoapDomain *domain, const GoapEffect *effect)
{
    const GoapVariable *variable = &domain->variables[effect->variable];
    return goap_clamp(effect->value, variable->low, variable->high);
}

/* False only if the effect can never take its variable from outside the span to inside it. */
bool goap_may_enter(const GoapDomain *domain, const GoapEffect *effect, const GoapSpan *span);
