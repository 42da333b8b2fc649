#include "ai/goap/stubborn.h"

enum {
    MOST_OPERATORS = 64
};

static GoapOperatorSet only(int index)
{
    return UINT64_C(1) << index;
}

/* ---- Who moves what ---- */

static bool may_be_clamped(const GoapTask *task, const GoapGuard *guard,
                           const GoapAddition *addition)
{
    const GoapCounter *counter = &task->counters[addition->counter];
    if (addition->amount > 0) {
        return counter->high != GOAP_ENDLESS;
    }
    for (int i = 0; i < guard->check_count; i++) {
        const GoapFact *fact = guard->checks[i];
        if (fact->word == task->bit_word_count + addition->counter &&
            fact->span.low + addition->amount >= counter->low) {
            return false;
        }
    }
    return counter->low != -GOAP_ENDLESS;
}

static bool is_in_range(const GoapCounter *counter, uint64_t word)
{
    return (GoapValue)word >= counter->low && (GoapValue)word <= counter->high;
}

static void note_effects(GoapStubborn *stubborn, int index)
{
    const GoapTask *task = stubborn->task;
    const GoapOperator *own = &task->operators[index];
    for (int i = 0; i < own->change_count; i++) {
        const GoapChange *change = &own->changes[i];
        int counter = change->word - task->bit_word_count;
        if (counter < 0) {
            for (uint64_t bits = change->set; bits; bits &= bits - 1) {
                stubborn->setters[64 * change->word + __builtin_ctzll(bits)] |= only(index);
            }
        } else {
            GoapMovers *movers = &stubborn->movers[counter];
            movers->raisers |= only(index);
            movers->lowerers |= only(index);
            movers->is_exact &= is_in_range(&task->counters[counter], change->set);
        }
    }
    for (int i = 0; i < own->addition_count; i++) {
        const GoapAddition *addition = &own->additions[i];
        GoapMovers *movers = &stubborn->movers[addition->counter];
        *(addition->amount > 0 ? &movers->raisers : &movers->lowerers) |= only(index);
        movers->is_exact &= !may_be_clamped(task, &own->guard, addition);
    }
}

/* False when no counter that is added to is exact. */
static bool find_movers(GoapStubborn *stubborn, const uint64_t *start)
{
    const GoapTask *task = stubborn->task;
    for (int i = 0; i < task->counter_count; i++) {
        bool is_exact = is_in_range(&task->counters[i], start[task->bit_word_count + i]);
        stubborn->movers[i] = (GoapMovers){.is_exact = is_exact};
    }
    for (int i = 0; i < task->operator_count; i++) {
        note_effects(stubborn, i);
    }
    bool is_of_use = false;
    for (int i = 0; i < task->counter_count; i++) {
        GoapMovers *movers = &stubborn->movers[i];
        if (movers->is_exact) {
            is_of_use |= task->counters[i].largest_rise > 0 || task->counters[i].largest_fall > 0;
        } else {
            /* Clamping can move a value against the addition. */
            movers->raisers = movers->lowerers = movers->raisers | movers->lowerers;
        }
    }
    return is_of_use;
}

/* ---- Who disturbs whom ---- */

static bool clears_what_is_needed(const GoapChange *change, const GoapGuard *guard)
{
    for (int i = 0; i < guard->mask_count; i++) {
        if (guard->masks[i].word == change->word &&
            (guard->masks[i].bits & ~change->kept & ~change->set)) {
            return true;
        }
    }
    for (int i = 0; i < guard->check_count; i++) {
        if (guard->checks[i]->word == change->word &&
            !goap_span_has(&guard->checks[i]->span, (GoapValue)change->set)) {
            return true;
        }
    }
    return false;
}

static bool change_disturbs(const GoapTask *task, const GoapChange *change,
                            const GoapOperator *other)
{
    for (int i = 0; i < other->change_count; i++) {
        const GoapChange *rival = &other->changes[i];
        if (rival->word == change->word &&
            (~rival->kept & ~change->kept & (rival->set ^ change->set))) {
            return true;
        }
    }
    for (int i = 0; i < other->addition_count; i++) {
        if (task->bit_word_count + other->additions[i].counter == change->word) {
            return true;
        }
    }
    return clears_what_is_needed(change, &other->guard);
}

static bool may_leave(const GoapSpan *span, GoapValue amount)
{
    return span->excluded != GOAP_ENDLESS ||
           (amount > 0 ? span->high != GOAP_ENDLESS : span->low != -GOAP_ENDLESS);
}

