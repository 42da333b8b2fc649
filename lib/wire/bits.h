/* A stream of bits, packed from the high bit of each byte down. Numbers are Exp-Golomb codes of
 * order 2, in which small ones are short: 0 to 3 take three bits, and 4 to 11 five. */
#pragma once

#include "base/buffer.h"

typedef struct {
    Buffer *output;
    uint64_t pending;
    int pending_count;
} BitWriter;

/* Writes the low `count` bits of `value`, 32 at most. */
void bits_write(BitWriter *writer, uint32_t value, int count);
void bits_write_unsigned(BitWriter *writer, uint32_t value);
void bits_write_signed(BitWriter *writer, int32_t value);
void bits_write_text(BitWriter *writer, const char *text);

void bits_write_float(BitWriter *writer, float value);

/* Pads to a whole byte, and appends these. */
void bits_write_bytes(BitWriter *writer, Bytes bytes);

/* Pads the last byte with zeros. */
void bits_finish(BitWriter *writer);

/* Reading past the end, or a code that no writer makes, sets `failed` and gives zeros from then
 * on, so a caller may check once at the end. */
typedef struct {
    Bytes input;
    size_t position; /* In bits. */
    bool failed;
} BitReader;

uint32_t bits_read(BitReader *reader, int count);
uint32_t bits_read_unsigned(BitReader *reader);
int32_t bits_read_signed(BitReader *reader);

float bits_read_float(BitReader *reader);

/* These borrow from the input, where the reader must stand at the start of a byte. */
Bytes bits_read_bytes(BitReader *reader, size_t size);
Bytes bits_read_rest(BitReader *reader);

/* Reads a count, and fails when it is over `limit`. */
int bits_read_count(BitReader *reader, int limit);

enum {
    BITS_MAX_TEXT = 255
};

/* Longer text was cut when it was written. */
void bits_read_text(BitReader *reader, char text[BITS_MAX_TEXT + 1]);
