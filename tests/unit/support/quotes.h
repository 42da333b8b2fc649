/* Tests write JSON with single quotes, which need no escape in C. */
#pragma once

#include <string.h>

static inline char *with_double_quotes(char *text)
{
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return text;
}
