/* A set of up to 64 small numbers, such as seats or sides, in one word. */
#pragma once

#include "base/basics.h"

typedef uint64_t Mask;

#define MASK_ALL UINT64_MAX

static inline Mask mask_of(int member)
{
    assert(member >= 0 && member < 64);
    return (Mask)1 << member;
}

/* The members 0 to count - 1. */
static inline Mask mask_below(int count)
{
    return count >= 64 ? MASK_ALL : mask_of(count) - 1;
}

static inline bool mask_has(Mask mask, int member)
{
    return (mask & mask_of(member)) != 0;
}

static inline int mask_count(Mask mask)
{
    return __builtin_popcountll(mask);
}

/* The lowest member, or -1 when there is none. */
static inline int mask_first(Mask mask)
{
    return mask ? __builtin_ctzll(mask) : -1;
}

/* Takes out the lowest member, or gives -1 when there is none. */
static inline int mask_take(Mask *mask)
{
    int member = mask_first(*mask);
    *mask &= *mask - 1;
    return member;
}

/* Declares `member`, and runs the body for each one that the mask held at the start. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot stand in brackets. */
#define FOR_EACH_IN_MASK(member, mask)                                                             \
    for (Mask member##_rest = (mask), member##_once = 1; member##_once; member##_once = 0)         \
        for (int member = mask_take(&member##_rest); member >= 0;                                  \
             member = mask_take(&member##_rest))
/* NOLINTEND(bugprone-macro-parentheses) */
