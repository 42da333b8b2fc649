/* Parcels between the replicas of a service: all that the server knows of NATS. A parcel arrives at
 * most once, and after those that its sender sent before it. Only the loop's thread may call these,
 * and none of them waits for the network but the first and the last. */
#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "base/fault.h"

typedef struct Bus Bus;

typedef struct {
    const char *urls; /* With commas between. This and the two names are borrowed. */
    const char *service;
    const char *address; /* This process's own. */
    size_t queue_bytes;  /* What may wait in each direction. Beyond it, parcels are dropped. */
    void (*receive)(void *context, Bytes parcel);
    void *context;
} BusDefinition;

/* Connects before it returns, and from then on again whenever the connection is lost. */
Bus *bus_open(uv_loop_t *loop, BusDefinition definition, Fault *fault);

bool bus_is_connected(const Bus *bus);

/* The size of the largest parcel. */
size_t bus_parcel_limit(const Bus *bus);

/* False when it was dropped at once. It may also be lost later. */
bool bus_send(Bus *bus, const char *address, Bytes parcel);

/* Sends what waits. The last of the memory is released on the loop's next turn. */
void bus_close(Bus *bus);
