#include "base/key_index.h"

#include "base/hash.h"
#include "base/memory.h"

typedef struct KeySlot {
    uint64_t key;
    int place_after; /* The place plus one, so that 0 is an empty slot. */
} KeySlot;

void key_index_reset(KeyIndex *index, int count)
{
    index->slot_count = 4;
    while (index->slot_count < 2 * (size_t)count) {
        index->slot_count *= 2;
    }
    if (index->slot_count > index->capacity) {
        index->capacity = index->slot_count;
        index->slots = memory_resize(index->slots, index->capacity, sizeof(KeySlot));
    }
    memset(index->slots, 0, index->slot_count * sizeof(KeySlot));
}

static KeySlot *slot_for(const KeyIndex *index, uint64_t key)
{
    size_t at = hash_word(HASH_START, key) & (index->slot_count - 1);
    while (index->slots[at].place_after && index->slots[at].key != key) {
        at = (at + 1) & (index->slot_count - 1);
    }
    return &index->slots[at];
}

bool key_index_add(KeyIndex *index, uint64_t key, int place)
{
    KeySlot *slot = slot_for(index, key);
    if (slot->place_after) {
        return false;
    }
    *slot = (KeySlot){key, place + 1};
    return true;
}

int key_index_find(const KeyIndex *index, uint64_t key)
{
    return index->slots ? slot_for(index, key)->place_after - 1 : -1;
}

void key_index_free(KeyIndex *index)
{
    free(index->slots);
    *index = (KeyIndex){0};
}
