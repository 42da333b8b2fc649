/* What a client asks of a transport: a line, which carries whole packets. */
#pragma once

#include "client/client.h"

struct Clients {
    uv_loop_t *loop;
    struct lws_context *websockets; /* NULL until one is needed. */
};

typedef struct {
    const char *host; /* An IPv6 address has its brackets. */
    int port;
    bool is_secure;
    const char *path; /* Of the match, from the host's root. */
    const char *token;
} Destination;

typedef struct {
    /* The destination lasts until `close`. */
    void *(*open)(Clients *clients, Client *client, const Destination *destination);
    void (*send)(void *line, Bytes packet); /* Lost while the line is not ready. */
    void (*close)(void *line);              /* The client hears no more of it. */
} LineKind;

extern const LineKind udp_line;
extern const LineKind websocket_line;

void websocket_lines_destroy(Clients *clients);

/* For a line to call. The first may close it. After the second, the next tick does. */
void client_receive(Client *client, Bytes packet);
void client_fail(Client *client, const char *reason, const char *detail);

Drops *client_drops(Client *client);
