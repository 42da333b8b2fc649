/* A packet that is too large for one datagram travels as fragments, and is lost with any of them.
 * Even a small one is a single fragment, so that there is one form. */
#pragma once

#include "base/buffer.h"
#include "wire/drops.h"

enum {
    FRAGMENT_HEAD_BYTES = 4,
    FRAGMENT_BYTES = 1152, /* Of a packet, in each fragment but its last. */
    MAX_FRAGMENTS = 128,
    PACKETS_IN_ASSEMBLY = 4,
};

/* 0 for a packet that is too large. */
int fragment_count(Bytes packet);

/* Appends one fragment. `group` tells packets apart, and rises by one for each. */
void fragment_write(Bytes packet, uint16_t group, int index, Buffer *output);

typedef struct {
    uint16_t group;
    int count;
    int missing; /* 0 while it is unused. */
    bool has[MAX_FRAGMENTS];
    Buffer bytes;
} PartialPacket;

/* A zeroed one is ready. */
typedef struct {
    PartialPacket partials[PACKETS_IN_ASSEMBLY];
} Assembly;

/* True when the fragment completes a packet, which lasts as long as the fragment and until the
 * next call. */
bool assembly_add(Assembly *assembly, Bytes input, Drops *drops, Bytes *packet);

void assembly_free(Assembly *assembly);

/* The packet in a fragment that is its only one. For a receiver that takes no larger packets. */
bool fragment_read_whole(Bytes fragment, Bytes *packet);
