/* Finds the mode that a request names or holds. */
#pragma once

#include "content/mode.h"
#include "server/server.h"

/* `choice` is the body's "mode": the name of a built-in or stored mode, a mode itself, or NULL for
 * the usual one. Fills `mode`, with its text in the request's region, and goes on to `then` on the
 * loop; or replies 422. Call it last in a step on the loop. */
void mode_lookup(Request *request, const json_t *choice, ModeDocument *mode, Step *then,
                 void *state);

/* For a store job: a stored mode's `owner` and `document`. NULL, with a fault that suggests a
 * name, when there is none. */
const Row *mode_lookup_stored(Database *database, const char *name, Fault *fault);
