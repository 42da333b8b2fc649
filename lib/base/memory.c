#include "base/memory.h"

#include <string.h>

static void *or_abort(void *memory)
{
    if (!memory) {
        assert(!"out of memory");
        abort();
    }
    return memory;
}

void *memory_alloc(size_t count, size_t size)
{
    return or_abort(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    size_t bytes;
    bool overflows = __builtin_mul_overflow(count, size, &bytes);
    return or_abort(overflows ? NULL : realloc(memory, bytes ? bytes : 1));
}

void *memory_copy(const void *source, size_t size)
{
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, source, size) : copy;
}
