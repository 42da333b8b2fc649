#include "ai/goap/shortfall.h"

#define HEAVIEST (INT64_C(1) << 60)

/* `tally` has a zero for each fact, and is left so. */
static GoapIndexes find_shared_needs(const GoapRelaxation *relaxation, int fact, int *tally,
                                     GoapScratch *scratch)
{
    GoapIndexes achievers = goap_list(&relaxation->achievers, fact);
    if (achievers.count == 0) {
        return (GoapIndexes){0};
    }
    GoapIndexes first = goap_list(&relaxation->needs, achievers.items[0]);
    for (int i = 0; i < first.count; i++) {
        tally[first.items[i]] = 1;
    }
    for (int i = 1; i < achievers.count; i++) {
        GoapIndexes needs = goap_list(&relaxation->needs, achievers.items[i]);
        for (int j = 0; j < needs.count; j++) {
            tally[needs.items[j]] += tally[needs.items[j]] == i;
        }
    }
    int *shared = GOAP_TAKE(scratch, int, first.count);
    int count = 0;
    for (int i = 0; i < first.count; i++) {
        int need = first.items[i];
        if (shared && tally[need] == achievers.count && need < relaxation->task->facts.count) {
            shared[count++] = need;
        }
        tally[need] = 0;
    }
    return (GoapIndexes){shared, count};
}

/* Adds those facts that are new to the `count` that are needed, and gives the new count. */
static int need_facts(GoapShortfall *shortfall, int count, GoapIndexes facts)
{
    for (int i = 0; i < facts.count; i++) {
        if (!shortfall->is_needed[facts.items[i]]) {
            shortfall->is_needed[facts.items[i]] = true;
            shortfall->needed[count++] = facts.items[i];
        }
    }
    return count;
}

bool goap_shortfall_start(GoapShortfall *shortfall, const GoapRelaxation *relaxation,
                          int64_t *weights, GoapScratch *scratch, GoapEffort *effort)
{
    const GoapTask *task = relaxation->task;
    *shortfall = (GoapShortfall){task};
    if (task->counter_count == 0) {
        return true;
    }
    shortfall->shared_needs = GOAP_TAKE(scratch, GoapIndexes, task->facts.count);
    shortfall->needed = GOAP_TAKE(scratch, int, task->facts.count);
    shortfall->is_needed = GOAP_ZEROED(scratch, bool, task->facts.count);
    int *tally = GOAP_ZEROED(scratch, int, relaxation->fact_count);
    if (scratch->is_spent) {
        return false;
    }
    int count = need_facts(shortfall, 0, task->facts.goal);
    for (int i = 0; i < count; i++) {
        int index = shortfall->needed[i];
        shortfall->shared_needs[index] = find_shared_needs(relaxation, index, tally, scratch);
        count = need_facts(shortfall, count, shortfall->shared_needs[index]);
    }
    memset(shortfall->is_needed, 0, (size_t)task->facts.count);
    GoapIndexes needed = {shortfall->needed, count};
    return goap_rates_find(&shortfall->rates, relaxation, needed, weights, scratch, effort);
}

static GoapValue stock_in(const GoapRate *rate, const uint64_t *state)
{
    return goap_max((GoapValue)state[rate->word] * rate->direction, rate->head_start);
}

/* Rounded down and capped, as a lower bound may be. */
static int64_t add_worth(int64_t sum, GoapValue gain, GoapRatio ratio)
{
    __int128 total = sum + (__int128)gain * ratio.amount / ratio.gain;
    return total < HEAVIEST ? (int64_t)total : HEAVIEST;
}

static void note_expenses(const GoapExpense *expenses, GoapValue gain, GoapEffort *effort)
{
    for (const GoapExpense *expense = expenses; expense; expense = expense->next) {
        expense->stock->spent = add_worth(expense->stock->spent, gain, expense->ratio);
        effort->work += 8;
    }
}

static void note_needs(GoapShortfall *shortfall, const uint64_t *state, GoapEffort *effort)
{
    const GoapTask *task = shortfall->task;
    int count = need_facts(shortfall, 0, task->facts.goal);
    for (int i = 0; i < count; i++) {
        int index = shortfall->needed[i];
        const GoapFact *fact = &task->facts.items[index];
        if (goap_fact_holds(fact, state)) {
            continue;
        }
        count = need_facts(shortfall, count, shortfall->shared_needs[index]);
        if (goap_fact_direction(fact) == 0) {
            note_expenses(shortfall->rates.fact_expenses[index], 1, effort);
        } else {
            GoapRate *rate = goap_fact_rate(&shortfall->rates, fact);
            rate->shortfall =
                goap_max(rate->shortfall, goap_fact_target(fact) - stock_in(rate, state));
        }
    }
    for (int i = 0; i < count; i++) {
        shortfall->is_needed[shortfall->needed[i]] = false;
    }
    effort->work += 6 * count;
}

/* The least that additions must give it in all: enough for any one fact, and enough for all that
 * will be spent. It must have a way to gain. */
static GoapValue least_gain(const GoapRate *rate, const uint64_t *state)
{
    GoapValue gain = rate->shortfall;
    if (rate->spent > 0) {
        gain = goap_max(gain, rate->spent + rate->leftover - stock_in(rate, state));
    }
    return gain > 0 ? (gain + rate->grain - 1) / rate->grain * rate->grain : 0;
}

int64_t goap_shortfall_weight(GoapShortfall *shortfall, const uint64_t *state, GoapEffort *effort)
{
    const GoapRates *rates = &shortfall->rates;
    if (rates->count == 0) {
        return 0;
    }
    for (int i = 0; i < rates->count; i++) {
        rates->order[i]->shortfall = 0;
        rates->order[i]->spent = 0;
    }
    note_needs(shortfall, state, effort);
    int64_t total = 0;
    for (int i = 0; i < rates->count; i++) {
        const GoapRate *rate = rates->order[i];
        GoapValue gain = rate->price.gain > 0 ? least_gain(rate, state) : 0;
        if (gain > 0) {
            total = add_worth(total, gain, rate->price);
            note_expenses(rate->expenses, gain, effort);
        }
    }
    effort->work += 8 * rates->count;
    return total;
}
