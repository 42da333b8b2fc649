/* One end of a conversation in packets: their numbers and acknowledgements, the reliable messages
 * that ride on them, and the round trip. It knows no transport and no clock. The caller carries
 * the bytes, and gives the time in seconds. */
#pragma once

#include "wire/drops.h"
#include "wire/reliable.h"

enum {
    LINK_REMEMBERED_PACKETS = 128
};

typedef struct {
    uint16_t sequence;
    bool awaits_ack;
    double sent_at;
    Cargo cargo;
} SentPacket;

/* Start from {.drops, .heard_at}. */
typedef struct {
    Drops *drops;
    double heard_at;   /* When the newest packet came. */
    double round_trip; /* Smoothed, and without the time that the other end waited. */
    bool knows_round_trip;

    uint16_t next_sequence;
    SentPacket sent[LINK_REMEMBERED_PACKETS];
    SendQueue sending;

    uint16_t newest;
    uint32_t received;      /* As a packet's ack_word. */
    ReceiveQueue receiving; /* Take all that it has after each packet. */
} Link;

/* Appends the head of the next packet. The caller appends the payload. */
void link_write_head(Link *link, double now, Buffer *output);

/* False, and counted, for a packet that came before or is too old. */
bool link_receive(Link *link, const Packet *packet, double now);

void link_free(Link *link);
