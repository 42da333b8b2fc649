/* The hand-off. libmicrohttpd (MHD) reads every request, so that a refusal is an ordinary HTTP
 * error and a proxy may upgrade a kept-alive connection. Its own upgrade call is of no use, since
 * both libraries would send a 101. So libwebsockets (lws) adopts a duplicate of the descriptor
 * with a rebuilt request, and MHD is told to close its own. MHD does not document this; it works
 * because under MHD_USE_TURBO a close is not preceded by a shutdown.
 *
 * The direct write. lws documents lws_write for its writeable callback only, which doubles the
 * cost of a delivery. Its source (lws_issue_raw, rops_write_role_protocol_ws) shows a direct call
 * to be safe on two conditions: nothing is left of an earlier write, or it would take the new
 * message for the rest of the old frame; and no close is under way. The first is
 * websocket_can_write, and the second holds because the owner is let go when a close begins. */
#include "server/websocket.h"

#include <fcntl.h>
#include <libwebsockets.h>
#include <netinet/tcp.h>

#include "base/memory.h"
#include "runtime/log.h"
#include "server/tcp.h"

enum {
    READ_BYTES = 512, /* Each connection holds a buffer of this size. */
    WRITE_BYTES = 1 << 20,
    BACKLOG_BYTES = 2048,
    SEND_BUFFER_BYTES = 128 * 1024,
};

static_assert(WEBSOCKET_HEADROOM >= LWS_PRE, "lws writes a header before the payload");

struct WebSockets {
    uv_loop_t *loop;
    struct lws_context *context; /* lws clears this when it has gone. */
    struct lws_vhost *vhost;
    const WebSocketEvents *events;
    bool established; /* The outcome of the adoption in progress. */
};

static void let_go(WebSockets *sockets, WebSocket *socket, void *owner)
{
    lws_set_opaque_user_data(socket, NULL);
    sockets->events->on_closed(owner);
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *session, void *data,
                    size_t size)
{
    (void)session;
    WebSockets *sockets = lws_context_user(lws_get_context(socket));
    if (reason == LWS_CALLBACK_ESTABLISHED) {
        sockets->established = true;
    }
    void *owner = lws_get_opaque_user_data(socket);
    if (!owner) {
        return 0;
    }
    switch (reason) {
    case LWS_CALLBACK_SERVER_WRITEABLE:
        sockets->events->on_writable(owner);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return !sockets->events->on_data(owner, (Bytes){data, size}, lws_is_final_fragment(socket));
    case LWS_CALLBACK_RECEIVE_PONG:
        sockets->events->on_pong(owner);
        return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
    case LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED:
        let_go(sockets, socket, owner);
        return 0;
    default:
        return 0;
    }
}

/* At the debug level, since it reports each hand-off as two errors. */
static void log_from_library(int level, const char *line)
{
    (void)level;
    log_debug("libwebsockets", LOG_TEXT("says", line));
}

WebSockets *websockets_create(uv_loop_t *loop, const WebSocketEvents *events, Fault *fault)
{
    static const struct lws_protocols protocols[] = {
        {PROTOCOL_JSON, on_event, .rx_buffer_size = READ_BYTES, .tx_packet_size = WRITE_BYTES},
        {PROTOCOL_BINARY, on_event, .rx_buffer_size = READ_BYTES, .tx_packet_size = WRITE_BYTES},
        {0},
    };
    /* Its timers are a sorted list, which is slow at one for each connection. */
    static const lws_retry_bo_t no_idle_checks = {0};

    WebSockets *sockets = NEW(WebSockets);
    *sockets = (WebSockets){.loop = loop, .events = events};
    lws_set_log_level(log_is_on(LOG_LEVEL_DEBUG) ? LLL_ERR : 0, log_from_library);
    void *loops[] = {loop};
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_LIBUV |
                   LWS_SERVER_OPTION_VALIDATE_UTF8 | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN,
        .foreign_loops = loops,
        .pcontext = &sockets->context,
        .retry_and_idle_policy = &no_idle_checks,
        .user = sockets,
        .uid = -1,
        .gid = -1,
    };
    sockets->context = lws_create_context(&info);
    sockets->vhost = sockets->context ? lws_create_vhost(sockets->context, &info) : NULL;
    if (!sockets->vhost) {
        fault_set(fault, "",
                  "libwebsockets cannot run on libuv. Install its plugin, which Debian calls "
                  "libwebsockets-evlib-uv.");
        free(sockets);
        return NULL;
    }
    return sockets;
}

