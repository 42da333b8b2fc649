#include "wire/bits.h"

#include <string.h>

#include "base/text.h"

enum {
    ORDER = 2
};

static void flush_whole_bytes(BitWriter *writer)
{
    uint8_t *end = buffer_reserve(writer->output, sizeof writer->pending);
    for (; writer->pending_count >= 8; writer->output->size++) {
        writer->pending_count -= 8;
        *end++ = (uint8_t)(writer->pending >> writer->pending_count);
    }
}

void bits_write(BitWriter *writer, uint32_t value, int count)
{
    assert(count >= 0 && count <= 32);
    writer->pending = writer->pending << count | (value & ((UINT64_C(1) << count) - 1));
    writer->pending_count += count;
    if (writer->pending_count >= 32) {
        flush_whole_bytes(writer);
    }
}

void bits_write_unsigned(BitWriter *writer, uint32_t value)
{
    uint64_t code = (uint64_t)value + (1 << ORDER);
    int tail = 63 - __builtin_clzll(code);
    bits_write(writer, 1, tail - ORDER + 1);
    bits_write(writer, (uint32_t)code, tail);
}

void bits_write_signed(BitWriter *writer, int32_t value)
{
    uint32_t doubled = (uint32_t)value << 1;
    bits_write_unsigned(writer, value < 0 ? ~doubled : doubled);
}

void bits_write_text(BitWriter *writer, const char *text)
{
    char cut[BITS_MAX_TEXT + 1];
    text_copy(cut, sizeof cut, text);
    bits_write_unsigned(writer, (uint32_t)strlen(cut));
    for (const char *byte = cut; *byte; byte++) {
        bits_write(writer, (uint8_t)*byte, 8);
    }
}

void bits_write_float(BitWriter *writer, float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    bits_write(writer, word, 32);
}

void bits_write_bytes(BitWriter *writer, Bytes bytes)
{
    bits_finish(writer);
    buffer_append(writer->output, bytes.data, bytes.size);
}

void bits_finish(BitWriter *writer)
{
    bits_write(writer, 0, (8 - writer->pending_count % 8) % 8);
    flush_whole_bytes(writer);
}

uint32_t bits_read(BitReader *reader, int count)
{
    reader->failed |= reader->position + (size_t)count > reader->input.size * 8;
    uint32_t value = 0;
    for (int i = 0; i < count && !reader->failed; i++, reader->position++) {
        uint8_t byte = reader->input.data[reader->position / 8];
        value = value << 1 | ((byte >> (7 - reader->position % 8)) & 1);
    }
    return value;
}

uint32_t bits_read_unsigned(BitReader *reader)
{
    int tail = ORDER;
    while (!reader->failed && bits_read(reader, 1) == 0) {
        reader->failed |= ++tail > 32;
    }
    if (reader->failed) {
        return 0;
    }
    uint64_t value = (UINT64_C(1) << tail | bits_read(reader, tail)) - (1 << ORDER);
    reader->failed |= value > UINT32_MAX;
    return reader->failed ? 0 : (uint32_t)value;
}

int32_t bits_read_signed(BitReader *reader)
{
    uint32_t folded = bits_read_unsigned(reader);
    return (int32_t)(folded & 1 ? ~(folded >> 1) : folded >> 1);
}

float bits_read_float(BitReader *reader)
{
    uint32_t word = bits_read(reader, 32);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

Bytes bits_read_bytes(BitReader *reader, size_t size)
{
    size_t start = reader->position / 8;
    reader->failed |= size > reader->input.size - start;
    if (reader->failed || size == 0) {
        return (Bytes){0};
    }
    assert(reader->position % 8 == 0);
    reader->position += size * 8;
    return (Bytes){reader->input.data + start, size};
}

Bytes bits_read_rest(BitReader *reader)
{
    return bits_read_bytes(reader, reader->input.size - reader->position / 8);
}

int bits_read_count(BitReader *reader, int limit)
{
    uint32_t count = bits_read_unsigned(reader);
    reader->failed |= count > (uint32_t)limit;
    return reader->failed ? 0 : (int)count;
}

void bits_read_text(BitReader *reader, char text[BITS_MAX_TEXT + 1])
{
    int length = bits_read_count(reader, BITS_MAX_TEXT);
    for (int i = 0; i < length; i++) {
        text[i] = (char)bits_read(reader, 8);
    }
    text[length] = '\0';
}
