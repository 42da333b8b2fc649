/* Writes compact JSON straight onto a Buffer, with no tree in between.
 *
 *     JsonWriter writer = {.buffer = &body};
 *     json_begin_object(&writer, NULL);
 *     json_write_text(&writer, "name", "Red");
 *     json_begin_array(&writer, "ranks");
 *     json_write_int(&writer, NULL, 1);
 *     json_end_array(&writer);
 *     json_end_object(&writer);
 *
 * Every value takes its key, which is NULL in an array and at the top. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"
#include "base/ticks.h"
#include "base/vec2.h"

typedef struct {
    Buffer *buffer; /* Borrowed, and appended to. */
    bool needs_comma;
} JsonWriter;

void json_begin_object(JsonWriter *writer, const char *key);
void json_end_object(JsonWriter *writer);
void json_begin_array(JsonWriter *writer, const char *key);
void json_end_array(JsonWriter *writer);

void json_write_null(JsonWriter *writer, const char *key);
void json_write_bool(JsonWriter *writer, const char *key, bool value);
void json_write_int(JsonWriter *writer, const char *key, int64_t value);

/* The fewest digits that read back as the same number. One that is not finite is null. */
void json_write_double(JsonWriter *writer, const char *key, double value);
void json_write_float(JsonWriter *writer, const char *key, float value);

/* As [x, y]. */
void json_write_vec2(JsonWriter *writer, const char *key, Vec2 value);

/* In seconds, to the millisecond, which reads back as the same tick. TICK_NEVER is null. */
void json_write_seconds(JsonWriter *writer, const char *key, Tick ticks);

/* As "2031-05-04T12:30:00.250Z" (RFC 3339). A time outside the years 0 to 9999 is null. */
void json_write_time(JsonWriter *writer, const char *key, int64_t unix_milliseconds);

/* The same for a time that is 0 while it has not come, or is not known. That is null. */
void json_write_optional_time(JsonWriter *writer, const char *key, int64_t unix_milliseconds);

/* As 16 hexadecimal digits. */
void json_write_hash(JsonWriter *writer, const char *key, uint64_t hash);

/* NULL is null. A byte that is not UTF-8 becomes U+FFFD, so the output is always valid. */
void json_write_text(JsonWriter *writer, const char *key, const char *text);

/* One value that is JSON already, copied unchecked. No bytes at all are null. */
void json_write_raw(JsonWriter *writer, const char *key, Bytes json);

/* A jansson value, with its keys in their order. NULL is null. */
void json_write_value(JsonWriter *writer, const char *key, const json_t *value);
