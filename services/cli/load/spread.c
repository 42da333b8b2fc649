#include "spread.h"

#include <math.h>

#define MICROSECOND 1e-6

/* The first 256 buckets are a microsecond wide. After those, each 128 are twice as wide. */
static int bucket_of(double seconds)
{
    uint64_t steps = (uint64_t)(fmax(seconds, 0) / MICROSECOND);
    int doublings = 0;
    for (; steps >= 2 * SPREAD_STEPS; steps /= 2) {
        doublings++;
    }
    return min_int(doublings * SPREAD_STEPS + (int)steps, SPREAD_BUCKETS - 1);
}

static double top_of(int bucket)
{
    int doublings = max_int(bucket / SPREAD_STEPS - 1, 0);
    return (ldexp(bucket - doublings * SPREAD_STEPS + 1, doublings) - 1) * MICROSECOND;
}

void spread_add(Spread *spread, double seconds)
{
    spread->buckets[bucket_of(seconds)]++;
    spread->count++;
    spread->longest = fmax(spread->longest, seconds);
}

void spread_merge(Spread *into, const Spread *from)
{
    for (int i = 0; i < SPREAD_BUCKETS; i++) {
        into->buckets[i] += from->buckets[i];
    }
    into->count += from->count;
    into->longest = fmax(into->longest, from->longest);
}

double spread_percentile(const Spread *spread, double share)
{
    if (spread->count == 0) {
        return NAN;
    }
    uint64_t rank = (uint64_t)ceil(share * (double)spread->count);
    uint64_t passed = 0;
    for (int i = 0; i < SPREAD_BUCKETS - 1 && rank < spread->count; i++) {
        passed += spread->buckets[i];
        if (passed >= rank) {
            return fmin(top_of(i), spread->longest);
        }
    }
    return spread->longest;
}
