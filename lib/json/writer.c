#include "json/writer.h"

#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/unicode.h"

enum {
    MOST_PLAIN_DECIMALS = 12
};

static void append_escape(Buffer *buffer, uint8_t byte)
{
    static const char *const short_forms[] = {
        ['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r", ['"'] = "\\\"", ['\\'] = "\\\\",
    };
    if (byte < COUNT_OF(short_forms) && short_forms[byte]) {
        buffer_append_text(buffer, short_forms[byte]);
    } else if (byte < ' ') {
        buffer_printf(buffer, "\\u%04x", byte);
    } else {
        buffer_append_text(buffer, "\uFFFD");
    }
}

static void append_string(Buffer *buffer, const char *text, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)text;
    size_t copied = 0;
    buffer_append_byte(buffer, '"');
    for (size_t at = 0; at < size;) {
        uint8_t byte = bytes[at];
        size_t plain = byte < 0x80 ? byte >= ' ' && byte != '"' && byte != '\\'
                                   : unicode_character_size((Bytes){bytes + at, size - at});
        at += plain;
        if (plain == 0) {
            buffer_append(buffer, bytes + copied, at - copied);
            append_escape(buffer, byte);
            copied = ++at;
        }
    }
    buffer_append(buffer, bytes + copied, size - copied);
    buffer_append_byte(buffer, '"');
}

/* Writes what goes before a value, and returns where the value goes. */
static Buffer *start_value(JsonWriter *writer, const char *key)
{
    if (writer->needs_comma) {
        buffer_append_byte(writer->buffer, ',');
    }
    writer->needs_comma = true;
    if (key) {
        append_string(writer->buffer, key, strlen(key));
        buffer_append_byte(writer->buffer, ':');
    }
    return writer->buffer;
}

void json_begin_object(JsonWriter *writer, const char *key)
{
    buffer_append_byte(start_value(writer, key), '{');
    writer->needs_comma = false;
}

void json_end_object(JsonWriter *writer)
{
    buffer_append_byte(writer->buffer, '}');
    writer->needs_comma = true;
}

void json_begin_array(JsonWriter *writer, const char *key)
{
    buffer_append_byte(start_value(writer, key), '[');
    writer->needs_comma = false;
}

void json_end_array(JsonWriter *writer)
{
    buffer_append_byte(writer->buffer, ']');
    writer->needs_comma = true;
}

void json_write_null(JsonWriter *writer, const char *key)
{
    buffer_append_text(start_value(writer, key), "null");
}

void json_write_bool(JsonWriter *writer, const char *key, bool value)
{
    buffer_append_text(start_value(writer, key), value ? "true" : "false");
}

/* Appends `scaled` with a point before its last `decimals` digits. */
static void append_decimal(Buffer *buffer, int64_t scaled, int decimals)
{
    char text[32];
    size_t start = sizeof text;
    uint64_t rest = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (int written = 0; rest > 0 || written <= decimals; written++) {
        if (written == decimals && decimals > 0) {
            text[--start] = '.';
        }
        text[--start] = (char)('0' + rest % 10);
        rest /= 10;
    }
    if (scaled < 0) {
        text[--start] = '-';
    }
    buffer_append(buffer, text + start, sizeof text - start);
}

void json_write_int(JsonWriter *writer, const char *key, int64_t value)
{
    append_decimal(start_value(writer, key), value, 0);
}

static bool reads_back(double read, double value, bool is_float)
{
    return is_float ? (float)read == (float)value : read == value;
}

/* Tries 0, 1, 2... decimals. Both sides of the division are exact and its result is correctly
 * rounded, so it gives the very number that a reader of those digits would get. */
static bool append_plain_number(Buffer *buffer, double value, bool is_float)
{
    if (is_float && fabs(value) > 0x1p24) {
        return false;
    }
    double scale = 1;
    for (int decimals = 0; decimals <= MOST_PLAIN_DECIMALS; decimals++) {
        if (fabs(value * scale) >= 1e15) {
            break;
        }
        int64_t scaled = (int64_t)(value * scale + copysign(0.5, value));
        if (reads_back((double)scaled / scale, value, is_float)) {
            append_decimal(buffer, scaled, decimals);
            return true;
        }
        scale *= 10;
    }
    return false;
}

