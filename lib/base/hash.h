/* A 64-bit running hash that is the same on every platform. It detects a difference; it does not
 * resist an attacker. Feed it fields, never structs, whose padding is not defined. */
#pragma once

#include <string.h>

#include "base/basics.h"

#define HASH_START UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0xD6E8FEB86659FD93);
    return (hash ^ (hash >> 32)) + HASH_START;
}

static inline uint64_t hash_float(uint64_t hash, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_word(hash, bits);
}

static inline uint64_t hash_double(uint64_t hash, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return hash_word(hash, bits);
}

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size);

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}
