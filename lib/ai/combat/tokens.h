/* Engagement tokens. A bank is dealt afresh from the claims on it, so it cannot be overdrawn and no
 * token can leak: a claim that is gone holds nothing.
 *
 * Claims are served by priority. Among equals the holders come first, so only a higher priority
 * ever takes tokens away, and then whoever has waited longest. */
#pragma once

#include "base/basics.h"

typedef struct {
    int bank;
    int claimant; /* The caller's own number, which also parts the last ties. */
    int cost;
    float priority;
    bool holds;
    int64_t since; /* When it began to wait, or to hold. */
    float distance;
} TokenClaim;

/* Reorders the claims, and sets `holds` in each. `banks` has the size of each bank. */
void tokens_deal(TokenClaim *claims, int count, const int *banks);
