/* fracas discover: lists the servers nearby and their open matches. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "runtime/lan.h"
#include "runtime/settings.h"
#include "sightings.h"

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
    json_t *servers;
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

static void hear(void *context, Bytes datagram, const UdpAddress *sender)
{
    Search *search = context;
    Bytes json;
    if (!lan_read_answer(datagram, search->nonce, &json)) {
        return;
    }
    sightings_add(search->servers, json, sender);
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

static void print_server(const json_t *server)
{
    Buffer text = {0};
    sighting_describe(server, &text);
    fputs(buffer_text(&text), stdout);
    buffer_free(&text);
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
        {"wait-seconds", "N", "How long to wait for answers", .number = &options->seconds,
         .min = 0.1, .max = 600},
        {"servers", "N", "Stop waiting once this many have answered", .integer = &options->enough,
         .min = 1, .max = MAX_SERVERS},
        {"json-lines", NULL, "Print a line of JSON for each server", .toggle = &options->json},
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
