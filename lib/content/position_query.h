/* Position queries as JSON. */
#pragma once

#include "ai/spatial/query.h"
#include "content/map.h"

enum {
    MAX_QUERY_POINTS = 10000,
    MAX_FACTOR_POINTS = 64,
    MAX_SIGHT_TESTS = 50 * 1000 * 1000, /* Of one line against one obstacle. A second or two. */
};

/* Reads a query, runs it, and writes the reply. `map` may be NULL; the document's own is ignored.
 */
bool position_query_answer(const json_t *document, const Map *map, Region *region,
                           JsonWriter *writer, Fault *fault);

void position_query_write_factor_kind(JsonWriter *writer, FactorType type);
