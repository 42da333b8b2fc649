/* A request and its reply, as they travel between replicas. The one that the client reached has
 * judged who calls, so credentials stay behind. */
#include <strings.h>

#include "base/text.h"
#include "server/cluster/state.h"

/* A list of pairs has a 1 before each, and a 0 after the last. */
static void put_pair(Buffer *out, const char *name, const char *value)
{
    put_number(out, 1);
    put_text(out, name);
    put_text(out, value);
}

static Header *take_pairs(Message *message, Region *region)
{
    Header *first = NULL;
    for (Header **next = &first; take_number(message); next = &(*next)->next) {
        *next = REGION_NEW(region, Header);
        (*next)->name = region_text(region, take_text(message));
        (*next)->value = region_text(region, take_text(message));
    }
    return first;
}

static bool put_header(void *out, const char *name, const char *value)
{
    if (strcasecmp(name, "Authorization") != 0 && strcasecmp(name, "Cookie") != 0) {
        put_pair(out, name, value);
    }
    return true;
}

static bool put_argument(void *out, const char *name, const char *value)
{
    put_pair(out, name, strcmp(name, "ticket") == 0 ? "" : value);
    return true;
}

void pack_request(Request *request, Buffer *out)
{
    put_text(out, request->id);
    put_text(out, request->method);
    put_text(out, request->raw_path);
    put_number(out, request->caller.role);
    put_text(out, request->caller.subject);
    put_number(out, request->caller.generation);
    put_bytes(out, (Bytes){request->address.bytes, sizeof request->address.bytes});
    request_each_header(request, put_header, out);
    put_number(out, 0);
    request_each_argument(request, put_argument, out);
    put_number(out, 0);
    put_bytes(out, request_bytes(request));
}

bool unpack_request(Request *request, Message *message)
{
    Region *region = &request->region;
    text_copy(request->id, sizeof request->id, take_text(message));
    request->method = region_text(region, take_text(message));
    request->raw_path = region_text(region, take_text(message));
    uint64_t role = take_number(message);
    request->caller.role = role <= ROLE_OPERATOR ? (Role)role : ROLE_PUBLIC;
    request->caller.subject = region_text(region, take_text(message));
    request->caller.generation = (uint32_t)take_number(message);
    Bytes address = take_bytes(message);
    if (address.size == sizeof request->address.bytes) {
        memcpy(request->address.bytes, address.data, address.size);
    }
    request->headers = take_pairs(message, region);
    request->arguments = take_pairs(message, region);
    Bytes body = take_bytes(message);
    if (message->is_broken) {
        return reply_problem(request, 503, "The replicas do not understand each other.");
    }
    admit_passed_on(request, body);
    return !request_failed(request);
}

void pack_reply(const Request *request, Buffer *out)
{
    const Reply *reply = &request->reply;
    put_number(out, (uint64_t)reply->status);
    put_text(out, reply->content_type ? reply->content_type : "");
    put_text(out, reply->detail ? reply->detail : "");
    for (const Header *header = reply->headers; header; header = header->next) {
        put_pair(out, header->name, header->value);
    }
    put_number(out, 0);
    put_bytes(out, reply->fixed_body.data ? reply->fixed_body : buffer_bytes(&reply->body));
}

void unpack_reply(Request *request, Message *message)
{
    Region *region = &request->region;
    int status = (int)take_number(message);
    const char *type = take_text(message);
    Buffer *out = reply_bytes(request, status, *type ? region_text(region, type) : NULL);
    request->reply.detail = region_text(region, take_text(message));
    request->reply.headers = take_pairs(message, region);
    Bytes body = take_bytes(message);
    buffer_append(out, body.data, body.size);
    if (message->is_broken) {
        reply_problem(request, 503, "The replicas do not understand each other.");
    } else if (status == 200 && strcmp(request->method, "GET") == 0) {
        request_reserve_reply(request, body.size);
    }
}
