/* A line over UDP. It fetches a ticket on libuv's thread pool, and says hello until packets come:
 * to each of the server's addresses, until one has answered. */
#include "client/line.h"

#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/datagram.h"
#include "runtime/http_client.h"
#include "runtime/udp.h"
#include "json/parse.h"

enum {
    TICKET_SECONDS = 10,
    MAX_REPLY_BYTES = 4096,
};

typedef struct {
    Client *client; /* NULL once it has let go. */
    uv_loop_t *loop;

    /* The pool has these while `is_fetching`. */
    uv_work_t work;
    const char *url;
    const char *host;
    const char *token;
    const char *failure;
    Fault fault;
    Seal seal;
    HostAddresses server;
    Region region;

    bool is_fetching;
    UdpSocket *sockets[2]; /* For each of its addresses. NULL where there is none. */
    sa_family_t family;    /* In which it answered first. */
    bool is_admitted;
    uint8_t cookie[COOKIE_BYTES];
    uint16_t fragment_group;
    Buffer fragment;
    Assembly assembly;
} UdpLine;

/* ---- Datagrams ---- */

static void send_datagram(UdpLine *line, DatagramKind kind, Bytes contents)
{
    uint8_t sealed[MAX_DATAGRAM_BYTES];
    Bytes datagram = datagram_seal(&line->seal, kind, contents, sealed);
    bool is_sent = false;
    for (int i = 0; i < line->server.count; i++) {
        const UdpAddress *address = &line->server.items[i];
        if (line->sockets[i] && (!line->family || line->family == address->any.sa_family)) {
            is_sent |= udp_send(line->sockets[i], datagram, address);
        }
    }
    if (!is_sent) {
        drops_count(client_drops(line->client), DROP_UNSENT);
    }
}

static void say_hello(UdpLine *line)
{
    send_datagram(line, DATAGRAM_HELLO, (Bytes){line->cookie, COOKIE_BYTES});
}

static bool has_socket(const UdpLine *line)
{
    return line->sockets[0] || line->sockets[1];
}

static void send_packet(void *opaque, Bytes packet)
{
    UdpLine *line = opaque;
    if (line->is_admitted) {
        line->fragment.size = 0;
        fragment_write(packet, line->fragment_group++, 0, &line->fragment);
        send_datagram(line, DATAGRAM_FRAGMENT, buffer_bytes(&line->fragment));
    } else if (has_socket(line)) {
        say_hello(line);
    }
}

/* The seal says who sent it. A server with several addresses may answer from any of them. */
static void receive(void *context, Bytes input, const UdpAddress *sender)
{
    UdpLine *line = context;
    Drops *drops = client_drops(line->client);
    Datagram datagram;
    if (!datagram_open(&line->seal, input, &datagram, drops)) {
        return;
    }
    if (line->family && line->family != sender->any.sa_family) {
        return;
    }
    line->family = sender->any.sa_family;
    datagram_accept(&line->seal, &datagram);
    Bytes packet;
    if (datagram.kind == DATAGRAM_CHALLENGE && datagram.size == COOKIE_BYTES) {
        memcpy(line->cookie, datagram.contents, COOKIE_BYTES);
        say_hello(line);
    } else if (datagram.kind == DATAGRAM_FRAGMENT) {
        line->is_admitted = true;
        if (assembly_add(&line->assembly, (Bytes){datagram.contents, datagram.size}, drops,
                         &packet)) {
            client_receive(line->client, packet);
        }
    }
}

/* ---- The ticket ---- */

static bool read_hex(const json_t *ticket, const char *key, uint8_t *bytes, size_t size)
{
    const char *hex = json_string_value(json_object_get(ticket, key));
    return hex && strlen(hex) == 2 * size &&
           sodium_hex2bin(bytes, size, hex, 2 * size, NULL, NULL, NULL) == 0;
}

static bool read_ticket(UdpLine *line, int status, const json_t *reply)
{
    const char *detail = json_string_value(json_object_get(reply, "detail"));
    const char *host = json_string_value(json_object_get(reply, "host"));
    int port = (int)json_integer_value(json_object_get(reply, "port"));
    if (status != 200) {
        return fault_set(&line->fault, "", "HTTP %d. %s", status, detail ? detail : "");
    }
    if (!read_hex(reply, "id", line->seal.id, SESSION_ID_BYTES) ||
        !read_hex(reply, "key", line->seal.key, SESSION_KEY_BYTES)) {
        return fault_set(&line->fault, "", "The reply is not a UDP ticket.");
    }
    return udp_address_resolve(host ? host : line->host, port, &line->server, &line->fault);
}

static void fetch_ticket(uv_work_t *work)
{
    UdpLine *line = work->data;
    HttpCall call = {line->url, region_format(&line->region, "{\"version\":%d}", PLAY_VERSION),
                     line->token, .seconds = TICKET_SECONDS, .max_reply_bytes = MAX_REPLY_BYTES};
    Buffer body = {0};
    int status = http_client_call(call, &body, &line->fault);
    if (status == 0) {
        line->failure = "disconnected";
    } else {
        json_t *reply = json_parse(buffer_bytes(&body), JSON_DEFAULT_DEPTH, &line->fault);
        line->failure = read_ticket(line, status, reply) ? NULL : "refused";
        json_decref(reply);
    }
    buffer_free(&body);
}

/* ---- The line ---- */

static void close_line(void *opaque)
{
    UdpLine *line = opaque;
    line->client = NULL;
    if (!line->is_fetching) {
        udp_close(line->sockets[0]);
        udp_close(line->sockets[1]);
        assembly_free(&line->assembly);
        buffer_free(&line->fragment);
        region_free(&line->region);
        free(line);
    }
}

static void use_ticket(uv_work_t *work, int status)
{
    (void)status;
    UdpLine *line = work->data;
    line->is_fetching = false;
    if (!line->client) {
        close_line(line);
        return;
    }
    for (int i = 0; i < line->server.count; i++) {
        UdpDefinition definition = {.receive = receive, .context = line};
        definition.local.any.sa_family = line->server.items[i].any.sa_family;
        line->sockets[i] = udp_open(line->loop, definition, &line->fault);
    }
    if (has_socket(line)) {
        say_hello(line);
    } else {
        client_fail(line->client, line->failure ? line->failure : "disconnected",
                    line->fault.detail);
    }
}

static void *open_line(Clients *clients, Client *client, const Destination *destination)
{
    UdpLine *line = NEW(UdpLine);
    line->client = client;
    line->loop = clients->loop;
    line->url = region_format(&line->region, "%s://%s:%d%s/udp-tickets",
                              destination->is_secure ? "https" : "http", destination->host,
                              destination->port, destination->path);
    line->host = region_text(&line->region, destination->host);
    line->token = region_text(&line->region, destination->token);
    line->is_fetching = true;
    line->work.data = line;
    uv_queue_work(clients->loop, &line->work, fetch_ticket, use_ticket);
    return line;
}

const LineKind udp_line = {open_line, send_packet, close_line};
