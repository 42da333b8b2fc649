/* A kit is kept and shown as its author wrote it, and not written from the compiled Kit. The reader
 * forgives more than api/ promises to clients, so the document is tidied first. */
#pragma once

#include "json/writer.h"

/* Writes a document that kit_read has accepted, without the fields that are null, and with every
 * choice in its usual spelling: "ring" for "Ring". It reads back as the same kit. */
void kit_write_tidily(JsonWriter *writer, const char *key, const json_t *document);
