/* The sending side of a stream: messages in order, and a judgement of whether the client keeps up.
 *
 * Every so many frames it looks for two signs of a client that does not. One is a backlog in our
 * own kernel. The other is an unanswered ping, which also sees into the buffers of proxies and of
 * the client, where minutes of small frames would fit. That sign is used only once a client has
 * answered a ping, so one that never sends anything is still served. A zeroed Outlet is ready. */
#pragma once

#include "server/websocket.h"

typedef struct {
    WebSocket *socket; /* NULL until the connection is handed over. Messages wait meanwhile. */
    Buffer waiting;
    size_t waiting_sent;
    size_t last_size;   /* Of the last write, of which the socket copies what the kernel refuses. */
    size_t held_bytes;  /* Its stream's share of BUDGET_BUFFERS. */
    bool lacked_memory; /* It was not given the latest frame, which did not fit that budget. */
    bool closing;

    int frames_since_check;
    int seconds_since_write;
    bool has_backlog;
    bool answers_pings;
    bool owes_pong;
} Outlet;

/* Writes at once if it can, and otherwise keeps a copy. WEBSOCKET_HEADROOM precedes the payload. */
void outlet_send(Outlet *outlet, WebSocketMessage type, uint8_t *payload, size_t size);

size_t outlet_waiting_bytes(const Outlet *outlet);

/* The memory that is kept for this client: what waits, and a write that is not complete. */
size_t outlet_size(const Outlet *outlet);

bool outlet_wants_frame(const Outlet *outlet);
void outlet_count_frame(Outlet *outlet);

/* Closes with this code, after what waits. Nothing may be sent afterwards. */
void outlet_close(Outlet *outlet, uint16_t code);

void outlet_on_writable(Outlet *outlet);
void outlet_on_pong(Outlet *outlet);

/* Call it once a second. It keeps a quiet connection alive, and gives the seconds for which this
 * one has taken nothing that it was offered. */
int outlet_pass_second(Outlet *outlet);
