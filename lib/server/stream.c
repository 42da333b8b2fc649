#include "server/stream.h"

#include <math.h>
#include <sodium.h>

#include "base/memory.h"
#include "runtime/clock.h"
#include "server/state.h"

enum {
    CLOSE_NORMAL = 1000,
    CLOSE_GOING_AWAY = 1001,
    CLOSE_POLICY = 1008,
    CLOSE_TOO_BIG = 1009,

    KEY_BYTES = 16,
    MAX_WAITING_BYTES = 256 * 1024,
    MAX_IGNORED_BYTES = 4 * 1024 * 1024,
    KEPT_INCOMING_BYTES = 1024,

    /* What a client may send in a second besides its messages: a header for each, and this. */
    SPARE_FRAMING_BYTES = 32 * 1024,
    FRAME_HEADER_BYTES = 14,
    AUDITS_IN_SWEEP = 1000, /* Each takes two system calls. */
};

static bool is_handshake_key(const char *key)
{
    uint8_t bytes[KEY_BYTES];
    size_t size;
    return key &&
           sodium_base642bin(bytes, sizeof bytes, key, strlen(key), NULL, &size, NULL,
                             sodium_base64_VARIANT_ORIGINAL) == 0 &&
           size == sizeof bytes;
}

/* The client lists the ones it likes best first. */
static const char *choose_protocol(const char *offered)
{
    static const char *const known[] = {PROTOCOL_JSON, PROTOCOL_BINARY};
    Span item;
    while (syntax_next_item(&offered, &item)) {
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            if (span_equal(item, span_of(known[i]))) {
                return known[i];
            }
        }
    }
    return NULL;
}

bool stream_check_handshake(Request *request)
{
    if (strcmp(request->method, "GET") != 0 ||
        !syntax_list_holds(request_header(request, "Upgrade"), "websocket") ||
        !syntax_list_holds(request_header(request, "Connection"), "upgrade") ||
        !syntax_list_holds(request_header(request, "Sec-WebSocket-Version"), "13")) {
        reply_problem(request, 426,
                      "This route is a WebSocket, of version 13. A proxy in between must pass on "
                      "the Upgrade and Connection headers.");
        reply_header(request, "Upgrade", "websocket");
        reply_header(request, "Sec-WebSocket-Version", "13");
        return false;
    }
    const char *offered = request_header(request, "Sec-WebSocket-Protocol");
    request->handshake.key = request_header(request, "Sec-WebSocket-Key");
    request->handshake.protocol = choose_protocol(offered);
    if (!is_handshake_key(request->handshake.key)) {
        return reply_problem(request, 400, "Sec-WebSocket-Key must be 16 bytes in base64.");
    }
    if (offered && *offered && !request->handshake.protocol) {
        return reply_problem(request, 400, "Offer the subprotocol %s or %s, or none.",
                             PROTOCOL_JSON, PROTOCOL_BINARY);
    }
    return true;
}

StreamForm stream_form_asked(const Request *request)
{
    const char *protocol = request->handshake.protocol;
    return protocol && strcmp(protocol, PROTOCOL_BINARY) == 0 ? FORM_BINARY : FORM_JSON;
}

static Stream *create_stream(const Request *request)
{
    const char *subject = request->caller.subject;
    Stream *stream = NEW(Stream);
    stream->server = request->server;
    stream->form = stream_form_asked(request);
    stream->role = request->caller.role;
    stream->generation = request->caller.generation;
    stream->subject = memory_copy(subject, strlen(subject) + 1);
    return stream;
}

Stream *reply_stream(Request *request, Room *room)
{
    assert(request->handshake.key && !request->stream && !(room && room->closed));
    Stream *stream = request->visit ? visit_resumed_stream(request) : NULL;
    stream = stream ? stream : create_stream(request);
    stream->is_joining = true;
    if (room) {
        feed_join(room, stream);
    }
    reply_bytes(request, 101, NULL);
    request->stream = stream;
    if (request->visit) {
        visit_accept_stream(request, stream);
    }
    return stream;
}

StreamForm stream_form(const Stream *stream)
{
    return stream->form;
}

Caller stream_caller(const Stream *stream)
{
    return (Caller){stream->role, stream->subject, stream->generation};
}

void stream_allow_resuming(Stream *stream)
{
    if (stream->proxy && !stream->outlet.closing) {
        proxy_allow_resuming(stream);
    }
}

void stream_begin_message(Buffer *message)
{
    message->size = 0;
    buffer_reserve(message, WEBSOCKET_HEADROOM);
    message->size = WEBSOCKET_HEADROOM;
}

