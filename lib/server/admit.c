/* Everything that may refuse a request before its handler runs, or for want of memory. */
#include "server/state.h"
#include "json/parse.h"

static bool find_endpoint(Request *request)
{
    Server *server = request->server;
    if (!path_parse(request->raw_path, &request->path, &request->region)) {
        return reply_problem(request, 400,
                             "The path must start with a slash, and be percent-encoded UTF-8.");
    }
    Endpoint *endpoint = router_find(&server->router, request->method, &request->path);
    bool reads = strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
    if (endpoint) {
        request->endpoint = endpoint;
    } else if (reads && strcmp(request->path.segments[0], "v1") != 0 &&
               !router_allowed_methods(&server->router, &request->path, &request->region)) {
        request->endpoint = &server->viewer;
    }
    return true;
}

static bool check_endpoint(Request *request)
{
    const Router *router = &request->server->router;
    if (request->endpoint != &request->server->unmatched) {
        return true;
    }
    const char *allowed = router_allowed_methods(router, &request->path, &request->region);
    if (!allowed) {
        return reply_problem(request, 404, "The %s service has no route %.200s. Did you mean %s?",
                             service_names[request->server->service->id], request->raw_path,
                             router_nearest_path(router, &request->path, &request->region));
    }
    reply_problem(request, 405, "This path takes %s, and not %.20s.", allowed, request->method);
    reply_header(request, "Allow", "%s", allowed);
    return false;
}

bool request_check_serving(Request *request)
{
    const Server *server = request->server;
    if (server_is_stopping(server)) {
        return reply_stopping(request);
    }
    return !server->cluster || !cluster_is_expelled(server->cluster) ||
           reply_problem(request, 503, "This replica was taken for dead, and is joining again.");
}

static bool check_capacity(Request *request, bool over_connection_limit)
{
    Server *server = request->server;
    if (builtin_is_probe(request->endpoint->route)) {
        return true;
    }
    if (!request_check_serving(request)) {
        return false;
    }
    return !over_connection_limit ||
           reply_over_limit(request, 503, &server->settings.max_connections,
                            "The service has no room for another connection.");
}

static const int *body_limit(const Request *request)
{
    const ServerSettings *settings = &request->server->settings;
    if (request->endpoint->route->raw_limit) {
        return request->endpoint->route->raw_limit;
    }
    return access_is_limited(request) && settings->max_player_body_bytes < settings->max_body_bytes
               ? &settings->max_player_body_bytes
               : &settings->max_body_bytes;
}

static bool check_body_size(Request *request, size_t size)
{
    const int *limit = body_limit(request);
    return size <= (size_t)*limit ||
           reply_over_limit(request, 413, limit, "The body has too many bytes.");
}

static bool check_body_headers(Request *request)
{
    const char *encoding = request_header(request, "Content-Encoding");
    if (encoding && !syntax_list_holds(encoding, "identity")) {
        return reply_problem(request, 415, "A body cannot be compressed. Send it as it is.");
    }
    return check_body_size(request, request->declared_bytes);
}

void admit_request(Request *request, bool over_connection_limit)
{
    request->endpoint = &request->server->unmatched;
    bool admitted = find_endpoint(request) && origins_admit(request) &&
                    check_capacity(request, over_connection_limit) && access_admit(request) &&
                    check_endpoint(request) && query_check_expected(request) &&
                    check_body_headers(request);
    if (admitted && request->endpoint->route->method == HTTP_STREAM) {
        stream_check_handshake(request);
    }
}

void admit_passed_on(Request *request, Bytes body)
{
    const char *host = request_header(request, "Host");
    syntax_host(span_of(host ? host : "localhost"), &request->host);
    request->endpoint = &request->server->unmatched;
    if (find_endpoint(request) && check_endpoint(request) &&
        (request->endpoint->route->method != HTTP_STREAM || stream_check_handshake(request))) {
        admit_body_part(request, body);
    }
}

bool request_hold(Request *request, size_t *held, size_t bytes, const char *what)
{
    Server *server = request->server;
    return budget_try_hold(server, BUDGET_BUFFERS, held, bytes) ||
           reply_over_limit(request, 503, &server->settings.max_buffered_bytes,
                            "The service has no memory to spare for %s, which takes %zu bytes.",
                            what, bytes);
}

void admit_body_part(Request *request, Bytes part)
{
    size_t size = request->body.size + part.size;
    if (check_body_size(request, size) &&
        request_hold(request, &request->held_bytes, size, "the body so far")) {
        buffer_append(&request->body, part.data, part.size);
        request->document_weight += request->endpoint->route->raw_limit ? 0 : json_weight(part);
    }
}

bool admit_document(Request *request)
{
    const Route *route = request->endpoint->route;
    json_t *body = request->document;
    bool says_something = json_object_size(body) > 0 || json_array_size(body) > 0;
    if (!says_something || !(route->takes_no_body || route->method == HTTP_DELETE)) {
        return true;
    }
    Fault fault;
    fault_set(&fault, "", "This route takes no body, so nothing was done.");
    if (json_is_object(body)) {
        fault_within_key(&fault, json_object_iter_key(json_object_iter(body)));
    }
    return reply_fault(request, 422, &fault);
}

bool request_reserve_reply(Request *request, size_t bytes)
{
    size_t all = request->body.size + request->reserved_bytes + bytes;
    bool fits = request_hold(request, &request->held_bytes, all, "the reply");
    request->reserved_bytes += fits ? bytes : 0;
    return fits;
}

void admit_reply(Request *request)
{
    Server *server = request->server;
    size_t size = request->reply.body.size;
    if (budget_fits(server, BUDGET_BUFFERS, request->held_bytes, size) ||
        !access_is_limited(request)) {
        return;
    }
    bool has_acted = request->endpoint->route->method != HTTP_GET && !request_failed(request);
    buffer_free(&request->reply.body);
    reply_over_limit(request, 503, &server->settings.max_buffered_bytes,
                     "%sThe service has no memory to spare for the reply, which takes %zu bytes.",
                     has_acted ? "The request was carried out. " : "", size);
}
