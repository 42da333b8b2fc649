/* Time in a simulation is a count of ticks. Seconds appear only at its edges. */
#pragma once

#include "base/basics.h"

typedef int32_t Tick;

enum {
    TICKS_PER_SECOND = 30
};

#define TICK_SECONDS (1.0f / TICKS_PER_SECOND)
#define TICK_NEVER INT32_MAX

static inline Tick ticks_from_seconds(double seconds)
{
    return round_to_int(seconds * TICKS_PER_SECOND);
}

static inline double ticks_to_seconds(Tick ticks)
{
    return (double)ticks / TICKS_PER_SECOND;
}
