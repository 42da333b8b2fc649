/* WebSocket connections on the loop: all that the server knows of libwebsockets. */
#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "base/fault.h"

#define PROTOCOL_JSON "fracas.json.v1"
#define PROTOCOL_BINARY "fracas.binary.v1"

enum {
    WEBSOCKET_HEADROOM = 16 /* Bytes before a payload that a write may overwrite. */
};

typedef enum {
    WEBSOCKET_TEXT,
    WEBSOCKET_BINARY,
    WEBSOCKET_PING,
    WEBSOCKET_CLOSE, /* The payload is the two bytes of a code. Nothing may follow. */
} WebSocketMessage;

typedef struct WebSockets WebSockets;
typedef struct lws WebSocket;

/* None of these is called from within a write. */
typedef struct {
    void (*on_writable)(void *owner);
    bool (*on_data)(void *owner, Bytes part, bool ends_message); /* False drops the connection. */
    void (*on_pong)(void *owner);
    void (*on_closed)(void *owner); /* The socket may no longer be used. */
} WebSocketEvents;

WebSockets *websockets_create(uv_loop_t *loop, const WebSocketEvents *events, Fault *fault);

/* Drops every connection, and runs the loop, whose other handles must all be closing. */
void websockets_destroy(WebSockets *sockets);

typedef struct {
    int descriptor;       /* Duplicated: the caller closes its own without shutting it down. */
    const char *key;      /* A valid Sec-WebSocket-Key. */
    const char *protocol; /* One of the two above, or NULL. */
} Handshake;

/* Answers a handshake that has been read and checked. NULL when the connection is lost. */
WebSocket *websocket_adopt(WebSockets *sockets, Handshake handshake, void *owner);

/* False while part of an earlier message waits. `on_writable` follows when it has gone. */
bool websocket_can_write(WebSocket *socket);

/* True when the kernel holds a backlog for it. `on_writable` follows when that has gone. */
bool websocket_await_backlog(WebSocket *socket);

/* Only when websocket_can_write. A failure shows later, as `on_closed`. */
void websocket_write(WebSocket *socket, WebSocketMessage type, uint8_t *payload, size_t size);

/* All the bytes that have been read from its connection, or a few less. libwebsockets reports
 * neither a ping nor an empty pong, so this is the only sign of them. */
int64_t websocket_read_bytes(WebSocket *socket);

/* Ends the outgoing half, once the close has been written in full. */
void websocket_finish(WebSocket *socket);

/* Closes it at once, with `on_closed`. Not from within an event. */
void websocket_drop(WebSocket *socket);
