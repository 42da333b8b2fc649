/* Time in a simulation is a count of ticks. Seconds appear only at its edges. */
#pragma once

#include "base/basics.h"

typedef int32_t Tick;

enum {
    TICKS_PER_SECOND = 30
};

#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)
#define TICK_NEVER INT32_MAX

/* A half goes up, also where binary fractions leave it just short, as with 2.05 seconds. */
static inline Tick ticks_round(double ticks)
{
    return round_to_int(ticks + 1e-6);
}

static inline Tick ticks_from_seconds(double seconds)
{
    return ticks_round(seconds * TICKS_PER_SECOND);
}

static inline double ticks_to_seconds(Tick ticks)
{
    return (double)ticks / TICKS_PER_SECOND;
}
