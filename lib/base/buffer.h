/* Bytes: a borrowed view of some, and a buffer that grows. A zeroed Buffer is empty and ready. */
#pragma once

#include "base/basics.h"

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

typedef struct {
    uint8_t *data; /* From malloc, so a caller may take it over. */
    size_t size;
    size_t capacity;
} Buffer;

/* Makes room for `extra` more bytes and returns where they go. The caller adds to `size`. */
uint8_t *buffer_reserve(Buffer *buffer, size_t extra);

void buffer_append(Buffer *buffer, const void *data, size_t size);
void buffer_append_byte(Buffer *buffer, uint8_t byte);
void buffer_append_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);

/* The contents as a C string, valid until the next change. The terminator is not counted. */
const char *buffer_text(Buffer *buffer);

void buffer_free(Buffer *buffer);

static inline Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

bool bytes_equal(Bytes a, Bytes b);
