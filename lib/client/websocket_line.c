/* A line over WebSocket, by libwebsockets (lws). It sends the token as a header, which a browser
 * cannot, and so needs no ticket. */
#include "client/line.h"

#include <libwebsockets.h>

#include "base/memory.h"
#include "runtime/udp.h"
#include "server/room.h"
#include "server/websocket.h"
#include "json/parse.h"

enum {
    MAX_MESSAGE_BYTES = 1 << 20,
    READ_BYTES = 2048,
};

typedef struct {
    Clients *clients;
    Client *client;
    const Destination *destination;
    HostAddresses addresses; /* Given a name, lws would try only those of one family. */
    int tried;
    const char *first_failure;
    struct lws *socket; /* NULL once that has gone. */
    bool is_open;
    Buffer outgoing; /* LWS_PRE bytes and the newest packet, or nothing. */
    Buffer incoming;
    Region region;
} WebSocketLine;

static void read_end(WebSocketLine *line, Bytes json)
{
    Fault fault;
    json_t *end = json_parse(json, JSON_DEFAULT_DEPTH, &fault);
    const char *reason = json_string_value(json_object_get(end, "reason"));
    client_fail(line->client, reason ? reason : "disconnected", "");
    json_decref(end);
}

static int on_data(WebSocketLine *line, Bytes part)
{
    Buffer *incoming = &line->incoming;
    if (incoming->size + part.size > MAX_MESSAGE_BYTES) {
        return -1;
    }
    buffer_append(incoming, part.data, part.size);
    if (!lws_is_final_fragment(line->socket) || incoming->size == 0) {
        return 0;
    }
    Bytes message = buffer_bytes(incoming);
    incoming->size = 0;
    if (message.data[0] == MESSAGE_END) {
        read_end(line, (Bytes){message.data + 1, message.size - 1});
    } else {
        client_receive(line->client, message);
    }
    return 0;
}

static int on_writable(WebSocketLine *line)
{
    size_t size = line->outgoing.size;
    line->outgoing.size = 0;
    return size > 0 && lws_write(line->socket, line->outgoing.data + LWS_PRE, size - LWS_PRE,
                                 LWS_WRITE_BINARY) < 0;
}

static int add_credentials(WebSocketLine *line, struct lws *socket, uint8_t **place, size_t room)
{
    const char *value = region_format(&line->region, "Bearer %s", line->destination->token);
    return lws_add_http_header_by_token(socket, WSI_TOKEN_HTTP_AUTHORIZATION,
                                        (const uint8_t *)value, (int)strlen(value), place,
                                        *place + room);
}

/* The next packet tries any address that is left. */
static void miss_address(WebSocketLine *line, const char *detail)
{
    if (!line->first_failure) {
        line->first_failure = region_text(&line->region, detail ? detail : "");
    }
    if (line->tried == line->addresses.count) {
        client_fail(line->client, "disconnected", line->first_failure);
    }
}

static void lose_socket(WebSocketLine *line, struct lws *socket, const char *detail)
{
    unsigned status = line->is_open ? 0 : lws_http_client_http_response(socket);
    if (line->is_open || status >= 300) {
        line->tried = line->addresses.count;
    }
    if (status >= 300) {
        client_fail(line->client, "refused", region_format(&line->region, "HTTP %u.", status));
    } else if (line->is_open) {
        client_fail(line->client, "disconnected", detail ? detail : "");
    } else {
        miss_address(line, detail);
    }
    lws_set_opaque_user_data(socket, NULL);
    line->socket = NULL;
    line->is_open = false;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *session, void *data,
                    size_t size)
{
    (void)session;
    WebSocketLine *line = lws_get_opaque_user_data(socket);
    if (!line) {
        return 0;
    }
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_credentials(line, socket, data, size);
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        line->is_open = true;
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return on_data(line, (Bytes){data, size});
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return on_writable(line);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        lose_socket(line, socket, data);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        lose_socket(line, socket, NULL);
        return 0;
    default:
        return 0;
    }
}

