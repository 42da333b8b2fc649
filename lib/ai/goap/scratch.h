/* Memory for one search, cut from a block that the caller owns. Take all that a job needs, then ask
 * once whether it was there. */
#pragma once

#include <string.h>

#include "base/basics.h"

typedef struct {
    char *next;
    size_t left;
    bool is_spent; /* Something did not fit, and was given as NULL. */
} GoapScratch;

/* Not zeroed, so that what a search never uses is never touched. Aligned to 8 bytes. */
static inline void *goap_take(GoapScratch *scratch, size_t count, size_t size)
{
    size_t bytes = (count * size + 7) & ~(size_t)7;
    if (bytes > scratch->left) {
        scratch->is_spent = true;
        return NULL;
    }
    scratch->next += bytes;
    scratch->left -= bytes;
    return scratch->next - bytes;
}

static inline void *goap_take_zeroed(GoapScratch *scratch, size_t count, size_t size)
{
    void *memory = goap_take(scratch, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

#define GOAP_TAKE(scratch, Type, count)                                                            \
    ((Type *)goap_take((scratch), (size_t)(count), sizeof(Type)))
#define GOAP_ZEROED(scratch, Type, count)                                                          \
    ((Type *)goap_take_zeroed((scratch), (size_t)(count), sizeof(Type)))

/* One in `parts` of what is left, as a scratch of its own. */
static inline GoapScratch goap_take_share(GoapScratch *scratch, size_t parts)
{
    size_t bytes = (scratch->left / parts) & ~(size_t)7;
    return (GoapScratch){.next = goap_take(scratch, bytes, 1), .left = bytes};
}
