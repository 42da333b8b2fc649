#include "ai/goap/shortfall.h"

#define HEAVIEST (INT64_C(1) << 60)

/* 1 for a fact that a counter must rise to, -1 for one that it must fall to, and otherwise 0. */
static int direction_of(const GoapFact *fact)
{
    return fact->bit ? 0 : (fact->span.low != -GOAP_ENDLESS) - (fact->span.high != GOAP_ENDLESS);
}

static GoapRate *rate_for(const GoapShortfall *shortfall, const GoapFact *fact)
{
    int counter = fact->word - shortfall->task->bit_word_count;
    return &shortfall->rates[2 * counter + (direction_of(fact) < 0)];
}

static GoapValue gain_of(const GoapTask *task, int index, const GoapFact *fact)
{
    const GoapOperator *own = &task->operators[index];
    for (int i = 0; i < own->addition_count; i++) {
        if (own->additions[i].counter == fact->word - task->bit_word_count) {
            return goap_max(0, own->additions[i].amount * direction_of(fact));
        }
    }
    return 0;
}

static GoapValue head_start_of(const GoapTask *task, const GoapFact *fact)
{
    const GoapCounter *counter = &task->counters[fact->word - task->bit_word_count];
    GoapValue furthest = direction_of(fact) > 0 ? counter->low : -counter->high;
    for (int i = 0; i < task->operator_count; i++) {
        for (int j = 0; j < task->operators[i].change_count; j++) {
            const GoapChange *change = &task->operators[i].changes[j];
            if (change->word == fact->word) {
                furthest = goap_max(furthest, (GoapValue)change->set * direction_of(fact));
            }
        }
    }
    return furthest;
}

static void price(GoapRate *rate, const GoapTask *task, const GoapFact *fact, int64_t *weights)
{
    *rate = (GoapRate){.is_priced = true, .head_start = head_start_of(task, fact)};
    for (int i = 0; i < task->operator_count; i++) {
        GoapValue gain = gain_of(task, i, fact);
        if (gain > 0 && (rate->gain == 0 ||
                         (__int128)weights[i] * rate->gain < (__int128)rate->weight * gain)) {
            rate->weight = weights[i];
            rate->gain = gain;
        }
    }
    for (int i = 0; i < task->operator_count && rate->gain > 0; i++) {
        __int128 worth = (__int128)gain_of(task, i, fact) * rate->weight;
        weights[i] -= (int64_t)((worth + rate->gain - 1) / rate->gain);
    }
}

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
    shortfall->rates = GOAP_ZEROED(scratch, GoapRate, 2 * task->counter_count);
    shortfall->shared_needs = GOAP_TAKE(scratch, GoapIndexes, task->facts.count);
    shortfall->needed = GOAP_TAKE(scratch, int, task->facts.count);
    shortfall->is_needed = GOAP_ZEROED(scratch, bool, task->facts.count);
    int *tally = GOAP_ZEROED(scratch, int, relaxation->fact_count);
    if (scratch->is_spent) {
        return false;
    }
    int count = need_facts(shortfall, 0, task->facts.goal);
    for (int i = 0; i < count && effort->limit == GOAP_LIMIT_NONE; i++) {
        int index = shortfall->needed[i];
        const GoapFact *fact = &task->facts.items[index];
        if (direction_of(fact) != 0 && !rate_for(shortfall, fact)->is_priced) {
            price(rate_for(shortfall, fact), task, fact, weights);
            goap_spend(effort, 4 * (int64_t)task->operator_count + task->effect_count);
        }
        shortfall->shared_needs[index] = find_shared_needs(relaxation, index, tally, scratch);
        count = need_facts(shortfall, count, shortfall->shared_needs[index]);
    }
    memset(shortfall->is_needed, 0, (size_t)task->facts.count);
    return !scratch->is_spent && effort->limit == GOAP_LIMIT_NONE;
}

static void note_shortfall(GoapRate *rate, const GoapFact *fact, const uint64_t *state)
{
    int direction = direction_of(fact);
    GoapValue target = direction > 0 ? fact->span.low : -fact->span.high;
    GoapValue from = goap_max((GoapValue)state[fact->word] * direction, rate->head_start);
    rate->shortfall = goap_max(rate->shortfall, target - from);
}

int64_t goap_shortfall_weight(GoapShortfall *shortfall, const uint64_t *state, GoapEffort *effort)
{
    const GoapTask *task = shortfall->task;
    if (!shortfall->rates) {
        return 0;
    }
    int count = need_facts(shortfall, 0, task->facts.goal);
    for (int i = 0; i < count; i++) {
        const GoapFact *fact = &task->facts.items[shortfall->needed[i]];
        if (!goap_fact_holds(fact, state)) {
            count = need_facts(shortfall, count, shortfall->shared_needs[shortfall->needed[i]]);
            if (direction_of(fact) != 0) {
                note_shortfall(rate_for(shortfall, fact), fact, state);
            }
        }
    }
    for (int i = 0; i < count; i++) {
        shortfall->is_needed[shortfall->needed[i]] = false;
    }
    __int128 total = 0;
    for (int i = 0; i < 2 * task->counter_count; i++) {
        GoapRate *rate = &shortfall->rates[i];
        if (rate->shortfall > 0 && rate->gain > 0) {
            total += (__int128)rate->shortfall * rate->weight / rate->gain;
        }
        rate->shortfall = 0;
    }
    effort->work += 6 * count + 8 * task->counter_count;
    return total < HEAVIEST ? (int64_t)total : HEAVIEST;
}
