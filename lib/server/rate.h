/* Rate limits, as token buckets. A bucket is one number, the time at which it will be full again,
 * so a zeroed one is full. Times are steady seconds. */
#pragma once

#include "base/buffer.h"

typedef struct {
    double per_second;
    int burst;
} Rate;

/* Takes one token, if there is one. */
bool rate_take(double *full_at, Rate rate, double now);

/* The seconds until a bucket that has just refused has a token. */
double rate_wait(double full_at, Rate rate, double now);

/* A bucket for each caller, in fixed memory. When it is crowded, it forgets the fullest. */
typedef struct RateTable RateTable;

/* Released with free. */
RateTable *rate_table_create(void);

double *rate_table_bucket(RateTable *table, Bytes caller);
