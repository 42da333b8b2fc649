#include "base/hash.h"

uint64_t hash_bytes(uint64_t hash, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | bytes[i];
        if (i % 8 == 7) {
            hash = hash_word(hash, word);
            word = 0;
        }
    }
    return hash_word(hash_word(hash, word), size);
}
