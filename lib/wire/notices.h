/* Critical messages: those that hold until they are withdrawn, such as a spawn, so that a client
 * which joins later must hear them too. Both ends keep a list, oldest first. A zeroed one is
 * empty and ready. */
#pragma once

#include "base/buffer.h"

enum {
    MAX_NOTICES = 512
};

typedef struct {
    uint16_t key;
    Buffer body;
} Notice;

typedef struct {
    Notice *items;
    int count;
} Notices;

/* NULL when there is none with that key. */
const Notice *notices_find(const Notices *notices, uint16_t key);

/* Keeps a copy, in place of any with that key. False when the list is full. */
bool notices_post(Notices *notices, uint16_t key, Bytes body);

/* False when there was none. */
bool notices_withdraw(Notices *notices, uint16_t key);

void notices_free(Notices *notices);