bool stream_has_memory_for(Stream *stream, size_t size)
{
    Outlet *outlet = &stream->outlet;
    outlet->lacked_memory = !budget_fits(stream->server, BUDGET_BUFFERS, 0, size);
    return !outlet->lacked_memory;
}

static void count_memory(Stream *stream)
{
    size_t size = outlet_size(&stream->outlet);
    budget_hold(stream->server, BUDGET_BUFFERS, &stream->outlet.held_bytes,
                size > BUDGET_SMALL_BYTES ? size : 0);
}

void stream_send_message(Stream *stream, Buffer *message)
{
    outlet_send(&stream->outlet, stream->form == FORM_JSON ? WEBSOCKET_TEXT : WEBSOCKET_BINARY,
                message->data + WEBSOCKET_HEADROOM, message->size - WEBSOCKET_HEADROOM);
    count_memory(stream);
}

/* `limit` is the value of the setting that the client went past, or NULL. */
static void end_with_code(Stream *stream, const char *reason, uint16_t code, const int *limit)
{
    if (stream->outlet.closing) {
        return;
    }
    if (stream->proxy) {
        proxy_end(stream, reason);
        return;
    }
    if (stream->room) {
        feed_bring_up_to_date(stream);
    }
    if (stream->outlet.lacked_memory) {
        /* Any other reason would promise that it has the last frame. */
        reason = "too_slow";
        code = CLOSE_POLICY;
        limit = &stream->server->settings.max_buffered_bytes;
    }
    Buffer message = {0};
    stream_begin_message(&message);
    if (stream->form == FORM_BINARY) {
        buffer_append_byte(&message, MESSAGE_END);
    }
    JsonWriter writer = {.buffer = &message};
    json_begin_object(&writer, NULL);
    json_write_text(&writer, "type", "end");
    json_write_text(&writer, "reason", reason);
    if (limit) {
        json_write_text(&writer, "limit", server_setting_name(&stream->server->settings, limit));
    }
    json_end_object(&writer);
    stream_send_message(stream, &message);
    buffer_free(&message);

    outlet_close(&stream->outlet, code);
    if (stream->room) {
        feed_leave(stream);
    }
}

static void end_as_too_slow(Stream *stream)
{
    end_with_code(stream, "too_slow", CLOSE_POLICY, NULL);
}

void stream_end(Stream *stream, const char *reason)
{
    /* Any other reason would hide that it has missed messages. */
    if (stream->is_too_slow) {
        end_as_too_slow(stream);
        return;
    }
    bool going_away = server_is_stopping(stream->server) || strcmp(reason, "moved") == 0;
    end_with_code(stream, reason, going_away ? CLOSE_GOING_AWAY : CLOSE_NORMAL, NULL);
}

void stream_send(Stream *stream, Bytes message)
{
    if (stream->outlet.closing || stream->is_too_slow) {
        return;
    }
    if (stream->outlet.socket && (outlet_waiting_bytes(&stream->outlet) > MAX_WAITING_BYTES ||
                                  !budget_fits(stream->server, BUDGET_BUFFERS, 0, message.size))) {
        /* The sweep ends it, so that no kind's `leave` runs in the middle of its own call. */
        stream->is_too_slow = true;
        return;
    }
    if (stream->is_joining && stream->room && stream->frame == 0) {
        stream->frame = stream->room->feed.frame;
    }
    if (stream->proxy) {
        proxy_send(stream, message);
        return;
    }
    Buffer copy = {0};
    stream_begin_message(&copy);
    buffer_append(&copy, message.data, message.size);
    stream_send_message(stream, &copy);
    buffer_free(&copy);
}

void stream_free(Stream *stream)
{
    stream->outlet.closing = true;
    if (stream->room) {
        feed_leave(stream);
    }
    if (stream->relay) {
        relay_free(stream);
    }
    budget_hold(stream->server, BUDGET_BUFFERS, &stream->outlet.held_bytes, 0);
    buffer_free(&stream->outlet.waiting);
    buffer_free(&stream->incoming);
    free(stream->subject);
    free(stream);
}

static void on_closed(void *owner)
{
    Stream *stream = owner;
    Streams *streams = &stream->server->streams;
    TAILQ_REMOVE(&streams->all, stream, link);
    streams->count--;
    stream_free(stream);
}

static void on_writable(void *owner)
{
    Stream *stream = owner;
    outlet_on_writable(&stream->outlet);
    count_memory(stream);
    feed_offer(stream);
}

static void on_pong(void *owner)
{
    Stream *stream = owner;
    outlet_on_pong(&stream->outlet);
    feed_offer(stream);
}

