/* The names that a stream has used. The list only grows, so a name is sent once and is a small
 * number from then on. A zeroed WireNames is empty and ready. */
#pragma once

#include "base/region.h"

enum {
    WIRE_MAX_NAMES = 1 << 15
};

typedef struct {
    int count;
    const char **texts; /* Name number N is texts[N - 1]. */
    uint16_t *slots;    /* An open hash table of name numbers, at most half full. */
    int slot_count;
    Region region;
} WireNames;

/* The name's number, given now if it is new. 0 for NULL, and when the list is full. */
int32_t wire_names_number(WireNames *names, const char *text);

/* NULL for 0, and for a number that has not been given. */
const char *wire_names_text(const WireNames *names, int32_t number);

void wire_names_free(WireNames *names);
