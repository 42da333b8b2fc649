/* Finds a place in an array by a 64-bit key. A zeroed KeyIndex is empty, and ready to be reset. */
#pragma once

#include "base/basics.h"

typedef struct {
    struct KeySlot *slots;
    size_t slot_count; /* A power of two, of which at most half are taken. */
    size_t capacity;
} KeyIndex;

/* Empties it, and makes room for that many keys. */
void key_index_reset(KeyIndex *index, int count);

/* False, and nothing changes, when it has the key already. */
bool key_index_add(KeyIndex *index, uint64_t key, int place);

/* -1 when it lacks the key. */
int key_index_find(const KeyIndex *index, uint64_t key);

void key_index_free(KeyIndex *index);