static void deliver_incoming(Stream *stream)
{
    const int *per_second = &stream->server->settings.message_rate;
    if (!rate_take(&stream->incoming_full_at, (Rate){*per_second, *per_second}, clock_steady())) {
        end_with_code(stream, "too_many_messages", CLOSE_POLICY, per_second);
    } else if (!stream->room) {
        stream_end(stream, "moved"); /* It is between two owners, and neither would hear this. */
    } else if (stream->room->kind->receive) {
        stream->room->kind->receive(stream->room, stream, buffer_bytes(&stream->incoming));
    }
    stream->incoming.size = 0;
    if (stream->incoming.capacity > KEPT_INCOMING_BYTES) {
        buffer_free(&stream->incoming);
    }
}

static bool on_data(void *owner, Bytes part, bool ends_message)
{
    Stream *stream = owner;
    const int *max_bytes = &stream->server->settings.max_message_bytes;
    stream->explained_bytes += (int64_t)part.size;
    if (stream->outlet.closing) {
        /* Closing with bytes unread resets the connection, which could cost the client its end. */
        stream->ignored_bytes += part.size + 1;
        return stream->ignored_bytes <= MAX_IGNORED_BYTES;
    }
    if (stream->incoming.size + part.size > (size_t)*max_bytes) {
        end_with_code(stream, "message_too_large", CLOSE_TOO_BIG, max_bytes);
        return true;
    }
    buffer_append(&stream->incoming, part.data, part.size);
    if (ends_message) {
        deliver_incoming(stream);
    }
    return true;
}

void stream_connect(Stream *stream, Handshake handshake)
{
    Streams *streams = &stream->server->streams;
    if (handshake.descriptor >= 0) {
        stream->outlet.socket = websocket_adopt(streams->sockets, handshake, stream);
    }
    if (!stream->outlet.socket) {
        stream_free(stream);
        return;
    }
    assert(stream->room || stream->outlet.closing);
    TAILQ_INSERT_TAIL(&streams->all, stream, link);
    streams->count++;
    stream->is_joining = false;
    stream->explained_bytes = websocket_read_bytes(stream->outlet.socket);
    stream->audited_at = clock_steady();
    on_writable(stream);
}

bool streams_start(Server *server, Fault *fault)
{
    static const WebSocketEvents events = {on_writable, on_data, on_pong, on_closed};
    Streams *streams = &server->streams;
    TAILQ_INIT(&streams->all);
    TAILQ_INIT(&streams->owing);
    uv_idle_init(&server->loop, &streams->fan_out);
    streams->fan_out.data = server;
    streams->sockets = websockets_create(&server->loop, &events, fault);
    return streams->sockets != NULL;
}

/* Pings, pongs and empty fragments are no messages, and some raise no event. So they are weighed
 * together, as the bytes that were read and that no message explains. False drops the connection.
 */
static bool audit_framing(Stream *stream)
{
    const int *per_second = &stream->server->settings.message_rate;
    int64_t read_bytes = websocket_read_bytes(stream->outlet.socket);
    double now = clock_steady();
    double allowed = (SPARE_FRAMING_BYTES + FRAME_HEADER_BYTES * *per_second) *
                     fmax(now - stream->audited_at, 1);
    bool is_flood = (double)(read_bytes - stream->explained_bytes) > allowed;
    stream->audited_at = now;
    if (read_bytes > stream->explained_bytes) {
        stream->explained_bytes = read_bytes;
    }
    if (is_flood && stream->outlet.closing) {
        return false;
    }
    if (is_flood) {
        end_with_code(stream, "too_many_messages", CLOSE_POLICY, per_second);
    }
    return true;
}

void streams_sweep(Server *server)
{
    Streams *streams = &server->streams;
    unsigned sweeps_between_audits = 1 + (unsigned)streams->count / AUDITS_IN_SWEEP;
    unsigned turn = streams->sweeps++;
    Stream *stream = TAILQ_FIRST(&streams->all);
    while (stream) {
        Stream *next = TAILQ_NEXT(stream, link);
        if (stream->is_too_slow) {
            end_as_too_slow(stream);
        } else if (stream->outlet.lacked_memory) {
            feed_offer(stream);
        }
        bool is_audited = turn++ % sweeps_between_audits == 0;
        if ((is_audited && !audit_framing(stream)) ||
            outlet_pass_second(&stream->outlet) > server->settings.stall_seconds) {
            websocket_drop(stream->outlet.socket);
        }
        stream = next;
    }
}

void streams_end_all(Server *server, const char *reason)
{
    Stream *stream = TAILQ_FIRST(&server->streams.all);
    for (; stream; stream = TAILQ_NEXT(stream, link)) {
        stream_end(stream, reason);
    }
}

void streams_stop(Server *server)
{
    uv_close((uv_handle_t *)&server->streams.fan_out, NULL);
    websockets_destroy(server->streams.sockets);
}
