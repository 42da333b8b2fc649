#include "wire/link.h"

enum {
    ACK_WORD_BITS = 32
};

/* An acknowledgement waits for the other end's next packet, so it takes longer than the trip. */
#define ACK_ALLOWANCE_SECONDS 0.075
#define ROUND_TRIP_SMOOTHING 0.125

void link_write_head(Link *link, double now, Buffer *output)
{
    double delay = (now - link->heard_at) * 1000;
    Packet packet = {
        .sequence = link->next_sequence++,
        .ack = link->newest,
        .ack_word = link->received,
        .ack_delay = delay < UINT16_MAX ? (uint16_t)round_to_int(delay) : UINT16_MAX,
    };
    Cargo cargo =
        send_queue_load(&link->sending, &packet, now, link->round_trip + ACK_ALLOWANCE_SECONDS);
    link->sent[packet.sequence % LINK_REMEMBERED_PACKETS] =
        (SentPacket){packet.sequence, true, now, cargo};
    packet_write_head(&packet, output);
}

static bool note_arrival(Link *link, uint16_t sequence, double now)
{
    int ahead = link->received ? sequence_distance(link->newest, sequence) : ACK_WORD_BITS;
    if (ahead > 0) {
        link->received = (ahead < ACK_WORD_BITS ? link->received << ahead : 0) | 1;
        link->newest = sequence;
        link->heard_at = now;
        return true;
    }
    if (-ahead >= ACK_WORD_BITS) {
        return drops_count(link->drops, DROP_STALE);
    }
    uint32_t bit = UINT32_C(1) << -ahead;
    if (link->received & bit) {
        return drops_count(link->drops, DROP_DUPLICATE);
    }
    link->received |= bit;
    return true;
}

static void measure_round_trip(Link *link, double sample)
{
    double weight = link->knows_round_trip ? ROUND_TRIP_SMOOTHING : 1;
    link->round_trip += weight * ((sample > 0 ? sample : 0) - link->round_trip);
    link->knows_round_trip = true;
}

static void take_acknowledgements(Link *link, const Packet *packet, double now)
{
    for (int age = 0; age < ACK_WORD_BITS; age++) {
        uint16_t sequence = (uint16_t)(packet->ack - age);
        SentPacket *sent = &link->sent[sequence % LINK_REMEMBERED_PACKETS];
        if (!(packet->ack_word >> age & 1) || !sent->awaits_ack || sent->sequence != sequence) {
            continue;
        }
        sent->awaits_ack = false;
        send_queue_acknowledge(&link->sending, sent->cargo);
        if (age == 0) {
            measure_round_trip(link, now - sent->sent_at - packet->ack_delay / 1000.0);
        }
    }
}

bool link_receive(Link *link, const Packet *packet, double now)
{
    if (!note_arrival(link, packet->sequence, now)) {
        return false;
    }
    take_acknowledgements(link, packet, now);
    for (int i = 0; i < packet->message_count; i++) {
        receive_queue_add(&link->receiving, packet->messages[i]);
    }
    return true;
}

void link_free(Link *link)
{
    send_queue_free(&link->sending);
    receive_queue_free(&link->receiving);
}
