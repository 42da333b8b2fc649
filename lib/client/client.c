#include "client/line.h"

#include <curl/curl.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "runtime/clock.h"
#include "runtime/http_client.h"

enum {
    GOODBYE_COPIES = 3, /* Nobody stays to send it again. */
    MAX_LATE_TICKS = 8,
};

#define CONNECT_SECONDS 10

struct Client {
    ClientDefinition definition;
    Destination destination;
    const LineKind *kind;
    void *line; /* NULL once it is closed. */
    PlayClient *state;

    uv_timer_t timer;
    double next_tick_at;
    int packet_credit; /* Grows by the input rate each tick, and a packet costs the tick rate. */
    const char *failure;
    const char *failure_detail;
    Buffer packet;
    Region region;
};

Clients *clients_create(uv_loop_t *loop)
{
    Clients *clients = NEW(Clients);
    clients->loop = loop;
    return clients;
}

void clients_destroy(Clients *clients)
{
    websocket_lines_destroy(clients);
    uv_run(clients->loop, UV_RUN_DEFAULT);
    free(clients);
}

/* ---- Ending ---- */

static void free_client(uv_handle_t *timer)
{
    Client *client = timer->data;
    play_client_destroy(client->state);
    buffer_free(&client->packet);
    region_free(&client->region);
    free(client);
}

static void send_packet(Client *client, int copies)
{
    client->packet.size = 0;
    play_client_write(client->state, clock_steady(), &client->packet);
    for (int i = 0; i < copies; i++) {
        client->kind->send(client->line, buffer_bytes(&client->packet));
    }
}

void client_close(Client *client)
{
    play_client_leave(client->state);
    send_packet(client, GOODBYE_COPIES);
    client->kind->close(client->line);
    client->line = NULL;
    uv_close((uv_handle_t *)&client->timer, free_client);
}

static void end(Client *client, const char *reason, const char *detail)
{
    client_close(client);
    client->definition.on_end(client->definition.context, reason, detail);
}

void client_fail(Client *client, const char *reason, const char *detail)
{
    if (!client->failure) {
        client->failure = region_text(&client->region, reason);
        client->failure_detail = region_text(&client->region, detail);
    }
}

/* ---- Playing ---- */

Drops *client_drops(Client *client)
{
    return &client->state->drops;
}

void client_receive(Client *client, Bytes packet)
{
    const ClientDefinition *definition = &client->definition;
    if (play_client_receive(client->state, packet, clock_steady()) && definition->on_frame) {
        definition->on_frame(definition->context, client->state);
    }
    if (client->line && client->state->end_reason[0]) {
        end(client, client->state->end_reason, "");
    }
}

static void tick(Client *client)
{
    const ClientDefinition *definition = &client->definition;
    PlayClient *state = client->state;
    if (state->frame.schema) {
        play_client_push(state, definition->steer(definition->context, state));
    }
    client->packet_credit += state->terms.input_rate;
    if (client->line && client->packet_credit >= TICKS_PER_SECOND) {
        client->packet_credit %= TICKS_PER_SECOND;
        send_packet(client, 1);
    }
}

static void on_timer(uv_timer_t *timer)
{
    Client *client = timer->data;
    double now = clock_steady();
    if (client->failure) {
        end(client, client->failure, client->failure_detail);
        return;
    }
    if (play_client_has_timed_out(client->state, now)) {
        end(client, "timeout", "");
        return;
    }
    double earliest = now - MAX_LATE_TICKS * TICK_SECONDS;
    client->next_tick_at = client->next_tick_at > earliest ? client->next_tick_at : earliest;
    for (; client->line && client->next_tick_at <= now; client->next_tick_at += TICK_SECONDS) {
        tick(client);
    }
    if (client->line) {
        uv_timer_start(timer, on_timer, (uint64_t)((client->next_tick_at - now) * 1000) + 1, 0);
    }
}

/* ---- Opening ---- */

static char *url_part(CURLU *url, CURLUPart part, Region *region)
{
    char *text = NULL;
    curl_url_get(url, part, &text, CURLU_DEFAULT_PORT);
    char *kept = region_format(region, "%s", text ? text : "");
    curl_free(text);
    return kept;
}

static Destination find_destination(const ClientDefinition *definition, Region *region)
{
    CURLU *url = curl_url();
    curl_url_set(url, CURLUPART_URL, definition->url, 0);
    char *prefix = url_part(url, CURLUPART_PATH, region);
    for (size_t end = strlen(prefix); end > 0 && prefix[end - 1] == '/'; end--) {
        prefix[end - 1] = '\0';
    }
    char *match = curl_easy_escape(NULL, definition->match, 0);
    Destination destination = {
        .host = url_part(url, CURLUPART_HOST, region),
        .port = (int)strtol(url_part(url, CURLUPART_PORT, region), NULL, 10),
        .is_secure = strcmp(url_part(url, CURLUPART_SCHEME, region), "https") == 0,
        .path = region_format(region, "%s/v1/matches/%s", prefix, match),
        .token = region_text(region, definition->token),
    };
    curl_free(match);
    curl_url_cleanup(url);
    return destination;
}

Client *client_open(Clients *clients, ClientDefinition definition, Fault *fault)
{
    if (!http_client_takes_url(definition.url)) {
        fault_set(fault, "", "\"%s\" is no URL such as http://127.0.0.1:8080.", definition.url);
        return NULL;
    }
    Client *client = NEW(Client);
    client->definition = definition;
    client->destination = find_destination(&definition, &client->region);
    client->next_tick_at = clock_steady();
    client->state = play_client_create(client->next_tick_at);
    client->state->terms.timeout = CONNECT_SECONDS;
    uv_timer_init(clients->loop, &client->timer);
    client->timer.data = client;
    uv_timer_start(&client->timer, on_timer, 0, 0);
    client->kind = definition.uses_udp ? &udp_line : &websocket_line;
    client->line = client->kind->open(clients, client, &client->destination);
    return client;
}
