#include "wire/notices.h"

#include <string.h>

#include "base/memory.h"

const Notice *notices_find(const Notices *notices, uint16_t key)
{
    for (int i = 0; i < notices->count; i++) {
        if (notices->items[i].key == key) {
            return &notices->items[i];
        }
    }
    return NULL;
}

bool notices_post(Notices *notices, uint16_t key, Bytes body)
{
    notices_withdraw(notices, key);
    if (notices->count == MAX_NOTICES) {
        return false;
    }
    notices->items = memory_resize(notices->items, notices->count + 1, sizeof *notices->items);
    Notice *notice = &notices->items[notices->count++];
    *notice = (Notice){key};
    buffer_append(&notice->body, body.data, body.size);
    return true;
}

bool notices_withdraw(Notices *notices, uint16_t key)
{
    const Notice *found = notices_find(notices, key);
    if (!found) {
        return false;
    }
    ptrdiff_t place = found - notices->items;
    buffer_free(&notices->items[place].body);
    notices->count--;
    memmove(&notices->items[place], found + 1, sizeof *found * (notices->count - place));
    return true;
}

void notices_free(Notices *notices)
{
    for (int i = 0; i < notices->count; i++) {
        buffer_free(&notices->items[i].body);
    }
    free(notices->items);
    *notices = (Notices){0};
}
