#include "server/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/unicode.h"

Span span_of(const char *text)
{
    return (Span){text, strlen(text)};
}

bool span_equal(Span a, Span b)
{
    return a.size == b.size && strncasecmp(a.start, b.start, a.size) == 0;
}

bool syntax_next_item(const char **list, Span *item)
{
    if (!*list) {
        return false;
    }
    const char *start = *list + strspn(*list, ", \t");
    *item = (Span){start, strcspn(start, ",")};
    *list = start + item->size;
    while (item->size > 0 && isspace((unsigned char)start[item->size - 1])) {
        item->size--;
    }
    return item->size > 0;
}

bool syntax_list_holds(const char *list, const char *wanted)
{
    Span item;
    while (syntax_next_item(&list, &item)) {
        if (span_equal(item, span_of(wanted))) {
            return true;
        }
    }
    return false;
}

bool syntax_is_text(Bytes bytes)
{
    while (bytes.size > 0) {
        size_t size = unicode_character_size(bytes);
        if (size == 0 || bytes.data[0] == '\0') {
            return false;
        }
        bytes = (Bytes){bytes.data + size, bytes.size - size};
    }
    return true;
}

const char *syntax_unescape(Span text, Region *region)
{
    char *plain = region_alloc(region, text.size + 1, 1);
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++) {
        char byte = text.start[i];
        if (byte == '%') {
            if (i + 2 >= text.size || !isxdigit((unsigned char)text.start[i + 1]) ||
                !isxdigit((unsigned char)text.start[i + 2])) {
                return NULL;
            }
            char digits[] = {text.start[i + 1], text.start[i + 2], '\0'};
            byte = (char)strtol(digits, NULL, 16);
            i += 2;
        }
        plain[size++] = byte;
    }
    return syntax_is_text((Bytes){(const uint8_t *)plain, size}) ? plain : NULL;
}

const char *syntax_escape(const char *text, Region *region)
{
    static const char digits[] = "0123456789ABCDEF";
    char *escaped = region_alloc(region, 3 * strlen(text) + 1, 1);
    for (char *end = escaped; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (isalnum(byte) || strchr("-._~", byte)) {
            *end++ = *text;
        } else {
            *end++ = '%';
            *end++ = digits[byte / 16];
            *end++ = digits[byte % 16];
        }
    }
    return escaped;
}

static size_t measure_host_name(Span text)
{
    bool bracketed = text.size > 0 && text.start[0] == '[';
    const char *marks = bracketed ? ".:" : ".-_";
    size_t size = bracketed ? 1 : 0;
    while (size < text.size &&
           (isalnum((unsigned char)text.start[size]) || strchr(marks, text.start[size]))) {
        size++;
    }
    if (bracketed) {
        return size < text.size && text.start[size] == ']' ? size + 1 : 0;
    }
    return size;
}

bool syntax_host(Span text, Host *host)
{
    size_t at = measure_host_name(text);
    *host = (Host){.name = {text.start, at}};
    if (at == 0 || (at < text.size && text.start[at] != ':')) {
        return false;
    }
    for (at++; at < text.size; at++) {
        host->port = host->port * 10 + (text.start[at] - '0');
        if (!isdigit((unsigned char)text.start[at]) || host->port > UINT16_MAX) {
            return false;
        }
    }
    return true;
}

bool syntax_origin(Span url, Span *origin, Host *host)
{
    static const char *const schemes[] = {"http://", "https://"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        size_t skip = strlen(schemes[i]);
        if (url.size > skip && strncasecmp(url.start, schemes[i], skip) == 0) {
            const char *slash = memchr(url.start + skip, '/', url.size - skip);
            *origin = (Span){url.start, slash ? (size_t)(slash - url.start) : url.size};
            return syntax_host((Span){url.start + skip, origin->size - skip}, host);
        }
    }
    return false;
}
