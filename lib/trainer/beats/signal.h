/* Arithmetic on a signal that has one value for each frame of a song. */
#pragma once

#include <string.h>

#include "base/basics.h"

enum {
    FRAMES_PER_SECOND = 100, /* Frame n is centred on n hundredths of a second. */
    FRAME_MILLISECONDS = 1000 / FRAMES_PER_SECOND,
};

/* The base-2 logarithm of a positive number, to 1e-4, with the same bits everywhere. */
static inline float signal_log2(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    float exponent = (float)((int)(bits >> 23) - 127);
    bits = (bits & 0x7FFFFF) | 0x3F800000;
    float mantissa;
    memcpy(&mantissa, &bits, sizeof mantissa);
    float z = (mantissa - 1) / (mantissa + 1);
    return exponent + z * (2.88539f + z * z * (0.961797f + z * z * 0.622f));
}

/* The sum of the products. Four partial sums let the compiler use vectors without reordering. */
static inline float signal_dot(const float *a, const float *b, int count)
{
    float sums[4] = {0};
    int i = 0;
    for (; i + 4 <= count; i += 4) {
        for (int lane = 0; lane < 4; lane++) {
            sums[lane] += a[i + lane] * b[i + lane];
        }
    }
    float sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    for (; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

/* The mean of the values within `reach` frames of each. The caller frees it. */
float *signal_local_means(const float *values, int count, int reach);

/* The value that a share of them, from 0 to 1, lies below. 0 when there are none. */
float signal_quantile(const float *values, int count, float share);
