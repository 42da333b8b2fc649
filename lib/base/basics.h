/* The standard types and the few macros that every module uses. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FRACAS_VERSION "0.1.0"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* What a macro stands for, as a string literal. */
#define TEXT_OF(macro) TEXT_AS_WRITTEN(macro)
#define TEXT_AS_WRITTEN(words) #words

/* Has the compiler check a printf-style call. Positions count from 1. */
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

static inline float min_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float max_float(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamp_float(float value, float low, float high)
{
    return min_float(max_float(value, low), high);
}

/* The nearest integer, with halves away from zero. The value must fit. */
static inline int32_t round_to_int(double value)
{
    return (int32_t)(value < 0 ? value - 0.5 : value + 0.5);
}
