#include "discovery.h"

#include "base/text.h"
#include "match_room.h"
#include "options.h"
#include "runtime/clock.h"
#include "runtime/lan.h"
#include "server/options.h"
#include "server/rate.h"

enum {
    SERVER_NAME_SIZE = 65,
    CLOSING_BYTES = 32, /* For what follows the list of matches. */
};

/* Each answer walks the rooms. */
static const Rate answer_rate = {.per_second = 20, .burst = 40};

static struct {
    Server *server;
    UdpSocket *socket;
    char id[ID_SIZE]; /* Tells an asker that two answers, by two networks, are one server's. */
    char name[SERVER_NAME_SIZE];
    const char *host; /* NULL when any of the machine's addresses will do. */
    double allowance_full_at;
} discovery;

/* Leaves it out when the answer has no room for it. */
static void write_match(JsonWriter *writer, const Game *game)
{
    JsonWriter before = *writer;
    size_t size_before = writer->buffer->size;
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", game->id);
    json_write_text(writer, "name", game->request.name);
    json_write_text(writer, "state", match_state_names[game_state(game)]);
    json_write_int(writer, "free_seats", game_free_seats(game));
    json_end_object(writer);
    if (writer->buffer->size > LAN_MAX_ANSWER_JSON - CLOSING_BYTES) {
        *writer = before;
        writer->buffer->size = size_before;
    }
}

static void write_server(JsonWriter *writer)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", discovery.id);
    json_write_text(writer, "name", discovery.name);
    json_write_text(writer, "version", FRACAS_VERSION);
    json_write_text(writer, "host", discovery.host);
    json_write_int(writer, "port", server_settings(discovery.server)->port);
    json_write_bool(writer, "udp", match_options.udp);
    json_begin_array(writer, "matches");
    int open_count = 0;
    for (Room *room = room_first(discovery.server, &match_kind); room; room = room_next(room)) {
        const Game *game = match_room_game(room);
        if (!game->request.is_private && game_free_seats(game) > 0) {
            write_match(writer, game);
            open_count++;
        }
    }
    json_end_array(writer);
    json_write_int(writer, "open_matches", open_count);
    json_end_object(writer);
}

static void answer(void *context, Bytes question, const UdpAddress *sender)
{
    (void)context;
    LanNonce nonce;
    if (server_is_stopping(discovery.server) || !lan_read_question(question, &nonce) ||
        !rate_take(&discovery.allowance_full_at, answer_rate, clock_steady())) {
        return;
    }
    Buffer json = {0};
    Buffer datagram = {0};
    write_server(&(JsonWriter){.buffer = &json});
    lan_write_answer(nonce, buffer_bytes(&json), &datagram);
    udp_send(discovery.socket, buffer_bytes(&datagram), sender);
    buffer_free(&json);
    buffer_free(&datagram);
}

/* A socket hears a broadcast when it is bound to that very address, or to every address. */
static bool choose_address(const char *bind, UdpAddress *local, Fault *fault)
{
    int port = match_options.discovery_port;
    UdpAddress bound = {0};
    udp_address_parse(bind, port, &bound);
    if (bound.any.sa_family == AF_INET ? bound.ipv4.sin_addr.s_addr == INADDR_ANY
                                       : IN6_IS_ADDR_UNSPECIFIED(&bound.ipv6.sin6_addr)) {
        return udp_address_parse("0.0.0.0", port, local);
    }
    UdpAddress broadcasts[LAN_MAX_NETWORKS];
    if (lan_find_broadcasts(&bound, port, broadcasts) == 0) {
        return fault_set(fault, "",
                         "--discovery needs an IPv4 network that is up, and --bind %s is on none.",
                         bind);
    }
    discovery.host = bind;
    *local = broadcasts[0];
    return true;
}

bool discovery_start(Server *server, Fault *fault)
{
    if (!match_options.discovery) {
        return true;
    }
    discovery.server = server;
    id_generate(discovery.id);
    char hostname[UV_MAXHOSTNAMESIZE] = "";
    uv_os_gethostname(hostname, &(size_t){sizeof hostname});
    text_copy(discovery.name, sizeof discovery.name,
              match_options.discovery_name ? match_options.discovery_name : hostname);

    UdpDefinition definition = {.is_shared = true, .receive = answer};
    if (!choose_address(server_settings(server)->bind, &definition.local, fault)) {
        return false;
    }
    Fault cause;
    discovery.socket = udp_open(server_loop(server), definition, &cause);
    return discovery.socket ||
           fault_set(fault, "",
                     "Cannot listen for discovery on UDP port %d: %s. Choose another with "
                     "--discovery-port.",
                     match_options.discovery_port, cause.detail);
}

void discovery_stop(void)
{
    udp_close(discovery.socket);
    discovery.socket = NULL;
}
