#include "wire/reliable.h"

#include <string.h>

#include "base/memory.h"

enum {
    /* A packet takes no further message once it has this much. */
    BYTES_IN_PACKET = 2048
};

typedef struct {
    uint8_t *data; /* NULL once it is acknowledged. */
    size_t size;
    bool was_sent;
    double sent_at;
} Waiting;

static Waiting *waiting_at(const SendQueue *queue, int place)
{
    return (Waiting *)queue->waiting.data + place;
}

int send_queue_count(const SendQueue *queue)
{
    return (int)(queue->waiting.size / sizeof(Waiting));
}

bool send_queue_add(SendQueue *queue, Bytes message)
{
    assert(message.size > 0);
    if (message.size > PACKET_MAX_MESSAGE_BYTES ||
        send_queue_count(queue) == RELIABLE_MAX_WAITING) {
        return false;
    }
    Waiting waiting = {memory_copy(message.data, message.size), message.size};
    buffer_append(&queue->waiting, &waiting, sizeof waiting);
    return true;
}

Cargo send_queue_load(SendQueue *queue, Packet *packet, double now, double patience)
{
    Cargo cargo = {queue->oldest_id};
    int count = min_int(send_queue_count(queue), RELIABLE_WINDOW);
    size_t loaded = 0;
    packet->message_count = 0;
    for (int place = 0; place < count && loaded < BYTES_IN_PACKET; place++) {
        Waiting *message = waiting_at(queue, place);
        if (message->data && (!message->was_sent || now - message->sent_at >= patience)) {
            packet->messages[packet->message_count++] = (PacketMessage){
                (uint16_t)(queue->oldest_id + place), {message->data, message->size}};
            message->was_sent = true;
            message->sent_at = now;
            cargo.members |= UINT64_C(1) << place;
            loaded += message->size;
        }
    }
    return cargo;
}

void send_queue_acknowledge(SendQueue *queue, Cargo cargo)
{
    int count = send_queue_count(queue);
    int first_place = sequence_distance(queue->oldest_id, cargo.first_id);
    for (uint64_t rest = cargo.members; rest; rest &= rest - 1) {
        int place = first_place + __builtin_ctzll(rest);
        if (place >= 0 && place < count) {
            free(waiting_at(queue, place)->data);
            waiting_at(queue, place)->data = NULL;
        }
    }
    int done = 0;
    while (done < count && !waiting_at(queue, done)->data) {
        done++;
    }
    if (done > 0) {
        queue->oldest_id += done;
        queue->waiting.size -= sizeof(Waiting) * done;
        memmove(queue->waiting.data, waiting_at(queue, done), queue->waiting.size);
    }
}

void send_queue_free(SendQueue *queue)
{
    for (int place = 0; place < send_queue_count(queue); place++) {
        free(waiting_at(queue, place)->data);
    }
    buffer_free(&queue->waiting);
}

void receive_queue_add(ReceiveQueue *queue, PacketMessage message)
{
    int ahead = sequence_distance(queue->next_id, message.id);
    Buffer *place = &queue->early[message.id % RELIABLE_WINDOW];
    if (ahead >= 0 && ahead < RELIABLE_WINDOW && place->size == 0) {
        buffer_append(place, message.bytes.data, message.bytes.size);
    }
}

bool receive_queue_take(ReceiveQueue *queue, Bytes *message)
{
    Buffer *place = &queue->early[queue->next_id % RELIABLE_WINDOW];
    if (place->size == 0) {
        return false;
    }
    *message = buffer_bytes(place);
    place->size = 0;
    queue->next_id++;
    return true;
}

void receive_queue_free(ReceiveQueue *queue)
{
    for (int place = 0; place < RELIABLE_WINDOW; place++) {
        buffer_free(&queue->early[place]);
    }
}
