/* Hands out the slots of an array that its owner keeps. A handle is a slot and its generation, so
 * one that outlives its item is known to be stale even when the slot has a new tenant. */
#pragma once

#include "base/region.h"

/* A zeroed Handle names nothing. */
typedef struct {
    int slot;
    uint32_t generation;
} Handle;

typedef struct {
    int capacity;
    int count;
    uint32_t *generations; /* Odd while the slot is taken. */
    int *free_slots;       /* A stack of capacity - count. */
} Pool;

Pool pool_create(Region *region, int capacity);

/* The pool must not be full. */
Handle pool_take(Pool *pool);

/* The slot must be taken. */
void pool_release(Pool *pool, int slot);

static inline bool pool_is_taken(const Pool *pool, int slot)
{
    return pool->generations[slot] % 2 == 1;
}

static inline Handle pool_handle(const Pool *pool, int slot)
{
    return (Handle){slot, pool->generations[slot]};
}

static inline bool pool_holds(const Pool *pool, Handle handle)
{
    return handle.generation % 2 == 1 && pool->generations[handle.slot] == handle.generation;
}
