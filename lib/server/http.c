/* HTTP connections on the loop, through libmicrohttpd (MHD). It calls on_request once with the
 * headers, once for each part of the body, and then until it has been given a reply. */
#include <inttypes.h>
#include <math.h>
#include <microhttpd.h>
#include <sodium.h>

#include "base/memory.h"
#include "runtime/clock.h"
#include "runtime/log.h"
#include "server/state.h"
#include "server/tcp.h"

enum {
    /* A reply sent while a body is arriving reaches some clients as a reset. So a refused body
     * is read and thrown away, up to this size. */
    MAX_DISCARDED_BYTES = 256 * 1024 * 1024,
    /* Each of these, sent or received, earns a connection one more second. */
    BYTES_PER_EXTRA_SECOND = 16 * 1024,
    OVER_LIMIT_SECONDS = 2,
};

typedef struct Connection {
    TAILQ_ENTRY(Connection) link;
    int descriptor;
    Address peer;
    double deadline; /* MHD's own timeout would let a client go on for ever, a byte at a time. */
    uint64_t taken_bytes; /* By the client, when that last earned it time. */
    size_t untaken_bytes; /* Of a large reply, as of then. */
    bool over_limit;
} Connection;

static Connection *connection_of(struct MHD_Connection *handle)
{
    return MHD_get_connection_info(handle, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static void allow_time(Server *server, Connection *connection, double now, size_t bytes)
{
    int seconds = connection->over_limit ? OVER_LIMIT_SECONDS : server->settings.idle_seconds;
    connection->deadline = now + seconds + (double)bytes / BYTES_PER_EXTRA_SECOND;
    connection->untaken_bytes = 0;
}

/* A large reply earns its time as it is taken, or one that is never read would hold its memory for
 * hours. */
static void allow_time_for_reply(Server *server, Connection *connection, double now, size_t bytes)
{
    bool is_large = bytes > BUDGET_SMALL_BYTES;
    allow_time(server, connection, now, is_large ? 0 : bytes);
    if (is_large) {
        connection->taken_bytes = tcp_acknowledged_bytes(connection->descriptor);
        connection->untaken_bytes = bytes;
    }
}

static void credit_what_was_taken(Connection *connection)
{
    uint64_t taken = tcp_acknowledged_bytes(connection->descriptor);
    size_t bytes = taken == 0 || taken - connection->taken_bytes > connection->untaken_bytes
                       ? connection->untaken_bytes
                       : taken - connection->taken_bytes;
    connection->taken_bytes = taken;
    connection->untaken_bytes -= bytes;
    connection->deadline += (double)bytes / BYTES_PER_EXTRA_SECOND;
}

static void on_connection(void *context, struct MHD_Connection *handle, void **slot,
                          enum MHD_ConnectionNotificationCode event)
{
    Server *server = context;
    Http *http = &server->http;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        Connection *connection = *slot;
        TAILQ_REMOVE(&http->connections, connection, link);
        http->connection_count -= !connection->over_limit;
        free(connection);
        return;
    }
    Connection *connection = *slot = NEW(Connection);
    connection->descriptor =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connection->peer = address_of_socket(
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
    connection->over_limit =
        http->connection_count + server->streams.count >= server->settings.max_connections;
    allow_time(server, connection, clock_steady(), 0);
    TAILQ_INSERT_TAIL(&http->connections, connection, link);
    http->connection_count += !connection->over_limit;
}

static void choose_id(Request *request)
{
    const char *allowed = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_.";
    const char *given = request_header(request, "X-Request-Id");
    size_t size = given ? strspn(given, allowed) : 0;
    if (size > 0 && size < sizeof request->id && given[size] == '\0') {
        memcpy(request->id, given, size);
    } else {
        snprintf(request->id, sizeof request->id, "%016" PRIx64,
                 request->server->http.next_request_id++);
    }
}

static bool append_forwarded_for(void *list, const char *name, const char *value)
{
    if (strcasecmp(name, "X-Forwarded-For") == 0) {
        buffer_printf(list, ",%s", value);
    }
    return true;
}

/* Some proxies add a line of their own to the header, after any that the client wrote. */
static Address find_client(const Request *request, Address peer)
{
    const Networks *proxies = &request->server->guard.proxies;
    if (proxies->count == 0) {
        return peer;
    }
    Buffer list = {0};
    request_each_header(request, append_forwarded_for, &list);
    Address client = address_of_client(peer, buffer_text(&list), proxies);
    buffer_free(&list);
    return client;
}

static Request *open_request(Server *server, struct MHD_Connection *handle, const char *method,
                             const char *path)
{
    Request *request = NEW(Request);
    request->server = server;
    request->connection = handle;
    request->started = clock_steady();
    request->method = method;
    request->raw_path = path;
    request->caller.subject = "";
    choose_id(request);
    const char *length = request_header(request, "Content-Length");
    request->declared_bytes = length ? strtoull(length, NULL, 10) : 0;

    Connection *connection = connection_of(handle);
    request->address = find_client(request, connection->peer);
    allow_time(server, connection, request->started, 0);
    server->http.request_count++;
    admit_request(request, connection->over_limit);
    return request;
}

static void on_completed(void *context, struct MHD_Connection *handle, void **slot,
                         enum MHD_RequestTerminationCode outcome)
{
    (void)outcome;
    Server *server = context;
    Request *request = *slot;
    if (!request) {
        return;
    }
    assert(!request->is_waiting);
    if (request->stream) {
        stream_connect(request->stream, (Handshake){.descriptor = -1});
    }
    request_release(request);
    free(request);
    *slot = NULL;
    server->http.request_count--;

    double now = clock_steady();
    allow_time(server, connection_of(handle), now, 0);
    ticker_run_due(server, now);
}

static LogLevel level_of_reply(const Request *request)
{
    int status = request->reply.status;
    if (status >= 500) {
        return status == 503 ? LOG_LEVEL_WARNING : LOG_LEVEL_ERROR;
    }
    bool is_routine = status < 400 && request->endpoint->route->method == HTTP_GET;
    return is_routine || status == 429 ? LOG_LEVEL_DEBUG : LOG_LEVEL_INFO;
}

static void record_reply(Request *request, double seconds)
{
    int status = request->reply.status;
    endpoint_count_reply(request->endpoint, status, seconds);
    LogLevel level = level_of_reply(request);
    if (log_is_on(level)) {
        char address[ADDRESS_TEXT_SIZE];
        address_format(request->address, address);
        /* The detail of a 4xx may quote what the client sent. */
        log_at(level, "request", LOG_TEXT("method", request->method),
               LOG_TEXT("path", request->raw_path), LOG_NUMBER("status", status),
               LOG_NUMBER("seconds", round(seconds * 1e6) / 1e6),
               LOG_TEXT("role", role_name(request->caller.role)), LOG_TEXT("address", address),
               LOG_TEXT("request_id", request->id),
               LOG_TEXT("detail", status >= 500 ? request->reply.detail : NULL));
    }
}

static void add_headers(Request *request, struct MHD_Response *response)
{
    const Reply *reply = &request->reply;
    if (reply->content_type) {
        MHD_add_response_header(response, "Content-Type", reply->content_type);
    }
    for (const Header *header = reply->headers; header; header = header->next) {
        MHD_add_response_header(response, header->name, header->value);
    }
    if (!MHD_get_response_header(response, "Cache-Control")) {
        MHD_add_response_header(response, "Cache-Control", "no-store");
    }
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "X-Request-Id", request->id);
    if (request->allowed_origin) {
        MHD_add_response_header(response, "Vary", "Origin");
        MHD_add_response_header(response, "Access-Control-Allow-Origin", request->allowed_origin);
        MHD_add_response_header(
            response, "Access-Control-Expose-Headers",
            "Content-Disposition, Idempotent-Replayed, Location, Retry-After, X-Request-Id");
    }
    if (server_is_stopping(request->server) || connection_of(request->connection)->over_limit) {
        MHD_add_response_header(response, "Connection", "close");
    }
}

static enum MHD_Result send_reply(Request *request)
{
    Reply *reply = &request->reply;
    Connection *connection = connection_of(request->connection);
    double now = clock_steady();
    admit_reply(request);
    record_reply(request, now - request->started);
    if (reply->status == 101) {
        request->handshake.descriptor = connection->descriptor;
        stream_connect(request->stream, request->handshake);
        request->stream = NULL;
        return MHD_NO; /* The hand-off; see websocket.c. */
    }
    /* The request, and with it the body, lasts until the reply has gone. */
    Bytes body = reply->fixed_body.data ? reply->fixed_body : buffer_bytes(&reply->body);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(body.size, (void *)body.data, MHD_RESPMEM_PERSISTENT);
    if (!response) {
        return MHD_NO;
    }
    add_headers(request, response);
    request_keep_only_reply(request);
    allow_time_for_reply(request->server, connection, now, body.size);
    enum MHD_Result result = MHD_queue_response(request->connection, reply->status, response);
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result take_body_part(Request *request, Bytes part)
{
    request->received_bytes += part.size;
    connection_of(request->connection)->deadline += (double)part.size / BYTES_PER_EXTRA_SECOND;
    if (request->reply.status == 0) {
        admit_body_part(request, part);
    }
    if (request->reply.status == 0) {
        return MHD_YES;
    }
    request_release_body(request);
    return request->received_bytes <= MAX_DISCARDED_BYTES ? MHD_YES : MHD_NO;
}

static enum MHD_Result answer(Request *request)
{
    if (request->reply.status == 0) {
        steps_begin(request);
    }
    if (!request->is_waiting) {
        return send_reply(request);
    }
    connection_of(request->connection)->deadline = INFINITY;
    request->is_suspended = true;
    MHD_suspend_connection(request->connection);
    return MHD_YES;
}

static enum MHD_Result on_request(void *context, struct MHD_Connection *handle, const char *path,
                                  const char *method, const char *version, const char *part,
                                  size_t *part_size, void **slot)
{
    (void)version;
    Server *server = context;
    Request *request = *slot;
    if (!request) {
        request = *slot = open_request(server, handle, method, path);
        /* One run of MHD serves every ready connection, which can take longer than a tick. */
        ticker_run_due(server, request->started);
        bool skips_body = request->declared_bytes > MAX_DISCARDED_BYTES ||
                          syntax_list_holds(request_header(request, "Expect"), "100-continue");
        return request->reply.status != 0 && skips_body ? send_reply(request) : MHD_YES;
    }
    if (*part_size > 0) {
        Bytes bytes = {(const uint8_t *)part, *part_size};
        *part_size = 0;
        return take_body_part(request, bytes);
    }
    return answer(request);
}

static void on_idle(uv_idle_t *handle);

static void run(Http *http)
{
    http->must_run_again = false;
    document_wake_waiters(http);
    MHD_run(http->daemon);
    MHD_UNSIGNED_LONG_LONG milliseconds;
    bool has_more = MHD_get_timeout(http->daemon, &milliseconds) == MHD_YES && milliseconds == 0;
    if (has_more || http->must_run_again) {
        uv_idle_start(&http->again, on_idle);
    } else {
        uv_idle_stop(&http->again);
    }
}

static void on_idle(uv_idle_t *handle)
{
    run(handle->data);
}

static void on_readable(uv_poll_t *handle, int status, int events)
{
    (void)status;
    (void)events;
    run(handle->data);
}

void http_run_soon(Http *http)
{
    http->must_run_again = true;
    uv_idle_start(&http->again, on_idle);
}

void http_resume(Request *request)
{
    request->is_suspended = false;
    MHD_resume_connection(request->connection);
    http_run_soon(&request->server->http);
}

void http_sweep(Server *server)
{
    double now = clock_steady();
    for (Connection *connection = TAILQ_FIRST(&server->http.connections); connection;
         connection = TAILQ_NEXT(connection, link)) {
        if (now > connection->deadline && connection->untaken_bytes > 0) {
            credit_what_was_taken(connection);
        }
        if (now > connection->deadline) {
            shutdown(connection->descriptor, SHUT_RDWR);
        }
    }
    run(&server->http);
}

/* The router and the query decode for themselves, so that "%2F" and "%00" keep their meaning. */
static size_t leave_escaped(void *context, struct MHD_Connection *handle, char *text)
{
    (void)context;
    (void)handle;
    return strlen(text);
}

bool http_start(Server *server, int listener, Fault *fault)
{
    Http *http = &server->http;
    TAILQ_INIT(&http->connections);
    STAILQ_INIT(&http->waiters);
    randombytes_buf(&http->next_request_id, sizeof http->next_request_id);
    unsigned connection_limit = (unsigned)server->settings.max_connections + SPARE_CONNECTIONS;
    /* clang-format off */
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_TURBO | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
        MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
        MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, NULL,
        MHD_OPTION_END);
    /* clang-format on */
    if (!http->daemon) {
        return fault_set(fault, "", "libmicrohttpd cannot start. It needs epoll.");
    }
    int descriptor = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    uv_poll_init(&server->loop, &http->poll, descriptor);
    uv_idle_init(&server->loop, &http->again);
    http->poll.data = http;
    http->again.data = http;
    uv_poll_start(&http->poll, UV_READABLE, on_readable);
    return true;
}

void http_stop(Server *server)
{
    uv_close((uv_handle_t *)&server->http.poll, NULL);
    uv_close((uv_handle_t *)&server->http.again, NULL);
    MHD_stop_daemon(server->http.daemon);
}
