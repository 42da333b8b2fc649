#include "runtime/allocator.h"

#include <malloc.h>

enum {
    LARGE_BLOCK_BYTES = 2 * 1024 * 1024
};

/* Left alone, glibc raises its idea of large to the largest block freed so far, up to 32 MiB. Every
 * smaller buffer then grows by a copy into fresh pages, which can hold the loop for several ticks.
 * Setting one threshold stops the other from sliding too, so that keeps its usual proportion. */
void allocator_configure(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES);
#endif
}
