#include "wire/play_host.h"

#include "base/memory.h"
#include "base/text.h"
#include "wire/frame.h"

enum {
    MAX_CLIENT_MESSAGE_BYTES = 64
};

static void enqueue(PlayPeer *peer, const Buffer *message)
{
    /* Once one is missing, none may follow it. */
    peer->has_overflowed =
        peer->has_overflowed || !send_queue_add(&peer->link.sending, buffer_bytes(message));
}

static void tell_one(PlayPeer *peer, const PlayMessage *message)
{
    Buffer bytes = {0};
    play_message_write(message, &bytes);
    enqueue(peer, &bytes);
    buffer_free(&bytes);
}

static void tell_all(PlayHost *host, const PlayMessage *message)
{
    Buffer bytes = {0};
    play_message_write(message, &bytes);
    for (PlayPeer *peer = host->peers; peer; peer = peer->next) {
        enqueue(peer, &bytes);
    }
    buffer_free(&bytes);
}

/* ---- The host ---- */

static bool has_events(const Snapshot *frame)
{
    for (int table = 0; table < frame->schema->table_count; table++) {
        if (frame->schema->tables[table].is_transient && frame->row_counts[table] > 0) {
            return true;
        }
    }
    return false;
}

void play_host_show(PlayHost *host, const Snapshot *frame)
{
    history_add(&host->history, frame);
    if (host->peers && has_events(frame)) {
        /* A frame differs from itself in just its transient rows. */
        Buffer events = {0};
        frame_encode(frame, frame, &events);
        tell_all(host, &(PlayMessage){PLAY_EVENTS, .frame = host->history.latest,
                                      .tick = frame->tick, .body = buffer_bytes(&events)});
        buffer_free(&events);
    }
}

void play_host_post(PlayHost *host, uint16_t key, Bytes body)
{
    if (bulletin_post(&host->notices, key, body)) {
        tell_all(host, &(PlayMessage){PLAY_NOTICE, .key = key, .body = body});
    }
}

void play_host_withdraw(PlayHost *host, uint16_t key)
{
    if (bulletin_withdraw(&host->notices, key)) {
        tell_all(host, &(PlayMessage){PLAY_WITHDRAWAL, .key = key});
    }
}

void play_host_free(PlayHost *host)
{
    assert(!host->peers);
    history_free(&host->history);
    bulletin_free(&host->notices);
}

/* ---- A peer ---- */

PlayPeer *play_peer_create(PlayHost *host, int seat, double now)
{
    PlayPeer *peer = NEW(PlayPeer);
    peer->host = host;
    peer->next = host->peers;
    host->peers = peer;
    peer->link.drops = host->drops;
    peer->link.heard_at = now;
    peer->controls = controls_queue_for(host->terms.input_rate);

    tell_one(peer, &(PlayMessage){PLAY_WELCOME, PLAY_VERSION, seat, host->terms});
    for (int i = 0; i < host->notices.count; i++) {
        const PlayNotice *notice = &host->notices.items[i];
        tell_one(peer, &(PlayMessage){PLAY_NOTICE, .key = notice->key,
                                      .body = buffer_bytes(&notice->body)});
    }
    return peer;
}

static void leave_host(PlayPeer *peer)
{
    PlayPeer **place = &peer->host->peers;
    while (*place != peer) {
        place = &(*place)->next;
    }
    *place = peer->next;
    peer->host = NULL;
}

void play_peer_destroy(PlayPeer *peer)
{
    if (peer->host) {
        leave_host(peer);
    }
    link_free(&peer->link);
    free(peer);
}

/* A token bucket that holds a second's worth, kept as the time at which it will be full. */
static bool take_allowance(PlayPeer *peer, double now)
{
    double full_at = peer->allowance_full_at > now ? peer->allowance_full_at : now;
    if (full_at - now > 1 - 0.5 / PLAY_MAX_PACKET_RATE) {
        return drops_count(peer->link.drops, DROP_TOO_FAST);
    }
    peer->allowance_full_at = full_at + 1.0 / PLAY_MAX_PACKET_RATE;
    return true;
}

static bool read_packet(PlayPeer *peer, Bytes input, Packet *packet, ClientPayload *payload)
{
    bool is_sound = packet_read(input, packet) && client_payload_read(packet->payload, payload);
    for (int i = 0; is_sound && i < packet->message_count; i++) {
        is_sound = packet->messages[i].bytes.size <= MAX_CLIENT_MESSAGE_BYTES;
    }
    return is_sound || drops_count(peer->link.drops, DROP_DAMAGED);
}

void play_peer_receive(PlayPeer *peer, Bytes input, double now)
{
    Packet packet;
    ClientPayload payload;
    if (!take_allowance(peer, now) || !read_packet(peer, input, &packet, &payload) ||
        !link_receive(&peer->link, &packet, now)) {
        return;
    }
    Bytes message;
    while (receive_queue_take(&peer->link.receiving, &message)) {
        peer->has_left |= message.data[0] == PLAY_END;
    }
    if (packet.sequence == peer->link.newest) {
        peer->held_frame = payload.held_frame;
    }
    for (int i = 0; i < payload.count; i++) {
        controls_queue_add(&peer->controls, payload.first_number + i, payload.controls[i]);
    }
}

void play_peer_write(PlayPeer *peer, const OwnState *own, double now, Buffer *output)
{
    ServerPayload payload = {peer->controls.received, peer->controls.applied, own != NULL};
    if (own) {
        payload.own = *own;
    }
    History *history = peer->host ? &peer->host->history : NULL;
    if (history && history->latest > 0 && peer->held_frame != history->latest) {
        payload.frame = history->latest;
        payload.baseline_age = history_age(history, peer->held_frame);
        payload.frame_bytes = history_encode(history, payload.baseline_age);
    }
    link_write_head(&peer->link, now, output);
    server_payload_write(&payload, output);
}

const char *play_peer_trouble(const PlayPeer *peer, double now)
{
    if (peer->has_left) {
        return "left";
    }
    if (peer->has_overflowed) {
        return "too_slow";
    }
    return now - peer->link.heard_at > peer->host->terms.timeout ? "timeout" : NULL;
}

void play_peer_end(PlayPeer *peer, const char *reason)
{
    History *history = &peer->host->history;
    Bytes keyframe = history->latest > 0 ? history_encode(history, 0) : (Bytes){0};
    PlayMessage end = {PLAY_END};
    text_copy(end.reason, sizeof end.reason, reason);
    if (keyframe.size < PACKET_MAX_MESSAGE_BYTES - sizeof end) {
        end.body = keyframe;
    }
    tell_one(peer, &end);
    leave_host(peer);
}
