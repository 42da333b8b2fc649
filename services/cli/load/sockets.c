#include "sockets.h"

#include <libwebsockets.h>

#include "server/websocket.h"

enum {
    READ_BYTES = 1024,
    LONGEST_HANDSHAKE_SECONDS = 600, /* The owner gives up sooner. */
};

void socket_close(Socket *socket)
{
    if (socket->link) {
        /* libwebsockets sees the hang-up, and frees its side. */
        lws_set_opaque_user_data(socket->link, NULL);
        shutdown(lws_get_socket_fd(socket->link), SHUT_RDWR);
    }
    buffer_free(&socket->outgoing);
    *socket = (Socket){0};
}

static void lose(Socket *socket, const char *cause)
{
    const SocketEvents *events = socket->events;
    void *owner = socket->owner;
    socket->link = NULL;
    socket_close(socket);
    events->on_lost(owner, cause);
}

static void lose_link(Socket *socket, struct lws *link)
{
    char cause[64] = "The stream closed with no end message";
    if (!socket->has_shaken_hands) {
        unsigned status = lws_http_client_http_response(link);
        if (status >= 200) {
            snprintf(cause, sizeof cause, "The stream was refused: status %u", status);
        } else {
            snprintf(cause, sizeof cause, "The stream could not be opened");
        }
    }
    lws_set_opaque_user_data(link, NULL);
    lose(socket, cause);
}

static void take_part(Socket *socket, const uint8_t *part, size_t size)
{
    if (size > 0 && socket->size < SOCKET_HEAD_BYTES) {
        size_t room = SOCKET_HEAD_BYTES - socket->size;
        memcpy(socket->head + socket->size, part, size < room ? size : room);
    }
    socket->size += size;
    if (lws_is_final_fragment(socket->link)) {
        size_t whole = socket->size;
        Bytes head = {socket->head, whole < SOCKET_HEAD_BYTES ? whole : SOCKET_HEAD_BYTES};
        socket->head[head.size] = 0;
        socket->size = 0;
        socket->events->on_message(socket->owner, head, whole);
    }
}

static int add_token(const Socket *socket, struct lws *link, uint8_t **next, size_t room)
{
    Buffer value = {0};
    buffer_printf(&value, "Bearer %s", socket->token);
    int failed = lws_add_http_header_by_token(link, WSI_TOKEN_HTTP_AUTHORIZATION, value.data,
                                              (int)value.size, next, *next + room);
    buffer_free(&value);
    return failed;
}

static int write_outgoing(Socket *socket)
{
    Buffer *outgoing = &socket->outgoing;
    int written = outgoing->size == 0 ? 0
                                      : lws_write(socket->link, outgoing->data + LWS_PRE,
                                                  outgoing->size - LWS_PRE, LWS_WRITE_TEXT);
    outgoing->size = 0;
    return written < 0;
}

static int on_event(struct lws *link, enum lws_callback_reasons reason, void *session, void *data,
                    size_t size)
{
    (void)session;
    Socket *socket = link ? lws_get_opaque_user_data(link) : NULL;
    if (!socket) {
        return 0;
    }
    if (reason == LWS_CALLBACK_CLIENT_RECEIVE) {
        take_part(socket, data, size);
    } else if (reason == LWS_CALLBACK_CLIENT_WRITEABLE) {
        return write_outgoing(socket);
    } else if (reason == LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER && socket->token) {
        return add_token(socket, link, data, size);
    } else if (reason == LWS_CALLBACK_CLIENT_ESTABLISHED) {
        socket->has_shaken_hands = true;
    } else if (reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR ||
               reason == LWS_CALLBACK_CLIENT_CLOSED || reason == LWS_CALLBACK_WSI_DESTROY) {
        lose_link(socket, link);
    }
    return 0;
}

bool sockets_start(Sockets *sockets, const Deployment *deployment, uv_loop_t *loop, Fault *fault)
{
    static const struct lws_protocols protocols[] = {
        {PROTOCOL_BINARY, on_event, .rx_buffer_size = READ_BYTES},
        {PROTOCOL_JSON, on_event, .rx_buffer_size = READ_BYTES},
        {0},
    };
    void *loops[] = {loop};
    struct lws_context_creation_info info = {.uid = -1, .gid = -1, .port = CONTEXT_PORT_NO_LISTEN};
    info.options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN;
    /* Only on need: of two contexts with TLS, the library never frees the first one's certificates.
     */
    for (ServiceId id = 0; id < SERVICE_COUNT; id++) {
        info.options |= deployment->sites[id].is_secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0;
    }
    info.protocols = protocols;
    info.foreign_loops = loops;
    info.pcontext = &sockets->context;
    info.timeout_secs = LONGEST_HANDSHAKE_SECONDS;
    lws_set_log_level(0, NULL);
    sockets->context = lws_create_context(&info);
    return sockets->context ||
           fault_set(fault, "",
                     "libwebsockets cannot run on libuv. Install libwebsockets-evlib-uv.");
}

void sockets_stop(Sockets *sockets)
{
    if (sockets->context) {
        lws_context_destroy(sockets->context);
    }
}

void socket_open(Sockets *sockets, Socket *socket, SocketAddress address,
                 const SocketEvents *events, void *owner)
{
    /* The library's idle checks would keep a timer for each socket, in a sorted list. */
    static const lws_retry_bo_t never_checks = {0};
    *socket = (Socket){.events = events, .owner = owner, .token = address.token};
    const Site *site = address.site;
    Region region = {0};
    struct lws *link = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = sockets->context,
        .address = site->address,
        .port = site->port,
        .ssl_connection = site->is_secure ? LCCSCF_USE_SSL : 0,
        .host = region_format(&region, "%s:%d", site->host, site->port),
        .path = region_format(&region, "%s%s", site->prefix, address.path),
        .protocol = address.is_json ? PROTOCOL_JSON : PROTOCOL_BINARY,
        .opaque_user_data = socket,
        .retry_and_idle_policy = &never_checks,
    });
    region_free(&region);
    if (socket->events && link) {
        socket->link = link;
    } else if (socket->events) {
        lose(socket, "The stream could not be opened");
    }
}

bool socket_send(Socket *socket, const char *text)
{
    if (!socket->has_shaken_hands || socket->outgoing.size > 0) {
        return false;
    }
    buffer_reserve(&socket->outgoing, LWS_PRE);
    socket->outgoing.size = LWS_PRE;
    buffer_append_text(&socket->outgoing, text);
    lws_callback_on_writable(socket->link);
    return true;
}
