/* Reads a file that is kept in one row, such as a replay, once there is memory for a copy of it. */
#pragma once

#include "server/request.h"

/* As request_read. `size_query`, which must last, gives the `size` of the file whose key $1 is the
 * route's {id}. With no such row, `read` still runs, to say why. */
void request_read_file(Request *request, const char *size_query, StoreStep *read, Step *then,
                       void *state);
