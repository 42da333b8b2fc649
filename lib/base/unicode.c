#include "base/unicode.h"

enum {
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    AFTER_SURROGATES = 0xE000,
    LAST_CHARACTER = 0x10FFFF,
};

/* The first character that needs each number of bytes. */
static const uint32_t first_of_size[] = {0, 0, 0x80, 0x800, 0x10000};

static bool is_character(uint32_t code)
{
    return code <= LAST_CHARACTER && (code < HIGH_SURROGATES || code >= AFTER_SURROGATES);
}

size_t unicode_character_size(Bytes text)
{
    if (text.size == 0) {
        return 0;
    }
    uint8_t lead = text.data[0];
    if (lead < 0x80) {
        return 1;
    }
    size_t size = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead >= 0xF8 || size > text.size) {
        return 0;
    }
    uint32_t code = lead & (0x7Fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text.data[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text.data[i] & 0x3F);
    }
    return code >= first_of_size[size] && is_character(code) ? size : 0;
}

static void append_character(Buffer *utf8, uint32_t code)
{
    static const uint8_t lead_of_size[] = {0, 0, 0xC0, 0xE0, 0xF0};
    int size = 4;
    while (code < first_of_size[size]) {
        size--;
    }
    buffer_append_byte(utf8, (uint8_t)(lead_of_size[size] | code >> 6 * (size - 1)));
    for (int later = size - 2; later >= 0; later--) {
        buffer_append_byte(utf8, 0x80 | (code >> 6 * later & 0x3F));
    }
}

static uint32_t unit_at(const uint8_t *pair, bool big_endian)
{
    return big_endian ? pair[0] << 8 | pair[1] : pair[1] << 8 | pair[0];
}

bool unicode_from_utf16(Buffer *utf8, Bytes text, bool big_endian)
{
    for (size_t at = 0; at + 2 <= text.size; at += 2) {
        uint32_t code = unit_at(text.data + at, big_endian);
        if (code >= HIGH_SURROGATES && code < LOW_SURROGATES && at + 4 <= text.size) {
            at += 2;
            uint32_t low = unit_at(text.data + at, big_endian);
            if (low < LOW_SURROGATES || low >= AFTER_SURROGATES) {
                return false;
            }
            code = 0x10000 + ((code - HIGH_SURROGATES) << 10) + (low - LOW_SURROGATES);
        }
        if (!is_character(code)) {
            return false;
        }
        append_character(utf8, code);
    }
    return text.size % 2 == 0;
}

size_t unicode_control_size(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] == 0xC2) {
        return bytes[1] >= 0x80 && bytes[1] < 0xA0 ? 2 : 0;
    }
    return (bytes[0] > 0 && bytes[0] < ' ') || bytes[0] == 0x7F;
}
