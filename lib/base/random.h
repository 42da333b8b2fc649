/* Seeded chance (SplitMix64). Compilers order a call's arguments differently, so draw one number
 * in a statement. Not for secrets. */
#pragma once

#include "base/hash.h"

typedef struct {
    uint64_t state;
} Random;

/* One seed gives many unrelated streams, so that one user's draws never shift another's. */
static inline Random random_from(uint64_t seed, uint64_t stream)
{
    return (Random){hash_word(hash_word(HASH_START, seed), stream)};
}

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

/* From 0 up to, but not including, `limit`. */
static inline int random_below(Random *random, int limit)
{
    assert(limit > 0);
    return (int)(((random_next(random) >> 32) * (uint64_t)limit) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline float random_unit(Random *random)
{
    return (float)(random_next(random) >> 40) * 0x1p-24f;
}

static inline float random_between(Random *random, float low, float high)
{
    return low + (high - low) * random_unit(random);
}

static inline bool random_chance(Random *random, float probability)
{
    return random_unit(random) < probability;
}

/* Fills `order` with 0 to count - 1, in an order of its choosing. */
static inline void random_order(Random *random, int *order, int count)
{
    for (int i = 0; i < count; i++) {
        order[i] = i;
        int other = random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
}
