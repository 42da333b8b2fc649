#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum {
    FIRST_CAPACITY = 256
};

uint8_t *buffer_reserve(Buffer *buffer, size_t extra)
{
    if (!buffer->data || buffer->capacity - buffer->size < extra) {
        size_t doubled = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
        size_t needed = buffer->size + extra;
        buffer->capacity = needed > doubled ? needed : doubled;
        buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
    }
    return buffer->data + buffer->size;
}

void buffer_append(Buffer *buffer, const void *data, size_t size)
{
    if (size > 0) {
        memcpy(buffer_reserve(buffer, size), data, size);
        buffer->size += size;
    }
}

void buffer_append_byte(Buffer *buffer, uint8_t byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    size_t needed = 0;
    size_t room;
    do {
        char *end = (char *)buffer_reserve(buffer, needed + 1);
        room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        needed = (size_t)vsnprintf(end, room, format, arguments);
        va_end(arguments);
    } while (needed >= room);
    buffer->size += needed;
}

const char *buffer_text(Buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return (const char *)buffer->data;
}

void buffer_free(Buffer *buffer)
{
    free(buffer->data);
    *buffer = (Buffer){0};
}

bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
