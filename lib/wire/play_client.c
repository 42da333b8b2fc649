#include "wire/play_client.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "wire/reel.h"

enum {
    LENGTH_BYTES = 2,
    MAX_EARLY_EVENT_BYTES = 1 << 20,
};

static const PlayTerms terms_before_welcome = {.input_rate = 20, .frame_rate = 10, .timeout = 5};

PlayClient *play_client_create(double now)
{
    PlayClient *client = NEW(PlayClient);
    client->seat = -1;
    client->terms = terms_before_welcome;
    client->link.drops = &client->drops;
    client->link.heard_at = now;
    client->outgoing.first_number = 1;
    return client;
}

void play_client_destroy(PlayClient *client)
{
    for (int i = 0; i < HISTORY_FRAMES; i++) {
        snapshot_free(&client->baselines[i]);
    }
    snapshot_free(&client->frame);
    snapshot_free(&client->scratch);
    frame_decoder_free(&client->decoder);
    buffer_free(&client->early_events);
    bulletin_free(&client->notices);
    link_free(&client->link);
    free(client);
}

/* ---- Sending ---- */

static void forget_controls_through(ClientPayload *outgoing, uint32_t number)
{
    if (number < outgoing->first_number) {
        return;
    }
    uint32_t span = number - outgoing->first_number + 1;
    int forgotten = span < (uint32_t)outgoing->count ? (int)span : outgoing->count;
    outgoing->first_number += forgotten;
    outgoing->count -= forgotten;
    memmove(outgoing->controls, outgoing->controls + forgotten, sizeof(Controls) * outgoing->count);
}

uint32_t play_client_push(PlayClient *client, Controls controls)
{
    ClientPayload *outgoing = &client->outgoing;
    if (outgoing->count == PLAY_MAX_CONTROLS) {
        forget_controls_through(outgoing, outgoing->first_number);
    }
    outgoing->controls[outgoing->count] = controls;
    return outgoing->first_number + outgoing->count++;
}

void play_client_write(PlayClient *client, double now, Buffer *output)
{
    link_write_head(&client->link, now, output);
    client_payload_write(&client->outgoing, output);
}

void play_client_leave(PlayClient *client)
{
    Buffer message = {0};
    play_message_write(&(PlayMessage){PLAY_END, .reason = "left"}, &message);
    send_queue_add(&client->link.sending, buffer_bytes(&message));
    buffer_free(&message);
}

/* ---- Frames ---- */

static void give_up(PlayClient *client, const char *reason)
{
    text_copy(client->end_reason, sizeof client->end_reason, reason);
}

static void add_events(PlayClient *client, const PlayMessage *message)
{
    Snapshot *frame = &client->frame;
    Snapshot *events = &client->scratch;
    Snapshot empty = {frame->schema, frame->names, frame->name_count, message->tick};
    if (!frame_decode_from(&client->decoder, message->body, &empty, events)) {
        give_up(client, "damaged");
        return;
    }
    for (int table = 0; table < frame->schema->table_count; table++) {
        const WireTable *shape = &frame->schema->tables[table];
        int room = shape->is_transient ? WIRE_MAX_ROWS - frame->row_counts[table] : 0;
        for (int row = 0; row < min_int(events->row_counts[table], room); row++) {
            int32_t *cells = snapshot_add_event(frame, table);
            memcpy(cells + 1, snapshot_row(events, table, row) + 1,
                   sizeof *cells * shape->column_count);
        }
    }
}

/* An event waits for its frame or a later one, which has any name that it uses. */
static void show(PlayClient *client, const Snapshot *snapshot, uint32_t number)
{
    snapshot_copy_lasting(&client->frame, snapshot);
    Buffer *early = &client->early_events;
    Bytes waiting = buffer_bytes(early);
    while (waiting.size > 0) {
        Bytes rest = waiting;
        size_t size = reel_take_number(&rest, LENGTH_BYTES);
        PlayMessage message;
        play_message_read((Bytes){rest.data, size}, &message);
        if (message.frame > number) {
            memmove(early->data, waiting.data, waiting.size);
            break;
        }
        add_events(client, &message);
        waiting = (Bytes){rest.data + size, rest.size - size};
    }
    early->size = waiting.size;
}

static bool take_frame(PlayClient *client, const ServerPayload *payload)
{
    uint32_t baseline_number = payload->frame - payload->baseline_age;
    const Snapshot *baseline = NULL;
    if (payload->baseline_age > 0) {
        baseline = &client->baselines[baseline_number % HISTORY_FRAMES];
        if (payload->baseline_age >= HISTORY_FRAMES || baseline_number == 0 ||
            client->baseline_numbers[baseline_number % HISTORY_FRAMES] != baseline_number) {
            return drops_count(&client->drops, DROP_NO_BASELINE);
        }
    }
    Snapshot *snapshot = &client->baselines[payload->frame % HISTORY_FRAMES];
    if (!frame_decode_from(&client->decoder, payload->frame_bytes, baseline, snapshot)) {
        give_up(client, "damaged");
        return drops_count(&client->drops, DROP_DAMAGED);
    }
    client->baseline_numbers[payload->frame % HISTORY_FRAMES] = payload->frame;
    client->outgoing.held_frame = payload->frame;
    client->has_own = payload->has_own;
    client->own = payload->own;
    client->applied = payload->applied;
    show(client, snapshot, payload->frame);
    return true;
}

/* ---- Reliable messages ---- */

static void keep_events(PlayClient *client, Bytes message)
{
    if (client->early_events.size > MAX_EARLY_EVENT_BYTES) {
        give_up(client, "too_slow");
        return;
    }
    reel_append_number(&client->early_events, message.size, LENGTH_BYTES);
    buffer_append(&client->early_events, message.data, message.size);
}

static bool take_end(PlayClient *client, const PlayMessage *end)
{
    Snapshot *last = &client->baselines[0];
    bool has_frame = frame_decode_from(&client->decoder, end->body, NULL, last);
    if (has_frame) {
        show(client, last, UINT32_MAX);
    }
    give_up(client, end->reason);
    return has_frame;
}

/* True when it brought a frame. */
static bool take_message(PlayClient *client, Bytes bytes)
{
    PlayMessage message;
    if (!play_message_read(bytes, &message)) {
        give_up(client, "damaged");
        return false;
    }
    switch (message.kind) {
    case PLAY_WELCOME:
        client->seat = message.seat;
        client->terms = message.terms;
        break;
    case PLAY_EVENTS:
        keep_events(client, bytes);
        break;
    case PLAY_NOTICE:
        bulletin_post(&client->notices, message.key, message.body);
        break;
    case PLAY_WITHDRAWAL:
        bulletin_withdraw(&client->notices, message.key);
        break;
    case PLAY_END:
        return take_end(client, &message);
    }
    return false;
}

bool play_client_receive(PlayClient *client, Bytes input, double now)
{
    Packet packet;
    ServerPayload payload;
    if (!packet_read(input, &packet) || !server_payload_read(packet.payload, &payload)) {
        return drops_count(&client->drops, DROP_DAMAGED);
    }
    if (!link_receive(&client->link, &packet, now)) {
        return false;
    }
    forget_controls_through(&client->outgoing, payload.received);
    Bytes message;
    while (!client->end_reason[0] && receive_queue_take(&client->link.receiving, &message)) {
        if (take_message(client, message)) {
            return true;
        }
    }
    return !client->end_reason[0] && client->seat >= 0 &&
           payload.frame > client->outgoing.held_frame && take_frame(client, &payload);
}
