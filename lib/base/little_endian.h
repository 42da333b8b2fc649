/* Numbers as 1 to 8 bytes, with the lowest first. */
#pragma once

#include "base/basics.h"

static inline void little_endian_put(uint8_t *bytes, uint64_t number, int size)
{
    for (int i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> (8 * i));
    }
}

static inline uint64_t little_endian_get(const uint8_t *bytes, int size)
{
    uint64_t number = 0;
    for (int i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}
