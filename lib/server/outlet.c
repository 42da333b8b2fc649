#include "server/outlet.h"

#include <string.h>

enum {
    FRAMES_BETWEEN_CHECKS = 40,
    QUIET_SECONDS = 20, /* Proxies commonly drop a connection that is silent for 60. */
};

/* What precedes a waiting payload. The write then uses its place as the headroom. */
typedef struct {
    uint64_t type;
    uint64_t size;
} Envelope;

static_assert(sizeof(Envelope) == WEBSOCKET_HEADROOM, "an envelope doubles as the headroom");

static bool can_write(const Outlet *outlet)
{
    return outlet->socket && websocket_can_write(outlet->socket);
}

static void write_now(Outlet *outlet, WebSocketMessage type, uint8_t *payload, size_t size)
{
    websocket_write(outlet->socket, type, payload, size);
    outlet->last_size = size;
    outlet->seconds_since_write = 0;
}

size_t outlet_size(const Outlet *outlet)
{
    return outlet->waiting.size + (can_write(outlet) ? 0 : outlet->last_size);
}

size_t outlet_waiting_bytes(const Outlet *outlet)
{
    return outlet->waiting.size - outlet->waiting_sent;
}

void outlet_send(Outlet *outlet, WebSocketMessage type, uint8_t *payload, size_t size)
{
    assert(!outlet->closing);
    if (outlet->waiting.size == 0 && can_write(outlet)) {
        write_now(outlet, type, payload, size);
        return;
    }
    if (outlet->waiting_sent > 0) {
        outlet->waiting.size -= outlet->waiting_sent;
        memmove(outlet->waiting.data, outlet->waiting.data + outlet->waiting_sent,
                outlet->waiting.size);
        outlet->waiting_sent = 0;
    }
    buffer_append(&outlet->waiting, &(Envelope){type, size}, sizeof(Envelope));
    buffer_append(&outlet->waiting, payload, size);
}

static void send_waiting(Outlet *outlet)
{
    while (outlet_waiting_bytes(outlet) > 0 && can_write(outlet)) {
        uint8_t *next = outlet->waiting.data + outlet->waiting_sent;
        Envelope envelope;
        memcpy(&envelope, next, sizeof envelope);
        outlet->waiting_sent += sizeof envelope + envelope.size;
        write_now(outlet, (WebSocketMessage)envelope.type, next + sizeof envelope, envelope.size);
    }
    if (outlet_waiting_bytes(outlet) == 0) {
        buffer_free(&outlet->waiting);
        outlet->waiting_sent = 0;
        if (outlet->closing && can_write(outlet)) {
            websocket_finish(outlet->socket);
        }
    }
}

static void send_ping(Outlet *outlet)
{
    /* libwebsockets does not report a pong that has no payload. */
    uint8_t message[WEBSOCKET_HEADROOM + 1] = {0};
    outlet_send(outlet, WEBSOCKET_PING, message + WEBSOCKET_HEADROOM, 1);
    outlet->owes_pong = true;
}

bool outlet_wants_frame(const Outlet *outlet)
{
    bool pong_is_overdue = outlet->answers_pings && outlet->owes_pong &&
                           outlet->frames_since_check >= FRAMES_BETWEEN_CHECKS;
    return !pong_is_overdue && !outlet->has_backlog && outlet->waiting.size == 0 &&
           can_write(outlet);
}

void outlet_count_frame(Outlet *outlet)
{
    bool is_first = !outlet->answers_pings && !outlet->owes_pong;
    if (++outlet->frames_since_check < FRAMES_BETWEEN_CHECKS && !is_first) {
        return;
    }
    if (outlet->answers_pings && outlet->owes_pong) {
        return;
    }
    outlet->frames_since_check = 0;
    outlet->has_backlog = websocket_await_backlog(outlet->socket);
    if (!outlet->owes_pong) {
        send_ping(outlet);
    }
}

void outlet_close(Outlet *outlet, uint16_t code)
{
    uint8_t message[] = {[WEBSOCKET_HEADROOM] = code >> 8, code & 0xff};
    outlet_send(outlet, WEBSOCKET_CLOSE, message + WEBSOCKET_HEADROOM, sizeof code);
    outlet->closing = true;
    send_waiting(outlet);
}

void outlet_on_writable(Outlet *outlet)
{
    outlet->has_backlog = false;
    send_waiting(outlet);
}

void outlet_on_pong(Outlet *outlet)
{
    outlet->answers_pings = true;
    outlet->owes_pong = false;
}

int outlet_pass_second(Outlet *outlet)
{
    outlet->seconds_since_write++;
    if (outlet->closing || !outlet_wants_frame(outlet)) {
        return outlet->seconds_since_write;
    }
    if (outlet->seconds_since_write >= QUIET_SECONDS) {
        send_ping(outlet);
    }
    return 0;
}
