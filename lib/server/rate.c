#include "server/rate.h"

#include <math.h>
#include <sodium.h>

#include "base/memory.h"

enum {
    SET_COUNT = 8192,
    BUCKETS_IN_SET = 4,
};

typedef struct {
    uint64_t caller;
    double full_at;
} Bucket;

struct RateTable {
    uint8_t hash_key[crypto_shorthash_KEYBYTES]; /* So that nobody can aim at another's set. */
    Bucket sets[SET_COUNT][BUCKETS_IN_SET];
};

bool rate_take(double *full_at, Rate rate, double now)
{
    const double rounding = 1e-3;
    double missing = fmax(*full_at - now, 0) * rate.per_second + 1;
    if (missing > rate.burst + rounding) {
        return false;
    }
    *full_at = now + missing / rate.per_second;
    return true;
}

double rate_wait(double full_at, Rate rate, double now)
{
    return full_at - now - (rate.burst - 1) / rate.per_second;
}

RateTable *rate_table_create(void)
{
    RateTable *table = NEW(RateTable);
    crypto_shorthash_keygen(table->hash_key);
    return table;
}

double *rate_table_bucket(RateTable *table, Bytes caller)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, caller.data, caller.size, table->hash_key);
    Bucket *set = table->sets[hash % SET_COUNT];
    Bucket *fullest = set;
    for (Bucket *bucket = set; bucket < set + BUCKETS_IN_SET; bucket++) {
        if (bucket->caller == hash) {
            return &bucket->full_at;
        }
        if (bucket->full_at < fullest->full_at) {
            fullest = bucket;
        }
    }
    *fullest = (Bucket){.caller = hash};
    return &fullest->full_at;
}
