#include "server/cluster/dialogue.h"

#include <endian.h>
#include <sodium.h>
#include <string.h>

enum {
    PARCEL_VERSION = 1,
    SIGNATURE_BYTES = 16,
    LENGTH_BYTES = sizeof(uint32_t), /* Before each message. */
    KEPT_BYTES = 64 * 1024,
};

static void sign(Bytes bytes, const TokenSecret *secret, uint8_t signature[SIGNATURE_BYTES])
{
    /* So that no parcel's signature is ever that of anything else. */
    static const uint8_t purpose[crypto_generichash_blake2b_PERSONALBYTES] = "fracas parcel";
    crypto_generichash_blake2b_salt_personal(signature, SIGNATURE_BYTES, bytes.data, bytes.size,
                                             secret->bytes, sizeof secret->bytes, NULL, purpose);
}

void parcel_write(const Parcel *parcel, const TokenSecret *secret, Buffer *out)
{
    out->size = 0;
    put_number(out, PARCEL_VERSION);
    put_text(out, parcel->sender);
    put_text(out, parcel->recipient);
    put_number(out, parcel->epoch);
    put_number(out, parcel->number);
    put_bytes(out, parcel->content);
    uint8_t signature[SIGNATURE_BYTES];
    sign(buffer_bytes(out), secret, signature);
    buffer_append(out, signature, sizeof signature);
}

bool parcel_read(Bytes bytes, const TokenSecret *secret, Parcel *parcel)
{
    if (bytes.size < SIGNATURE_BYTES) {
        return false;
    }
    Message message = {{bytes.data, bytes.size - SIGNATURE_BYTES}};
    uint8_t signature[SIGNATURE_BYTES];
    sign(message.unread, secret, signature);
    if (sodium_memcmp(signature, bytes.data + message.unread.size, sizeof signature) != 0 ||
        take_number(&message) != PARCEL_VERSION) {
        return false;
    }
    parcel->sender = take_text(&message);
    parcel->recipient = take_text(&message);
    parcel->epoch = take_number(&message);
    parcel->number = take_number(&message);
    parcel->content = take_bytes(&message);
    return !message.is_broken;
}

static void empty(Buffer *buffer)
{
    buffer->size = 0;
    if (buffer->capacity > KEPT_BYTES) {
        buffer_free(buffer);
    }
}

/* ---- Sending ---- */

static void finish_message(Dialogue *dialogue)
{
    if (dialogue->latest_start > 0) {
        uint32_t length = htole32((uint32_t)(dialogue->outgoing.size - dialogue->latest_start));
        memcpy(dialogue->outgoing.data + dialogue->latest_start - LENGTH_BYTES, &length,
               LENGTH_BYTES);
        dialogue->latest_start = 0;
    }
}

Buffer *dialogue_begin_message(Dialogue *dialogue)
{
    finish_message(dialogue);
    buffer_append(&dialogue->outgoing, &(uint32_t){0}, LENGTH_BYTES);
    dialogue->latest_start = dialogue->outgoing.size;
    return &dialogue->outgoing;
}

bool dialogue_next_parcel(Dialogue *dialogue, size_t max_content, Parcel *parcel)
{
    finish_message(dialogue);
    size_t rest = dialogue->outgoing.size - dialogue->outgoing_taken;
    if (rest == 0) {
        empty(&dialogue->outgoing);
        dialogue->outgoing_taken = 0;
        return false;
    }
    parcel->epoch = dialogue->epoch;
    parcel->number = dialogue->sent++;
    parcel->content = (Bytes){dialogue->outgoing.data + dialogue->outgoing_taken,
                              rest < max_content ? rest : max_content};
    dialogue->outgoing_taken += parcel->content.size;
    return true;
}

/* ---- Receiving ---- */

static void enter_epoch(Dialogue *dialogue, uint64_t epoch)
{
    dialogue_free(dialogue);
    *dialogue = (Dialogue){.epoch = epoch};
}

static void forget_taken_messages(Dialogue *dialogue)
{
    Buffer *incoming = &dialogue->incoming;
    if (dialogue->incoming_taken == incoming->size) {
        empty(incoming);
    } else if (dialogue->incoming_taken > 0) {
        incoming->size -= dialogue->incoming_taken;
        memmove(incoming->data, incoming->data + dialogue->incoming_taken, incoming->size);
    }
    dialogue->incoming_taken = 0;
}

ParcelVerdict dialogue_take_parcel(Dialogue *dialogue, const Parcel *parcel)
{
    if (parcel->epoch < dialogue->epoch) {
        return PARCEL_STALE;
    }
    bool restarts = parcel->epoch > dialogue->epoch;
    if (restarts) {
        enter_epoch(dialogue, parcel->epoch);
    }
    if (parcel->number != dialogue->received) {
        dialogue_begin_again(dialogue);
        return PARCEL_GAP;
    }
    dialogue->received++;
    forget_taken_messages(dialogue);
    buffer_append(&dialogue->incoming, parcel->content.data, parcel->content.size);
    return restarts ? PARCEL_RESTARTS : PARCEL_TAKEN;
}

bool dialogue_next_message(Dialogue *dialogue, Message *message)
{
    size_t rest = dialogue->incoming.size - dialogue->incoming_taken;
    if (rest < LENGTH_BYTES) {
        return false;
    }
    const uint8_t *start = dialogue->incoming.data + dialogue->incoming_taken;
    uint32_t length;
    memcpy(&length, start, LENGTH_BYTES);
    length = le32toh(length);
    if (rest - LENGTH_BYTES < length) {
        return false;
    }
    *message = (Message){{start + LENGTH_BYTES, length}};
    dialogue->incoming_taken += LENGTH_BYTES + (size_t)length;
    return true;
}

void dialogue_begin_again(Dialogue *dialogue)
{
    enter_epoch(dialogue, dialogue->epoch + 1);
}

void dialogue_free(Dialogue *dialogue)
{
    buffer_free(&dialogue->outgoing);
    buffer_free(&dialogue->incoming);
}
