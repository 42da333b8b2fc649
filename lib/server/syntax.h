/* The small grammars of HTTP: comma-separated lists, percent-encoding, hosts and origins. */
#pragma once

#include "base/buffer.h"
#include "base/region.h"

/* Part of a longer text. */
typedef struct {
    const char *start;
    size_t size;
} Span;

Span span_of(const char *text);

/* Ignores case, as HTTP does. */
bool span_equal(Span a, Span b);

/* Takes the next item, without its spaces, off a comma-separated list, which may be NULL. */
bool syntax_next_item(const char **list, Span *item);

bool syntax_list_holds(const char *list, const char *wanted);

/* Whether it is UTF-8 with no zero byte. */
bool syntax_is_text(Bytes bytes);

/* NULL when an escape is broken, or the result has a zero byte or is not UTF-8. */
const char *syntax_unescape(Span text, Region *region);

/* Makes any text safe as one segment of a path. */
const char *syntax_escape(const char *text, Region *region);

typedef struct {
    Span name; /* IPv6 keeps its brackets. */
    int port;  /* 0 when none is given. */
} Host;

/* Reads "name" or "name:port". It takes no character that would need escaping in a header. */
bool syntax_host(Span text, Host *host);

/* Reads the "http://name:port" or "https://..." that a URL starts with. */
bool syntax_origin(Span url, Span *origin, Host *host);
