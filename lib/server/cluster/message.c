#include "server/cluster/message.h"

#include <string.h>

/* A number is groups of seven bits, lowest first. This bit says that another follows. */
enum {
    MORE = 0x80
};

void put_number(Buffer *out, uint64_t number)
{
    for (; number >= MORE; number >>= 7) {
        buffer_append_byte(out, (uint8_t)(number | MORE));
    }
    buffer_append_byte(out, (uint8_t)number);
}

void put_bytes(Buffer *out, Bytes bytes)
{
    put_number(out, bytes.size);
    buffer_append(out, bytes.data, bytes.size);
}

void put_text(Buffer *out, const char *text)
{
    put_bytes(out, (Bytes){(const uint8_t *)text, strlen(text) + 1});
}

static void give_up(Message *message)
{
    message->unread.size = 0;
    message->is_broken = true;
}

uint64_t take_number(Message *message)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && message->unread.size > 0; shift += 7) {
        uint8_t byte = *message->unread.data++;
        message->unread.size--;
        number |= (uint64_t)(byte & (MORE - 1)) << shift;
        if (byte < MORE) {
            return number;
        }
    }
    give_up(message);
    return 0;
}

Bytes take_bytes(Message *message)
{
    uint64_t size = take_number(message);
    if (message->is_broken || size > message->unread.size) {
        give_up(message);
        return (Bytes){0};
    }
    Bytes bytes = {message->unread.data, size};
    message->unread = (Bytes){bytes.data + size, message->unread.size - size};
    return bytes;
}

const char *take_text(Message *message)
{
    Bytes bytes = take_bytes(message);
    if (bytes.size == 0 || bytes.data[bytes.size - 1] != '\0') {
        give_up(message);
        return "";
    }
    return (const char *)bytes.data;
}
