/* A query is read by the same field tables as a body: each value becomes the JSON that its field
 * expects, so limits and messages are alike for both. */
#include "server/state.h"
#include "json/names.h"

typedef struct {
    Request *request;
    const QueryPart *parts;
    size_t part_count;
    json_t *documents; /* An object for each part. */
} Query;

static const JsonField *find_field(const JsonShape *shape, NearestName *name)
{
    for (int i = 0; i < shape->field_count; i++) {
        const JsonField *field = &shape->fields[i];
        if (field->kind == JSON_KIND_MERGED) {
            field = find_field(field->shape, name);
        } else if (strcmp(json_field_key(field), name->given) != 0) {
            nearest_name_offer(name, json_field_key(field));
            field = NULL;
        }
        if (field) {
            return field;
        }
    }
    return NULL;
}

static json_t *convert_scalar(JsonKind kind, Span text)
{
    bool is_text = json_kind_is_text(kind) || kind == JSON_KIND_ENUM || kind == JSON_KIND_CUSTOM;
    json_t *value = is_text ? NULL : json_loadb(text.start, text.size, JSON_DECODE_ANY, NULL);
    if (json_is_number(value) || json_is_boolean(value)) {
        return value;
    }
    json_decref(value);
    return json_stringn(text.start, text.size);
}

static json_t *convert(const JsonField *field, const char *text)
{
    /* A form sends the fields that were left empty too. */
    if (*text == '\0') {
        return json_null();
    }
    if (field->kind != JSON_KIND_FLAGS && field->kind != JSON_KIND_ARRAY) {
        return convert_scalar(field->kind, span_of(text));
    }
    JsonKind kind = field->kind == JSON_KIND_ARRAY ? field->item->kind : JSON_KIND_ENUM;
    json_t *items = json_array();
    Span item;
    while (syntax_next_item(&text, &item)) {
        json_array_append_new(items, convert_scalar(kind, item));
    }
    return items;
}

static bool add_parameter(Query *query, const char *name, const char *text)
{
    NearestName nearest = {.given = name};
    for (size_t i = 0; i < query->part_count; i++) {
        const JsonField *field = find_field(query->parts[i].shape, &nearest);
        json_t *document = json_array_get(query->documents, i);
        if (field && json_object_get(document, name)) {
            return reply_bad_parameter(query->request, name,
                                       "This parameter is given more than once.");
        }
        if (field) {
            json_object_set_new(document, name, convert(field, text));
            return true;
        }
    }
    if (query->parts[0].shape->ignores_unknown) {
        return true;
    }
    Fault fault;
    json_unknown_name(&nearest, "query parameter", &fault);
    return reply_bad_parameter(query->request, name, fault.detail);
}

static bool take_parameter(void *context, const char *raw_name, const char *raw_text)
{
    Query *query = context;
    Request *request = query->request;
    const char *name = syntax_unescape(span_of(raw_name), &request->region);
    const char *text = syntax_unescape(span_of(raw_text), &request->region);
    if (!name || !text) {
        return reply_problem(request, 400, "The query is not percent-encoded UTF-8.");
    }
    bool is_ticket = request->endpoint->route->method == HTTP_STREAM && strcmp(name, "ticket") == 0;
    return *name == '\0' || is_ticket || add_parameter(query, name, text);
}

static void decode_part(Request *request, QueryPart part, const json_t *document)
{
    Fault fault;
    if (!json_decode(part.shape, document, part.object, &request->region, &fault)) {
        const char *steps = fault.pointer + strspn(fault.pointer, "/");
        const char *name = region_format(&request->region, "%.*s", (int)strcspn(steps, "/"), steps);
        reply_bad_parameter(request, *name ? name : NULL, fault.detail);
    }
}

bool query_decode(Request *request, const QueryPart *parts, size_t count)
{
    Query query = {request, parts, count, json_array()};
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(query.documents, json_object());
    }
    request_each_argument(request, take_parameter, &query);
    for (size_t i = 0; i < count && !request_failed(request); i++) {
        decode_part(request, parts[i], json_array_get(query.documents, i));
    }
    json_decref(query.documents);
    return !request_failed(request);
}

bool request_query(Request *request, const JsonShape *shape, void *object)
{
    return query_decode(request, &(QueryPart){shape, object}, 1);
}

static bool refuse_parameter(void *context, const char *raw_name, const char *raw_text)
{
    (void)raw_text;
    Request *request = context;
    const char *name = syntax_unescape(span_of(raw_name), &request->region);
    return *raw_name == '\0' ||
           reply_bad_parameter(request, name,
                               "This route takes no query parameters, so nothing was done.");
}

bool query_check_expected(Request *request)
{
    const Route *route = request->endpoint->route;
    if (route->method != HTTP_GET && route->method != HTTP_STREAM && !route->takes_query) {
        request_each_argument(request, refuse_parameter, request);
    }
    return !request_failed(request);
}

bool request_path(Request *request, const JsonShape *shape, void *object)
{
    for (int i = 0; i < shape->field_count && !request_failed(request); i++) {
        const char *name = json_field_key(&shape->fields[i]);
        json_t *text = json_string(request_parameter(request, name));
        Fault fault;
        if (!json_decode_field(&shape->fields[i], text, object, &request->region, &fault)) {
            reply_bad_parameter(request, name,
                                region_format(&request->region, "The %s in the path is refused. %s",
                                              name, fault.detail));
        }
        json_decref(text);
    }
    return !request_failed(request);
}
