#include "server/request.h"

#include <microhttpd.h>
#include <strings.h>

#include "server/state.h"

Server *request_server(const Request *request)
{
    return request->server;
}

Caller request_caller(const Request *request)
{
    return request->caller;
}

Region *request_region(Request *request)
{
    return &request->region;
}

const char *request_parameter(const Request *request, const char *name)
{
    const char *text = endpoint_parameter(request->endpoint, &request->path, name);
    assert(text);
    return text;
}

const char *request_header(const Request *request, const char *name)
{
    if (request->connection) {
        return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
    }
    const Header *header = request->headers;
    while (header && strcasecmp(header->name, name) != 0) {
        header = header->next;
    }
    return header ? header->value : NULL;
}

typedef struct {
    PairVisitor *visit;
    void *context;
} Walk;

static enum MHD_Result take_pair(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value)
{
    (void)kind;
    const Walk *walk = context;
    return walk->visit(walk->context, name, value ? value : "") ? MHD_YES : MHD_NO;
}

static void walk_pairs(const Request *request, enum MHD_ValueKind kind, const Header *copied,
                       Walk walk)
{
    if (request->connection) {
        MHD_get_connection_values(request->connection, kind, take_pair, &walk);
    }
    while (copied && walk.visit(walk.context, copied->name, copied->value)) {
        copied = copied->next;
    }
}

void request_each_header(const Request *request, PairVisitor *visit, void *context)
{
    walk_pairs(request, MHD_HEADER_KIND, request->headers, (Walk){visit, context});
}

void request_each_argument(const Request *request, PairVisitor *visit, void *context)
{
    walk_pairs(request, MHD_GET_ARGUMENT_KIND, request->arguments, (Walk){visit, context});
}

const json_t *request_document(Request *request)
{
    if (!request->document) {
        request->document = json_object();
    }
    return request->document;
}

bool request_body(Request *request, const JsonShape *shape, void *object)
{
    Fault fault;
    return json_decode(shape, request_document(request), object, &request->region, &fault) ||
           reply_fault(request, 422, &fault);
}

Bytes request_bytes(const Request *request)
{
    return buffer_bytes(&request->body);
}

const char *request_sign_token(Request *request, Caller holder, double seconds)
{
    return server_sign_token(request->server, holder, seconds, &request->region);
}

bool request_failed(const Request *request)
{
    return request->reply.status >= 400;
}

void request_release_body(Request *request)
{
    budget_hold(request->server, BUDGET_BUFFERS, &request->held_bytes, 0);
    buffer_free(&request->body);
}

void request_keep_only_reply(Request *request)
{
    request_release_body(request);
    region_free(&request->region);
    if (request->reply.body.size > BUDGET_SMALL_BYTES) {
        budget_hold(request->server, BUDGET_BUFFERS, &request->held_bytes,
                    request->reply.body.size);
    }
}

void request_release(Request *request)
{
    request_release_body(request);
    buffer_free(&request->reply.body);
    region_free(&request->region);
}