void websockets_destroy(WebSockets *sockets)
{
    /* On a loop that is not its own, the first call only closes its handles. */
    lws_context_destroy(sockets->context);
    uv_run(sockets->loop, UV_RUN_DEFAULT);
    if (sockets->context) {
        lws_context_destroy(sockets->context);
    }
    free(sockets);
}

static void set_option(int descriptor, int level, int name, int value)
{
    setsockopt(descriptor, level, name, &value, sizeof value);
}

WebSocket *websocket_adopt(WebSockets *sockets, Handshake handshake, void *owner)
{
    int descriptor = fcntl(handshake.descriptor, F_DUPFD_CLOEXEC, 0);
    if (descriptor < 0) {
        return NULL;
    }
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    /* Left alone, the kernel takes megabytes for a reader that has stopped. */
    set_option(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, BACKLOG_BYTES);
    set_option(descriptor, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);

    Buffer request = {0};
    buffer_printf(&request,
                  "GET / HTTP/1.1\r\nHost: fracas\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n",
                  handshake.key);
    if (handshake.protocol) {
        buffer_printf(&request, "Sec-WebSocket-Protocol: %s\r\n", handshake.protocol);
    }
    buffer_append_text(&request, "\r\n");

    /* Its pool of header tables has no limit, so it answers before this returns. */
    sockets->established = false;
    WebSocket *socket = lws_adopt_socket_vhost_readbuf(sockets->vhost, descriptor,
                                                       buffer_text(&request), request.size);
    buffer_free(&request);
    if (!socket || !sockets->established) {
        return NULL;
    }
    lws_set_opaque_user_data(socket, owner);
    return socket;
}

bool websocket_can_write(WebSocket *socket)
{
    return !lws_partial_buffered(socket);
}

bool websocket_await_backlog(WebSocket *socket)
{
    if (!lws_send_pipe_choked(socket)) {
        return false;
    }
    lws_callback_on_writable(socket);
    return true;
}

/* lws 4.1 as Debian builds it closes twice on libuv, and the second time discards the close frame
 * of the first. So that frame is made here, and written as plain bytes. */
static void write_close(WebSocket *socket, uint8_t *payload, size_t size)
{
    payload[-2] = 0x88;
    payload[-1] = (uint8_t)size;
    lws_write(socket, payload - 2, size + 2, LWS_WRITE_HTTP);
}

void websocket_write(WebSocket *socket, WebSocketMessage type, uint8_t *payload, size_t size)
{
    static const enum lws_write_protocol protocols[] = {
        [WEBSOCKET_TEXT] = LWS_WRITE_TEXT,
        [WEBSOCKET_BINARY] = LWS_WRITE_BINARY,
        [WEBSOCKET_PING] = LWS_WRITE_PING,
    };
    assert(websocket_can_write(socket));
    if (type == WEBSOCKET_CLOSE) {
        write_close(socket, payload, size);
    } else {
        lws_write(socket, payload, size, protocols[type]);
    }
}

int64_t websocket_read_bytes(WebSocket *socket)
{
    /* In this order, what arrives between the two calls makes the answer smaller. */
    int descriptor = lws_get_socket_fd(socket);
    int64_t received = (int64_t)tcp_received_bytes(descriptor);
    return received - (int64_t)tcp_unread_bytes(descriptor);
}

void websocket_finish(WebSocket *socket)
{
    shutdown(lws_get_socket_fd(socket), SHUT_WR);
}

void websocket_drop(WebSocket *socket)
{
    WebSockets *sockets = lws_context_user(lws_get_context(socket));
    let_go(sockets, socket, lws_get_opaque_user_data(socket));
    /* lws sees the hang-up and frees the rest. Its own ways to close wait for unsent bytes. */
    shutdown(lws_get_socket_fd(socket), SHUT_RDWR);
}
