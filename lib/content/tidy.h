/* A kit or a playlist is kept and shown as its author wrote it, and not written from what was read.
 * The readers forgive more than api/ promises to clients, so the document is tidied first. */
#pragma once

#include "json/writer.h"

/* Writes an object that its reader has accepted, without the fields that are null. Text under one
 * of `choice_keys`, which ends with NULL, gets its usual spelling: "ring" for "Ring". */
void tidy_write(JsonWriter *writer, const char *key, const json_t *document,
                const char *const *choice_keys);
