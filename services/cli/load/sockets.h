/* WebSockets to streams, thousands of them. Only the start of each message is kept, which is all
 * that it takes to tell a frame from an end. */
#pragma once

#include <uv.h>

#include "base/buffer.h"
#include "deployment.h"

enum {
    SOCKET_HEAD_BYTES = 255
};

typedef struct {
    /* The head is followed by a zero byte. `size` is that of the whole message. */
    void (*on_message)(void *owner, Bytes head, size_t size);
    /* The socket is closed by then. This may come from within socket_open. */
    void (*on_lost)(void *owner, const char *cause);
} SocketEvents;

/* A zeroed Socket is closed. An open one must stay where it is. */
typedef struct {
    const SocketEvents *events; /* NULL while it is closed. */
    void *owner;
    struct lws *link;
    const char *token;
    bool has_shaken_hands;
    Buffer outgoing;
    size_t size;
    uint8_t head[SOCKET_HEAD_BYTES + 1];
} Socket;

typedef struct {
    struct lws_context *context;
} Sockets;

/* `sockets` must stay where it is. */
bool sockets_start(Sockets *sockets, const Deployment *deployment, uv_loop_t *loop, Fault *fault);

/* Call it, run the loop to its end, and then do both again. */
void sockets_stop(Sockets *sockets);

typedef struct {
    const Site *site;
    const char *path;
    const char *token; /* May be NULL. It lasts as long as the socket. */
    bool is_json;
} SocketAddress;

void socket_open(Sockets *sockets, Socket *socket, SocketAddress address,
                 const SocketEvents *events, void *owner);

/* False, with nothing sent, before the handshake and while an earlier message waits. */
bool socket_send(Socket *socket, const char *text);

/* Its owner hears no more. It may be closed already. */
void socket_close(Socket *socket);
