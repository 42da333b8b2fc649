/* A region hands out memory that is all released at once. It suits things with many parts and one
 * lifetime, such as a decoded document. A zeroed Region is empty and ready. */
#pragma once

#include <stdarg.h>

#include "base/basics.h"

typedef struct {
    struct RegionBlock *newest; /* Of those that small things share, which so stay together. */
    struct RegionBlock *large;  /* Each of these holds one thing. */
} Region;

/* Zeroed, aligned for any type, and never NULL. */
void *region_alloc(Region *region, size_t count, size_t size) __attribute__((returns_nonnull));

/* The same, but not zeroed, so that the unused part of a large array takes no pages. */
void *region_reserve(Region *region, size_t count, size_t size) __attribute__((returns_nonnull));

char *region_text(Region *region, const char *text);
char *region_format(Region *region, const char *format, ...) PRINTF_LIKE(2, 3);
char *region_vformat(Region *region, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* The memory that it holds. */
size_t region_size(const Region *region);

/* Starts to bring the small things into the processor's cache. */
void region_prefetch(const Region *region);

/* Releases everything, and leaves the region empty and ready. */
void region_free(Region *region);

#define REGION_NEW(region, Type) ((Type *)region_alloc((region), 1, sizeof(Type)))
#define REGION_ARRAY(region, Type, count) ((Type *)region_alloc((region), (count), sizeof(Type)))
#define REGION_RESERVE(region, Type, count)                                                        \
    ((Type *)region_reserve((region), (count), sizeof(Type)))
