/* From the body of POST /v1/matches to a game that has begun: deal the playlist, fetch the stored
 * levels and kits, and on a worker fetch the brains, build it, and play it if it is instant. */
#pragma once

#include "game.h"
#include "server/server.h"

typedef struct {
    Game *game; /* The receiver holds it. NULL on failure... */
    int status; /* ...and then these say why: 422 for the request's fault, and otherwise 503. */
    Fault fault;
} Built;

typedef void BuiltFunction(void *context, const Built *built);

/* Calls `done` once, on the loop, and perhaps before it returns. The document must last until then.
 */
void building_start(Server *server, const json_t *document, BuiltFunction *done, void *context);

/* Replies with the problem of a failure. */
void building_refuse(Request *request, const Built *built);
