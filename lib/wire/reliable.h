/* Messages that arrive once and in order over packets that may not.
 *
 * Each has a 16-bit id, counted from 0. The sender offers only the RELIABLE_WINDOW messages from
 * its oldest unacknowledged one, so the receiver needs only that many places for those that come
 * early, and an id outside them is one that it has delivered already. Zeroed ones are ready. */
#pragma once

#include "wire/packet.h"

enum {
    RELIABLE_WINDOW = PACKET_MAX_MESSAGES,
    RELIABLE_MAX_WAITING = 2048,
};

typedef struct {
    Buffer waiting; /* Every message from the oldest that is not acknowledged. */
    uint16_t oldest_id;
} SendQueue;

/* The messages that one packet carried: bit N stands for `first_id` + N. */
typedef struct {
    uint16_t first_id;
    uint64_t members;
} Cargo;

/* Keeps a copy. False when it is too large, or too many wait. */
bool send_queue_add(SendQueue *queue, Bytes message);

int send_queue_count(const SendQueue *queue);

/* Puts in the packet those that are new, or were last sent `patience` seconds ago. */
Cargo send_queue_load(SendQueue *queue, Packet *packet, double now, double patience);

void send_queue_acknowledge(SendQueue *queue, Cargo cargo);
void send_queue_free(SendQueue *queue);

typedef struct {
    Buffer early[RELIABLE_WINDOW];
    uint16_t next_id;
} ReceiveQueue;

void receive_queue_add(ReceiveQueue *queue, PacketMessage message);

/* Takes the next message in order, if it has come. It lasts until the next receive_queue_add. */
bool receive_queue_take(ReceiveQueue *queue, Bytes *message);

void receive_queue_free(ReceiveQueue *queue);
