/* Durations, kept for their percentiles in fixed memory. Each doubling of a microsecond is split
 * into 128 buckets, so a percentile is less than 1% too high, and never too low by more than a
 * microsecond. A zeroed Spread is empty. */
#pragma once

#include "base/basics.h"

enum {
    SPREAD_STEPS = 128,
    SPREAD_DOUBLINGS = 24, /* Up to half an hour. */
    SPREAD_BUCKETS = SPREAD_STEPS * (SPREAD_DOUBLINGS + 1),
};

typedef struct {
    uint64_t buckets[SPREAD_BUCKETS];
    uint64_t count;
    double longest;
} Spread;

void spread_add(Spread *spread, double seconds);
void spread_merge(Spread *into, const Spread *from);

/* The time that this share of the durations did not pass; for 1, the longest. NAN when empty. */
double spread_percentile(const Spread *spread, double share);
