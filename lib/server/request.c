#include "server/request.h"

#include <microhttpd.h>

#include "server/state.h"

Server *request_server(const Request *request)
{
    return request->server;
}

const char *request_id(const Request *request)
{
    return request->id;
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
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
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
