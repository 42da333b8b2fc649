/* One goal of a domain, in the form that searches work on.
 *
 * A state is packed into 64-bit words. A variable that is only ever set is kept as the truth of its
 * facts, a bit for each, so preconditions and effects are masks, and values that no condition tells
 * apart are one state. A variable that is added to, or has more facts than a word has bits, is a
 * counter: it has a word to itself, after the words of bits. */
#pragma once

#include "ai/goap/facts.h"

/* A counter that has left its window; see GoapCounter. It meets every condition. */
#define GOAP_FORGOTTEN INT64_MIN

typedef struct {
    int word;
    uint64_t bits;
} GoapMask;

typedef struct {
    const GoapMask *masks;
    const GoapFact **checks; /* Of counters. */
    int mask_count;
    int check_count;
} GoapGuard;

typedef struct {
    int word;
    uint64_t kept;
    uint64_t set;
} GoapChange;

typedef struct {
    int counter;
    GoapValue amount;
} GoapAddition;

/* An action that bears on the goal. */
typedef struct {
    GoapGuard guard;
    const GoapChange *changes;
    const GoapAddition *additions;
    int change_count;
    int addition_count;
    int64_t weight;
    int action;
    int next_watcher; /* See GoapTask. */
} GoapOperator;

typedef struct {
    int variable;
    GoapValue low; /* Sums are clamped to these. */
    GoapValue high;
    GoapValue floor; /* The window. A sum beyond it is forgotten. */
    GoapValue ceiling;

    GoapValue least_named; /* The extremes of the values that facts and effects name. */
    GoapValue most_named;
    GoapValue largest_rise;
    GoapValue largest_fall;
    bool wants_more; /* Some fact may turn true when it rises. */
    bool wants_less;
} GoapCounter;

typedef struct GoapTask {
    GoapFacts facts;
    int word_count;
    int bit_word_count;
    GoapCounter *counters;
    int counter_count;
    GoapGuard goal;
    GoapOperator *operators;
    int operator_count;
    int effect_count; /* Changes and additions, of all operators. */
    int64_t lightest; /* The least weight of an operator. */

    /* Each operator watches one bit that it needs, and is looked at only in states that have it. */
    int *first_watcher; /* For each bit of a state; then one more, for those that need none. */
    uint64_t *watched;  /* For each word of bits. */
} GoapTask;

/* As goap_facts_find. Without `reach`, the task serves for any state. */
bool goap_task_build(GoapTask *task, const GoapDomain *domain, GoapConditions goal,
                     const GoapReach *reach, GoapScratch *scratch, GoapEffort *effort);

/* Scratch that is enough to build the task. */
size_t goap_task_room(const GoapDomain *domain, GoapConditions goal);

/* NULL when the scratch ran out. */
uint64_t *goap_task_pack(const GoapTask *task, const GoapValue *state, GoapScratch *scratch);

static inline bool goap_fact_holds(const GoapFact *fact, const uint64_t *state)
{
    GoapValue value = (GoapValue)state[fact->word];
    return fact->bit ? (state[fact->word] & fact->bit) != 0
                     : goap_span_has(&fact->span, value) || value == GOAP_FORGOTTEN;
}

static inline bool goap_guard_holds(const GoapGuard *guard, const uint64_t *state)
{
    for (int i = 0; i < guard->mask_count; i++) {
        if (guard->masks[i].bits & ~state[guard->masks[i].word]) {
            return false;
        }
    }
    for (int i = 0; i < guard->check_count; i++) {
        if (!goap_fact_holds(guard->checks[i], state)) {
            return false;
        }
    }
    return true;
}

/* Changes the state, with the task's counters or a copy that has other windows. False when that
 * made it forget one. */
static inline bool goap_operate(const GoapTask *task, const GoapCounter *counters,
                                const GoapOperator *taken, uint64_t *state)
{
    for (int i = 0; i < taken->change_count; i++) {
        const GoapChange *change = &taken->changes[i];
        state[change->word] = (state[change->word] & change->kept) | change->set;
    }
    bool is_exact = true;
    for (int i = 0; i < taken->addition_count; i++) {
        const GoapAddition *addition = &taken->additions[i];
        const GoapCounter *counter = &counters[addition->counter];
        uint64_t *word = &state[task->bit_word_count + addition->counter];
        if ((GoapValue)*word != GOAP_FORGOTTEN) {
            GoapValue sum =
                goap_clamp((GoapValue)*word + addition->amount, counter->low, counter->high);
            bool is_within = sum >= counter->floor && sum <= counter->ceiling;
            *word = (uint64_t)(is_within ? sum : GOAP_FORGOTTEN);
            is_exact &= is_within;
        }
    }
    return is_exact;
}
