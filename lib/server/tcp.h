/* What the kernel knows of a connection. It is apart since the kernel's header clashes with libc's,
 * which libuv includes. */
#pragma once

#include <stdint.h>

/* All the bytes that the other end has acknowledged. It is 0 where the kernel does not say. */
uint64_t tcp_acknowledged_bytes(int descriptor);
