/* The servers that `fracas discover` has heard from: an object of their answers by id, each with a
 * `url`. Anyone on the network can answer, so nothing in an answer is trusted. */
#pragma once

#include <jansson.h>

#include "runtime/udp.h"

/* Passes over an answer that is not JSON, or has no id. The sender is IPv4. */
void sightings_add(json_t *servers, Bytes answer, const UdpAddress *sender);

/* Appends the lines for one of them, which are safe to show in a terminal. */
void sighting_describe(const json_t *server, Buffer *out);
