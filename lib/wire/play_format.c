#include "wire/play_format.h"

#include <string.h>

#include "wire/bits.h"

enum {
    FLAG_PERFORMS = 1,

    FLAG_HAS_OWN = 1,
    FLAG_ALIVE = 2,
    FLAG_HELD = 4,
};

static int8_t read_signed_byte(BitReader *bits)
{
    int byte = (int)bits_read(bits, 8);
    return (int8_t)(byte > INT8_MAX ? byte - 256 : byte);
}

static Tick read_tick(BitReader *bits)
{
    uint32_t tick = bits_read(bits, 32);
    bits->failed |= tick > INT32_MAX;
    return bits->failed ? 0 : (Tick)tick;
}

/* ---- Reliable messages ---- */

void play_message_write(const PlayMessage *message, Buffer *output)
{
    BitWriter bits = {.output = output};
    bits_write(&bits, message->kind, 8);
    switch (message->kind) {
    case PLAY_WELCOME:
        bits_write(&bits, (uint32_t)message->version, 8);
        bits_write(&bits, (uint32_t)message->seat, 8);
        bits_write(&bits, (uint32_t)message->terms.input_rate, 8);
        bits_write(&bits, (uint32_t)message->terms.frame_rate, 8);
        bits_write(&bits, (uint32_t)round_to_int(message->terms.timeout * 1000), 32);
        break;
    case PLAY_EVENTS:
        bits_write(&bits, message->frame, 32);
        bits_write(&bits, (uint32_t)message->tick, 32);
        break;
    case PLAY_NOTICE:
    case PLAY_WITHDRAWAL:
        bits_write(&bits, message->key, 16);
        break;
    case PLAY_END:
        bits_write(&bits, (uint32_t)strlen(message->reason), 8);
        bits_write_bytes(&bits, (Bytes){(const uint8_t *)message->reason, strlen(message->reason)});
        break;
    }
    bits_write_bytes(&bits, message->body);
}

static void read_welcome(BitReader *bits, PlayMessage *message)
{
    message->version = (int)bits_read(bits, 8);
    message->seat = (int)bits_read(bits, 8);
    message->terms.input_rate = (int)bits_read(bits, 8);
    message->terms.frame_rate = (int)bits_read(bits, 8);
    message->terms.timeout = bits_read(bits, 32) / 1000.0;
    bits->failed |= message->terms.input_rate == 0 || message->terms.frame_rate == 0;
}

static void read_reason(BitReader *bits, char reason[PLAY_REASON_SIZE])
{
    Bytes text = bits_read_bytes(bits, bits_read(bits, 8));
    bits->failed |= text.size == 0 || text.size >= PLAY_REASON_SIZE;
    if (!bits->failed) {
        memcpy(reason, text.data, text.size);
    }
}

bool play_message_read(Bytes input, PlayMessage *message)
{
    BitReader bits = {.input = input};
    *message = (PlayMessage){.kind = (PlayMessageKind)bits_read(&bits, 8)};
    switch (message->kind) {
    case PLAY_WELCOME:
        read_welcome(&bits, message);
        break;
    case PLAY_EVENTS:
        message->frame = bits_read(&bits, 32);
        message->tick = read_tick(&bits);
        break;
    case PLAY_NOTICE:
    case PLAY_WITHDRAWAL:
        message->key = (uint16_t)bits_read(&bits, 16);
        break;
    case PLAY_END:
        read_reason(&bits, message->reason);
        break;
    }
    message->body = bits_read_rest(&bits);
    return !bits.failed;
}

/* ---- From the client ---- */

void client_payload_write(const ClientPayload *payload, Buffer *output)
{
    BitWriter bits = {.output = output};
    bits_write(&bits, payload->held_frame, 32);
    bits_write(&bits, payload->first_number, 32);
    bits_write(&bits, (uint32_t)payload->count, 8);
    for (const Controls *each = payload->controls; each < payload->controls + payload->count;
         each++) {
        bits_write(&bits, (uint8_t)each->move_x, 8);
        bits_write(&bits, (uint8_t)each->move_y, 8);
        bits_write(&bits, each->aim, 16);
        bits_write(&bits, each->buttons, 8);
        bits_write(&bits, each->performs ? FLAG_PERFORMS : 0, 8);
        bits_write(&bits, (uint8_t)each->lock, 8);
    }
    bits_finish(&bits);
}

