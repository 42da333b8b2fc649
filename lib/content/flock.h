/* Reads what defines a flock, and its player's input; docs/flocks.md describes both. */
#pragma once

#include "ai/flock/flock.h"
#include "json/fields.h"

/* The definition's seed is kept when the document gives none. Its brain is the built-in domain
 * "flock", and lives in the region. */
bool flock_read(const json_t *document, Region *region, FlockDefinition *definition, Fault *fault);

bool flock_parse(const char *text, Region *region, FlockDefinition *definition, Fault *fault);

/* Writes the members of a document that reads back as the same definition. */
void flock_write_members(JsonWriter *writer, const FlockDefinition *definition);

/* Changes only what the document gives, and on failure nothing. */
bool flock_read_input(const json_t *document, FlockInput *input, Fault *fault);
