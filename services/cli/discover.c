/* fracas discover: lists the servers nearby and their open matches. Anyone on the network can
 * answer, so nothing in an answer is trusted. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "runtime/lan.h"
#include "runtime/settings.h"
#include "json/parse.h"

enum {
    QUESTIONS = 4, /* A broadcast is easily lost. */
    MAX_SERVERS = 256,
    EXIT_NONE_FOUND = 1,
    EXIT_NOT_RUN = 2,
};

typedef struct {
    const char *network;
    int port;
    double seconds;
    int enough;
    bool json;
} Options;

typedef struct {
    Options options;
    UdpSocket *socket;
    uv_timer_t timer;
    UdpAddress networks[LAN_MAX_NETWORKS];
    int network_count;
    int questions_left;
    LanNonce nonce;
    json_t *servers; /* Their answers, each with a `url`, by id. */
} Search;

/* ---- Asking ---- */

static void finish(Search *search)
{
    udp_close(search->socket);
    uv_close((uv_handle_t *)&search->timer, NULL);
}

static void ask(uv_timer_t *timer)
{
    Search *search = timer->data;
    if (search->questions_left-- == 0) {
        finish(search);
        return;
    }
    Buffer question = {0};
    lan_write_question(search->nonce, &question);
    for (int i = 0; i < search->network_count; i++) {
        udp_send(search->socket, buffer_bytes(&question), &search->networks[i]);
    }
    buffer_free(&question);
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int number_at(const json_t *object, const char *key)
{
    return (int)json_integer_value(json_object_get(object, key));
}

static void note_server(Search *search, json_t *server, const UdpAddress *sender)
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
    if (strncmp(host, "127.", 4) != 0 || !json_object_get(search->servers, id)) {
        json_object_set(search->servers, id, server);
    }
}

static void hear(void *context, Bytes datagram, const UdpAddress *sender)
{
    Search *search = context;
    Bytes json;
    if (!lan_read_answer(datagram, search->nonce, &json)) {
        return;
    }
    Fault fault;
    json_t *server = json_parse(json, JSON_DEFAULT_DEPTH, &fault);
    if (*text_at(server, "id")) {
        note_server(search, server, sender);
    }
    json_decref(server);
    if (json_object_size(search->servers) == (size_t)search->options.enough) {
        finish(search);
    }
}

static bool choose_networks(Search *search, Fault *fault)
{
    const Options *options = &search->options;
    UdpAddress member;
    if (options->network && !udp_address_parse(options->network, 0, &member)) {
        return fault_set(fault, "", "--network must be an IPv4 address, not \"%s\".",
                         options->network);
    }
    search->network_count =
        lan_find_broadcasts(options->network ? &member : NULL, options->port, search->networks);
    return search->network_count > 0 ||
           fault_set(fault, "", "This machine is on no IPv4 network%s%s.",
                     options->network ? " that has " : "",
                     options->network ? options->network : "");
}

static bool run_search(Search *search, uv_loop_t *loop, Fault *fault)
{
    UdpDefinition definition = {{.ipv4.sin_family = AF_INET}, .broadcasts = true, hear, search};
    search->socket = choose_networks(search, fault) ? udp_open(loop, definition, fault) : NULL;
    if (!search->socket) {
        return false;
    }
    randombytes_buf(&search->nonce, sizeof search->nonce);
    uv_timer_init(loop, &search->timer);
    search->timer.data = search;
    uv_timer_start(&search->timer, ask, 0, (uint64_t)(search->options.seconds * 1000 / QUESTIONS));
    uv_run(loop, UV_RUN_DEFAULT);
    return true;
}

/* ---- Printing ---- */

/* A control character, of ASCII or of the block after it, would reach the terminal as a command. */
static void print_text(const json_t *object, const char *key)
{
    for (const uint8_t *byte = (const uint8_t *)text_at(object, key); *byte; byte++) {
        bool is_wide_control = byte[0] == 0xC2 && byte[1] < 0xA0;
        putchar(is_wide_control || *byte < ' ' || *byte == 0x7F ? '?' : *byte);
        byte += is_wide_control;
    }
}

static void print_match(const json_t *match)
{
    int seats = number_at(match, "free_seats");
    fputs("  ", stdout);
    print_text(match, "id");
    fputs("  ", stdout);
    print_text(match, "state");
    printf(", %d free seat%s%s", seats, seats == 1 ? "" : "s", *text_at(match, "name") ? "  " : "");
    print_text(match, "name");
    putchar('\n');
}

static void print_server(const json_t *server)
{
    printf("%s  ", text_at(server, "url"));
    print_text(server, "name");
    fputs("  (Fracas ", stdout);
    print_text(server, "version");
    puts(json_is_true(json_object_get(server, "udp")) ? ", UDP)" : ")");

    const json_t *matches = json_object_get(server, "matches");
    int listed = (int)json_array_size(matches);
    for (int i = 0; i < listed; i++) {
        print_match(json_array_get(matches, i));
    }
    int open_count = number_at(server, "open_matches");
    if (open_count > listed) {
        printf("  and %d more, at /v1/matches?joinable=true\n", open_count - listed);
    } else if (listed == 0) {
        puts("  no open matches");
    }
}

static int report(const Search *search)
{
    const char *id;
    json_t *server;
    json_object_foreach (search->servers, id, server) {
        if (search->options.json) {
            json_dumpf(server, stdout, JSON_COMPACT | JSON_ENSURE_ASCII);
            putchar('\n');
        } else {
            print_server(server);
        }
    }
    if (json_object_size(search->servers) == 0) {
        fprintf(stderr,
                "No server answered on UDP port %d. One answers when it runs with --discovery.\n",
                search->options.port);
        return EXIT_NONE_FOUND;
    }
    return EXIT_SUCCESS;
}

int command_discover(int argc, char **argv)
{
    Search search = {{.port = LAN_DEFAULT_PORT, .seconds = 1, .enough = MAX_SERVERS},
                     .questions_left = QUESTIONS};
    Options *options = &search.options;
    const Setting rows[] = {
        {"network", "ADDRESS", "Ask only on the network that has this address",
         .text = &options->network},
        {"discovery-port", "N", "The UDP port on which servers listen", .integer = &options->port,
         .min = 1, .max = 65535},
        {"seconds", "N", "How long to wait for answers", .number = &options->seconds, .min = 0.1,
         .max = 600},
        {"servers", "N", "Stop waiting once this many have answered", .integer = &options->enough,
         .min = 1, .max = MAX_SERVERS},
        {"json", NULL, "Print a line of JSON for each server", .toggle = &options->json},
        {0},
    };
    const CommandLine command = {
        .name = "fracas discover",
        .summary = "Lists the servers on this machine's networks, and their open matches.",
        .groups = &(SettingGroup){"Options", rows},
        .group_count = 1,
    };
    SettingsOutcome outcome = settings_read(&command, argc, argv);
    if (outcome != SETTINGS_READ) {
        return outcome;
    }
    Fault fault;
    search.servers = json_object();
    int status = EXIT_NOT_RUN;
    if (sodium_init() < 0) {
        fputs("fracas discover: libsodium cannot start.\n", stderr);
    } else if (run_search(&search, uv_default_loop(), &fault)) {
        status = report(&search);
    } else {
        fprintf(stderr, "fracas discover: %s\n", fault.detail);
    }
    json_decref(search.servers);
    return status;
}
