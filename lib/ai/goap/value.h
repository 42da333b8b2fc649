/* The planner's numbers: whole millionths, so that ten steps of 0.1 equal 1. */
#pragma once

#include "base/basics.h"

typedef int64_t GoapValue;

#define GOAP_ONE INT64_C(1000000) /* Also true. */

/* Every number of a domain or a state lies within this much of zero. */
#define GOAP_MAX_NUMBER 1e12
#define GOAP_MAX_VALUE (GOAP_ONE * GOAP_ONE * GOAP_ONE)

/* The nearest value. The number must be within GOAP_MAX_NUMBER. */
static inline GoapValue goap_value(double number)
{
    /* The whole part is scaled as an integer, since a double would lose its low digits. */
    int64_t whole = (int64_t)number;
    return whole * GOAP_ONE + round_to_int((number - (double)whole) * (double)GOAP_ONE);
}

static inline GoapValue goap_truth(bool truth)
{
    return truth ? GOAP_ONE : 0;
}

static inline double goap_number(GoapValue value)
{
    return (double)value / (double)GOAP_ONE;
}

static inline int64_t goap_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t goap_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline int64_t goap_clamp(int64_t value, int64_t low, int64_t high)
{
    return goap_min(goap_max(value, low), high);
}

/* Never negative, and 0 only for two zeros. */
static inline int64_t goap_common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}
