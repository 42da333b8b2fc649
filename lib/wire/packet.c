#include "wire/packet.h"

#include "wire/bits.h"

void packet_write_head(const Packet *packet, Buffer *output)
{
    BitWriter bits = {.output = output};
    bits_write(&bits, PACKET_TAG, 8);
    bits_write(&bits, packet->sequence, 16);
    bits_write(&bits, packet->ack, 16);
    bits_write(&bits, packet->ack_word, 32);
    bits_write(&bits, packet->ack_delay, 16);
    bits_write(&bits, (uint32_t)packet->message_count, 8);
    for (int i = 0; i < packet->message_count; i++) {
        const PacketMessage *message = &packet->messages[i];
        bits_write(&bits, message->id, 16);
        bits_write(&bits, (uint32_t)message->bytes.size, 16);
        bits_write_bytes(&bits, message->bytes);
    }
    bits_finish(&bits);
}

bool packet_read(Bytes input, Packet *packet)
{
    BitReader bits = {.input = input};
    bool has_tag = bits_read(&bits, 8) == PACKET_TAG;
    packet->sequence = (uint16_t)bits_read(&bits, 16);
    packet->ack = (uint16_t)bits_read(&bits, 16);
    packet->ack_word = bits_read(&bits, 32);
    packet->ack_delay = (uint16_t)bits_read(&bits, 16);
    packet->message_count = (int)bits_read(&bits, 8);
    if (!has_tag || packet->message_count > PACKET_MAX_MESSAGES) {
        return false;
    }
    for (int i = 0; i < packet->message_count; i++) {
        PacketMessage *message = &packet->messages[i];
        message->id = (uint16_t)bits_read(&bits, 16);
        message->bytes = bits_read_bytes(&bits, bits_read(&bits, 16));
        bits.failed |= message->bytes.size == 0;
    }
    packet->payload = bits_read_rest(&bits);
    return !bits.failed;
}