bool client_payload_read(Bytes input, ClientPayload *payload)
{
    BitReader bits = {.input = input};
    payload->held_frame = bits_read(&bits, 32);
    payload->first_number = bits_read(&bits, 32);
    payload->count = (int)bits_read(&bits, 8);
    if (payload->count > PLAY_MAX_CONTROLS) {
        return false;
    }
    for (Controls *each = payload->controls; each < payload->controls + payload->count; each++) {
        each->move_x = read_signed_byte(&bits);
        each->move_y = read_signed_byte(&bits);
        each->aim = (uint16_t)bits_read(&bits, 16);
        each->buttons = (uint8_t)bits_read(&bits, 8);
        each->performs = bits_read(&bits, 8) & FLAG_PERFORMS;
        each->lock = read_signed_byte(&bits);
    }
    return !bits.failed && bits_read_rest(&bits).size == 0;
}

/* ---- From the server ---- */

static void write_vector(BitWriter *bits, Vec2 vector)
{
    bits_write_float(bits, vector.x);
    bits_write_float(bits, vector.y);
}

static Vec2 read_vector(BitReader *bits)
{
    float x = bits_read_float(bits);
    return (Vec2){x, bits_read_float(bits)};
}

static void write_span(BitWriter *bits, Tick ticks)
{
    bits_write(bits, (uint32_t)clamp_int(ticks, 0, UINT16_MAX), 16);
}

static void write_own(BitWriter *bits, const OwnState *own)
{
    bits_write(bits, (uint32_t)own->tick, 32);
    bits_write(bits, (uint32_t)own->arena_tick, 32);
    write_vector(bits, own->position);
    write_vector(bits, own->velocity);
    bits_write_float(bits, own->speed);
    bits_write_float(bits, own->radius);
    write_vector(bits, own->dash_velocity);
    write_span(bits, own->dash_left);
    bits_write(bits, (uint8_t)own->lock, 8);
    bits_write(bits, (uint32_t)own->slot_count, 8);
    for (const OwnSlot *slot = own->slots; slot < own->slots + own->slot_count; slot++) {
        write_span(bits, slot->cooldown_left);
        write_span(bits, slot->cooldown);
        bits_write(bits, slot->is_usable, 8);
    }
}

static void read_own(BitReader *bits, OwnState *own)
{
    own->tick = read_tick(bits);
    own->arena_tick = read_tick(bits);
    own->position = read_vector(bits);
    own->velocity = read_vector(bits);
    own->speed = bits_read_float(bits);
    own->radius = bits_read_float(bits);
    own->dash_velocity = read_vector(bits);
    own->dash_left = (Tick)bits_read(bits, 16);
    own->lock = read_signed_byte(bits);
    int slot_count = (int)bits_read(bits, 8);
    bits->failed |= slot_count > OWN_MAX_SLOTS;
    own->slot_count = bits->failed ? 0 : slot_count;
    for (OwnSlot *slot = own->slots; slot < own->slots + own->slot_count; slot++) {
        slot->cooldown_left = (Tick)bits_read(bits, 16);
        slot->cooldown = (Tick)bits_read(bits, 16);
        slot->is_usable = bits_read(bits, 8) & 1;
    }
}

void server_payload_write(const ServerPayload *payload, Buffer *output)
{
    const OwnState *own = &payload->own;
    BitWriter bits = {.output = output};
    bits_write(&bits, payload->received, 32);
    bits_write(&bits, payload->applied, 32);
    bits_write(&bits,
               (payload->has_own ? FLAG_HAS_OWN : 0) | (own->is_alive ? FLAG_ALIVE : 0) |
                   (own->is_held ? FLAG_HELD : 0),
               8);
    if (payload->has_own) {
        write_own(&bits, own);
    }
    bits_write(&bits, payload->frame, 32);
    bits_write(&bits, (uint32_t)payload->baseline_age, 8);
    bits_write_bytes(&bits, payload->frame_bytes);
}

bool server_payload_read(Bytes input, ServerPayload *payload)
{
    BitReader bits = {.input = input};
    *payload = (ServerPayload){.received = bits_read(&bits, 32)};
    payload->applied = bits_read(&bits, 32);
    uint32_t flags = bits_read(&bits, 8);
    payload->has_own = flags & FLAG_HAS_OWN;
    payload->own.is_alive = flags & FLAG_ALIVE;
    payload->own.is_held = flags & FLAG_HELD;
    if (payload->has_own) {
        read_own(&bits, &payload->own);
    }
    payload->frame = bits_read(&bits, 32);
    payload->baseline_age = (int)bits_read(&bits, 8);
    payload->frame_bytes = bits_read_rest(&bits);
    return !bits.failed;
}
