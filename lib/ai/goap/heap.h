/* A binary heap in fixed memory. The caller sees to it that there is room. */
#pragma once

#include "base/basics.h"

/* The least key comes first, and then the least order. */
typedef struct {
    int64_t key;
    uint64_t order;
} GoapEntry;

typedef struct {
    GoapEntry *entries;
    int count;
} GoapHeap;

static inline bool goap_comes_before(GoapEntry a, GoapEntry b)
{
    return (a.key < b.key) | ((a.key == b.key) & (a.order < b.order));
}

static inline void goap_heap_raise(GoapHeap *heap, int hole, GoapEntry entry)
{
    while (hole > 0 && goap_comes_before(entry, heap->entries[(hole - 1) / 2])) {
        heap->entries[hole] = heap->entries[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap->entries[hole] = entry;
}

static inline void goap_heap_push(GoapHeap *heap, GoapEntry entry)
{
    goap_heap_raise(heap, heap->count++, entry);
}

/* The hole sinks all the way before the last entry fills it, which spares hard-to-predict tests. */
static inline GoapEntry goap_heap_pop(GoapHeap *heap)
{
    GoapEntry *entries = heap->entries;
    GoapEntry first = entries[0];
    int count = --heap->count;
    int hole = 0;
    for (int child = 1; child < count; child = 2 * hole + 1) {
        child += goap_comes_before(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    goap_heap_raise(heap, hole, entries[count]);
    return first;
}
