/* Notices are the critical messages: those that hold until they are withdrawn, such as a spawn, so
 * that a client which joins later must hear them too. Both ends keep a bulletin of them, oldest
 * first. A zeroed one is empty and ready. */
#pragma once

#include "base/buffer.h"

enum {
    BULLETIN_MAX_NOTICES = 512
};

typedef struct {
    uint16_t key;
    Buffer body;
} PlayNotice;

typedef struct {
    PlayNotice *items;
    int count;
} Bulletin;

/* NULL when there is none with that key. */
const PlayNotice *bulletin_find(const Bulletin *bulletin, uint16_t key);

/* Keeps a copy, in place of any with that key. False when the list is full. */
bool bulletin_post(Bulletin *bulletin, uint16_t key, Bytes body);

/* False when there was none. */
bool bulletin_withdraw(Bulletin *bulletin, uint16_t key);

void bulletin_free(Bulletin *bulletin);
