/* Levels as JSON documents; docs/levels.md describes the format. */
#pragma once

#include "rounds/level.h"
#include "json/writer.h"

/* Reads a level and runs level_check on it. Its text and arrays go in the region, also on failure,
 * and none of its text is NULL. */
bool level_read(const json_t *document, Region *region, Level *level, Fault *fault);

/* Writes a document that reads back as the same level, with the defaults filled in. */
void level_write(JsonWriter *writer, const char *key, const Level *level);
