#include "json/parse.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

typedef struct {
    const char *start;
    const char *cause;
} Mistake;

#define NO_COMMENTS "JSON has no comments; remove this one"
#define CURLY_QUOTE "this is a curly quote; JSON needs the straight double quote (\")"
#define NOT_FINITE "JSON has only finite numbers"

/* What people type between values, where JSON does not allow it. */
static const Mistake mistakes[] = {
    {"//", NO_COMMENTS},
    {"/*", NO_COMMENTS},
    {"#", NO_COMMENTS},
    {"```", "this is a Markdown fence; remove the lines of backticks"},
    {"'", "JSON needs double quotes (\"), not single ones"},
    {"\u2018", CURLY_QUOTE},
    {"\u2019", CURLY_QUOTE},
    {"\u201C", CURLY_QUOTE},
    {"\u201D", CURLY_QUOTE},
    {"\u201E", CURLY_QUOTE},
    {"\u00A0", "this is a no-break space; replace it with a plain one"},
    {"True", "write true in lower case"},
    {"False", "write false in lower case"},
    {"None", "write null for a missing value"},
    {"NaN", NOT_FINITE},
    {"Infinity", NOT_FINITE},
};

static Bytes skip(Bytes text, size_t count)
{
    return (Bytes){text.data + count, text.size - count};
}

