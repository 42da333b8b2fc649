/* What it takes at the least to move a counter: weight, and stock of other counters.
 *
 * A rate is one counter moved one way, with values negated for the way down. Each is paid for at
 * the best ratio that any operator offers. What that accounts for is taken from the operators, of
 * their weight and of what they spend alike, so nothing is counted twice and the rates can be added
 * up. A fact with no direction, such as a flag, is a product too, of which each achiever gives 1.
 */
#pragma once

#include "ai/goap/relaxation.h"

typedef struct {
    int64_t amount; /* This much... */
    GoapValue gain; /* ...for this much gain, which is 0 if there is no way. */
} GoapRatio;

/* What making a product spends of the stock that a rate raises. */
typedef struct GoapExpense {
    struct GoapRate *stock;
    GoapRatio ratio;
    struct GoapExpense *next;
} GoapExpense;

typedef struct GoapRate {
    int word;
    int direction;
    /* The furthest that setting or clamping puts it. Anything less is taken to be this, so only
     * additions gain, and only what is spent above this is lost. */
    GoapValue head_start;
    GoapValue grain;    /* Every gain is a multiple of this. */
    GoapValue leftover; /* The least that is there after the last spending, or at the goal. */
    bool is_priced;
    GoapRatio price; /* In weight. */
    GoapExpense *expenses;
    int spender_count; /* Of the rates that have it as an expense, while they are put in order. */

    /* In the state at hand. */
    GoapValue shortfall;
    GoapValue spent;
} GoapRate;

typedef struct {
    const GoapTask *task;
    GoapRate *items;  /* Up and down, for each counter. */
    GoapRate **order; /* The priced ones. Cycles aside, each is before those that it spends. */
    int count;
    GoapExpense **fact_expenses; /* For each fact with no direction. */
} GoapRates;

/* Prices the facts that plans may need, and all that those spend. Lowers `weights`, of which there
 * is one for each operator. False when the scratch or the effort ran out. */
bool goap_rates_find(GoapRates *rates, const GoapRelaxation *relaxation, GoapIndexes needed,
                     int64_t *weights, GoapScratch *scratch, GoapEffort *effort);

/* 1 for a fact that a counter must rise to, -1 for one that it must fall to, and otherwise 0. */
static inline int goap_fact_direction(const GoapFact *fact)
{
    return fact->bit ? 0 : (fact->span.low != -GOAP_ENDLESS) - (fact->span.high != GOAP_ENDLESS);
}

/* This and the next are for a fact with a direction. */
static inline GoapValue goap_fact_target(const GoapFact *fact)
{
    return goap_fact_direction(fact) > 0 ? fact->span.low : -fact->span.high;
}

static inline GoapRate *goap_fact_rate(const GoapRates *rates, const GoapFact *fact)
{
    int counter = fact->word - rates->task->bit_word_count;
    return &rates->items[2 * counter + (goap_fact_direction(fact) < 0)];
}
