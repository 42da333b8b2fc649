/* What the kernel knows of a connection. It is apart since the kernel's header clashes with libc's,
 * which libuv includes. */
#pragma once

#include <stdint.h>

/* All the bytes that the other end has acknowledged. It is 0 where the kernel does not say. */
uint64_t tcp_acknowledged_bytes(int descriptor);

/* All the bytes that have come from the other end, read or not. The same holds. */
uint64_t tcp_received_bytes(int descriptor);

/* Those of them that wait to be read. */
uint64_t tcp_unread_bytes(int descriptor);
