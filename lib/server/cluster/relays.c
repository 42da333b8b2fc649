/* Streams whose rooms are at other replicas.
 *
 * When the owner goes, or the conversation with it begins again, a stream that has only watched
 * keeps its socket: its request is made once more, and the answer starts with a keyframe. One that
 * has talked may have missed a message, and only its client knows where to go on from, so it ends
 * as "moved". */
#include "base/memory.h"
#include "server/cluster/state.h"

typedef struct Relay {
    Numbered numbered;
    Stream *stream;
    Peer *peer; /* NULL unless that has a proxy of it. */
    Buffer request;
    Visit *resumption;
    bool has_talked;
    bool may_resume; /* Whatever its owner has sent it. */
} Relay;

static Relay *relay_named(Peer *peer, Message *message)
{
    return numbers_find(&peer->relays, take_number(message));
}

void relays_hear_accepted(Peer *peer, Message *message)
{
    const Call *call = numbers_find(&peer->calls, take_number(message));
    if (!call) {
        return;
    }
    Request *request = call->request;
    uint64_t audience = take_number(message);
    uint64_t frame = take_number(message);
    Room *mirror = audience ? mirror_open(peer, audience, stream_form_asked(request), frame) : NULL;
    Stream *stream = reply_stream(request, mirror);
    if (!stream->relay) {
        stream->relay = NEW(Relay);
        stream->relay->stream = stream;
        pack_request(request, &stream->relay->request);
    }
    Relay *relay = stream->relay;
    relay->numbered.number = call->numbered.number;
    relay->peer = peer;
    numbers_add(&peer->relays, &relay->numbered);
    if (server_is_stopping(stream->server)) {
        stream_end(stream, "shutdown");
    }
}

static void detach(Relay *relay)
{
    numbers_remove(&relay->numbered);
    relay->peer = NULL;
}

void relay_leave(Stream *stream)
{
    Relay *relay = stream->relay;
    if (relay->peer) {
        peer_say_of(relay->peer, SAY_LEFT, relay->numbered.number);
        detach(relay);
    }
}

void relay_free(Stream *stream)
{
    Relay *relay = stream->relay;
    relay_leave(stream);
    if (relay->resumption) {
        Request *request = &relay->resumption->request;
        relay->resumption->resumed = NULL;
        request->stream = request->stream == stream ? NULL : request->stream;
    }
    buffer_free(&relay->request);
    free(relay);
    stream->relay = NULL;
}

/* ---- Talking ---- */

void relay_receive(Room *mirror, Stream *stream, Bytes message)
{
    (void)mirror;
    Relay *relay = stream->relay;
    relay->has_talked = true;
    put_bytes(peer_say_of(relay->peer, SAY_FROM_CLIENT, relay->numbered.number), message);
}

void relays_hear_skip_frames(Peer *peer, Message *message)
{
    Relay *relay = relay_named(peer, message);
    if (relay) {
        relay->has_talked = true;
        stream_skip_frames(relay->stream);
    }
}

void relays_hear_may_resume(Peer *peer, Message *message)
{
    Relay *relay = relay_named(peer, message);
    if (relay) {
        relay->may_resume = true;
    }
}

void relays_hear_message(Peer *peer, Message *message)
{
    Relay *relay = relay_named(peer, message);
    if (relay) {
        relay->has_talked |= !relay->may_resume;
        stream_send(relay->stream, take_bytes(message));
    }
}

/* ---- Losing the owner ---- */

static void resume_or_end(void *item)
{
    Relay *relay = item;
    Stream *stream = relay->stream;
    detach(relay);
    if (relay->has_talked || !stream->room || stream->is_joining) {
        stream_end(stream, "moved");
        return;
    }
    feed_leave(stream);
    stream->frame = 0;
    relay->resumption = visit_create(stream->server->cluster);
    relay->resumption->resumed = stream;
    visit_run(relay->resumption, &(Message){buffer_bytes(&relay->request)});
}

void relay_end_resumption(Visit *visit)
{
    Stream *stream = visit->resumed;
    int status = visit->request.reply.status;
    stream->relay->resumption = NULL;
    stream->is_joining = false;
    if (status == 101) {
        feed_offer(stream);
    } else {
        stream_end(stream, status == 404 || status == 409 ? "lost" : "moved");
    }
}

void relays_hear_end(Peer *peer, Message *message)
{
    Relay *relay = relay_named(peer, message);
    const char *reason = take_text(message);
    if (relay && (strcmp(reason, "shutdown") == 0 || strcmp(reason, "moved") == 0)) {
        resume_or_end(relay);
    } else if (relay) {
        detach(relay);
        stream_end(relay->stream, reason);
    }
}

void relays_cut_off(Peer *peer)
{
    numbers_clear(&peer->relays, resume_or_end);
}
