#include "wire/bulletin.h"

#include <string.h>

#include "base/memory.h"

const PlayNotice *bulletin_find(const Bulletin *bulletin, uint16_t key)
{
    for (int i = 0; i < bulletin->count; i++) {
        if (bulletin->items[i].key == key) {
            return &bulletin->items[i];
        }
    }
    return NULL;
}

bool bulletin_post(Bulletin *bulletin, uint16_t key, Bytes body)
{
    bulletin_withdraw(bulletin, key);
    if (bulletin->count == BULLETIN_MAX_NOTICES) {
        return false;
    }
    bulletin->items = memory_resize(bulletin->items, bulletin->count + 1, sizeof *bulletin->items);
    PlayNotice *notice = &bulletin->items[bulletin->count++];
    *notice = (PlayNotice){key};
    buffer_append(&notice->body, body.data, body.size);
    return true;
}

bool bulletin_withdraw(Bulletin *bulletin, uint16_t key)
{
    const PlayNotice *found = bulletin_find(bulletin, key);
    if (!found) {
        return false;
    }
    ptrdiff_t place = found - bulletin->items;
    buffer_free(&bulletin->items[place].body);
    bulletin->count--;
    memmove(&bulletin->items[place], found + 1, sizeof *found * (bulletin->count - place));
    return true;
}

void bulletin_free(Bulletin *bulletin)
{
    for (int i = 0; i < bulletin->count; i++) {
        buffer_free(&bulletin->items[i].body);
    }
    free(bulletin->items);
    *bulletin = (Bulletin){0};
}
