/* Plays a seat of a hosted match, over WebSocket or UDP, on a libuv loop that any number of clients
 * may share. examples/player.c is a whole program. Only the loop's thread may call these.
 *
 * The program must ignore SIGPIPE, or a WebSocket that the server has closed can end it.
 * A WebSocket goes straight to its host, and through no proxy. */
#pragma once

#include <uv.h>

#include "base/fault.h"
#include "wire/play_client.h"

typedef struct Clients Clients;
typedef struct Client Client;

typedef struct {
    const char *url;   /* Of the match service, as "http://127.0.0.1:8080". Texts are copied. */
    const char *match; /* Its id. */
    const char *token; /* Of a player who has a seat in it. */
    bool uses_udp;

    /* Asked once for each tick, from the first frame on. */
    Controls (*steer)(void *context, const PlayClient *state);
    void (*on_frame)(void *context, const PlayClient *state); /* May be NULL. */
    /* The last call, after which the client is gone. The reason is the server's, or "timeout",
     * "refused" or "disconnected"; for the last two `detail` may say more, and else it is empty. */
    void (*on_end)(void *context, const char *reason, const char *detail);
    void *context;
} ClientDefinition;

Clients *clients_create(uv_loop_t *loop);

/* Optional. Loads the system's certificates now, which holds up the loop, and would otherwise do
 * so when the first client opens a WebSocket. */
void clients_prepare_websockets(Clients *clients);

/* Each client must be gone. It runs the loop to its end, so that must have no other work left. */
void clients_destroy(Clients *clients);

/* Waits only to look up the host's name, and calls nothing before the loop's next turn. NULL for a
 * bad URL. A client does not reconnect: to carry on after an end, open another. */
Client *client_open(Clients *clients, ClientDefinition definition, Fault *fault);

/* Says goodbye, without `on_end`. The other two callbacks may call it. */
void client_close(Client *client);
