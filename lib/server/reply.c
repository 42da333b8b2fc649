#include <ctype.h>
#include <microhttpd.h>

#include "server/state.h"

Buffer *reply_bytes(Request *request, int status, const char *content_type)
{
    Reply *reply = &request->reply;
    *reply = (Reply){.status = status, .content_type = content_type, .body = reply->body};
    reply->body.size = 0;
    return &reply->body;
}

void reply_fixed(Request *request, const char *content_type, Bytes lasting)
{
    reply_bytes(request, 200, content_type);
    request->reply.fixed_body = lasting;
}

void reply_empty(Request *request)
{
    reply_bytes(request, 204, NULL);
}

JsonWriter *reply_json(Request *request, int status)
{
    Buffer *body = reply_bytes(request, status, "application/json");
    request->reply.writer.buffer = body;
    return &request->reply.writer;
}

void reply_object(Request *request, const JsonShape *shape, const void *object)
{
    json_encode(reply_json(request, 200), NULL, shape, object);
}

static void add_header(Request *request, const char *name, const char *value)
{
    Header *header = REQUEST_NEW(request, Header);
    *header = (Header){request->reply.headers, name, value};
    request->reply.headers = header;
}

void reply_header(Request *request, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_header(request, name, region_vformat(&request->region, format, arguments));
    va_end(arguments);
}

JsonWriter *reply_created(Request *request, const char *path_format, ...)
{
    JsonWriter *writer = reply_json(request, 201);
    va_list arguments;
    va_start(arguments, path_format);
    add_header(request, "Location", region_vformat(&request->region, path_format, arguments));
    va_end(arguments);
    return writer;
}

Buffer *reply_download(Request *request, const char *content_type, const char *file_name)
{
    char *safe_name = region_text(&request->region, file_name);
    for (char *letter = safe_name; *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && !strchr(".-", *letter)) {
            *letter = '_';
        }
    }
    Buffer *body = reply_bytes(request, 200, content_type);
    reply_header(request, "Content-Disposition", "attachment; filename=\"%s\"", safe_name);
    return body;
}

/* Leaves the object open, for members that only some problems have. */
static JsonWriter *begin_problem(Request *request, int status, const char *detail)
{
    JsonWriter *writer = reply_json(request, status);
    request->reply.content_type = "application/problem+json";
    request->reply.detail = region_text(&request->region, detail);
    if (status == 401) {
        add_header(request, "WWW-Authenticate", "Bearer");
    } else if (status == 429 || status == 503) {
        add_header(request, "Retry-After", "1");
    }
    json_begin_object(writer, NULL);
    json_write_int(writer, "status", status);
    json_write_text(writer, "title", MHD_get_reason_phrase_for(status));
    json_write_text(writer, "detail", detail);
    return writer;
}

static bool end_problem(Request *request)
{
    json_write_text(&request->reply.writer, "request_id", request->id);
    json_end_object(&request->reply.writer);
    return false;
}

bool reply_problem(Request *request, int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    begin_problem(request, status, region_vformat(&request->region, format, arguments));
    va_end(arguments);
    return end_problem(request);
}

bool reply_fault(Request *request, int status, const Fault *fault)
{
    json_write_text(begin_problem(request, status, fault->detail), "pointer", fault->pointer);
    return end_problem(request);
}

bool reply_fault_with(Request *request, int status, const Fault *fault, const char *key,
                      int64_t number)
{
    JsonWriter *writer = begin_problem(request, status, fault->detail);
    json_write_text(writer, "pointer", fault->pointer);
    json_write_int(writer, key, number);
    return end_problem(request);
}

bool reply_over_limit(Request *request, int status, const int *limit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = region_vformat(&request->region, format, arguments);
    va_end(arguments);

    const char *name = server_setting_name(&request->server->settings, limit);
    const char *detail =
        region_format(&request->region, "%s The limit is %d (--%s).", cause, *limit, name);
    json_write_text(begin_problem(request, status, detail), "limit", name);
    return end_problem(request);
}

void reply_retry_after(Request *request, int seconds)
{
    for (Header *header = request->reply.headers; header; header = header->next) {
        if (strcmp(header->name, "Retry-After") == 0) {
            header->value = region_format(&request->region, "%d", seconds);
        }
    }
}

bool reply_stopping(Request *request)
{
    return reply_problem(request, 503, "The service is stopping.");
}

/* The number that follows `label` in the text, or 0. */
static long number_after(const char *text, const char *label)
{
    const char *found = strstr(text, label);
    return found ? strtol(found + strlen(label), NULL, 10) : 0;
}

bool reply_unreadable(Request *request, const Fault *fault)
{
    JsonWriter *writer = begin_problem(request, 400, fault->detail);
    json_write_int(writer, "line", number_after(fault->detail, "line "));
    json_write_int(writer, "column", number_after(fault->detail, "column "));
    return end_problem(request);
}

bool reply_bad_parameter(Request *request, const char *name, const char *detail)
{
    JsonWriter *writer = begin_problem(request, 422, detail);
    if (name) {
        json_write_text(writer, "parameter", name);
    }
    return end_problem(request);
}
