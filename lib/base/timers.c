#include "base/timers.h"

Timers timers_create(Region *region, int capacity)
{
    return (Timers){.heap = REGION_ARRAY(region, Timer, capacity), .capacity = capacity};
}

static bool comes_before(const Timer *a, const Timer *b)
{
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

bool timers_set(Timers *timers, Tick due, int32_t kind, int32_t subject)
{
    if (timers->count == timers->capacity) {
        return false;
    }
    Timer added = {due, kind, subject, timers->next_order++};
    int hole = timers->count++;
    while (hole > 0 && comes_before(&added, &timers->heap[(hole - 1) / 2])) {
        timers->heap[hole] = timers->heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    timers->heap[hole] = added;
    return true;
}

bool timers_take_due(Timers *timers, Tick now, Timer *timer)
{
    Timer *heap = timers->heap;
    if (timers->count == 0 || heap[0].due > now) {
        return false;
    }
    *timer = heap[0];
    Timer last = heap[--timers->count];
    int hole = 0;
    for (int child = 1; child < timers->count; child = 2 * hole + 1) {
        if (child + 1 < timers->count && comes_before(&heap[child + 1], &heap[child])) {
            child++;
        }
        if (!comes_before(&heap[child], &last)) {
            break;
        }
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return true;
}