static void write_number(JsonWriter *writer, const char *key, double value, bool is_float)
{
    if (!isfinite(value)) {
        json_write_null(writer, key);
        return;
    }
    Buffer *buffer = start_value(writer, key);
    if (append_plain_number(buffer, value, is_float)) {
        return;
    }
    /* %g drops trailing zeros, so only a subnormal number can gain from asking for fewer digits. */
    int digits = is_float ? FLT_DIG : DBL_DIG;
    if (fabs(value) < (is_float ? FLT_MIN : DBL_MIN)) {
        digits = 1;
    }
    char text[32];
    do {
        snprintf(text, sizeof text, "%.*g", digits, value);
    } while (digits++ < DBL_DECIMAL_DIG && !reads_back(strtod(text, NULL), value, is_float));
    buffer_append_text(buffer, text);
}

void json_write_double(JsonWriter *writer, const char *key, double value)
{
    write_number(writer, key, value, false);
}

void json_write_float(JsonWriter *writer, const char *key, float value)
{
    write_number(writer, key, value, true);
}

void json_write_vec2(JsonWriter *writer, const char *key, Vec2 value)
{
    json_begin_array(writer, key);
    json_write_float(writer, NULL, value.x);
    json_write_float(writer, NULL, value.y);
    json_end_array(writer);
}

void json_write_seconds(JsonWriter *writer, const char *key, Tick ticks)
{
    if (ticks == TICK_NEVER) {
        json_write_null(writer, key);
    } else {
        json_write_double(writer, key, round(ticks_to_seconds(ticks) * 1000) / 1000);
    }
}

void json_write_time(JsonWriter *writer, const char *key, int64_t unix_milliseconds)
{
    int remainder = (int)(unix_milliseconds % 1000);
    time_t seconds = unix_milliseconds / 1000 - (remainder < 0);
    struct tm utc;
    if (!gmtime_r(&seconds, &utc) || utc.tm_year + 1900 < 0 || utc.tm_year + 1900 > 9999) {
        json_write_null(writer, key);
        return;
    }
    buffer_printf(start_value(writer, key), "\"%04d-%02d-%02dT%02d:%02d:%02d.%03dZ\"",
                  utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday, utc.tm_hour, utc.tm_min,
                  utc.tm_sec, (remainder + 1000) % 1000);
}

void json_write_hash(JsonWriter *writer, const char *key, uint64_t hash)
{
    char digits[sizeof "0123456789abcdef"];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    json_write_text(writer, key, digits);
}

void json_write_optional_time(JsonWriter *writer, const char *key, int64_t unix_milliseconds)
{
    if (unix_milliseconds == 0) {
        json_write_null(writer, key);
    } else {
        json_write_time(writer, key, unix_milliseconds);
    }
}

void json_write_text(JsonWriter *writer, const char *key, const char *text)
{
    if (text) {
        append_string(start_value(writer, key), text, strlen(text));
    } else {
        json_write_null(writer, key);
    }
}

void json_write_raw(JsonWriter *writer, const char *key, Bytes json)
{
    if (json.size > 0) {
        buffer_append(start_value(writer, key), json.data, json.size);
    } else {
        json_write_null(writer, key);
    }
}

void json_write_value(JsonWriter *writer, const char *key, const json_t *value)
{
    const char *name;
    const json_t *member;
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT:
        json_begin_object(writer, key);
        json_object_foreach ((json_t *)value, name, member) {
            json_write_value(writer, name, member);
        }
        json_end_object(writer);
        break;
    case JSON_ARRAY:
        json_begin_array(writer, key);
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_write_value(writer, NULL, json_array_get(value, i));
        }
        json_end_array(writer);
        break;
    case JSON_STRING:
        append_string(start_value(writer, key), json_string_value(value),
                      json_string_length(value));
        break;
    case JSON_INTEGER:
        json_write_int(writer, key, json_integer_value(value));
        break;
    case JSON_REAL:
        json_write_double(writer, key, json_real_value(value));
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        json_write_bool(writer, key, json_is_true(value));
        break;
    case JSON_NULL:
        json_write_null(writer, key);
        break;
    }
}
