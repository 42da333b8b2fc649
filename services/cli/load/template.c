#include "template.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define RANDOM "random:"

enum {
    MAX_RANDOM = 1000000000
};

static bool read_blank(const char *name, BlankNames known, TemplatePiece *piece, Fault *fault)
{
    if (strcmp(name, "count") == 0) {
        piece->blank = BLANK_COUNT;
        return true;
    }
    if (text_starts_with(name, RANDOM)) {
        char *end;
        long limit = strtol(name + strlen(RANDOM), &end, 10);
        piece->blank = BLANK_RANDOM;
        piece->number = (int)limit;
        return (!*end && limit >= 1 && limit <= MAX_RANDOM) ||
               fault_set(fault, "", "In ${%s}, the limit must be a whole number from 1 to %d.",
                         name, MAX_RANDOM);
    }
    NearestName nearest = {.given = name};
    for (int i = 0; i < known.count; i++) {
        if (strcmp(name, known.names[i]) == 0) {
            piece->blank = BLANK_NAMED;
            piece->number = i;
            return true;
        }
        nearest_name_offer(&nearest, known.names[i]);
    }
    nearest_name_offer(&nearest, "count");
    nearest_name_offer(&nearest, RANDOM "1000");
    return fault_set(fault, "",
                     "Nothing fills ${%.64s} here. %s ${%s}? A blank names a job of "
                     "matches, or what an earlier call of \"setup\" saved.",
                     name, nearest_name_question(&nearest), nearest.best);
}

/* Whether the blank from `open` to `close` is all of a JSON text, and that is no key. */
static bool is_whole_value(const char *start, const char *open, const char *close)
{
    return open - start >= 2 && open[-1] == '"' && open[-2] != '\\' && close[1] == '"' &&
           close[2] != ':';
}

const TemplatePiece *template_read(const char *text, bool is_json, BlankNames known, Region *region,
                                   Fault *fault)
{
    TemplatePiece *first = REGION_NEW(region, TemplatePiece);
    TemplatePiece *piece = first;
    for (const char *open; (open = strstr(text, "${"));) {
        const char *close = open + strcspn(open, "}\"");
        if (*close != '}') {
            fault_set(fault, "", "The blank %.*s lacks its }.", min_int((int)(close - open), 64),
                      open);
            return NULL;
        }
        const char *name = region_format(region, "%.*s", (int)(close - open - 2), open + 2);
        if (!read_blank(name, known, piece, fault)) {
            return NULL;
        }
        int quotes = is_json && piece->blank != BLANK_NAMED && is_whole_value(text, open, close);
        piece->text = (Bytes){(const uint8_t *)text, (size_t)(open - text - quotes)};
        text = close + 1 + quotes;
        TemplatePiece *next = REGION_NEW(region, TemplatePiece);
        piece->next = next;
        piece = next;
    }
    piece->text = (Bytes){(const uint8_t *)text, strlen(text)};
    return first;
}
