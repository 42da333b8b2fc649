/* One direction of a simulated network, which loses, doubles, delays and so reorders. */
#pragma once

#include "support/unit.h"

#include "base/buffer.h"
#include "base/random.h"

enum {
    NETWORK_ROOM = 256
};

typedef struct {
    Random random;
    float loss;
    float duplication;
    float delay; /* Seconds, to which up to `jitter` is added. */
    float jitter;

    struct {
        Buffer bytes;
        double due;
    } flying[NETWORK_ROOM];
    int count;
    Buffer arrived;
} Network;

static inline Network bad_network(uint64_t seed, uint64_t direction)
{
    return (Network){random_from(seed, direction), 0.3f, 0.1f, 0.03f, 0.25f};
}

static inline void network_send(Network *network, Bytes bytes, double now)
{
    int copies = random_chance(&network->random, network->duplication) ? 2 : 1;
    if (random_chance(&network->random, network->loss)) {
        return;
    }
    for (; copies > 0; copies--) {
        assert_true(network->count < NETWORK_ROOM);
        int place = network->count++;
        network->flying[place].bytes = (Buffer){0};
        buffer_append(&network->flying[place].bytes, bytes.data, bytes.size);
        network->flying[place].due =
            now + network->delay + random_between(&network->random, 0, network->jitter);
    }
}

/* What it gives lasts until the next call. */
static inline bool network_receive(Network *network, double now, Bytes *bytes)
{
    for (int place = 0; place < network->count; place++) {
        if (network->flying[place].due <= now) {
            buffer_free(&network->arrived);
            network->arrived = network->flying[place].bytes;
            network->count--;
            memmove(&network->flying[place], &network->flying[place + 1],
                    sizeof network->flying[0] * (network->count - place));
            *bytes = buffer_bytes(&network->arrived);
            return true;
        }
    }
    return false;
}

static inline void network_free(Network *network)
{
    for (int place = 0; place < network->count; place++) {
        buffer_free(&network->flying[place].bytes);
    }
    buffer_free(&network->arrived);
}
