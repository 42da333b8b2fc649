#include "wire/names.h"

#include "base/hash.h"
#include "base/memory.h"

enum {
    FIRST_SLOT_COUNT = 128
};

/* The slot that holds this name, or the empty one where it belongs. */
static uint16_t *find_slot(const WireNames *names, const char *text)
{
    size_t last = (size_t)names->slot_count - 1;
    size_t at = hash_text(HASH_START, text) & last;
    while (names->slots[at] && strcmp(names->texts[names->slots[at] - 1], text) != 0) {
        at = (at + 1) & last;
    }
    return &names->slots[at];
}

static void grow(WireNames *names)
{
    names->slot_count = max_int(FIRST_SLOT_COUNT, names->slot_count * 2);
    names->texts = memory_resize(names->texts, names->slot_count / 2, sizeof *names->texts);
    free(names->slots);
    names->slots = NEW_ARRAY(uint16_t, names->slot_count);
    for (int i = 0; i < names->count; i++) {
        *find_slot(names, names->texts[i]) = (uint16_t)(i + 1);
    }
}

int32_t wire_names_number(WireNames *names, const char *text)
{
    if (!text) {
        return 0;
    }
    if (names->count == names->slot_count / 2 && names->count < WIRE_MAX_NAMES) {
        grow(names);
    }
    uint16_t *slot = find_slot(names, text);
    if (!*slot && names->count < WIRE_MAX_NAMES) {
        names->texts[names->count++] = region_text(&names->region, text);
        *slot = (uint16_t)names->count;
    }
    return *slot;
}

const char *wire_names_text(const WireNames *names, int32_t number)
{
    return number >= 1 && number <= names->count ? names->texts[number - 1] : NULL;
}

void wire_names_free(WireNames *names)
{
    free(names->texts);
    free(names->slots);
    region_free(&names->region);
    *names = (WireNames){0};
}
