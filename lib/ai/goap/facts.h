/* The part of a domain that bears on one goal, found by working back from it: the distinct
 * conditions that matter, called facts, and the actions that can help to make one true. */
#pragma once

#include "ai/goap/reach.h"

typedef struct GoapFact {
    GoapSpan span; /* On a variable that is added to, it has one end or one exclusion, not more. */
    struct GoapFact *next; /* On the same variable. */
    /* Where a task keeps it: one bit of a word, or with no bit, the word that has the value. */
    int word;
    uint64_t bit;
} GoapFact;

typedef struct {
    const int *items;
    int count;
} GoapIndexes;

typedef struct {
    GoapFact *first;
    int count;
    bool is_added_to;
} GoapVariableFacts;

typedef struct {
    GoapFact *items;
    int count;
    GoapVariableFacts *of_variable;
    GoapIndexes goal;
    GoapIndexes *of_action; /* Its preconditions. The items are NULL if it does not matter. */
    int relevant_count;     /* Of actions. */
} GoapFacts;

/* With `reach`, which may be NULL, it leaves out what can never happen or never change. False when
 * the scratch or the effort ran out. */
bool goap_facts_find(GoapFacts *facts, const GoapDomain *domain, GoapConditions goal,
                     const GoapReach *reach, GoapScratch *scratch, GoapEffort *effort);
