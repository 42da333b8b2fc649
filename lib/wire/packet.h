/* The form of a packet, which is the same in both directions. docs/protocol.md gives it byte by
 * byte. */
#pragma once

#include "base/buffer.h"

enum {
    PACKET_TAG = 5, /* The first byte. The messages of a stream have 1 to 4. */
    PACKET_MAX_MESSAGES = 64,
    PACKET_MAX_MESSAGE_BYTES = UINT16_MAX,
};

typedef struct {
    uint16_t id;
    Bytes bytes; /* Never empty. */
} PacketMessage;

/* Its bytes are borrowed. */
typedef struct {
    uint16_t sequence;
    uint16_t ack;       /* The newest sequence number that the sender has received. */
    uint32_t ack_word;  /* Bit N is set when it has received `ack` - N. */
    uint16_t ack_delay; /* Milliseconds since it received `ack`. */
    int message_count;
    PacketMessage messages[PACKET_MAX_MESSAGES];
    Bytes payload;
} Packet;

/* Appends all but the payload, which is whatever the caller appends next. */
void packet_write_head(const Packet *packet, Buffer *output);

bool packet_read(Bytes input, Packet *packet);

/* How far `to` is ahead of `from`, for numbers that wrap round. Negative when it is behind. */
static inline int sequence_distance(uint16_t from, uint16_t to)
{
    int ahead = (uint16_t)(to - from);
    return ahead > INT16_MAX ? ahead - (UINT16_MAX + 1) : ahead;
}