/* The protocol has time-outs of its own. */
static const lws_retry_bo_t no_idle_checks = {0};

static struct lws_context *find_context(Clients *clients)
{
    static const struct lws_protocols protocols[] = {
        {PROTOCOL_BINARY, on_event, .rx_buffer_size = READ_BYTES},
        {0},
    };
    if (!clients->websockets) {
        lws_set_log_level(0, NULL);
        void *loops[] = {clients->loop};
        clients->websockets = lws_create_context(&(struct lws_context_creation_info){
            .port = CONTEXT_PORT_NO_LISTEN,
            .protocols = protocols,
            .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                       LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT,
            .foreign_loops = loops,
            .pcontext = &clients->websockets,
            /* Else lws follows http_proxy for every host, whatever no_proxy says. */
            .http_proxy_address = "",
            .uid = -1,
            .gid = -1,
        });
    }
    return clients->websockets;
}

void clients_prepare_websockets(Clients *clients)
{
    find_context(clients);
}

void websocket_lines_destroy(Clients *clients)
{
    /* On a loop that is not its own, the first call only closes its handles. */
    for (int call = 0; call < 2 && clients->websockets; call++) {
        lws_context_destroy(clients->websockets);
        uv_run(clients->loop, UV_RUN_DEFAULT);
    }
}

static void try_next_address(WebSocketLine *line)
{
    const Destination *destination = line->destination;
    struct lws_client_connect_info info = {
        .context = line->clients->websockets,
        .address = udp_address_text(&line->addresses.items[line->tried++], &line->region),
        .port = destination->port,
        .ssl_connection =
            LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (destination->is_secure ? LCCSCF_USE_SSL : 0),
        .host = region_format(&line->region, "%s:%d", destination->host, destination->port),
        .path = region_format(&line->region, "%s/play?version=%d", destination->path, PLAY_VERSION),
        .protocol = PROTOCOL_BINARY,
        .retry_and_idle_policy = &no_idle_checks,
        .opaque_user_data = line,
        .pwsi = &line->socket,
    };
    if (!lws_client_connect_via_info(&info)) {
        line->socket = NULL;
        miss_address(line, NULL);
    }
}

static void *open_line(Clients *clients, Client *client, const Destination *destination)
{
    WebSocketLine *line = NEW(WebSocketLine);
    *line = (WebSocketLine){clients, client, destination};
    Fault fault;
    if (!find_context(clients)) {
        client_fail(client, "disconnected",
                    "libwebsockets cannot run on libuv. Install libwebsockets-evlib-uv.");
    } else if (udp_address_resolve(destination->host, destination->port, &line->addresses,
                                   &fault)) {
        try_next_address(line);
    } else {
        client_fail(client, "disconnected", fault.detail);
    }
    return line;
}

/* A packet that still waits is replaced, since the next repeats all that it has. */
static void send_packet(void *opaque, Bytes packet)
{
    WebSocketLine *line = opaque;
    if (line->is_open) {
        line->outgoing.size = 0;
        buffer_reserve(&line->outgoing, LWS_PRE);
        line->outgoing.size = LWS_PRE;
        buffer_append(&line->outgoing, packet.data, packet.size);
        lws_callback_on_writable(line->socket);
    } else if (!line->socket && line->tried < line->addresses.count) {
        try_next_address(line);
    }
}

static void close_line(void *opaque)
{
    WebSocketLine *line = opaque;
    if (line->socket) {
        /* lws sees the hang-up and frees the rest. */
        lws_set_opaque_user_data(line->socket, NULL);
        shutdown(lws_get_socket_fd(line->socket), SHUT_RDWR);
    }
    buffer_free(&line->outgoing);
    buffer_free(&line->incoming);
    region_free(&line->region);
    free(line);
}

const LineKind websocket_line = {open_line, send_packet, close_line};
