#include "base/pool.h"

Pool pool_create(Region *region, int capacity)
{
    Pool pool = {
        .capacity = capacity,
        .generations = REGION_ARRAY(region, uint32_t, capacity),
        .free_slots = REGION_ARRAY(region, int, capacity),
    };
    for (int i = 0; i < capacity; i++) {
        pool.free_slots[i] = capacity - 1 - i;
    }
    return pool;
}

Handle pool_take(Pool *pool)
{
    assert(pool->count < pool->capacity);
    pool->count++;
    int slot = pool->free_slots[pool->capacity - pool->count];
    pool->generations[slot]++;
    return pool_handle(pool, slot);
}

void pool_release(Pool *pool, int slot)
{
    assert(pool_is_taken(pool, slot));
    pool->generations[slot]++;
    pool->free_slots[pool->capacity - pool->count] = slot;
    pool->count--;
}