static bool addition_disturbs(const GoapStubborn *stubborn, const GoapAddition *addition,
                              const GoapOperator *other)
{
    int word = stubborn->task->bit_word_count + addition->counter;
    bool is_exact = stubborn->movers[addition->counter].is_exact;
    for (int i = 0; i < other->change_count; i++) {
        if (other->changes[i].word == word) {
            return true;
        }
    }
    for (int i = 0; i < other->addition_count && !is_exact; i++) {
        if (other->additions[i].counter == addition->counter) {
            return true;
        }
    }
    for (int i = 0; i < other->guard.check_count; i++) {
        const GoapFact *fact = other->guard.checks[i];
        if (fact->word == word && (!is_exact || may_leave(&fact->span, addition->amount))) {
            return true;
        }
    }
    return false;
}

static bool disturbs(const GoapStubborn *stubborn, const GoapOperator *own,
                     const GoapOperator *other)
{
    for (int i = 0; i < own->change_count; i++) {
        if (change_disturbs(stubborn->task, &own->changes[i], other)) {
            return true;
        }
    }
    for (int i = 0; i < own->addition_count; i++) {
        if (addition_disturbs(stubborn, &own->additions[i], other)) {
            return true;
        }
    }
    return false;
}

static int64_t part_count(const GoapOperator *own)
{
    return own->change_count + own->addition_count + own->guard.mask_count + own->guard.check_count;
}

bool goap_stubborn_start(GoapStubborn *stubborn, const GoapTask *task, const uint64_t *start,
                         GoapScratch *scratch, GoapEffort *effort)
{
    if (task->counter_count == 0 || task->operator_count > MOST_OPERATORS) {
        return false;
    }
    GoapScratch rest = *scratch;
    stubborn->task = task;
    stubborn->setters = GOAP_ZEROED(&rest, GoapOperatorSet, 64 * task->bit_word_count);
    stubborn->movers = GOAP_TAKE(&rest, GoapMovers, task->counter_count);
    stubborn->disturbed = GOAP_ZEROED(&rest, GoapOperatorSet, task->operator_count);
    if (rest.is_spent || !find_movers(stubborn, start)) {
        return false;
    }
    for (int i = 0; i < task->operator_count; i++) {
        for (int j = 0; j < task->operator_count; j++) {
            const GoapOperator *own = &task->operators[i];
            const GoapOperator *other = &task->operators[j];
            if (!goap_spend(effort, part_count(own) * part_count(other))) {
                return false;
            }
            stubborn->disturbed[i] |= disturbs(stubborn, own, other) ? only(j) : 0;
        }
    }
    *scratch = rest;
    return true;
}

/* ---- Choosing ---- */

typedef struct {
    GoapOperatorSet members;
    GoapOperatorSet enablers; /* The fewest that are not members, of any unmet fact so far. */
    bool is_unmet;
} Choice;

static void consider(Choice *choice, GoapOperatorSet enablers)
{
    enablers &= ~choice->members;
    if (!choice->is_unmet ||
        __builtin_popcountll(enablers) < __builtin_popcountll(choice->enablers)) {
        choice->enablers = enablers;
    }
    choice->is_unmet = true;
}

static Choice choose_enablers(const GoapStubborn *stubborn, const GoapGuard *guard,
                              const uint64_t *state, GoapOperatorSet members)
{
    Choice choice = {members};
    for (int i = 0; i < guard->mask_count; i++) {
        const GoapMask *mask = &guard->masks[i];
        for (uint64_t bits = mask->bits & ~state[mask->word]; bits; bits &= bits - 1) {
            consider(&choice, stubborn->setters[64 * mask->word + __builtin_ctzll(bits)]);
        }
    }
    for (int i = 0; i < guard->check_count; i++) {
        const GoapFact *fact = guard->checks[i];
        const GoapMovers *movers = &stubborn->movers[fact->word - stubborn->task->bit_word_count];
        GoapValue value = (GoapValue)state[fact->word];
        if (!goap_fact_holds(fact, state)) {
            consider(&choice, (value <= fact->span.high ? movers->raisers : 0) |
                                  (value >= fact->span.low ? movers->lowerers : 0));
        }
    }
    return choice;
}

GoapOperatorSet goap_stubborn_choose(const GoapStubborn *stubborn, const uint64_t *state,
                                     GoapEffort *effort)
{
    const GoapTask *task = stubborn->task;
    GoapOperatorSet members = choose_enablers(stubborn, &task->goal, state, 0).enablers;
    GoapOperatorSet seen = 0;
    GoapOperatorSet chosen = 0;
    while (members != seen) {
        int index = __builtin_ctzll(members & ~seen);
        const GoapGuard *guard = &task->operators[index].guard;
        Choice choice = choose_enablers(stubborn, guard, state, members);
        members |= choice.is_unmet ? choice.enablers : stubborn->disturbed[index];
        chosen |= choice.is_unmet ? 0 : only(index);
        seen |= only(index);
        effort->work += 6 + 3 * (guard->mask_count + guard->check_count);
    }
    return chosen;
}
