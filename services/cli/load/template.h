/* Text with blanks, as "/v1/matches/${arena}": a scenario's paths, tokens and bodies. */
#pragma once

#include "base/buffer.h"
#include "base/fault.h"
#include "base/region.h"

typedef enum {
    BLANK_NONE,
    BLANK_COUNT,  /* ${count} */
    BLANK_RANDOM, /* ${random:N}, with N as its number. */
    BLANK_NAMED,  /* Its number is the name's place among those that were known. */
} BlankKind;

/* Some fixed text, and the blank that follows it. The last piece has none. */
typedef struct TemplatePiece {
    const struct TemplatePiece *next;
    Bytes text;
    BlankKind blank;
    int number;
} TemplatePiece;

typedef struct {
    const char *const *names;
    int count;
} BlankNames;

/* The pieces borrow the text. In JSON, a text that is just ${count} or ${random:N} loses its
 * quotes, and so becomes a number. NULL on failure. */
const TemplatePiece *template_read(const char *text, bool is_json, BlankNames known, Region *region,
                                   Fault *fault);
