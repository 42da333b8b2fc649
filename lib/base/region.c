#include "base/region.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

/* The fuzzer gives each allocation a block of exactly its size, so that ASan sees an overrun. */
enum {
#ifdef REGION_EXACT_BLOCKS
    BLOCK_BYTES = 0,
    GRAIN = 1,
#else
    BLOCK_BYTES = 4000,
    GRAIN = alignof(max_align_t),
#endif
};

typedef struct RegionBlock {
    struct RegionBlock *older;
    size_t used;
    size_t capacity;
    alignas(max_align_t) unsigned char bytes[];
} RegionBlock;

static RegionBlock *add_block(Region *region, size_t needed)
{
    bool is_large = needed > BLOCK_BYTES;
    size_t capacity = is_large ? needed : BLOCK_BYTES;
    RegionBlock **list = is_large ? &region->large : &region->newest;
    RegionBlock *block = memory_resize(NULL, 1, sizeof(RegionBlock) + capacity);
    *block = (RegionBlock){.older = *list, .capacity = capacity};
    *list = block;
    return block;
}

void *region_reserve(Region *region, size_t count, size_t size)
{
    assert(size == 0 || count <= SIZE_MAX / 2 / size);
    size_t needed = (count * size + GRAIN - 1) / GRAIN * GRAIN;
    RegionBlock *block = region->newest;
    if (!block || block->capacity - block->used < needed) {
        block = add_block(region, needed);
    }
    void *memory = block->bytes + block->used;
    block->used += needed;
    return memory;
}

void *region_alloc(Region *region, size_t count, size_t size)
{
    return memset(region_reserve(region, count, size), 0, count * size);
}

char *region_text(Region *region, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(region_alloc(region, size, 1), text, size);
}

char *region_vformat(Region *region, const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, copy) + 1;
    va_end(copy);

    char *text = region_alloc(region, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *region_format(Region *region, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = region_vformat(region, format, arguments);
    va_end(arguments);
    return text;
}

static size_t size_of_blocks(const RegionBlock *block)
{
    size_t size = 0;
    for (; block; block = block->older) {
        size += sizeof *block + block->capacity;
    }
    return size;
}

size_t region_size(const Region *region)
{
    return size_of_blocks(region->newest) + size_of_blocks(region->large);
}

void region_prefetch(const Region *region)
{
    for (const RegionBlock *block = region->newest; block; block = block->older) {
        memory_prefetch(block->bytes, block->used);
    }
}

static void free_blocks(RegionBlock *block)
{
    while (block) {
        RegionBlock *older = block->older;
        free(block);
        block = older;
    }
}

void region_free(Region *region)
{
    Region freed = *region; /* It may lie in one of its own blocks. */
    *region = (Region){0};
    free_blocks(freed.newest);
    free_blocks(freed.large);
}