static bool starts_with(Bytes text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static bool is_one_of(uint8_t byte, const char *set)
{
    return byte != 0 && strchr(set, byte);
}

static Bytes skip_space(Bytes text)
{
    while (text.size > 0 && is_one_of(text.data[0], " \t\r\n")) {
        text = skip(text, 1);
    }
    return text;
}

static json_t *refuse(Fault *fault, Bytes text, size_t at, const char *cause)
{
    int line = 1;
    int column = 1;
    for (size_t i = 0; i < at && i < text.size; i++) {
        if (text.data[i] == '\n') {
            line++;
            column = 1;
        } else if ((text.data[i] & 0xC0) != 0x80) {
            column++;
        }
    }
    fault_set(fault, "", "Unreadable JSON at line %d, column %d: %s.", line, column, cause);
    return NULL;
}

/* Where nesting first passes the limit, or the size of the text when it never does. */
static size_t find_too_deep(Bytes text, int max_depth)
{
    int depth = 0;
    bool in_string = false;
    for (size_t at = 0; at < text.size; at++) {
        uint8_t byte = text.data[at];
        if (byte == '"') {
            in_string = !in_string;
        } else if (in_string) {
            at += byte == '\\';
        } else if (byte == ']' || byte == '}') {
            depth--;
        } else if ((byte == '[' || byte == '{') && ++depth > max_depth) {
            return at;
        }
    }
    return text.size;
}

static const char *mistake_in_string(Bytes rest)
{
    if (is_one_of(rest.data[0], "\r\n")) {
        return "the line ends inside a string; close the quote, or write a line break as \\n";
    }
    if (rest.data[0] < ' ') {
        return "a string holds a control character; escape it, as \\t for a tab";
    }
    if (rest.data[0] == '\\' && rest.size > 1 && !is_one_of(rest.data[1], "\"\\/bfnrtu")) {
        return "this backslash starts no escape; write a backslash itself as \\\\";
    }
    for (size_t i = 2; starts_with(rest, "\\u") && i < 6 && i < rest.size; i++) {
        if (!isxdigit(rest.data[i])) {
            return "\\u needs four hexadecimal digits; write a backslash itself as \\\\";
        }
    }
    return NULL;
}

static const char *mistake_between_values(Bytes rest, uint8_t previous)
{
    if (rest.data[0] == ',') {
        Bytes next = skip_space(skip(rest, 1));
        bool trails = starts_with(next, "]") || starts_with(next, "}");
        return trails ? "JSON allows no comma after the last item; remove it" : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (starts_with(rest, mistakes[i].start)) {
            return mistakes[i].cause;
        }
    }
    bool after_value = isalnum(previous) || is_one_of(previous, "\"]}");
    if (after_value && is_one_of(rest.data[0], "\"[{")) {
        return "a comma or a colon is missing before this";
    }
    bool is_literal =
        starts_with(rest, "true") || starts_with(rest, "false") || starts_with(rest, "null");
    if (isalpha(rest.data[0]) && is_one_of(previous, "{[,:") && !is_literal) {
        return "keys and text need double quotes (\"); if you typed them, the shell removed them";
    }
    return NULL;
}

/* The first well-known mistake up to `end`, and its place. jansson would name only the token that
 * it did not expect. */
static const char *find_mistake(Bytes text, size_t end, size_t *at)
{
    bool in_string = false;
    uint8_t previous = 0;
    for (*at = 0; *at <= end && *at < text.size;) {
        Bytes rest = skip(text, *at);
        size_t size = unicode_character_size(rest);
        if (size == 0) {
            return "this byte is not UTF-8; the text may be Windows-1252 (ANSI), so save it as "
                   "UTF-8";
        }
        const char *cause =
            in_string ? mistake_in_string(rest) : mistake_between_values(rest, previous);
        if (cause) {
            return cause;
        }
        uint8_t byte = rest.data[0];
        in_string ^= byte == '"';
        previous = isspace(byte) ? previous : byte;
        *at += in_string && byte == '\\' ? 2 : size;
    }
    return NULL;
}

static json_t *explain(Fault *fault, Bytes text, const json_error_t *error)
{
    size_t end = (size_t)error->position;
    size_t last_read = end > 0 ? end - 1 : 0;
    switch (json_error_code(error)) {
    case json_error_numeric_overflow:
        return refuse(fault, text, last_read, "this number is too large; the limit is 1.79e308");
    case json_error_duplicate_key:
        return refuse(fault, text, last_read, error->text);
    case json_error_null_byte_in_key:
        return refuse(fault, text, last_read, "a key may not hold \\u0000");
    case json_error_end_of_input_expected:
        if (is_one_of(text.data[last_read], "\"[{]},")) {
            return refuse(fault, text, last_read, "more follows the end of the document");
        }
        break;
    default:
        break;
    }
    size_t at;
    const char *cause = find_mistake(text, end, &at);
    if (cause) {
        return refuse(fault, text, at, cause);
    }
    if (json_error_code(error) == json_error_premature_end_of_input) {
        return refuse(fault, text, text.size, "the text ends before a closing quote or bracket");
    }
    return refuse(fault, text, last_read, error->text);
}

static json_t *parse_utf8(Bytes text, int max_depth, Fault *fault)
{
    if (skip_space(text).size == 0) {
        return refuse(fault, text, 0, "it is empty; an object with no fields is written {}");
    }
    /* jansson would skip one that follows a number. */
    const uint8_t *zero = memchr(text.data, 0, text.size);
    if (zero) {
        return refuse(fault, text, (size_t)(zero - text.data), "a zero byte is not text");
    }
    size_t too_deep = find_too_deep(text, max_depth);
    if (too_deep < text.size) {
        char cause[64];
        snprintf(cause, sizeof cause, "nesting passes the limit of %d levels", max_depth);
        return refuse(fault, text, too_deep, cause);
    }
    /* \u0000 passes here, so that the field that holds it can be named. */
    size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    json_error_t error;
    json_t *value = json_loadb((const char *)text.data, text.size, flags, &error);
    if (!value && json_error_code(&error) == json_error_numeric_overflow) {
        /* JavaScript writes 1e20 as 21 digits. */
        flags |= JSON_DECODE_INT_AS_REAL;
        value = json_loadb((const char *)text.data, text.size, flags, &error);
    }
    return value ? value : explain(fault, text, &error);
}

static json_t *parse_utf16(Bytes text, bool big_endian, int max_depth, Fault *fault)
{
    Buffer utf8 = {0};
    json_t *value = NULL;
    if (unicode_from_utf16(&utf8, text, big_endian)) {
        value = parse_utf8(buffer_bytes(&utf8), max_depth, fault);
    } else {
        refuse(fault, buffer_bytes(&utf8), utf8.size, "this UTF-16 character is broken");
    }
    buffer_free(&utf8);
    return value;
}

json_t *json_parse(Bytes text, int max_depth, Fault *fault)
{
    if (starts_with(text, "\xEF\xBB\xBF")) {
        return parse_utf8(skip(text, 3), max_depth, fault);
    }
    if (starts_with(text, "\xFE\xFF") || starts_with(text, "\xFF\xFE")) {
        return parse_utf16(skip(text, 2), text.data[0] == 0xFE, max_depth, fault);
    }
    /* A document starts with an ASCII character, which has one zero byte in UTF-16. */
    if (text.size >= 2 && (text.data[0] == 0) != (text.data[1] == 0)) {
        return parse_utf16(text, text.data[0] == 0, max_depth, fault);
    }
    return parse_utf8(text, max_depth, fault);
}

/* Each mark stands for what jansson allocates at it, with malloc's overhead and the slack of tables
 * that double. One within a string counts too, since the encoding is not known yet. */
size_t json_weight(Bytes text)
{
    static const uint16_t weights[256] = {
        ['{'] = 256, ['['] = 160, [':'] = 64, [','] = 48, ['"'] = 24};
    size_t weight = 2 * text.size;
    for (size_t i = 0; i < text.size; i++) {
        weight += weights[text.data[i]];
    }
    return weight;
}
