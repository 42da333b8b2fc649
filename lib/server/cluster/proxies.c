/* Streams whose clients are at other replicas. To its room, a proxy is a stream like any other. The
 * proxies of one room, peer and form are an audience, which is sent each frame once. */
#include "base/memory.h"
#include "server/cluster/state.h"

typedef struct Audience {
    Numbered numbered;
    Peer *peer;
    Room *room;
    StreamForm form;
    int members;
    int listeners;     /* Those that take frames. */
    uint64_t keyframe; /* The frame of the last keyframe that it was sent. */
    LIST_ENTRY(Audience) link;
} Audience;

typedef struct Proxy {
    Numbered numbered;
    Stream *stream;
    Peer *peer; /* NULL once it has ended. */
    Audience *audience;
} Proxy;

/* ---- Frames ---- */

static void send_frame(Audience *audience, Saying saying, const Buffer *message)
{
    Buffer *out = peer_say_of(audience->peer, saying, audience->numbered.number);
    put_number(out, audience->room->feed.frame);
    put_bytes(out, (Bytes){message->data + WEBSOCKET_HEADROOM, message->size - WEBSOCKET_HEADROOM});
    audience->peer->cluster->relayed_frames++;
}

static void send_keyframe(Audience *audience)
{
    Room *room = audience->room;
    if (audience->keyframe != room->feed.frame) {
        audience->keyframe = room->feed.frame;
        send_frame(audience, SAY_KEYFRAME, feed_keyframe(room, audience->form));
    }
}

void proxies_publish(Room *room)
{
    Audience *audience = LIST_FIRST(&room->feed.audiences);
    for (; audience; audience = LIST_NEXT(audience, link)) {
        if (audience->listeners > 0 && room->feed.frame > 1) {
            send_frame(audience, SAY_DELTA, &room->feed.deltas[audience->form]);
        } else if (audience->listeners > 0) {
            send_keyframe(audience);
        }
    }
}

static void send_keyframe_to(Stream *stream)
{
    if (stream->proxy->audience && !stream->skips_frames) {
        send_keyframe(stream->proxy->audience);
    }
}

void proxies_hear_want_keyframe(Peer *peer, Message *message)
{
    Audience *audience = numbers_find(&peer->audiences, take_number(message));
    if (audience) {
        audience->keyframe = 0;
        send_keyframe(audience);
    }
}

/* ---- Joining and leaving ---- */

static Audience *join_audience(Peer *peer, Room *room, StreamForm form)
{
    Audience *audience = LIST_FIRST(&room->feed.audiences);
    while (audience && (audience->peer != peer || audience->form != form)) {
        audience = LIST_NEXT(audience, link);
    }
    if (!audience) {
        audience = NEW(Audience);
        *audience = (Audience){{++peer->cluster->last_number}, peer, room, form};
        numbers_add(&peer->audiences, &audience->numbered);
        LIST_INSERT_HEAD(&room->feed.audiences, audience, link);
    }
    audience->members++;
    audience->listeners++;
    return audience;
}

static void leave_audience(Audience *audience, const Stream *stream)
{
    audience->listeners -= !stream->skips_frames;
    if (--audience->members == 0) {
        numbers_remove(&audience->numbered);
        LIST_REMOVE(audience, link);
        free(audience);
    }
}

void proxy_open(Stream *stream, Peer *peer, uint64_t call)
{
    Room *room = stream->room;
    Proxy *proxy = stream->proxy = NEW(Proxy);
    *proxy = (Proxy){{call}, stream, peer, room ? join_audience(peer, room, stream->form) : NULL};
    numbers_add(&peer->proxies, &proxy->numbered);
    Buffer *out = peer_say_of(peer, SAY_ACCEPTED, call);
    put_number(out, room ? proxy->audience->numbered.number : 0);
    put_number(out, room ? room->feed.frame : 0);
}

/* A kind may go on using a stream that it has just ended, so it is freed a little later. */
static void free_later(Stream *stream)
{
    TAILQ_INSERT_TAIL(&stream->server->cluster->ended_proxies, stream, link);
}

static void drop(void *item)
{
    Proxy *proxy = item;
    Stream *stream = proxy->stream;
    numbers_remove(&proxy->numbered);
    if (proxy->audience) {
        leave_audience(proxy->audience, stream);
    }
    proxy->audience = NULL;
    proxy->peer = NULL;
    stream->outlet.closing = true;
    if (!stream->is_joining) {
        free_later(stream);
    }
    if (stream->room) {
        feed_leave(stream);
    }
}

void proxy_connect(Stream *stream, bool is_accepted)
{
    Proxy *proxy = stream->proxy;
    stream->is_joining = false;
    if (!proxy->peer) {
        free_later(stream);
    } else if (!is_accepted) {
        drop(proxy);
    } else if (stream->frame == 0) {
        send_keyframe_to(stream);
    }
}

void proxy_end(Stream *stream, const char *reason)
{
    Proxy *proxy = stream->proxy;
    send_keyframe_to(stream);
    put_text(peer_say_of(proxy->peer, SAY_END, proxy->numbered.number), reason);
    drop(proxy);
}

void proxies_hear_left(Peer *peer, Message *message)
{
    Proxy *proxy = numbers_find(&peer->proxies, take_number(message));
    if (proxy && proxy->audience) {
        proxy->audience->keyframe = 0; /* The peer's copy may have gone with this stream. */
    }
    if (proxy) {
        drop(proxy);
    }
}

void proxies_cut_off(Peer *peer)
{
    numbers_clear(&peer->proxies, drop);
}

void proxies_free_ended(Cluster *cluster)
{
    for (Stream *stream = TAILQ_FIRST(&cluster->ended_proxies), *next; stream; stream = next) {
        next = TAILQ_NEXT(stream, link);
        free(stream->proxy);
        stream_free(stream);
    }
    TAILQ_INIT(&cluster->ended_proxies);
}

/* ---- Talking ---- */

void proxy_skip_frames(Stream *stream)
{
    Proxy *proxy = stream->proxy;
    if (proxy->audience) {
        proxy->audience->listeners--;
        peer_say_of(proxy->peer, SAY_SKIP_FRAMES, proxy->numbered.number);
    }
}

void proxy_allow_resuming(Stream *stream)
{
    peer_say_of(stream->proxy->peer, SAY_MAY_RESUME, stream->proxy->numbered.number);
}

void proxy_send(Stream *stream, Bytes message)
{
    Proxy *proxy = stream->proxy;
    put_bytes(peer_say_of(proxy->peer, SAY_TO_CLIENT, proxy->numbered.number), message);
}

void proxies_hear_client(Peer *peer, Message *message)
{
    const Proxy *proxy = numbers_find(&peer->proxies, take_number(message));
    Room *room = proxy ? proxy->stream->room : NULL;
    if (room && room->kind->receive) {
        room->kind->receive(room, proxy->stream, take_bytes(message));
    }
}
