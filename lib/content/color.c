#include "content/color.h"

#include <stdio.h>
#include <stdlib.h>

static bool decode_color(const json_t *value, void *color, Region *region, Fault *fault)
{
    (void)region;
    const char *text = json_string_value(value);
    if (!text || json_string_length(value) != 7 || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        return fault_set(fault, "", "Expected a colour of six hexadecimal digits, as \"#ff8800\".");
    }
    *(uint32_t *)color = (uint32_t)strtoul(text + 1, NULL, 16);
    return true;
}

static void encode_color(JsonWriter *writer, const char *key, const void *color)
{
    char text[16];
    snprintf(text, sizeof text, "#%06x", (unsigned)*(const uint32_t *)color);
    json_write_text(writer, key, text);
}

const JsonCodec color_codec = {.decode = decode_color, .encode = encode_color};
