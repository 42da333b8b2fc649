#include "sightings.h"

#include <string.h>

#include "base/text.h"
#include "base/unicode.h"
#include "json/parse.h"

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int number_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static void note_server(json_t *servers, json_t *server, const UdpAddress *sender)
{
    UdpAddress address;
    if (!udp_address_parse(text_at(server, "host"), 0, &address) ||
        address.any.sa_family != AF_INET) {
        address = *sender;
    }
    char host[INET_ADDRSTRLEN];
    uv_ip4_name(&address.ipv4, host, sizeof host);
    json_object_set_new(server, "host", json_string(host));
    json_object_set_new(server, "url",
                        json_sprintf("http://%s:%d", host, number_at(server, "port")));

    /* A server on this machine answers twice, and others can use only its outer address. */
    const char *id = text_at(server, "id");
    if (!text_starts_with(host, "127.") || !json_object_get(servers, id)) {
        json_object_set(servers, id, server);
    }
}

void sightings_add(json_t *servers, Bytes answer, const UdpAddress *sender)
{
    Fault fault;
    json_t *server = json_parse(answer, JSON_DEFAULT_DEPTH, &fault);
    if (*text_at(server, "id")) {
        note_server(servers, server, sender);
    }
    json_decref(server);
}

/* A control character would reach the terminal as a command. */
static void append_text(const json_t *object, const char *key, Buffer *out)
{
    for (const char *at = text_at(object, key); *at;) {
        size_t control = unicode_control_size(at);
        buffer_append_byte(out, control > 0 ? '?' : (uint8_t)*at);
        at += control > 0 ? control : 1;
    }
}

static void describe_match(const json_t *match, Buffer *out)
{
    int seats = number_at(match, "free_seats");
    buffer_append_text(out, "  ");
    append_text(match, "id", out);
    buffer_append_text(out, "  ");
    append_text(match, "state", out);
    buffer_printf(out, ", %d free seat%s%s", seats, seats == 1 ? "" : "s",
                  *text_at(match, "name") ? "  " : "");
    append_text(match, "name", out);
    buffer_append_byte(out, '\n');
}

void sighting_describe(const json_t *server, Buffer *out)
{
    buffer_printf(out, "%s  ", text_at(server, "url"));
    append_text(server, "name", out);
    buffer_append_text(out, "  (Fracas ");
    append_text(server, "version", out);
    buffer_append_text(out, json_is_true(json_object_get(server, "udp")) ? ", UDP)\n" : ")\n");

    const json_t *matches = json_object_get(server, "matches");
    int listed = (int)json_array_size(matches);
    for (int i = 0; i < listed; i++) {
        describe_match(json_array_get(matches, i), out);
    }
    int open_count = number_at(server, "open_matches");
    if (open_count > listed) {
        buffer_printf(out, "  and %d more, at /v1/matches?joinable=true\n", open_count - listed);
    } else if (listed == 0) {
        buffer_append_text(out, "  no open matches\n");
    }
}
