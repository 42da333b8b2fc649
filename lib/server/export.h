/* All that a service keeps of the player whom the route's {id} names, as one JSON download. It is
 * read in many short jobs, and counts against --max-buffered-bytes. */
#pragma once

#include "server/request.h"

/* Writes one item of a section. */
typedef void ExportWriter(JsonWriter *writer, Database *database, const Row *row,
                          const char *player);

/* A member of the reply, which is an array with an item for each row. */
typedef struct {
    const char *key;
    const char *sql; /* $1 is the player. */
    /* For many rows: so many at a time. Each has a rising `place`, above $2; $3 is the limit. */
    int page_size;
    ExportWriter *write; /* NULL for an object of export_write_columns. */
} ExportSection;

/* For a step on the loop. The sections end with {0}. */
void request_export(Request *request, const ExportSection *sections);

/* Every column but `place`, by its name. One named `..._at` is a time, and `document` is JSON. */
void export_write_columns(JsonWriter *writer, const Row *row);
