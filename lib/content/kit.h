/* Reads kits from JSON; docs/kits.md describes the format. Every part of a kit is optional here, so
 * one that is meant for a match must also pass kit_fits_arena. */
#pragma once

#include <jansson.h>

#include "gameplay/kit.h"
#include "json/field_types.h"
#include "json/writer.h"

/* Reads and compiles a kit, which then lives in the region and needs the document no more. */
bool kit_read(const json_t *document, Region *region, Kit *kit, Fault *fault);

/* The same for a built-in kit. For an unknown name, the fault suggests the nearest. */
bool kit_read_builtin(const char *name, Region *region, Kit *kit, Fault *fault);

/* For a document that holds a kit's fields among its own. It compiles what it reads. */
extern const JsonShape kit_shape;

/* Writes a document that kit_read has accepted, tidied. It reads back as the same kit. */
void kit_write(JsonWriter *writer, const char *key, const json_t *document);
