#include "base/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "base/unicode.h"

/* A message that quotes only the start of a text may have cut a character in two. */
static void drop_broken_characters(char *text)
{
    Bytes rest = {(const uint8_t *)text, strlen(text)};
    while (rest.size > 0) {
        size_t size = unicode_character_size(rest);
        memmove(text, rest.data, size);
        text += size;
        size_t step = size > 0 ? size : 1;
        rest = (Bytes){rest.data + step, rest.size - step};
    }
    *text = '\0';
}

bool fault_set(Fault *fault, const char *pointer, const char *format, ...)
{
    char detail[sizeof fault->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    drop_broken_characters(detail);
    text_copy(fault->detail, sizeof fault->detail, detail);
    text_copy(fault->pointer, sizeof fault->pointer, pointer);
    return false;
}

bool fault_within(Fault *fault, const char *format, ...)
{
    char steps[sizeof fault->pointer + 4];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(steps, sizeof steps, format, arguments);
    va_end(arguments);

    char joined[sizeof steps + sizeof fault->pointer];
    snprintf(joined, sizeof joined, "%s%s", steps, fault->pointer);
    text_copy(fault->pointer, sizeof fault->pointer, joined);
    return false;
}

bool fault_within_key(Fault *fault, const char *key)
{
    Buffer escaped = {0};
    for (; *key && escaped.size < sizeof fault->pointer; key++) {
        if (*key == '~' || *key == '/') {
            buffer_append_text(&escaped, *key == '~' ? "~0" : "~1");
        } else {
            buffer_append_byte(&escaped, (uint8_t)*key);
        }
    }
    fault_within(fault, "/%s", buffer_text(&escaped));
    buffer_free(&escaped);
    return false;
}
