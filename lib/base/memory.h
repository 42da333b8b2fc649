/* Allocation. Every size is bounded by a documented limit, so running out means that the machine
 * is too small for its settings, and these abort rather than have each caller pretend to recover.
 * Work with a large budget of its own, such as a request body, calls malloc and reports failure.
 * What they return is released with free. */
#pragma once

#include <stdlib.h>

#include "base/basics.h"

/* Zeroed room for `count` items. Never NULL, even for none. */
void *memory_alloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));

/* As realloc: added room is not zeroed. */
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));

void *memory_copy(const void *source, size_t size) __attribute__((malloc, returns_nonnull));

#define NEW(Type) ((Type *)memory_alloc(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_alloc((count), sizeof(Type)))

/* Starts to bring memory into the processor's cache, many lines at once. */
static inline void memory_prefetch(const void *memory, size_t size)
{
    const size_t line = 64;
    for (size_t offset = 0; offset < size; offset += line) {
        __builtin_prefetch((const char *)memory + offset);
    }
}
