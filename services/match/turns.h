/* Lets requests change a match one at a time, though each waits for the store in the middle. */
#pragma once

#include "server/server.h"

/* Runs `then` once no earlier request has the match that the route's {id} names, and holds the
 * match until this request's chain ends. Too long a queue is a 503. */
void turns_take(Request *request, Step *then, void *state);

bool turns_is_taken(const char *id);
