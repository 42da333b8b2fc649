/* A bounded queue of things due at a tick. Those due together come out in the order in which they
 * were set. A timer carries two numbers and no pointer, so it is safe whatever has gone by then. */
#pragma once

#include "base/region.h"
#include "base/ticks.h"

typedef struct {
    Tick due;
    int32_t kind;    /* The owner's own code for what to do... */
    int32_t subject; /* ...and to what. */
    uint32_t order;
} Timer;

typedef struct {
    Timer *heap;
    int count;
    int capacity;
    uint32_t next_order;
} Timers;

Timers timers_create(Region *region, int capacity);

/* False when the queue is full. */
bool timers_set(Timers *timers, Tick due, int32_t kind, int32_t subject);

/* Takes out the earliest timer that is due by `now`; false when there is none. */
bool timers_take_due(Timers *timers, Tick now, Timer *timer);
