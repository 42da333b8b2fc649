#include "ai/combat/tokens.h"

static bool is_served_before(const TokenClaim *a, const TokenClaim *b)
{
    if (a->bank != b->bank) {
        return a->bank < b->bank;
    }
    if (a->priority != b->priority) {
        return a->priority > b->priority;
    }
    if (a->holds != b->holds) {
        return a->holds;
    }
    if (a->since != b->since) {
        return a->since < b->since;
    }
    return a->distance != b->distance ? a->distance < b->distance : a->claimant < b->claimant;
}

/* Shell sort, with Ciura's gaps: the C library's may allocate. */
static void sort_claims(TokenClaim *claims, int count)
{
    static const int gaps[] = {1750, 701, 301, 132, 57, 23, 10, 4, 1};
    for (const int *gap = gaps; gap < gaps + COUNT_OF(gaps); gap++) {
        for (int i = *gap; i < count; i++) {
            TokenClaim claim = claims[i];
            int hole = i;
            for (; hole >= *gap && is_served_before(&claim, &claims[hole - *gap]); hole -= *gap) {
                claims[hole] = claims[hole - *gap];
            }
            claims[hole] = claim;
        }
    }
}

void tokens_deal(TokenClaim *claims, int count, const int *banks)
{
    sort_claims(claims, count);
    int left = 0;
    for (int i = 0; i < count; i++) {
        TokenClaim *claim = &claims[i];
        if (i == 0 || claim->bank != claims[i - 1].bank) {
            left = banks[claim->bank];
        }
        claim->holds = claim->cost <= left;
        left -= claim->holds ? claim->cost : 0;
    }
}
